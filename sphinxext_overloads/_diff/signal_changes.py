"""Compare a Qt signal that both releases have.

The rules for functions do not apply. Code selects an overload by its exact types, as in
``valueChanged[int]``, and both emits and receives its arguments. So even a wider type may break
that code, and a form either stays exactly as it is or counts as removed.
"""

from collections.abc import Iterator

from .._model import Entry
from .changes import Change


def compare_signals(name: str, old: Entry, new: Entry) -> Iterator[Change]:
    """Yield each form that only one release of the signal has."""
    old_forms = _list_types(old)
    new_forms = _list_types(new)
    if not old_forms or not new_forms:
        return  # The forms of an entry that has none are unknown, and not gone.
    for form in old_forms:
        if form not in new_forms:
            yield Change(name, "form-removed", "the signal no longer has this form", old=form)
    for form in new_forms:
        if form not in old_forms:
            yield Change(name, "form-added", "the signal has this new form", new=form)


def _list_types(entry: Entry) -> list[str]:
    """Return each form of a signal as text, such as ``(int, str)``."""
    return [form.format_types() for form in entry.forms]
