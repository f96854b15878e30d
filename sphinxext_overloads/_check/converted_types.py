"""Undo the widening of a parameter's type that a binder's conversions justify.

pybind11 records ``str`` for a parameter that takes ``bytes`` too, so a stub is right to say
``str | bytes``. Under a binder without that conversion, the same stub is wrong.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._model import Conversions
from .._objects.enums import is_enum
from .._objects.native import is_container, is_standard_class
from .._objects.type_names import find_class
from .._signatures.type_parser import type_of
from .._signatures.types import Type, TypeKind, union_of


def without_conversions(tree: Type, conversions: Conversions, scopes: Sequence[str]) -> Type:
    """Return a stub's type without the alternatives that only a conversion accepts."""
    arguments = tree.arguments
    if tree.kind is TypeKind.UNION:
        converted_names = {"None"} if conversions.nullable_type else set()
        for each in arguments:
            converted_names |= _names_converted_to(each, find_class(each.name, scopes), conversions)
        arguments = (
            tuple(each for each in arguments if each.name not in converted_names) or arguments
        )
    arguments = tuple(without_conversions(each, conversions, scopes) for each in arguments)
    if tree.kind is TypeKind.UNION:
        return union_of(arguments)
    if tree.name == "Iterable" and conversions.iterable_types:
        return Type(conversions.iterable_types[0], arguments)
    return replace(tree, arguments=arguments)


def _names_converted_to(tree: Type, cls: type | None, conversions: Conversions) -> set[str]:
    """Return the other types that the binder takes for a type: ``{"bytes"}`` for ``str``."""
    if tree.name == "tuple" and tree.arguments and conversions.takes_any_sequence:
        return {"list"}
    if tree.name == "Callable" and conversions.callback_takes_none:
        return {"None"}
    if cls is not None and conversions.enum_takes_int and is_enum(cls):
        return {"int"}
    if cls is not None and not is_standard_class(cls) and is_container(cls, conversions):
        return {"Iterable", "Sequence", "Mapping"}
    accepted_names = {type_of(name).name for name in conversions.stub_types.get(tree.name, ())}
    if tree.name not in accepted_names:
        return set()
    return accepted_names - {tree.name}
