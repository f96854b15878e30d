"""One parameter of a form. Its type and default are text."""

import inspect
from dataclasses import dataclass
from typing import TypeAlias

ParameterKind: TypeAlias = inspect._ParameterKind
POSITIONAL_ONLY = inspect.Parameter.POSITIONAL_ONLY
POSITIONAL_OR_KEYWORD = inspect.Parameter.POSITIONAL_OR_KEYWORD
VAR_POSITIONAL = inspect.Parameter.VAR_POSITIONAL
KEYWORD_ONLY = inspect.Parameter.KEYWORD_ONLY
VAR_KEYWORD = inspect.Parameter.VAR_KEYWORD
#: The default of an optional parameter whose value is not known.
UNKNOWN = "..."


class RealEllipsis(str):
    """``...`` as a default that is the object itself, or that a binder gives as its last word."""

    __slots__ = ()


ELLIPSIS = RealEllipsis("...")


@dataclass(frozen=True, slots=True)
class Parameter:
    """One parameter. ``annotation`` and ``default`` are text, or ``None`` if absent."""

    name: str
    kind: ParameterKind = POSITIONAL_OR_KEYWORD
    annotation: str | None = None
    default: str | None = None

    @property
    def stars(self) -> str:
        return "*" if self.kind is VAR_POSITIONAL else "**" if self.kind is VAR_KEYWORD else ""

    @property
    def required(self) -> bool:
        return self.default is None and not self.stars

    @property
    def default_unknown(self) -> bool:
        return self.default == UNKNOWN and not isinstance(self.default, RealEllipsis)

    @property
    def by_position(self) -> bool:
        return self.kind is POSITIONAL_OR_KEYWORD or self.kind is POSITIONAL_ONLY

    @property
    def by_keyword(self) -> bool:
        return self.kind is POSITIONAL_OR_KEYWORD or self.kind is KEYWORD_ONLY

    def __str__(self) -> str:
        text = self.stars + self.name
        if self.annotation is not None:
            text += f": {self.annotation}"
        if self.default is not None:
            text += f"={self.default}" if self.annotation is None else f" = {self.default}"
        return text
