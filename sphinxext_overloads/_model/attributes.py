"""The record of an attribute, which is a property, an enum member or a constant.

An attribute is not called, so it has a type and perhaps a value where a callable has forms.
"""

from __future__ import annotations

import typing
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from .forms import Origin, Overload
from .parameters import Parameter

AttributeKind: TypeAlias = Literal["property", "enum-member", "constant"]
ATTRIBUTE_KINDS: tuple[AttributeKind, ...] = typing.get_args(AttributeKind)
Access: TypeAlias = Literal["read-only", "read-write", "write-only"]
_UNKNOWN_ORIGIN = Origin()


@dataclass(frozen=True, slots=True)
class Attribute:
    """What is known about an attribute. Types and values are text, or ``None`` if not known."""

    type: str | None = None
    value: str | None = None
    access: Access | None = None
    #: The type that the setter takes, if that differs from ``type``.
    setter: str | None = None
    #: Whether this is a property of the class itself, and not of its instances.
    static: bool = False
    #: Whether this is a field of a compiled class, which autodoc presents as an attribute and
    #: not as a property.
    field: bool = False
    #: The full name behind each short type name, such as ``(("Point", "geo.Point"),)``.
    links: tuple[tuple[str, str], ...] = ()
    origin: Origin = _UNKNOWN_ORIGIN

    @property
    def as_form(self) -> Overload:
        """This attribute as the call form ``(value: <setter> = <value>) -> <type>``.

        The code that shortens, links and compares types works on forms, and this view lets it
        handle attributes too. ``with_types_of`` converts the result back.
        """
        parameter = Parameter("value", annotation=self.setter, default=self.value)
        return Overload((parameter,), self.type, links=self.links)

    def with_types_of(self, form: Overload) -> Attribute:
        """Return a copy with the types, value and links of *form*, which came from ``as_form``."""
        (parameter,) = form.parameters
        return replace(
            self,
            type=form.returns,
            setter=parameter.annotation,
            value=parameter.default,
            links=form.links,
        )

    def __str__(self) -> str:
        """Return the text that follows the attribute's name, such as ``: int = 3``."""
        text = ""
        if self.type:
            text += f": {self.type}"
        if self.value:
            text += f" = {self.value}"
        return text
