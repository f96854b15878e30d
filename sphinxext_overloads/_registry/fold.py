"""Fold the overloads of a stub that are one call to all but a type checker."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._docstrings.prose import append_new_text
from .._model import Answer, Overload, StubStyle
from .._signatures.combine import combine
from .._signatures.compare import same_shape
from .._signatures.scan import split_union

#: A union with more alternatives than this is no longer a type that a person can read.
_LONGEST_UNION = 4


def fold(stub: Answer, declared: Sequence[Overload]) -> list[Overload]:
    """One form for the variants of a call that a hand-written stub lists for type checkers.

    They have the same parameters, and vary by a type variable; or they have the same positional
    ones, and are one of the forms that the docstring has *declared*.
    """
    matcher = FormMatcher(stub.forms)
    is_generic = stub.stub_style is StubStyle.GENERIC
    groups: dict[object, list[Overload]] = {}
    for index, form in enumerate(stub.forms):
        key: object = index
        plain = replace(form, deprecated=None)
        near = [(d, i) for i, w in enumerate(declared) if (d := matcher.distance(w, plain))]
        if near and sum(same_shape(declared[min(near)[1]], other) for other in declared) == 1:
            key = "declared", min(near)[1], form.deprecated, *(p.name for p in form.positional)
        elif is_generic:
            key = "generic", form.deprecated, *((p.name, p.kind) for p in form.parameters)
        groups.setdefault(key, []).append(form)
    return [form for group in groups.values() for form in _folded(group, is_generic)]


def _folded(group: list[Overload], generic: bool) -> list[Overload]:
    merged = combine(group)
    if len(group) == 1 or any(
        p.stars and not any(f.takes(p.kind) for f in group) for p in merged.parameters
    ):
        return group  # They are different calls after all.

    def readable(annotation: str | None, variants: Iterable[str | None]) -> str | None:
        if annotation is None or len(set(variants)) == 1:
            return annotation
        return None if generic or len(split_union(annotation)) > _LONGEST_UNION else annotation

    parameters = []
    for p in merged.parameters:
        variants = (q.annotation for form in group for q in form.parameters if q.name == p.name)
        parameters.append(replace(p, annotation=readable(p.annotation, variants)))
    returns = readable(merged.returns, (form.returns for form in group))
    doc = append_new_text("", *(form.doc for form in group))
    merged = replace(merged, parameters=tuple(parameters), returns=returns)
    return [
        replace(merged, doc=doc, deprecated=group[0].deprecated, asynchronous=group[0].asynchronous)
    ]
