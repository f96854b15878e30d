"""In which release a name or a form came, and in which a form changed."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from .._model import Api, Entry, Overload
from .._objects.packages import name_and_parents
from .comparison import could_hold
from .form_changes import form_key, form_successions
from .narrowing import ReleaseClasses


class Note(NamedTuple):
    #: Its place among the releases; one past the last for what only the library at hand has.
    release: int
    #: What changed; empty for what was added.
    words: str = ""


class History:
    """The snapshots of some releases, oldest first."""

    def __init__(self, snapshots: Sequence[Api]) -> None:
        self.snapshots = snapshots
        self._classes = [ReleaseClasses(api) for api in (*snapshots, *snapshots[-1:])]

    def entries(self, names: Sequence[str]) -> list[Entry | None]:
        """What each release has under the first of an object's *names* that it knows."""
        found: list[Entry | None] = []
        for api in reversed(self.snapshots):
            found.insert(0, entry := next(filter(None, map(api.find, names)), None))
            names = [*names, entry.name, *entry.snapshot.aliases] if entry else names
        return found

    def addition(self, now: Entry, names: Sequence[str]) -> Note | None:
        """``None`` also if the release before could not have shown that it lacked the name."""
        entries = self.entries(names)
        first = next((i for i, entry in enumerate(entries) if entry), len(entries))
        if not first or not _covers(earlier := self.snapshots[first - 1], names[0]):
            return None
        later = self.snapshots[min(first, len(entries) - 1)]
        return Note(first) if could_hold(earlier, [*entries, now][first] or now, later) else None

    def form_notes(self, now: Entry, names: Sequence[str]) -> dict[Overload, list[Note]]:
        """For each form of *now*, oldest first, since the callable has had forms without a gap."""
        releases = [entry.forms if entry else () for entry in (*self.entries(names), now)]
        notes: dict[Overload, list[Note]] = {form: [] for form in now.forms}
        #: Each of today's forms as the release in hand had it.
        ancestors = {form: form for form in now.forms}
        for index in itertools.takewhile(
            lambda i: releases[i - 1], range(len(releases) - 1, 0, -1)
        ):
            found = form_successions(releases[index - 1], releases[index], self._classes[index])
            by_successor = {form_key(step.new): step for step in found if step.new}
            for form, ancestor in tuple(ancestors.items()):
                step = by_successor[form_key(ancestor)]
                # A deprecation has its own notice.
                words = [each.words for each in step.differences if each.code != "deprecated"]
                notes[form][:0] = [Note(index, "; ".join(words) if step.old else "")] * bool(words)
                if step.old:
                    ancestors[form] = step.old
                else:
                    del ancestors[form]
        return notes


def _covers(api: Api, name: str) -> bool:
    """Whether a snapshot is of the module or class that would hold a name, or of one above."""
    holder = name.rpartition(".")[0]
    return any(parent in api or api.is_module(parent) for parent in name_and_parents(holder))
