"""Schema files as a source: those that the user names, and those that packages ship."""

from __future__ import annotations

import os
import sys
import threading
import types
from collections.abc import Iterable, Iterator
from dataclasses import replace

from ..._model import Problem
from ..._model.loaded import MISSING, attribute, loaded
from ..._objects.native import function_in, in_standard_library, module_of
from ..._objects.packages import package_folders
from ..._objects.subject import Subject
from .._files import InputError, decode, read_bytes
from .._protocol import Found
from .document import Document, read_document
from .records import SOURCE

SHIPPED_NAME = "overloads.yaml"


class SchemaSource:
    """The entries of some schema files, found by name or by the identity of the object."""

    name = SOURCE

    def __init__(self, documents: Iterable[Document]) -> None:
        self.problems: list[Problem] = []
        self.entries: dict[str, Found] = {}
        #: The file and line of each entry.
        self.origins: dict[str, tuple[str, int | None]] = {}
        for document in documents:
            self.problems += document.problems
            for name, found in document.entries.items():
                here = document.path, document.lines.get(name)
                if name in self.entries:
                    first = ":".join(map(str, self.origins[name]))
                    self.problems.append(
                        Problem(f"{name}: the name is also in {first}, which wins", *here)
                    )
                else:
                    self.entries[name], self.origins[name] = found, here
        self._lock = threading.RLock()
        self._modules_seen = 0
        self._by_identity: dict[int, tuple[object, str]] = {}
        self._unresolved: dict[str, list[str]] = {}
        self._modules: dict[str, bool] = {}
        self._children: dict[str, set[str]] = {}
        for name in self.entries:
            parent, _, last = name.rpartition(".")
            self._unresolved.setdefault(parent, []).append(last)
            while parent:
                self._children.setdefault(parent, set()).add(last)
                parent, _, last = parent.rpartition(".")

    def find(self, subject: Subject) -> Found | None:
        if not self.entries:
            return None
        return next(
            (self.entries[name] for name in self.names_for(subject) if name in self.entries), None
        )

    def names_for(self, subject: Subject) -> Iterator[str]:
        """Each name under which an entry would be about *subject*, the best first."""
        yield subject.name
        names = [f"{module}.{qualname}" for module, qualname in subject.places]
        if subject.obj is None:
            names += self._inherited(subject.name)
        yield from names
        if subject.kind == "class" or subject.obj is None:
            yield from (f"{name}.__init__" for name in names)
        yield from filter(None, [self._alias(subject)])

    def children(self, name: str) -> set[str]:
        """The next part of every name that is listed under a module or class."""
        return self._children.get(name, set())

    def is_module(self, name: str) -> bool:
        """Whether *name* is no entry itself, and a function or class is listed right under it."""
        if name not in self._modules:
            listed = (self.entries.get(f"{name}.{child}") for child in self.children(name))
            kinds = {found.kind for found in listed if found}
            self._modules[name] = name not in self.entries and bool(kinds & {"function", "class"})
        return self._modules[name]

    def lineage(self, name: str) -> list[str]:
        """A class and, after it, the bases that the schema gives it."""
        classes = [name]
        for current in classes:
            found = self.entries.get(current)
            classes += [base for base in (found.bases if found else ()) if base not in classes]
        return classes

    def _inherited(self, name: str) -> list[str]:
        cls, _, member = name.rpartition(".")
        return [f"{base}.{member}" for base in self.lineage(cls)[1:]]

    def _alias(self, subject: Subject) -> str | None:
        """The entry that names this very object by some other name."""
        if subject.obj is None:
            return None
        with self._lock:
            if self._modules_seen != len(sys.modules):
                self._modules_seen = len(sys.modules)
                self._resolve()
        return self._by_identity.get(id(function_in(subject.obj)), (None, None))[1]

    def _resolve(self) -> None:
        for parent in list(self._unresolved):
            if (holder := loaded(parent)) is MISSING:
                continue
            for last in self._unresolved.pop(parent, ()):
                obj = function_in(attribute(holder, last))
                # An inherited member or a shared slot serves other classes too.
                own = last in attribute(holder, "__dict__", ())
                if own and callable(obj) and type(obj) is not types.WrapperDescriptorType:
                    self._by_identity.setdefault(id(obj), (obj, f"{parent}.{last}"))


class ShippedSource:
    """The ``overloads.yaml`` in the package of a callable, or in a package above it."""

    name = SOURCE

    def __init__(self) -> None:
        self._packages: dict[str, tuple[tuple[str, ...], SchemaSource | None]] = {}
        self._nearby: dict[tuple[str, str], tuple[list[SchemaSource], Found]] = {}

    def find(self, subject: Subject) -> Found | None:
        homes = subject.module, module_of(subject.owner or subject.obj)
        if homes not in self._nearby:
            packages = dict.fromkeys(package for home in homes for package in _upwards(home))
            looked = [self._package(package) for package in packages]
            schemas = [schema for _, schema in looked if schema]
            files = tuple(path for paths, _ in looked for path in paths)
            problems = tuple(problem for schema in schemas for problem in schema.problems)
            self._nearby[homes] = schemas, Found(files=files, problems=problems)
        schemas, read = self._nearby[homes]
        for schema in schemas:
            if found := schema.find(subject):
                return replace(found, files=read.files, problems=read.problems)
        return read if subject.native or subject.obj is None else None

    def schemas(self, name: str) -> list[SchemaSource]:
        """The schemas that may speak of a dotted name."""
        return [schema for package in _upwards(name) if (schema := self._package(package)[1])]

    def _package(self, package: str) -> tuple[tuple[str, ...], SchemaSource | None]:
        if package not in self._packages:
            top, *parts = package.split(".")
            tops = [] if in_standard_library(top) else package_folders(top)
            folders = filter(os.path.isdir, (os.path.join(folder, *parts) for folder in tops))
            paths = tuple(os.path.join(folder, SHIPPED_NAME) for folder in folders)
            documents = [_load(path) for path in paths if os.path.lexists(path)]
            self._packages[package] = paths, SchemaSource(documents) if documents else None
        return self._packages[package]


def _load(path: str) -> Document:
    try:
        return read_document(path, decode(read_bytes(path)))
    except InputError as error:
        return Document(path, problems=[error.problem(path)])


def _upwards(name: str) -> Iterable[str]:
    while name:
        yield name
        name = name.rpartition(".")[0]
