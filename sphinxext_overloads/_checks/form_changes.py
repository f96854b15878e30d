"""What changed in the forms of one callable. Forms are judged together, by the calls they take."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.calls import Call, Takes, failing_call, types_of
from .changes import BREAKING
from .differences import Difference, gains, known_type, losses, side_effects, twins, types_differ
from .narrowing import Classes, takes_surely

_UNBOUND = ("static", "classmethod")


class Step(NamedTuple):
    """A form and its successor. One of them is ``None`` if the form is new or gone."""

    old: Overload | None
    new: Overload | None
    differences: list[Difference]
    #: A call of the old form that no new one takes.
    broken: Call | None = None


def steps(old: Sequence[Overload], new: Sequence[Overload], classes: Classes) -> Iterator[Step]:
    """One for each form of either release. *classes* are those of the new one."""
    before, now = ([s for form in forms for s in _judged(form).spellings] for forms in (old, new))
    pairs = _paired(old, new)
    for ours, theirs in pairs:
        if ours and theirs and (identity(ours), ours.spread) == (identity(theirs), theirs.spread):
            yield Step(ours, theirs, list(side_effects(ours, theirs)))
            continue
        one, other = (form and _judged(form) for form in (ours, theirs))
        takes = classes.takes_after(before)
        broken = _failing(one, now, takes) if one else None
        wider = other is not None and _failing(other, before, takes_surely) is not None
        found = []
        if one and broken is not None:
            found.append(_cause(one, other, takes))
        elif one and other and wider:
            found += _joined(gains(one, other))
        elif wider:
            found.append(Difference("form-added", "this form is new"))
        found += _joined(side_effects(one, other)) if one and other else ()
        yield Step(ours, theirs, found, broken)


def _failing(form: Overload, others: Sequence[Overload], takes: Takes) -> Call | None:
    if form.placeholder:
        return None  # It says nothing of the calls that worked.
    # What was called on the class needs a form that can be.
    others = [each for each in others if each.kind != "method" or form.kind not in _UNBOUND]
    calls = (failing_call(spelling, others, takes) for spelling in form.spellings)
    return next((call for call in calls if call is not None), None)


def _cause(old: Overload, new: Overload | None, takes: Takes) -> Difference:
    """One break for a form, under the code of its first cause."""
    if new and old.kind in _UNBOUND and new.kind == "method":
        return Difference("kind-changed", "it now needs an instance")
    found = list(losses(old, new, takes)) if new else []
    if not found:
        return Difference("form-removed", "this form is gone")
    code = min((each.code for each in found), key=list(BREAKING).index)
    return Difference(code, "; ".join(each.words for each in found))


def _joined(differences: Iterable[Difference]) -> list[Difference]:
    """One difference for each code."""
    words: dict[str, list[str]] = {}
    for code, text in differences:
        words.setdefault(code, []).append(text)
    return [Difference(code, "; ".join(texts)) for code, texts in words.items()]


def _paired(
    old: Sequence[Overload], new: Sequence[Overload]
) -> list[tuple[Overload | None, Overload | None]]:
    """Each form with the one that is most like it, whatever their order."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    ours, theirs = ({identity(form): form for form in forms} for forms in (old, new))
    pairs = [(ours.pop(text), theirs.pop(text)) for text in sorted(ours.keys() & theirs.keys())]
    scored = ((_likeness(ours[a], theirs[b]), a, b) for a in ours for b in theirs)
    for likeness, a, b in sorted(scored, reverse=True):
        if likeness[0] and a in ours and b in theirs:
            pairs.append((ours.pop(a), theirs.pop(b)))
    return [*pairs, *((f, None) for f in ours.values()), *((None, f) for f in theirs.values())]


def _likeness(old: Overload, new: Overload) -> tuple[bool, int, bool]:
    """Whether one may be the other's successor at all, and then how alike they are."""
    scores = [_agreement(p, q) for p, q in twins(old, new).items()]
    matched = sum(map(bool, scores))
    if old.parameters:
        possible = 2 * matched >= len(old.parameters)
    else:
        possible = not any(p.required for p in new.parameters)
    unmatched = len(old.parameters) + len(new.parameters) - 2 * matched
    return possible, sum(scores) - unmatched, old.returns == new.returns


def _agreement(old: Parameter, new: Parameter) -> int:
    ours, theirs = types_of(old), types_of(new)
    same_name = old.name == new.name and (old.by_keyword or new.by_keyword)
    return 2 * same_name + (not types_differ(ours, theirs)) + bool(ours & theirs)


def _judged(form: Overload) -> Overload:
    parameters = tuple(replace(p, annotation=known_type(p.annotation)) for p in form.parameters)
    return replace(form, parameters=parameters, returns=known_type(form.returns))


def identity(form: Overload) -> str:
    """What tells a form from the others of its callable."""
    return f"{form} {form.kind}"
