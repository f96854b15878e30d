"""All the names of a library: what ``export`` writes, a schema reads as and ``diff`` compares."""

from collections.abc import Iterable, Iterator, Mapping

from .entry import Entry
from .problems import Problem

#: The newest format of schema files.
FORMAT = 2


class Api(Mapping[str, Entry]):
    """Entries by their dotted names. An alias finds its entry too, but is not listed."""

    def __init__(
        self, entries: Iterable[Entry] = (), problems: Iterable[Problem] = (), format: int = FORMAT
    ) -> None:
        self._entries = {entry.name: entry for entry in entries}
        #: What could not be read.
        self.problems = tuple(problems)
        #: Format 1 holds only callables that have forms, and their classes.
        self.format = format
        self.aliases = {
            alias: entry.name
            for entry in self._entries.values()
            for alias in entry.snapshot.aliases
        }
        self._children: dict[str, set[str]] = {}
        #: The names that have a function or a class right under them.
        self._holders: set[str] = set()
        for name in (*self._entries, *self.aliases):
            parent, _, last = name.rpartition(".")
            if self[name].kind in ("function", "class"):
                self._holders.add(parent)
            while last:
                self._children.setdefault(parent, set()).add(last)
                parent, _, last = parent.rpartition(".")

    def __getitem__(self, name: str) -> Entry:
        return self._entries[self.canonical(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def canonical(self, name: str) -> str:
        """The name with each alias on its path replaced by what that stands for."""
        if not self.aliases or name in self._entries:
            return name
        path = ""
        for part in name.split("."):
            path = f"{path}.{part}" if path else part
            path = path if path in self._entries else self.aliases.get(path, path)
        return path

    def children(self, name: str) -> set[str]:
        """The next part of every name that is listed under a module or class, or under ""."""
        return self._children.get(self.canonical(name), set())

    def is_module(self, name: str) -> bool:
        return self[name].kind == "module" if name in self else name in self._holders

    def is_enum(self, name: str) -> bool:
        members = (self.get(f"{name}.{child}") for child in self.children(name))
        return any(entry and entry.kind == "enum-member" for entry in members)

    def class_and_bases(self, name: str) -> list[str]:
        """A class and, after it, the bases that the entries give it."""
        classes = [name]
        for each in classes:
            bases = self[each].bases if each in self else ()
            classes += [base for base in bases if base not in classes]
        return classes

    def names_through_bases(self, name: str) -> list[str]:
        """Each name under which an entry would be that of a member: its own, then its bases'."""
        parent, dot, last = name.rpartition(".")
        return [self.canonical(f"{cls}{dot}{last}") for cls in self.class_and_bases(parent)]

    def find(self, name: str) -> Entry | None:
        """The entry that a name reaches, also through the bases of its class."""
        return next(filter(None, map(self.get, self.names_through_bases(name))), None)
