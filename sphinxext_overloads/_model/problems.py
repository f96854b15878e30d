"""What can go wrong, as data and as an exception."""

import difflib
from collections.abc import Collection
from dataclasses import dataclass


class OverloadsError(Exception):
    """The root of this package's errors."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault in some input. Sources return these; whoever asked reports them."""

    message: str
    file: str | None = None
    line: int | None = None
    #: Worth reporting only if no better source knew the callable.
    minor: bool = False

    @property
    def location(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line) if part)

    def __str__(self) -> str:
        return f"{self.location}: {self.message}" if self.file else self.message


def suggestion(word: str, choices: Collection[str]) -> str:
    """Return advice on a misspelt word: the nearest of the *choices*, or else all of them."""
    nearest = difflib.get_close_matches(word[:40].lower(), choices, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return f"use one of {', '.join(choices)}"
