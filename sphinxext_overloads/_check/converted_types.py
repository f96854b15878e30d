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
    converted = set()
    for alternative in arguments:
        spelling = {usual_name(name) for name in conversions.stub_types.get(alternative.name, ())}
        if alternative.name in spelling:
            converted |= spelling - {alternative.name}
        if alternative.name == "tuple" and alternative.arguments and conversions.takes_any_sequence:
            converted.add("list")
    if conversions.container_marks:
        converted |= {"Sequence", "Mapping"}
    if conversions.nullable_type:
        converted.add("None")
    remaining = [alternative for alternative in arguments if alternative.name not in converted]
    return union_of(remaining or arguments)
