"""The two ways to report a fault: an exception, and a record that is returned.

A bad schema or stub should not stop a whole documentation build, so the sources return ``Problem``
records. The caller then reports them in its own way, for example as Sphinx warnings.
"""

import difflib
from collections.abc import Collection
from dataclasses import dataclass


class OverloadsError(Exception):
    """The base class of this package's exceptions."""


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault in some input, such as a schema or a stub.

    A source returns its problems and does not log them. The code that asked the source reports
    them to the user.
    """

    message: str
    file: str | None = None
    line: int | None = None
    #: If true, the problem is reported only when no source that is trusted more than a stub has
    #: forms for the callable. It then fails no build, because the site has not asked for the file.
    minor: bool = False

    @property
    def location(self) -> str:
        """The file and line, such as ``geom.yaml:12``, as far as they are known."""
        return ":".join(str(part) for part in (self.file, self.line) if part)

    def __str__(self) -> str:
        if self.file:
            return f"{self.location}: {self.message}"
        return self.message


def suggest_spelling(word: str, choices: Collection[str]) -> str:
    """Return advice on a misspelt word: the nearest of the *choices*, or else all of them."""
    # The word comes from the user and may be of any length, so only its start is compared.
    nearest = difflib.get_close_matches(word[:40].lower(), choices, n=1)
    if nearest:
        return f"did you mean {nearest[0]!r}?"
    return f"use one of {', '.join(choices)}"
