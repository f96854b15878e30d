"""Measure how alike two forms are.

When two sources each list several forms of a function, these measures decide which form of one
corresponds to which form of the other.
"""

import functools

from .._model import Overload
from .align import ParameterPair
from .relation import is_same, shared_alternatives
from .type_parser import parse_type


def have_same_shape(one: Overload, other: Overload) -> bool:
    """Return whether two forms have the same parameters, apart from their types and defaults.

    The name of a positional-only parameter does not matter, so ``(arg0, /)`` has the same shape
    as ``(x)``, but ``(y)`` does not.
    """
    positional = one.positional
    other_positional = other.positional
    if len(positional) != len(other_positional):
        return False
    pairs = map(ParameterPair, positional, other_positional)
    if any(pair.is_renamed_keyword for pair in pairs):
        return False
    return _non_positional_names(one) == _non_positional_names(other)


@functools.lru_cache(maxsize=4096)
def type_similarity(one: str | None, other: str | None) -> int:
    """Return 2 for the same type, 1 for types that overlap, and otherwise 0.

    Types overlap if they share an alternative of a union, as ``int | str`` and ``int`` do.
    """
    if not one or not other:
        return 0
    if one == other:
        return 2
    tree = parse_type(one)
    other_tree = parse_type(other)
    if is_same(tree, other_tree):
        return 2
    if shared_alternatives(tree, other_tree):
        return 1
    return 0


def _non_positional_names(form: Overload) -> set[str]:
    """Return the keyword-only names, with ``*`` for any ``*args`` and ``**`` for ``**kwargs``."""
    return {
        parameter.stars or parameter.name
        for parameter in form.parameters
        if not parameter.by_position
    }
