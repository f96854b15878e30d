"""Find out how the forms of one callable changed between two releases.

Whether something changed is decided by the calls that all the forms take together. If ``(a)`` and
``(a, b)`` become ``(a, b=1)``, the same calls work, so nothing is reported. To describe a change,
each old form is also paired with the new form that is most like it, which is its *successor*.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from .._model import Entry, Overload
from .._model.parameters import VAR_KEYWORD
from .._model.phrases import join_phrases, phrase
from .._signatures.call_search import ExampleCall, TypeTest
from .changes import BREAKING
from .declared_types import BinderPair, DeclaredTypes, ReleaseClasses, forms_to_compare
from .form_index import FormIndex, TypeRules
from .form_pairing import form_key, pair_forms
from .narrowing import ConvertedTypes
from .parameter_changes import (
    Difference,
    find_extensions,
    find_other_changes,
    find_refusals_of_none,
    find_restrictions,
)

#: The kinds of method that can be called on the class, without an instance.
_CALLABLE_ON_CLASS = ("static", "classmethod")
_FORM_ADDED = Difference("form-added", "this form is new")
_FORM_REMOVED = Difference("form-removed", phrase("this form is gone"))
_FORM_REPLACED = Difference("type-changed", "this form is gone, but another may convert its calls")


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
    old_entry: Entry, new_entry: Entry, classes: ReleaseClasses
) -> Iterator[FormSuccession]:
    """Yield a succession for each pair of forms, and for each form that has no partner.

    *classes* are the classes of the new release.
    """
    old_forms = forms_to_compare(old_entry)
    new_forms = forms_to_compare(new_entry)
    comparison = _FormComparison(old_entry, old_forms, new_entry, new_forms, classes)
    pairing = pair_forms(old_forms, new_forms, classes)
    for old, new in pairing.pairs:
        yield comparison.compare_pair(old, new)
    for old in pairing.unpaired_old:
        yield comparison.compare_unpaired_old(old)
    for new in pairing.unpaired_new:
        yield comparison.compare_unpaired_new(new)


class _CallTarget:
    """The forms of one release, with the rules by which they take the other release's calls."""

    def __init__(self, forms: Sequence[Overload], rules: TypeRules) -> None:
        spellings = [spelling for form in forms for spelling in form.spellings]
        self._on_instance = FormIndex(spellings, rules)
        self._on_class = FormIndex([form for form in spellings if form.kind != "method"], rules)

    def find_refused_call(self, form: Overload, partner: Overload | None) -> ExampleCall | None:
        """Return a call of *form* that all these forms refuse. Its *partner* is tried first."""
        if form.placeholder:
            # ``(*args, **kwargs)`` does not say which calls really work.
            return None
        index = self._on_instance
        likely_forms = partner.spellings if partner else ()
        if form.kind in _CALLABLE_ON_CLASS:
            # An instance method cannot take a call that is made on the class.
            index = self._on_class
            likely_forms = tuple(other for other in likely_forms if other.kind != "method")
        for spelling in form.spellings:
            call = index.find_refused_call(spelling, likely_forms)
            if call is not None:
                return call
        return None


class _FormComparison:
    """Judges single forms of a callable against all the forms of the other release."""

    def __init__(
        self,
        old_entry: Entry,
        old_forms: Sequence[Overload],
        new_entry: Entry,
        new_forms: Sequence[Overload],
        classes: ReleaseClasses,
    ) -> None:
        self._classes = classes
        self._old_recorded_types = dict(old_entry.snapshot.recorded_types)
        self._new_forms = new_forms
        self._binders = BinderPair.of(old_entry, new_entry)
        # Python compares by identity if ``__eq__`` refuses ``None``, so that breaks no caller.
        self._is_equality = new_entry.name.endswith(".__eq__")
        self._declared = DeclaredTypes(classes, self._binders)
        old_spellings = [spelling for form in old_forms for spelling in form.spellings]
        self._converted = ConvertedTypes(classes, old_spellings, self._binders)
        self._old_as_declared = _CallTarget(old_forms, classes)
        self._new_as_declared = _CallTarget(new_forms, self._declared)
        self._new_with_conversions = _CallTarget(new_forms, self._converted)

    def compare_pair(self, old: Overload, new: Overload) -> FormSuccession:
        """Return how an old form differs from its successor."""
        broken_call = None
        differences = []
        # Forms with the same text take the same calls, if that text means the same in both. The
        # costly search for a call is then skipped.
        has_same_text = form_key(old) == form_key(new)
        if not (has_same_text and old.spread == new.spread and old.links == new.links):
            known_old = self._without_unlisted_keywords(old)
            broken_call = self._new_with_conversions.find_refused_call(known_old, new)
            if broken_call is not None:
                differences.append(_explain_break(known_old, new, self._converted.takes))
            elif (
                self._old_as_declared.find_refused_call(new, old) is not None
                or self._new_as_declared.find_refused_call(known_old, new) is not None
            ):
                # No call breaks, but one form declares a call that the other release does not.
                differences += find_extensions(old, new, self._declared)
        if broken_call is None and not self._is_equality:
            differences += find_refusals_of_none(old, new, self._new_forms, self._binders)
        differences += find_other_changes(old, new, self._classes)

        # Each code is reported once, with all its messages joined.
        messages_by_code: dict[str, list[str]] = {}
        for code, message in differences:
            messages_by_code.setdefault(code, []).append(message)
        joined = [Difference(code, join_phrases(texts)) for code, texts in messages_by_code.items()]
        return FormSuccession(old, new, joined, broken_call)

    def compare_unpaired_old(self, old: Overload) -> FormSuccession:
        """Return the result for an old form without a successor: removed, if a call breaks."""
        known_old = self._without_unlisted_keywords(old)
        broken_call = self._new_with_conversions.find_refused_call(known_old, None)
        if broken_call is not None:
            return FormSuccession(old, None, [_FORM_REMOVED], broken_call)
        if self._new_as_declared.find_refused_call(known_old, None) is not None:
            return FormSuccession(old, None, [_FORM_REPLACED])
        return FormSuccession(old, None, [])

    def compare_unpaired_new(self, new: Overload) -> FormSuccession:
        """Return the result for a new form without a predecessor: added, if it takes a new call."""
        if self._old_as_declared.find_refused_call(new, None) is not None:
            return FormSuccession(None, new, [_FORM_ADDED])
        return FormSuccession(None, new, [])

    def _without_unlisted_keywords(self, old: Overload) -> Overload:
        """Return an old form without ``**kwargs: Unpack[Options]``.

        Such a parameter takes only the keys of ``Options``, and a snapshot does not list them. So
        no keyword is known that worked in the old release.
        """
        if not old.takes(VAR_KEYWORD):
            return old
        *others, keywords = old.parameters
        annotation = self._old_recorded_types.get(keywords.name, keywords.annotation or "")
        if annotation.partition("[")[0].endswith("Unpack"):
            return replace(old, parameters=tuple(others))
        return old


def _explain_break(old: Overload, new: Overload, takes: TypeTest) -> Difference:
    """Return one difference that gives all the reasons why *new* refuses calls of *old*.

    A broken form is reported only once, under the code that comes first in ``BREAKING``.
    """
    if old.kind in _CALLABLE_ON_CLASS and new.kind == "method":
        return Difference("kind-changed", phrase("it now needs an instance"))
    reasons = list(find_restrictions(old, new, takes))
    if not reasons:
        return _FORM_REMOVED
    code = min((reason.code for reason in reasons), key=list(BREAKING).index)
    return Difference(code, join_phrases(reason.message for reason in reasons))
