"""Merge several forms into one that accepts every call that any of them accepts.

``inspect.signature`` can return only one signature, however many overloads a function has. The
same merge also folds overloads of a stub that differ only in their types.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._model import UNKNOWN, Overload, Parameter, ParameterKind
from .._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from .scan import join_union


class _Slot(NamedTuple):
    """The parameter that one form has at some position."""

    form: Overload
    parameter: Parameter


def combine(forms: Sequence[Overload]) -> Overload:
    """Return the tightest form that accepts all the calls of the *forms*.

    A position keeps its name only while the forms agree on it. From the first disagreement on,
    positional arguments go to ``*args`` and the names become optional keywords::

        (a: int) and (a: str, b=1)  ->  (a: int | str, b=1)
        (a, b) and (a, c)           ->  (a, *args, b=..., c=...)

    ``Overload.spread`` is ignored, so pass each of a form's ``spellings`` separately.
    """
    if len(forms) == 1:
        return forms[0]
    # A name that is made up for the result must not collide with a keyword of any form.
    used_names: set[str] = set()
    for form in forms:
        used_names.update(parameter.name for parameter in form.parameters if parameter.by_keyword)

    positional = _combine_positional(forms, used_names)
    star_args = _combine_star_args(forms, len(positional), used_names)
    keyword_only = _combine_keyword_only(forms, positional)
    star_kwargs = _combine_starred(
        _parameters_of_kind(forms, VAR_KEYWORD), VAR_KEYWORD, "kwargs", used_names
    )
    links = {link for form in forms for link in form.links}
    return Overload(
        (*positional, *star_args, *keyword_only, *star_kwargs),
        _combine_types(form.returns for form in forms),
        origin=forms[0].origin,
        kind=forms[0].kind,
        links=tuple(sorted(links)),
    )


def _combine_positional(forms: Sequence[Overload], used_names: set[str]) -> list[Parameter]:
    """Return one parameter for each position, up to the first on which the forms disagree."""
    combined: list[Parameter] = []
    # The result is positional-only until the first position that some form lets be a keyword.
    kind: ParameterKind = POSITIONAL_ONLY
    for index, slots in enumerate(_slots_by_position(forms)):
        parameters = [slot.parameter for slot in slots]
        name = _choose_positional_name(parameters, index, used_names)
        if name is None or any(earlier.name == name for earlier in combined):
            break
        if any(parameter.by_keyword for parameter in parameters):
            kind = POSITIONAL_OR_KEYWORD
        if kind is POSITIONAL_OR_KEYWORD and _could_get_two_values(slots, name):
            break
        is_in_every_form = len(slots) == len(forms)
        default = _combine_defaults(parameters, can_be_required=is_in_every_form)
        combined.append(Parameter(name, kind, _combine_annotations(parameters), default))
    return combined


def _slots_by_position(forms: Sequence[Overload]) -> list[list[_Slot]]:
    """Return, for each position, the parameters that the forms have there.

    The list ends at the first position where some form has its ``*args``.
    """
    longest = max(len(form.positional) for form in forms)
    star_args_indexes = [len(form.positional) for form in forms if form.takes(VAR_POSITIONAL)]
    position_count = min(star_args_indexes, default=longest)

    positions: list[list[_Slot]] = [[] for _ in range(position_count)]
    for form in forms:
        for index, parameter in enumerate(form.positional[:position_count]):
            positions[index].append(_Slot(form, parameter))
    return positions


def _choose_positional_name(
    parameters: Sequence[Parameter], index: int, used_names: set[str]
) -> str | None:
    """Return the name for the *parameters* at one position, or ``None`` if their keywords differ.

    The name of a positional-only parameter does not affect calls, so it gives way to a keyword.
    If all are positional-only and their names differ, the name is made up, such as ``arg0``.
    """
    keywords = {parameter.name for parameter in parameters if parameter.by_keyword}
    if len(keywords) > 1:
        return None
    if keywords:
        return keywords.pop()
    first_name = parameters[0].name
    if all(parameter.name == first_name for parameter in parameters):
        return _reserve_name(first_name, used_names)
    return _reserve_name(f"arg{index}", used_names)


def _could_get_two_values(slots: Sequence[_Slot], name: str) -> bool:
    """Return whether a valid call could fill a position and also pass *name* as a keyword.

    ``(x, /, *, a)`` accepts ``f(1, a=2)``. If the combined form named its first position ``a``,
    it would refuse that call for giving ``a`` two values.
    """
    for form, parameter in slots:
        if parameter.by_keyword:
            continue
        if form.takes(VAR_KEYWORD):
            return True
        if any(other.by_keyword and other.name == name for other in form.parameters):
            return True
    return False


def _combine_star_args(
    forms: Sequence[Overload], positional_count: int, used_names: set[str]
) -> list[Parameter]:
    """Return the ``*args`` for all positional arguments after the first *positional_count*.

    The list is empty if no form takes more than that.
    """
    parameters = []
    for form in forms:
        parameters += form.positional[positional_count:]
    parameters += _parameters_of_kind(forms, VAR_POSITIONAL)
    return _combine_starred(parameters, VAR_POSITIONAL, "args", used_names)


def _combine_keyword_only(
    forms: Sequence[Overload], positional: Sequence[Parameter]
) -> list[Parameter]:
    """Return a keyword-only parameter for each keyword that the *positional* ones do not cover."""
    positional_names = {parameter.name for parameter in positional}
    parameters_by_name: dict[str, list[Parameter]] = {}
    for form in forms:
        for parameter in form.parameters:
            if parameter.by_keyword and parameter.name not in positional_names:
                parameters_by_name.setdefault(parameter.name, []).append(parameter)

    combined = []
    for name, parameters in parameters_by_name.items():
        # If some form takes the argument by position, a call may pass it through ``*args``
        # instead, so the keyword cannot be required.
        is_always_keyword = all(parameter.kind is KEYWORD_ONLY for parameter in parameters)
        is_in_every_form = len(parameters) == len(forms)
        default = _combine_defaults(
            parameters, can_be_required=is_in_every_form and is_always_keyword
        )
        combined.append(Parameter(name, KEYWORD_ONLY, _combine_annotations(parameters), default))
    return combined


def _combine_starred(
    parameters: Sequence[Parameter], kind: ParameterKind, usual_name: str, used_names: set[str]
) -> list[Parameter]:
    """Return a list of the one ``*args`` or ``**kwargs`` that stands for all the *parameters*.

    The list is empty if there are no parameters. A name such as ``*points`` is kept if they all
    have it, and otherwise *usual_name* is used.
    """
    if not parameters:
        return []
    name = parameters[0].name
    if not all(parameter.name == name and parameter.kind is kind for parameter in parameters):
        name = usual_name
    return [Parameter(_reserve_name(name, used_names), kind, _combine_annotations(parameters))]


def _parameters_of_kind(forms: Sequence[Overload], kind: ParameterKind) -> list[Parameter]:
    parameters = []
    for form in forms:
        parameters += [parameter for parameter in form.parameters if parameter.kind is kind]
    return parameters


def _combine_defaults(parameters: Sequence[Parameter], *, can_be_required: bool) -> str | None:
    """Return the default of the parameter that stands for all the *parameters*.

    It is their own default if they have exactly one between them. It is ``None``, which means
    required, if they have none and *can_be_required* is true. Otherwise it is ``...``.
    """
    defaults = {parameter.default for parameter in parameters if parameter.default is not None}
    if len(defaults) == 1:
        return defaults.pop()
    if not defaults and can_be_required:
        return None
    return UNKNOWN


def _combine_annotations(parameters: Sequence[Parameter]) -> str | None:
    return _combine_types(parameter.annotation for parameter in parameters)


def _combine_types(annotations: Iterable[str | None]) -> str | None:
    """Return the union of the types, or ``None`` if one is missing and so could be anything."""
    types = []
    for annotation in annotations:
        if not annotation:
            return None
        types.append(annotation)
    return join_union(types)


def _reserve_name(name: str, used_names: set[str]) -> str:
    """Return *name* with as many underscores as make it unused, and add that to *used_names*."""
    while name in used_names:
        name += "_"
    used_names.add(name)
    return name
