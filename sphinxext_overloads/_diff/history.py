"""Find the release in which a name or a form was added, and those in which a form changed.

A site lists the snapshots of its releases in ``overloads_history``. The Sphinx layer turns the
notes from this module into "Added in version" and "Changed in version" paragraphs. The *current*
release is the one that is being documented, which comes after all the snapshots.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._model import Api, Entry, Overload
from .._model.api import FORMAT
from .._model.phrases import join_phrases
from .._objects.packages import name_and_parents
from .declared_types import ReleaseClasses
from .form_changes import FormSuccession, compare_forms
from .form_pairing import form_key
from .members import format_can_hold
from .older_formats import is_read_differently, without_differences_in_reading


class Note(NamedTuple):
    """A statement that something was added or changed in one release."""

    #: The index of the release's snapshot. For the current release, it is the number of snapshots.
    release: int
    #: The description of a change, such as "'margin' is new". It is empty for an addition.
    words: str = ""


class History:
    """The snapshots of a library's releases, oldest first."""

    def __init__(self, snapshots: Sequence[Api]) -> None:
        self.snapshots = snapshots
        self._classes_by_release = [ReleaseClasses(snapshot) for snapshot in snapshots]
        if snapshots:
            # The current release has no snapshot, so it borrows the classes of the newest one.
            self._classes_by_release.append(self._classes_by_release[-1])

    def find_addition(self, current_entry: Entry, names: Sequence[str]) -> Note | None:
        """Return the note for the release that added an object, or ``None`` if that is not known.

        *names* are the object's dotted names, starting with the one that the page shows. The
        release is known only if the snapshot before it would have listed the object.
        """
        first_release = len(self.snapshots)
        first_entry = current_entry
        for release, entry in enumerate(self._find_entries(names)):
            if entry:
                first_release = release
                first_entry = entry
                break
        if first_release == 0:
            return None

        previous = self.snapshots[first_release - 1]
        # A snapshot of only ``lib.shapes`` says nothing of whether its release had ``lib.io.read``.
        scopes = name_and_parents(names[0].rpartition(".")[0])
        if not any(scope in previous or previous.is_module(scope) for scope in scopes):
            return None
        # If only the current release has the object, the newest snapshot stands in for it.
        first_snapshot = self.snapshots[min(first_release, len(self.snapshots) - 1)]
        if not format_can_hold(previous, first_entry, first_snapshot):
            return None
        return Note(first_release)

    def find_form_notes(
        self, current_entry: Entry, names: Sequence[str]
    ) -> dict[Overload, list[Note]]:
        """Return the notes for each current form of a callable, oldest first.

        Each form is traced back, one release at a time, until the release that added it. Tracing
        stops at a release that has no forms for the callable, as there is nothing to compare.
        """
        entries = [*self._find_entries(names), current_entry]
        notes: dict[Overload, list[Note]] = {form: [] for form in current_entry.forms}
        # This maps each current form to what it was in the release that the loop has reached.
        ancestors = {form: form for form in current_entry.forms}

        for release in reversed(range(1, len(entries))):
            old_entry = entries[release - 1]
            new_entry = entries[release]
            if old_entry is None or new_entry is None or not old_entry.forms:
                break
            successions = self._compare_by_new_form(old_entry, new_entry, release)
            for form, ancestor in list(ancestors.items()):
                # A form has no succession if the comparison found it equal to another of its own.
                succession = successions.get(form_key(ancestor), FormSuccession(None, None, []))
                # A deprecation needs no note, because the page shows the form's deprecation notice.
                messages = [text for code, text in succession.differences if code != "deprecated"]
                if messages:
                    words = "" if succession.old is None else join_phrases(messages)
                    notes[form].insert(0, Note(release, words))
                if succession.old:
                    ancestors[form] = succession.old
                else:
                    del ancestors[form]
        return notes

    def _compare_by_new_form(
        self, old_entry: Entry, new_entry: Entry, release: int
    ) -> dict[str, FormSuccession]:
        """Return where each form of a release's *new_entry* came from, by its ``form_key``."""
        classes = self._classes_by_release[release]
        formats = [*(snapshot.format for snapshot in self.snapshots), FORMAT]
        old, new = old_entry, new_entry
        if is_read_differently(formats[release - 1], formats[release]):
            old, new = without_differences_in_reading(old_entry, new_entry, classes)
        # The forms may have been simplified above. Map each back to the snapshot's own form, which
        # the caller follows across releases. The old forms may even have been replaced by the new.
        stored_old = dict(zip(map(form_key, old.forms), old_entry.forms, strict=False))
        stored_new = dict(zip(map(form_key, new.forms), new_entry.forms, strict=True))
        by_new_form = {}
        for succession in compare_forms(old, new, classes):
            if succession.new:
                ancestor = succession.old and stored_old.get(form_key(succession.old))
                key = form_key(stored_new[form_key(succession.new)])
                by_new_form[key] = succession._replace(old=ancestor)
        return by_new_form

    def _find_entries(self, names: Sequence[str]) -> list[Entry | None]:
        """Return an object's entry in each snapshot, oldest first, or ``None`` where it has none.

        The search starts with the newest snapshot, and collects the object's aliases on the way.
        So it still finds an object that was renamed, if the old name was kept as an alias.
        """
        entries = []
        for snapshot in reversed(self.snapshots):
            matches = (snapshot.find(name) for name in names)
            entry = next((match for match in matches if match), None)
            entries.append(entry)
            if entry:
                names = [*names, entry.name, *entry.snapshot.aliases]
        entries.reverse()
        return entries
