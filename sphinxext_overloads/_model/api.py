"""The entries of a whole library, by dotted name.

The ``export`` command writes an ``Api`` to a schema file, reading a schema file gives one, and
``diff`` compares two. The library itself may not be importable then, so aliases and inheritance
are resolved from the entries alone.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from .entry import Entry
from .forms import Origin
from .problems import Problem

#: The newest version of the schema file format.
FORMAT = 4


class TypeMeaning(NamedTuple):
    """The Python type that a schema's ``types`` gives for a name, and where it does so."""

    text: str
    origin: Origin


class Api(Mapping[str, Entry]):
    """A read-only mapping from dotted names to entries.

    An alias is another name of the same object, such as ``geo._core.Point`` for ``geo.Point``.
    Looking up an alias finds the entry, but iteration yields only each entry's main name.
    """

    def __init__(
        self,
        entries: Iterable[Entry] = (),
        problems: Iterable[Problem] = (),
        format: int = FORMAT,
        types: Mapping[str, TypeMeaning] | None = None,
    ) -> None:
        self._entries = {entry.name: entry for entry in entries}
        #: The faults that were met while the entries were read.
        self.problems = tuple(problems)
        #: The version of the file format. Format 1 holds only the callables that have forms, and
        #: their classes, so a name that it lacks may still exist in the library.
        self.format = format
        #: What a binder's names for types mean, such as ``float`` for ``Real``.
        self.types = dict(types or {})
        #: The main name for each alias.
        self.aliases: dict[str, str] = {}
        for entry in self._entries.values():
            for alias in entry.snapshot.aliases:
                self.aliases[alias] = entry.name

        self._lineages: dict[str, list[str]] = {}
        self._children: dict[str, set[str]] = {}
        #: The names that have a function or a class directly under them.
        self._parents_of_callables: set[str] = set()
        for name in (*self._entries, *self.aliases):
            parent, _, child = name.rpartition(".")
            if self[name].kind in ("function", "class"):
                self._parents_of_callables.add(parent)
            # Record that ``a.b.c`` is a child of ``a.b``, that ``a.b`` is one of ``a``, and so on.
            while child:
                self._children.setdefault(parent, set()).add(child)
                parent, _, child = parent.rpartition(".")

    def __getitem__(self, name: str) -> Entry:
        return self._entries[self.canonical(name)]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self.canonical(name) in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def canonical(self, name: str) -> str:
        """Return the name with each alias on its path replaced by the main name.

        If ``geo.Pt`` is an alias of ``geo.Point``, then ``geo.Pt.move`` gives ``geo.Point.move``.
        """
        if not self.aliases or name in self._entries:
            return name
        path = ""
        for part in name.split("."):
            path = f"{path}.{part}" if path else part
            if path not in self._entries:
                path = self.aliases.get(path, path)
        return path

    def children(self, name: str) -> set[str]:
        """Return the short names that are directly under a module or class.

        With an entry ``geo.Point.move``, the name ``geo`` has the child ``Point``, and the empty
        name has the child ``geo``.
        """
        return self._children.get(self.canonical(name), set())

    def is_module(self, name: str) -> bool:
        """Return whether a name is that of a module.

        A schema need not list its modules, so a name without an entry counts as a module if a
        function or a class is directly under it.
        """
        if name in self:
            return self[name].kind == "module"
        return name in self._parents_of_callables

    def is_enum(self, name: str) -> bool:
        """Return whether any enum member is listed directly under a name."""
        members = (self.get(f"{name}.{child}") for child in self.children(name))
        return any(entry and entry.kind == "enum-member" for entry in members)

    def class_and_bases(self, name: str) -> list[str]:
        """Return the names of a class and of its direct and indirect bases, nearest first."""
        if name not in self._lineages:
            classes = [name]
            seen = {name}
            # The list grows during the loop, so the bases of each base are visited too.
            for class_name in classes:
                entry = self._entries.get(self.canonical(class_name))
                for base in entry.bases if entry else ():
                    if base not in seen:
                        seen.add(base)
                        classes.append(base)
            self._lineages[name] = classes
        return self._lineages[name]

    def names_through_bases(self, name: str) -> list[str]:
        """Return the names under which a member may be listed, given that it may be inherited.

        If ``geo.Circle`` derives from ``geo.Shape``, then ``geo.Circle.area`` gives
        ``["geo.Circle.area", "geo.Shape.area"]``.
        """
        parent, dot, member = name.rpartition(".")
        return [self.canonical(f"{cls}{dot}{member}") for cls in self.class_and_bases(parent)]

    def find(self, name: str) -> Entry | None:
        """Return the entry for a name, or for the member that it inherits, or else ``None``."""
        if name in self._entries or not self._entries:
            return self._entries.get(name)
        for candidate in self.names_through_bases(name):
            entry = self.get(candidate)
            if entry is not None:
                return entry
        return None
