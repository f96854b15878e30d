"""Say how alike two forms are."""

import functools

from .._model import Overload
from .align import parameter_mapping
from .relation import is_same, shared_alternatives
from .type_parser import parse_type


def same_shape(one: Overload, other: Overload) -> bool:
    """Return whether two forms have the same parameters, apart from their types and defaults."""
    ours, theirs = one.positional, other.positional
    if len(ours) != len(theirs):
        return False
    for a, b in zip(ours, theirs, strict=True):
        if a.name != b.name and a.by_keyword and b.by_keyword:
            return False
    return _other_parameters(one) == _other_parameters(other)


def form_similarity(one: Overload, other: Overload) -> int:
    """Return a score for how far the types of two forms agree. Higher is closer."""
    pairs = parameter_mapping(one, other).items()
    return sum(type_similarity(a.annotation, b.annotation) for a, b in pairs)


@functools.lru_cache(maxsize=4096)
def type_similarity(one: str | None, other: str | None) -> int:
    """Return 2 for the same type, 1 for types that share an alternative, and otherwise 0."""
    if not one or not other:
        return 0
    if one == other:
        return 2
    ours, theirs = parse_type(one), parse_type(other)
    if is_same(ours, theirs):
        return 2
    return 1 if shared_alternatives(ours, theirs) else 0


def _other_parameters(form: Overload) -> set[str]:
    return {each.stars or each.name for each in form.parameters if not each.by_position}
