"""Say which parameter of one form is which parameter of another."""

import re
from typing import NamedTuple

from .._model import Overload, Parameter
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL

#: The names that binders make up for a parameter that was given none: ``arg0``, ``a1``.
UNNAMED = re.compile(r"arg(?:\d*|__\d+)|a\d+")


class ParameterPair(NamedTuple):
    left: Parameter
    right: Parameter

    @property
    def has_same_stars(self) -> bool:
        """Return false for ``size`` against ``*size``."""
        return self.left.stars == self.right.stars

    @property
    def is_renamed_keyword(self) -> bool:
        """Return whether both can be passed by keyword, but under different names."""
        return self.left.name != self.right.name and self.left.by_keyword and self.right.by_keyword


def align(left: Overload, right: Overload) -> list[ParameterPair]:
    """Return the parameters that stand for each other, in the order of the *left* form.

    ``*args`` goes with ``*args``, and ``**kwargs`` with ``**kwargs``. The others go together by
    name, and those that are left by their place: ``(a, b, c)`` and ``(x, c, b)`` give the pairs
    ``a, x`` and ``b, b`` and ``c, c``.
    """
    if _start_alike(left, right):
        return list(map(ParameterPair, left.parameters, right.parameters))
    places = {_key(parameter): place for place, parameter in enumerate(right.parameters)}
    places.pop(None, None)
    partners: dict[int, int] = {}
    for place, parameter in enumerate(left.parameters):
        if (key := _key(parameter)) in places:
            partners[place] = places.pop(key)
    taken = set(partners.values())
    for place, pair in enumerate(zip(left.parameters, right.parameters, strict=False)):
        if place not in partners and place not in taken and all(map(_has_a_place, pair)):
            partners[place] = place
    return [
        ParameterPair(left.parameters[place], right.parameters[partners[place]])
        for place in sorted(partners)
    ]


def parameter_mapping(left: Overload, right: Overload) -> dict[Parameter, Parameter]:
    """Map each parameter of *left* to its partner, unless only one of the two has stars."""
    return {pair.left: pair.right for pair in align(left, right) if pair.has_same_stars}


def is_unnamed(parameter: Parameter) -> bool:
    """Return whether a binder made the name up, so that it says nothing of the parameter."""
    return not parameter.by_keyword and bool(UNNAMED.fullmatch(parameter.name))


def _start_alike(left: Overload, right: Overload) -> bool:
    """Return whether both have the same parameters, as far as the shorter one goes."""
    for ours, theirs in zip(left.parameters, right.parameters, strict=False):
        if ours.name != theirs.name or ours.kind is not theirs.kind:
            return False
    return True


def _key(parameter: Parameter) -> str | None:
    """Return what a parameter is paired by, or ``None`` if it can be paired only by its place."""
    if parameter.kind is POSITIONAL_OR_KEYWORD or parameter.kind is KEYWORD_ONLY:
        return parameter.name
    if is_unnamed(parameter) and not parameter.stars:
        return None
    return parameter.stars or parameter.name


def _has_a_place(parameter: Parameter) -> bool:
    return parameter.by_position or parameter.kind is VAR_POSITIONAL
