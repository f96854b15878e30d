"""Undo the widening of a parameter's type that a binder's conversions justify.

pybind11 records ``str`` for a parameter that takes ``bytes`` too, so a stub is right to say
``str | bytes``. Under a binder without that conversion, the same stub is wrong.
"""

from dataclasses import replace

from .._model import Conversions
from .._signatures.type_parser import usual_name
from .._signatures.types import Type, TypeKind, union_of


def without_conversions(tree: Type, conversions: Conversions) -> Type:
    """Return a stub's type without the alternatives that only a conversion accepts."""
    arguments = tuple(without_conversions(argument, conversions) for argument in tree.arguments)
    if tree.kind is not TypeKind.UNION:
        return replace(tree, arguments=arguments)
    converted_names = set()
    for alternative in arguments:
        converted_names |= _names_converted_to(alternative, conversions)
    if conversions.container_marks:
        converted_names |= {"Sequence", "Mapping"}
    if conversions.nullable_type:
        converted_names.add("None")
    remaining = [each for each in arguments if each.name not in converted_names]
    return union_of(remaining or arguments)


def _names_converted_to(tree: Type, conversions: Conversions) -> set[str]:
    """Return the other types that the binder takes for a type: ``{"bytes"}`` for ``str``."""
    if tree.name == "tuple" and tree.arguments and conversions.takes_any_sequence:
        return {"list"}
    accepted_names = {usual_name(name) for name in conversions.stub_types.get(tree.name, ())}
    if tree.name not in accepted_names:
        return set()
    return accepted_names - {tree.name}
