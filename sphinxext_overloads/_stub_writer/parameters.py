"""Rewrite a form's parameter list so that it is valid Python, and still takes the same calls.

A binder allows what a ``def`` does not, such as a parameter named ``from``, or a required parameter
after one with a default. Some of these forms need several overloads.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._model import Overload, Parameter
from .._model.forms import ANY_CALL
from .._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from .._signatures.bind import make_positional_only
from .._signatures.type_parser import accepted_type
from .._signatures.types import Annotation
from .spelling import is_valid_name


def valid_variants(form: Overload) -> list[Overload]:
    """Return valid forms that together take the calls of *form*."""
    kinds = [parameter.kind for parameter in form.parameters]
    has_repeated_stars = kinds.count(VAR_POSITIONAL) > 1 or kinds.count(VAR_KEYWORD) > 1
    if kinds != sorted(kinds) or has_repeated_stars:
        return [replace(form, parameters=ANY_CALL.parameters)]
    variants = []
    for named_form in _with_valid_names(form):
        variants += _with_defaults_last(named_form)
    return variants


def _with_valid_names(form: Overload) -> list[Overload]:
    """Return the form with each unusable name replaced, and that parameter positional-only.

    ``(a, from=0, b=1)`` gives ``(a, from_=0, /, b=1)``. That refuses ``f(a=1)``, so it is followed
    by ``(a, *, b=1)``.
    """
    # A name is unusable if it is a keyword, is repeated, or has a special meaning.
    unusable = []
    seen = set()
    for index, parameter in enumerate(form.parameters):
        name = parameter.name
        # Type checkers take a name such as ``__x`` to be positional-only.
        is_special = name.startswith("__") and not name.endswith("__")
        if name in seen or is_special or not is_valid_name(name):
            unusable.append(index)
        seen.add(name)
    if not unusable:
        return [form]

    positions = [index for index in unusable if form.parameters[index].by_position]
    renamed = replace(form, parameters=_rename(form.parameters, unusable))
    if not positions:
        return [renamed]
    variants = [make_positional_only(renamed, positions[-1] + 1)]
    first = positions[0]
    has_keywords_before = any(parameter.by_keyword for parameter in form.parameters[:first])
    if has_keywords_before and not any(form.parameters[index].required for index in positions):
        dropped = {renamed.parameters[index].name for index in positions}
        later = [each for each in renamed.parameters[first:] if each.name not in dropped]
        parameters = (*renamed.parameters[:first], *_as_keyword_only(later))
        variants.append(replace(form, parameters=parameters))
    return variants


def _rename(parameters: Sequence[Parameter], indexes: Sequence[int]) -> tuple[Parameter, ...]:
    """Rename the parameters at *indexes*. A keyword-only one is replaced by ``**kwargs``."""
    taken = {parameter.name for parameter in parameters}
    renamed = []
    needs_kwargs = False
    for index, parameter in enumerate(parameters):
        if index not in indexes:
            renamed.append(parameter)
        elif parameter.kind is KEYWORD_ONLY:
            needs_kwargs = True
        else:
            renamed.append(replace(parameter, name=_take_free_name(parameter.name, taken)))
    if needs_kwargs:
        renamed = [parameter for parameter in renamed if parameter.kind is not VAR_KEYWORD]
        renamed.append(Parameter(_take_free_name("kwargs", taken), VAR_KEYWORD))
    return tuple(renamed)


def _take_free_name(wanted: str, taken: set[str]) -> str:
    """Return a valid name like *wanted* that is not in *taken*, and add it there."""
    name = wanted.lstrip("_")
    if not name.isidentifier():
        name = "arg"
    while name in taken or not is_valid_name(name):
        name += "_"
    taken.add(name)
    return name


def _with_defaults_last(form: Overload) -> list[Overload]:
    """Split a form that has a required parameter after a default.

    ``(a=0, b)`` is called either as ``(a, b)`` or as ``(a=0, *, b)``.
    """
    positional = form.positional
    breaks = [
        index
        for index, parameter in enumerate(positional)
        if parameter.required and not all(earlier.required for earlier in positional[:index])
    ]
    if not breaks:
        return [form]
    variants = [(*_require_up_to_last_required(positional), *form.parameters[len(positional) :])]
    for index in breaks:
        if positional[index].kind is POSITIONAL_OR_KEYWORD:
            earlier = _require_up_to_last_required(positional[:index])
            variants.append((*earlier, *_as_keyword_only(form.parameters[index:])))
    return [replace(form, parameters=parameters) for parameters in variants]


def _require_up_to_last_required(positional: Sequence[Parameter]) -> list[Parameter]:
    count = max((index for index, each in enumerate(positional) if each.required), default=0)
    required = []
    for parameter in positional[:count]:
        annotation = parameter.annotation
        if annotation and parameter.default == "None":
            # The parameter still takes ``None`` when that is no longer its default.
            annotation = Annotation.of(accepted_type(parameter), f"{annotation} | None")
        required.append(replace(parameter, annotation=annotation, default=None))
    return [*required, *positional[count:]]


def _as_keyword_only(parameters: Sequence[Parameter]) -> list[Parameter]:
    """Return those of the parameters that can be passed by keyword, and only in that way."""
    return [
        replace(parameter, kind=max(parameter.kind, KEYWORD_ONLY))
        for parameter in parameters
        if parameter.kind not in (POSITIONAL_ONLY, VAR_POSITIONAL)
    ]
