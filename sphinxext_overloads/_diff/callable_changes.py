"""Compare a function, method or constructor that both releases have.

``form_changes.py`` finds the differences between the forms. This module decides whether the forms
can be compared at all, and turns each difference into a ``Change`` for the ``diff`` command.
"""

from collections.abc import Iterator

from .._model import Api, Entry, Overload
from .changes import BREAKING, Change
from .example_calls import format_example_call
from .form_changes import FormSuccession, compare_forms
from .members import SnapshotPair

#: For these changes, the types of the arguments may be the reason why a call fails.
_CODES_ABOUT_TYPES = ("type-narrowed", "form-removed")


def compare_callables(
    name: str, old: Entry, new: Entry, snapshots: SnapshotPair
) -> Iterator[Change]:
    """Yield the changes to the forms of one callable."""
    # Most callables do not change, and for them the costly search for broken calls is skipped.
    has_same_binder = old.snapshot.binder == new.snapshot.binder
    if has_same_binder and _list_compared_fields(old) == _list_compared_fields(new):
        return
    if not _are_forms_comparable(old, new, snapshots):
        return
    for succession in compare_forms(old, new, snapshots.new_classes):
        old_text = _format_form(succession.old)
        new_text = _format_form(succession.new)
        for code, message in succession.differences:
            example = _format_broken_call(name, code, succession)
            yield Change(name, code, message, old_text, new_text, example)


def _list_compared_fields(entry: Entry) -> list[object]:
    """Return the fields of each form that a change can be about, which excludes its prose."""
    return [
        (form.parameters, form.returns, form.kind, form.spread, form.deprecated, form.links)
        for form in entry.forms
    ]


def _are_forms_comparable(old: Entry, new: Entry, snapshots: SnapshotPair) -> bool:
    """Return whether both snapshots say which calls the callable takes.

    An entry without forms normally means that its forms are unknown, and not that they are gone.
    The exception is a class that is known to have no constructor. That is trusted only if both
    snapshots have format 2 or later, because format 1 does not record it.
    """
    records_constructors = min(snapshots.old.format, snapshots.new.format) >= 2
    for entry, snapshot in ((old, snapshots.old), (new, snapshots.new)):
        if not entry.forms and not (records_constructors and _has_no_constructor(entry, snapshot)):
            return False
    return True


def _has_no_constructor(entry: Entry, snapshot: Api) -> bool:
    """Return whether an entry without forms is a class that is known not to be callable."""
    if entry.kind != "class":
        return False
    # An opaque class may have a constructor whose forms are unknown, and an enum can be called.
    return not entry.snapshot.is_opaque and not snapshot.is_enum(entry.name)


def _format_form(form: Overload | None) -> str | None:
    return None if form is None else str(form)


def _format_broken_call(name: str, code: str, succession: FormSuccession) -> str | None:
    """Return the example call for a breaking change, or ``None`` for any other change."""
    if code not in BREAKING or succession.broken_call is None:
        return None
    return format_example_call(name, succession.broken_call, show_types=code in _CODES_ABOUT_TYPES)
