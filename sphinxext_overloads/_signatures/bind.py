"""What is left of a form once some arguments are given, or ruled out."""

from collections.abc import Collection, Mapping
from typing import Any

from .._model import UNKNOWN, Convention, Overload
from .._model.copying import copy_with
from .._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from .tidy import tidy_default


def make_positional_only(form: Overload, count: int | None = None) -> Overload:
    """*form* with its first *count* positional parameters, or all, closed to keywords."""
    closed = [copy_with(p, kind=POSITIONAL_ONLY) for p in form.positional[:count]]
    return copy_with(form, parameters=(*closed, *form.parameters[len(closed) :]))


def apply_convention(form: Overload, convention: Convention) -> Overload | None:
    """What is left of *form* under a calling convention; ``None`` if no call of it is."""
    least, most = convention
    if any(p.required and not p.by_position for p in form.parameters):
        return None
    parameters = [
        p if p.kind is POSITIONAL_ONLY else copy_with(p, kind=POSITIONAL_ONLY)
        for p in form.positional
    ]
    rest = [p for p in form.parameters if p.kind is VAR_POSITIONAL]
    if most is not None:
        if len(parameters) < least or any(p.required for p in parameters[most:]):
            return None
        parameters, rest = parameters[:most], []
    parameters[:least] = [
        copy_with(p, default=None) if p.default else p for p in parameters[:least]
    ]
    return copy_with(form, parameters=(*parameters, *rest), spread=form.spread and most is None)


def apply_partial(
    form: Overload, count: int, keywords: Mapping[str, Any], gaps: Collection[int] = ()
) -> Overload | None:
    """*form* after *count* positional arguments and some keywords; ``None`` if they rule it out.

    The places in *gaps* are still to be filled, by position.
    """
    filled = form.positional[:count]
    if len(filled) < count and not form.takes(VAR_POSITIONAL):
        return None
    rest = form.parameters[len(filled) :]
    unknown = set(keywords) - {p.name for p in rest if p.by_keyword}
    if any(p.by_keyword and p.name in unknown for p in filled) or (
        unknown and not form.takes(VAR_KEYWORD)
    ):
        return None
    parameters = [
        copy_with(p, kind=POSITIONAL_ONLY, default=None) for i, p in enumerate(filled) if i in gaps
    ]
    closed = False  # After a keyword argument, no positional one can follow.
    for parameter in rest:
        if parameter.by_keyword and parameter.name in keywords:
            closed |= parameter.kind is POSITIONAL_OR_KEYWORD
            parameter = copy_with(parameter, default=_shown(keywords[parameter.name]))
        if closed and parameter.kind is POSITIONAL_OR_KEYWORD:
            parameter = copy_with(parameter, kind=KEYWORD_ONLY)
        if not (closed and parameter.kind is VAR_POSITIONAL):
            parameters.append(parameter)
    return copy_with(form, parameters=tuple(parameters), spread=False)


def _shown(value: Any) -> str:
    try:
        return tidy_default(repr(value))
    except Exception:
        return UNKNOWN
