"""The record of one parameter of a call form, and short names for the kinds of parameter."""

import inspect
from dataclasses import dataclass
from typing import TypeAlias

ParameterKind: TypeAlias = inspect._ParameterKind
POSITIONAL_ONLY = inspect.Parameter.POSITIONAL_ONLY
POSITIONAL_OR_KEYWORD = inspect.Parameter.POSITIONAL_OR_KEYWORD
VAR_POSITIONAL = inspect.Parameter.VAR_POSITIONAL
KEYWORD_ONLY = inspect.Parameter.KEYWORD_ONLY
VAR_KEYWORD = inspect.Parameter.VAR_KEYWORD
#: The default of a parameter that is optional, but whose default value is not known.
UNKNOWN = "..."


class RealEllipsis(str):
    """The text ``...`` as a default that is meant literally.

    Usually ``...`` marks an unknown default, which another source may fill in. This subclass
    prints the same, but is never filled in. It is used when the default is the ``Ellipsis``
    object, and when the binder itself recorded ``...``.
    """

    __slots__ = ()


ELLIPSIS = RealEllipsis("...")


@dataclass(frozen=True, slots=True)
class Parameter:
    """One parameter of a call form. ``str()`` gives its text, such as ``size: int = 3``."""

    #: The name, without the stars of ``*args`` or ``**kwargs``.
    name: str
    #: One of the kinds of ``inspect.Parameter``, such as ``inspect.Parameter.KEYWORD_ONLY``.
    kind: ParameterKind = POSITIONAL_OR_KEYWORD
    #: The type as text, or ``None`` if it is not known.
    annotation: str | None = None
    #: The default as text, or ``None`` if there is none. It is ``"..."`` if the parameter is
    #: optional but the value is not known.
    default: str | None = None

    @property
    def stars(self) -> str:
        """The prefix of the name: ``*`` for ``*args``, ``**`` for ``**kwargs``, or else nothing."""
        if self.kind is VAR_POSITIONAL:
            return "*"
        if self.kind is VAR_KEYWORD:
            return "**"
        return ""

    @property
    def required(self) -> bool:
        """Whether every call must pass an argument for this parameter."""
        return self.default is None and not self.stars

    @property
    def default_unknown(self) -> bool:
        """Whether the parameter is optional, but its default value is not known."""
        return self.default == UNKNOWN and not isinstance(self.default, RealEllipsis)

    @property
    def by_position(self) -> bool:
        """Whether the parameter can be passed by position. This is false for ``*args``."""
        return self.kind is POSITIONAL_OR_KEYWORD or self.kind is POSITIONAL_ONLY

    @property
    def by_keyword(self) -> bool:
        """Whether the parameter can be passed by its name. This is false for ``**kwargs``."""
        return self.kind is POSITIONAL_OR_KEYWORD or self.kind is KEYWORD_ONLY

    def __str__(self) -> str:
        text = self.stars + self.name
        if self.annotation is not None:
            text += f": {self.annotation}"
        if self.default is None:
            return text
        # PEP 8 puts spaces around the ``=`` only after an annotation.
        if self.annotation is None:
            return f"{text}={self.default}"
        return f"{text} = {self.default}"
