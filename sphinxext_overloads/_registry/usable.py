"""Leave out the types that a reader cannot use, where only a stub has them.

A private name that the docstring or the binder wrote stays, because the stock page shows it too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._docstrings.prose import append_new_text
from .._model import UNKNOWN, Answer, Overload, Rank
from .._signatures.scan import private_names


def with_usable_types(forms: Sequence[Overload], answers: Sequence[Answer]) -> tuple[Overload, ...]:
    others = (form for answer in answers if answer.rank is not Rank.STUB for form in answer.forms)
    unusable = _private_names_in(forms) - _private_names_in(others)
    if not unusable:
        return tuple(forms)
    calls: dict[object, Overload] = {}
    for form in forms:
        plain = _without(form, unusable)
        call = plain.kind, plain.parameters, plain.deprecated
        calls[call] = _joined(calls[call], plain) if call in calls else plain
    return tuple(calls.values())


def _private_names_in(forms: Iterable[Overload]) -> set[str]:
    names = set()
    for form in forms:
        names |= private_names(form.returns)
        for parameter in form.parameters:
            names |= private_names(parameter.annotation) | private_names(parameter.default)
    return names


def _without(form: Overload, unusable: set[str]) -> Overload:
    def is_unusable(text: str | None) -> bool:
        return not unusable.isdisjoint(private_names(text))

    parameters = []
    for parameter in form.parameters:
        annotation = None if is_unusable(parameter.annotation) else parameter.annotation
        default = UNKNOWN if is_unusable(parameter.default) else parameter.default
        parameters.append(replace(parameter, annotation=annotation, default=default))
    returns = None if is_unusable(form.returns) else form.returns
    return replace(form, parameters=tuple(parameters), returns=returns)


def _joined(first: Overload, second: Overload) -> Overload:
    """Return one form for two that only the types which were left out told apart."""
    returns = first.returns if first.returns == second.returns else None
    return replace(first, returns=returns, doc=append_new_text(first.doc, second.doc))
