"""All that is known of one name, and of all the names of a library."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum

from .forms import Kind, Origin, Overload
from .problems import Problem


class Rank(IntEnum):
    """Who may say what, the most trusted first. ``Origin.source`` is only a label."""

    #: The user's schema, or the one that a package ships.
    SCHEMA = 1
    PYTORCH = 2
    PLUGIN = 3
    #: What a binder recorded, in the docstring or beside it.
    BINDER = 4
    #: The signature that a compiled object holds for ``inspect``.
    OWN = 5
    #: ``typing.overload`` on a function that is written in Python.
    PYTHON = 6
    #: These two are claims: people write them, and nothing holds them to the binary.
    STUB = 7
    DOCSTRING = 8
    #: True, but too bare to stand in another's way: ``(object, /)`` from the calling convention.
    BARE = 9


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    #: ``None`` where a schema does not say.
    kind: Kind | None = "function"
    forms: tuple[Overload, ...] = ()
    #: Prose about the name as a whole, to read before that of its forms.
    doc: str = ""
    #: Prose about the name as a whole, to read after that of its forms.
    notes: str = ""
    #: For a class in a snapshot: where its inherited members are listed.
    bases: tuple[str, ...] = ()
    #: Who proved the forms; ``None`` if there are none.
    rank: Rank | None = None
    #: No other source may add to it: it is from a snapshot, or it could not be read.
    complete: bool = False
    #: Calls that are taken too, or that a source says are, and that no form shows.
    unlisted: tuple[Overload, ...] = field(default=(), compare=False)
    #: More keywords for a parameter: ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    #: Where a schema lists it.
    origin: Origin = field(default=Origin(), compare=False)
    #: Files that were read or looked for, so that a change in one may change this entry.
    files: tuple[str, ...] = field(default=(), compare=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def prose(self) -> list[str]:
        """Every piece of prose, once, in reading order."""
        pieces = (self.doc, *(form.doc for form in self.forms), self.notes)
        return [piece for piece in dict.fromkeys(pieces) if piece]


class Api(Mapping[str, Entry]):
    """Entries by their dotted names: what ``export`` writes, and what a schema file reads as."""

    def __init__(self, entries: Iterable[Entry] = (), problems: Iterable[Problem] = ()) -> None:
        self._entries = {entry.name: entry for entry in entries}
        #: What could not be read.
        self.problems = tuple(problems)
        self._children: dict[str, set[str]] = {}
        #: The names that have a function or a class right under them.
        self._holders: set[str] = set()
        for name, entry in self._entries.items():
            parent, _, last = name.rpartition(".")
            if entry.kind in ("function", "class"):
                self._holders.add(parent)
            while parent:
                self._children.setdefault(parent, set()).add(last)
                parent, _, last = parent.rpartition(".")

    def __getitem__(self, name: str) -> Entry:
        return self._entries[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def children(self, name: str) -> set[str]:
        """The next part of every name that is listed under a module or class."""
        return self._children.get(name, set())

    def is_module(self, name: str) -> bool:
        return name in self._holders and name not in self

    def lineage(self, name: str) -> list[str]:
        """A class and, after it, the bases that the entries give it."""
        classes = [name]
        for each in classes:
            bases = self[each].bases if each in self else ()
            classes += [base for base in bases if base not in classes]
        return classes
