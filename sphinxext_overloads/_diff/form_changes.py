"""What changed in the forms of one callable. Forms are judged together, by the calls they take."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.align import parameter_mapping
from .._signatures.call_search import ExampleCall, TypeTest, find_refused_call
from .._signatures.relation import shared_alternatives
from .._signatures.type_parser import accepted_type
from .changes import BREAKING
from .narrowing import ReleaseClasses, with_linked_types
from .parameter_changes import Difference, gains, losses, side_effects

_UNBOUND = ("static", "classmethod")


class Succession(NamedTuple):
    """A form and its successor. One of them is ``None`` if the form is new or gone."""

    old: Overload | None
    new: Overload | None
    differences: list[Difference]
    #: A call of the old form that no new one takes.
    broken: ExampleCall | None = None


def form_successions(
    old: Sequence[Overload], new: Sequence[Overload], classes: ReleaseClasses
) -> Iterator[Succession]:
    """Yield a step for each form of either release. *classes* are those of the new release."""
    old, new = list(map(with_linked_types, old)), list(map(with_linked_types, new))
    old_spellings = [spelling for form in old for spelling in form.spellings]
    new_spellings = [spelling for form in new for spelling in form.spellings]
    takes = classes.takes_after(old_spellings)
    for before, now in _paired(old, new, classes):
        if before and now and _has_same_calls(before, now):
            yield Succession(before, now, list(side_effects(before, now, classes)))
            continue
        broken = _failing(before, new_spellings, takes) if before else None
        new_call = _failing(now, old_spellings, classes.takes_as_declared) if now else None
        found = []
        if before and broken is not None:
            found.append(_cause(before, now, takes))
        elif before and now and new_call is not None:
            found += _joined(gains(before, now, classes))
        elif new_call is not None:
            found.append(Difference("form-added", "this form is new"))
        if before and now:
            found += _joined(side_effects(before, now, classes))
        yield Succession(before, now, found, broken)


def _has_same_calls(old: Overload, new: Overload) -> bool:
    return (form_key(old), old.spread, old.links) == (form_key(new), new.spread, new.links)


def _failing(form: Overload, others: Sequence[Overload], takes: TypeTest) -> ExampleCall | None:
    if form.placeholder:
        return None  # It says nothing of the calls that worked.
    # What was called on the class needs a form that can be.
    others = [each for each in others if each.kind != "method" or form.kind not in _UNBOUND]
    calls = (find_refused_call(spelling, others, takes) for spelling in form.spellings)
    return next((call for call in calls if call is not None), None)


def _cause(old: Overload, new: Overload | None, takes: TypeTest) -> Difference:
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
    old: Sequence[Overload], new: Sequence[Overload], classes: ReleaseClasses
) -> list[tuple[Overload | None, Overload | None]]:
    """Each form with the one that is most like it, whatever their order."""
    if len(old) == len(new) == 1:
        return [(old[0], new[0])]
    ours, theirs = ({form_key(form): form for form in forms} for forms in (old, new))
    pairs = [(ours.pop(text), theirs.pop(text)) for text in sorted(ours.keys() & theirs.keys())]
    scored = ((_likeness(ours[a], theirs[b], classes), a, b) for a in ours for b in theirs)
    for likeness, a, b in sorted(scored, reverse=True):
        if likeness[0] and a in ours and b in theirs:
            pairs.append((ours.pop(a), theirs.pop(b)))
    return [*pairs, *((f, None) for f in ours.values()), *((None, f) for f in theirs.values())]


def _likeness(old: Overload, new: Overload, classes: ReleaseClasses) -> tuple[bool, int, bool]:
    """Whether one may be the other's successor at all, and then how alike they are."""
    scores = [_agreement(p, q, classes) for p, q in parameter_mapping(old, new).items()]
    matched = sum(map(bool, scores))
    if old.parameters:
        possible = 2 * matched >= len(old.parameters)
    else:
        possible = not any(p.required for p in new.parameters)
    unmatched = len(old.parameters) + len(new.parameters) - 2 * matched
    return possible, sum(scores) - unmatched, old.returns == new.returns


def _agreement(old: Parameter, new: Parameter, classes: ReleaseClasses) -> int:
    ours, theirs = accepted_type(old), accepted_type(new)
    same_name = old.name == new.name and (old.by_keyword or new.by_keyword)
    same_type = not classes.differ(ours, theirs)
    return 2 * same_name + same_type + bool(shared_alternatives(ours, theirs))


def form_key(form: Overload) -> str:
    """What tells a form from the others of its callable."""
    return f"{form} {form.kind}"
