"""What a lesser source may add to the true forms: names, types, defaults, a split by type."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._docstrings.match import Matcher
from .._docstrings.prose import extended
from .._model import POSITIONAL_ONLY, UNKNOWN, Overload, Parameter
from .._signatures.combine import combine
from .._signatures.compare import UNNAMED, agreement, same_shape
from .._signatures.scan import members
from ..sources._protocol import Found

#: A union with more alternatives than this is no longer a type that a person can read.
_LONGEST_UNION = 4


def has_gaps(form: Overload) -> bool:
    return form.returns is None or any(
        p.annotation is None or p.default == UNKNOWN or _unnamed(p) for p in form.parameters
    )


def fill(forms: Sequence[Overload], lesser: Found, from_stub: bool) -> list[Overload]:
    filled = []
    for form in forms:
        twins = [other for other in lesser.forms if same_shape(form, other)]
        rivals = [other for other in forms if same_shape(form, other)] if twins else []
        if form.typed and (len(twins) > 1 or len(rivals) > 1):
            # Only types tell these apart, so each side must be the other's closest.
            closest = max((agreement(form, twin) for twin in twins), default=0)
            twins = [
                t
                for t in twins
                if agreement(form, t) == closest == max(agreement(r, t) for r in rivals)
            ]
        elif twins and len(forms) == 1 and from_stub:
            twins = list(lesser.forms)  # All are variants of the one form, so all must agree.
        if twins and from_stub and not form.deprecated and all(t.deprecated for t in twins):
            form = replace(form, deprecated=twins[0].deprecated)
        filled.append(_fill(form, twins, from_stub) if twins and has_gaps(form) else form)
    return filled


def split_by_type(forms: Sequence[Overload], stub: Found) -> list[Overload]:
    """Each untyped form as the typed forms that its binder's own stub gives for it."""
    result = []
    for form in forms:
        untyped = form.parameters and not any(p.annotation for p in form.parameters)
        twins = [t for t in stub.forms if untyped and same_shape(form, t)]
        result += [
            replace(_fill(form, [twin], from_stub=True), origin=twin.origin) for twin in twins
        ] or [form]
    return result


def fold(stub: Found, declared: Sequence[Overload]) -> list[Overload]:
    """One form a call shape, for a hand-written stub that has variants for type checkers.

    *declared* are the shapes that the binary's docstring gives.
    """
    matcher = Matcher(stub.forms)
    groups: dict[object, list[Overload]] = {}
    for index, form in enumerate(stub.forms):
        key: object = index
        near = [
            (d, i) for i, w in enumerate(declared) if (d := matcher.distance(w, _current(form)))
        ]
        if near and sum(same_shape(declared[min(near)[1]], other) for other in declared) == 1:
            key = "declared", min(near)[1], form.deprecated
        elif stub.generic:
            key = "generic", form.deprecated, *(p.name for p in form.positional[:1])
        groups.setdefault(key, []).append(form)
    return [form for group in groups.values() for form in _folded(group, stub.generic)]


def _folded(group: list[Overload], generic: bool) -> list[Overload]:
    merged = combine(group)
    if len(group) == 1 or any(
        p.stars and not any(f.takes(p.kind) for f in group) for p in merged.parameters
    ):
        return group  # They are different calls after all.

    def readable(annotation: str | None, variants: Iterable[str | None]) -> str | None:
        if annotation is None or len(set(variants)) == 1:
            return annotation
        return None if generic or len(members(annotation)) > _LONGEST_UNION else annotation

    parameters = tuple(
        replace(
            p,
            annotation=readable(
                p.annotation,
                (q.annotation for f in group for q in f.parameters if q.name == p.name),
            ),
        )
        for p in merged.parameters
    )
    returns = readable(merged.returns, (form.returns for form in group))
    doc = extended("", *(form.doc for form in group))
    return [
        replace(
            merged, parameters=parameters, returns=returns, doc=doc, deprecated=group[0].deprecated
        )
    ]


def _fill(form: Overload, twins: list[Overload], from_stub: bool) -> Overload:
    taken = {p.name for p in form.parameters}
    parameters = []
    for index, parameter in enumerate(form.parameters):
        others = [other for twin in twins if (other := _counterpart(parameter, index, twin))]
        name = (
            _agreed(other.name for other in others) if from_stub and _unnamed(parameter) else None
        )
        default = parameter.default == UNKNOWN and from_stub and _agreed(o.default for o in others)
        parameters.append(
            Parameter(
                name
                if name and name not in taken and not UNNAMED.fullmatch(name)
                else parameter.name,
                parameter.kind,
                parameter.annotation or _agreed(other.annotation for other in others),
                default or parameter.default,
            )
        )
    returns = form.returns or _agreed(twin.returns for twin in twins)
    return replace(form, parameters=tuple(parameters), returns=returns)


def _counterpart(parameter: Parameter, index: int, twin: Overload) -> Parameter | None:
    if parameter.kind is POSITIONAL_ONLY:
        return next(iter(twin.positional[index:]), None)
    if parameter.stars:
        return next((p for p in twin.parameters if p.kind is parameter.kind), None)
    return next((p for p in twin.parameters if p.name == parameter.name), None)


def _agreed(values: Iterable[str | None]) -> str | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _current(form: Overload) -> Overload:
    return replace(form, deprecated=None)


def _unnamed(parameter: Parameter) -> bool:
    return parameter.kind is POSITIONAL_ONLY and bool(UNNAMED.fullmatch(parameter.name))
