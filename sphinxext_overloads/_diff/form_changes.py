"""Find out how the forms of one callable changed between two releases.

Whether something changed is decided by the calls that all the forms take together. If ``(a)`` and
``(a, b)`` become ``(a, b=1)``, the same calls work, so nothing is reported. To describe a change,
each old form is also paired with the new form that is most like it, which is its *successor*.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.align import parameter_mapping
from .._signatures.call_search import ExampleCall, TypeTest, find_refused_call
from .._signatures.relation import shared_alternatives
from .._signatures.type_parser import accepted_type
from .changes import BREAKING
from .narrowing import ReleaseClasses, with_linked_types
from .parameter_changes import Difference, find_extensions, find_other_changes, find_restrictions

#: The kinds of method that can be called on the class, without an instance.
_CALLABLE_ON_CLASS = ("static", "classmethod")
_FORM_ADDED = Difference("form-added", "this form is new")
_FORM_REMOVED = Difference("form-removed", "this form is gone")


class FormSuccession(NamedTuple):
    """An old form, the new form that took its place, and how the two differ."""

    #: This is ``None`` if the new form has no predecessor.
    old: Overload | None
    #: This is ``None`` if the old form has no successor.
    new: Overload | None
    differences: list[Difference]
    #: A call that the old form took and that no new form takes, if there is one.
    broken_call: ExampleCall | None = None


def compare_forms(
    old_forms: Sequence[Overload], new_forms: Sequence[Overload], classes: ReleaseClasses
) -> Iterator[FormSuccession]:
    """Yield a succession for each pair of forms, and for each form that has no partner.

    *classes* are the classes of the new release.
    """
    old_forms = [with_linked_types(form) for form in old_forms]
    new_forms = [with_linked_types(form) for form in new_forms]
    comparison = _FormComparison(old_forms, new_forms, classes)
    pairing = _pair_forms(old_forms, new_forms, classes)
    for old, new in pairing.pairs:
        yield comparison.compare_pair(old, new)
    for old in pairing.unpaired_old:
        yield comparison.compare_unpaired_old(old)
    for new in pairing.unpaired_new:
        yield comparison.compare_unpaired_new(new)


def form_key(form: Overload) -> str:
    """Return text that tells a form apart from the other forms of its callable."""
    return f"{form} {form.kind}"


class _FormComparison:
    """Judges single forms of a callable against all the forms of the other release."""

    def __init__(
        self, old_forms: Sequence[Overload], new_forms: Sequence[Overload], classes: ReleaseClasses
    ) -> None:
        self._classes = classes
        self._old_spellings = [spelling for form in old_forms for spelling in form.spellings]
        self._new_spellings = [spelling for form in new_forms for spelling in form.spellings]
        self._takes_with_conversion = classes.make_conversion_test(self._old_spellings)

    def compare_pair(self, old: Overload, new: Overload) -> FormSuccession:
        """Return how an old form differs from its successor."""
        other_changes = list(find_other_changes(old, new, self._classes))
        # Identical signatures take the same calls, so the costly search for a call is skipped.
        if _has_same_signature(old, new):
            return FormSuccession(old, new, other_changes)

        differences = []
        broken_call = self._find_broken_call(old)
        if broken_call is not None:
            differences.append(_explain_break(old, new, self._takes_with_conversion))
        elif self._takes_new_call(new):
            differences += _join_by_code(find_extensions(old, new, self._classes))
        differences += _join_by_code(other_changes)
        return FormSuccession(old, new, differences, broken_call)

    def compare_unpaired_old(self, old: Overload) -> FormSuccession:
        """Return the result for an old form without a successor: removed, if a call breaks."""
        broken_call = self._find_broken_call(old)
        if broken_call is None:
            return FormSuccession(old, None, [])
        return FormSuccession(old, None, [_FORM_REMOVED], broken_call)

    def compare_unpaired_new(self, new: Overload) -> FormSuccession:
        """Return the result for a new form without a predecessor: added, if it takes a new call."""
        if self._takes_new_call(new):
            return FormSuccession(None, new, [_FORM_ADDED])
        return FormSuccession(None, new, [])

    def _find_broken_call(self, old: Overload) -> ExampleCall | None:
        """Return a call of the old form that no new form takes, even by converting arguments."""
        return _find_call_refused_by(self._new_spellings, old, self._takes_with_conversion)

    def _takes_new_call(self, new: Overload) -> bool:
        """Return whether the new form takes a call that no old form was declared to take."""
        call = _find_call_refused_by(self._old_spellings, new, self._classes.takes_as_declared)
        return call is not None


def _has_same_signature(old: Overload, new: Overload) -> bool:
    """Return whether two forms have the same text, and that text means the same in both."""
    return form_key(old) == form_key(new) and old.spread == new.spread and old.links == new.links


def _find_call_refused_by(
    other_forms: Sequence[Overload], form: Overload, takes: TypeTest
) -> ExampleCall | None:
    """Return a call that *form* takes and all the *other_forms* refuse, or ``None``."""
    if form.placeholder:
        # ``(*args, **kwargs)`` does not say which calls really work.
        return None
    if form.kind in _CALLABLE_ON_CLASS:
        # An instance method cannot take a call that is made on the class.
        other_forms = [other for other in other_forms if other.kind != "method"]
    for spelling in form.spellings:
        call = find_refused_call(spelling, other_forms, takes)
        if call is not None:
            return call
    return None


def _explain_break(old: Overload, new: Overload, takes: TypeTest) -> Difference:
    """Return one difference that gives all the reasons why *new* refuses calls of *old*.

    A broken form is reported only once, under the code that comes first in ``BREAKING``.
    """
    if old.kind in _CALLABLE_ON_CLASS and new.kind == "method":
        return Difference("kind-changed", "it now needs an instance")
    reasons = list(find_restrictions(old, new, takes))
    if not reasons:
        return _FORM_REMOVED
    code = min((reason.code for reason in reasons), key=list(BREAKING).index)
    return Difference(code, "; ".join(reason.message for reason in reasons))


def _join_by_code(differences: Iterable[Difference]) -> list[Difference]:
    """Return one difference for each code, with the messages of that code joined."""
    messages_by_code: dict[str, list[str]] = {}
    for code, message in differences:
        messages_by_code.setdefault(code, []).append(message)
    return [Difference(code, "; ".join(messages)) for code, messages in messages_by_code.items()]


class _Pairing(NamedTuple):
    """Each old form with its successor, and the forms of each release that are left over."""

    pairs: list[tuple[Overload, Overload]]
    unpaired_old: list[Overload]
    unpaired_new: list[Overload]


class _Likeness(NamedTuple):
    """How alike an old and a new form are. A greater value means a better match."""

    parameter_score: int
    #: This only breaks a tie between equal scores.
    has_same_result: bool


def _pair_forms(
    old_forms: Sequence[Overload], new_forms: Sequence[Overload], classes: ReleaseClasses
) -> _Pairing:
    """Pair each old form with the new form that is most like it, whatever their order.

    Identical forms are paired first, and then the best remaining match, again and again. If each
    release has only one form, those two are paired however much they differ.
    """
    if len(old_forms) == len(new_forms) == 1:
        return _Pairing([(old_forms[0], new_forms[0])], [], [])
    unpaired_old = {form_key(form): form for form in old_forms}
    unpaired_new = {form_key(form): form for form in new_forms}
    pairs = []
    for key in sorted(unpaired_old.keys() & unpaired_new.keys()):
        pairs.append((unpaired_old.pop(key), unpaired_new.pop(key)))
    for old_key, new_key in _rank_possible_pairs(unpaired_old, unpaired_new, classes):
        if old_key in unpaired_old and new_key in unpaired_new:
            pairs.append((unpaired_old.pop(old_key), unpaired_new.pop(new_key)))
    return _Pairing(pairs, list(unpaired_old.values()), list(unpaired_new.values()))


def _rank_possible_pairs(
    old_by_key: dict[str, Overload], new_by_key: dict[str, Overload], classes: ReleaseClasses
) -> list[tuple[str, str]]:
    """Return the keys of each old form and each possible successor, the best match first."""
    candidates = []
    for old_key, old in old_by_key.items():
        for new_key, new in new_by_key.items():
            likeness = _measure_likeness(old, new, classes)
            if likeness is not None:
                candidates.append((likeness, old_key, new_key))
    # The keys break ties, so that the result does not depend on the order of the forms.
    candidates.sort(reverse=True)
    return [(old_key, new_key) for _, old_key, new_key in candidates]


def _measure_likeness(old: Overload, new: Overload, classes: ReleaseClasses) -> _Likeness | None:
    """Return how alike two forms are, or ``None`` if *new* cannot be the successor of *old*.

    A successor must keep at least half of the old parameters. The successor of a form without
    parameters must have no required one.
    """
    scores = [
        _score_parameters(old_parameter, new_parameter, classes)
        for old_parameter, new_parameter in parameter_mapping(old, new).items()
    ]
    kept_count = sum(score > 0 for score in scores)
    if 2 * kept_count < len(old.parameters):
        return None
    if not old.parameters and any(parameter.required for parameter in new.parameters):
        return None
    unmatched_count = len(old.parameters) + len(new.parameters) - 2 * kept_count
    return _Likeness(sum(scores) - unmatched_count, old.returns == new.returns)


def _score_parameters(old: Parameter, new: Parameter, classes: ReleaseClasses) -> int:
    """Return a score from 0 to 4 for how alike two parameters are in name and in type."""
    old_type = accepted_type(old)
    new_type = accepted_type(new)
    score = 0
    # The name of a positional-only parameter may be made up, as ``arg0`` is, and proves nothing.
    if old.name == new.name and (old.by_keyword or new.by_keyword):
        score += 2
    if not classes.types_differ(old_type, new_type):
        score += 1
    if shared_alternatives(old_type, new_type):
        score += 1
    return score
