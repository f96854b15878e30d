"""Pair the parameters of two forms that describe the same call.

Two sources, or two releases, may name or order the parameters of one function differently. Before
their types or defaults can be compared, each parameter must be matched with its counterpart.
"""

import re
from typing import NamedTuple

from .._model import Overload, Parameter
from .._model.parameters import VAR_POSITIONAL

#: Matches the names that binders make up for a parameter that the author did not name: ``arg``,
#: ``arg0``, ``arg__1`` and ``a1``.
GENERATED_NAME = re.compile(r"arg(?:\d*|__\d+)|a\d+")


class ParameterPair(NamedTuple):
    """A parameter of one form, and its counterpart in another form."""

    left: Parameter
    right: Parameter

    @property
    def has_same_stars(self) -> bool:
        """Whether both have the same prefix of stars, which ``size`` and ``*size`` do not."""
        return self.left.stars == self.right.stars

    @property
    def is_renamed_keyword(self) -> bool:
        """Whether both can be passed by keyword, but under different names."""
        return self.left.name != self.right.name and self.left.by_keyword and self.right.by_keyword


def align(left: Overload, right: Overload) -> list[ParameterPair]:
    """Return the pairs of corresponding parameters, in the order of the *left* form.

    ``*args`` is paired with ``*args`` and ``**kwargs`` with ``**kwargs``, whatever their names.
    Other parameters are paired by name first, and the remaining ones by position. For example,
    ``(a, b, c)`` and ``(x, c, b)`` give the pairs ``a, x`` and ``b, b`` and ``c, c``. A parameter
    without a counterpart is left out.
    """
    # Most forms that are compared already agree, and need no search.
    if _start_with_same_parameters(left, right):
        return list(map(ParameterPair, left.parameters, right.parameters))
    by_name = _pair_by_name(left, right)
    index_pairs = list(by_name.items())
    used_indexes = {*by_name.keys(), *by_name.values()}
    for index, pair in enumerate(zip(left.parameters, right.parameters, strict=False)):
        are_positional = all(each.by_position or each.kind is VAR_POSITIONAL for each in pair)
        if are_positional and index not in used_indexes:
            index_pairs.append((index, index))
    return [
        ParameterPair(left.parameters[left_index], right.parameters[right_index])
        for left_index, right_index in sorted(index_pairs)
    ]


def parameter_mapping(left: Overload, right: Overload) -> dict[Parameter, Parameter]:
    """Return the counterpart in *right* of each parameter of *left* that has one.

    A pair such as ``size`` and ``*size`` is left out, because their types cannot be compared: that
    of ``size`` may be a whole sequence, while that of ``*size`` is the type of one item.
    """
    return {pair.left: pair.right for pair in align(left, right) if pair.has_same_stars}


def has_generated_name(parameter: Parameter) -> bool:
    """Return whether a binder made up the parameter's name, such as a positional-only ``arg0``.

    A name that works as a keyword is part of the interface, and so always counts as real.
    """
    return not parameter.by_keyword and bool(GENERATED_NAME.fullmatch(parameter.name))


def _start_with_same_parameters(left: Overload, right: Overload) -> bool:
    """Return whether two forms agree in names and kinds, as far as the shorter one goes."""
    for left_parameter, right_parameter in zip(left.parameters, right.parameters, strict=False):
        if left_parameter.name != right_parameter.name:
            return False
        if left_parameter.kind is not right_parameter.kind:
            return False
    return True


def _pair_by_name(left: Overload, right: Overload) -> dict[int, int]:
    """Return a mapping from indexes in *left* to those of the same parameters in *right*."""
    unpaired_indexes = {}
    for right_index, parameter in enumerate(right.parameters):
        key = _pairing_key(parameter)
        if key is not None:
            unpaired_indexes[key] = right_index

    pairs = {}
    for left_index, parameter in enumerate(left.parameters):
        key = _pairing_key(parameter)
        if key in unpaired_indexes:
            pairs[left_index] = unpaired_indexes.pop(key)
    return pairs


def _pairing_key(parameter: Parameter) -> str | None:
    """Return the stars or name that identify a parameter, or ``None`` if the name is made up."""
    if parameter.stars:
        return parameter.stars
    if has_generated_name(parameter):
        return None
    return parameter.name
