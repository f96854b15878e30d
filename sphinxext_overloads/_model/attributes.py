"""A property, an enum member or a constant. Its type and value are text."""

from __future__ import annotations

import typing
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from .forms import Origin, Overload
from .parameters import Parameter

AttributeKind: TypeAlias = Literal["property", "enum-member", "constant"]
ATTRIBUTE_KINDS: tuple[AttributeKind, ...] = typing.get_args(AttributeKind)
Access: TypeAlias = Literal["read-only", "read-write", "write-only"]
_NOWHERE = Origin()


@dataclass(frozen=True, slots=True)
class Attribute:
    """What is known of it; ``None`` is what is not."""

    type: str | None = None
    value: str | None = None
    access: Access | None = None
    #: The type that the setter takes, if that is not ``type``.
    setter: str | None = None
    #: A property of the class, not of its instances.
    static: bool = False
    #: A compiled field, which autodoc calls an attribute and not a property.
    field: bool = False
    #: The full name behind each short type name.
    links: tuple[tuple[str, str], ...] = ()
    origin: Origin = _NOWHERE

    @property
    def as_form(self) -> Overload:
        """The types as those of ``(setter = value) -> type``, for all that works on a form's."""
        parameter = Parameter("value", annotation=self.setter, default=self.value)
        return Overload((parameter,), self.type, links=self.links)

    def with_types_of(self, form: Overload) -> Attribute:
        (parameter,) = form.parameters
        setter, value = parameter.annotation, parameter.default
        return replace(self, type=form.returns, setter=setter, value=value, links=form.links)

    def __str__(self) -> str:
        """What follows the name: ``: int = 3``."""
        return (f": {self.type}" if self.type else "") + (f" = {self.value}" if self.value else "")
