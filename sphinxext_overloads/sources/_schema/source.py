"""Schema files as a source: those that the user names, and those that packages ship."""

import os
from collections.abc import Iterable, Iterator

from ..._model import Answer, Api, Entry, Found, Problem, Rank, TypeQuality
from ..._model.forms import KINDS
from ..._objects.alias_index import AliasIndex
from ..._objects.identity import module_of
from ..._objects.packages import name_and_parents, shipped_schema_paths
from ..._objects.subject import Subject
from ..._signatures.receiver import starts_with_receiver, without_receiver
from .document import read_schema


class SchemaSource:
    """The entries of some schema files, found by name or by the identity of the object."""

    def __init__(self, files: Iterable[Api]) -> None:
        entries: dict[str, Entry] = {}
        problems: list[Problem] = []
        for api in files:
            problems += api.problems
            for name, entry in api.items():
                if (first := entries.setdefault(name, entry)) is not entry:
                    place = f"{first.origin.file}:{first.origin.line}"
                    message = f"{name}: the name is also in {place}, which wins"
                    problems.append(Problem(message, entry.origin.file, entry.origin.line))
        self.api = Api(entries.values(), problems)
        self._aliases = AliasIndex(entries)

    def answer(self, subject: Subject) -> Answer | None:
        names = self.names_for(subject) if self.api else ()
        entry = next((self.api[name] for name in names if name in self.api), None)
        if entry is None or entry.kind not in (None, *KINDS):
            return None
        stated = next((kind for kind in KINDS if kind == entry.kind), None)
        if entry.is_final:
            found = Found(entry.forms, entry.doc, entry.notes, wants="nothing")
        else:
            kind = (stated if subject.obj is None else None) or subject.kind
            forms = (
                without_receiver(f) if starts_with_receiver(f, kind) else f for f in entry.forms
            )
            found = Found(tuple(forms), entry.doc, entry.notes)
        quality = TypeQuality.LINKED if entry.is_final else TypeQuality.WRITTEN
        return Answer(Rank.SCHEMA, found, stated, entry.bases, type_quality=quality)

    def names_for(self, subject: Subject) -> Iterator[str]:
        """Each name under which an entry would be about *subject*, the best first."""
        yield from dict.fromkeys((subject.name, self.api.canonical(subject.name)))
        yield from (f"{module}.{qualname}" for module, qualname in subject.places)
        if subject.obj is None:
            cls = subject.name.rpartition(".")[0]
            yield from (f"{base}.{subject.attribute}" for base in self.api.class_and_bases(cls)[1:])
        elif alias := self._aliases.name_of(subject.obj):
            yield alias


class ShippedSource:
    """The ``overloads.yaml`` in the package of a callable, or in a package above it."""

    def __init__(self) -> None:
        self._packages: dict[str, tuple[tuple[str, ...], SchemaSource | None]] = {}
        self._nearby: dict[tuple[str, str], tuple[list[SchemaSource], Answer]] = {}

    def answer(self, subject: Subject) -> Answer | None:
        homes = subject.module, module_of(subject.owner or subject.obj)
        if homes not in self._nearby:
            packages = dict.fromkeys(
                package for home in homes for package in name_and_parents(home)
            )
            looked = [self._package(package) for package in packages]
            schemas = [schema for _, schema in looked if schema]
            files = tuple(path for paths, _ in looked for path in paths)
            problems = tuple(problem for schema in schemas for problem in schema.api.problems)
            self._nearby[homes] = (
                schemas,
                Answer(Rank.SCHEMA, Found(files=files, problems=problems)),
            )
        schemas, read = self._nearby[homes]
        for schema in schemas:
            if answer := schema.answer(subject):
                return answer.with_found(files=read.found.files, problems=read.found.problems)
        return read if subject.native or subject.obj is None else None

    def schemas(self, name: str) -> list[Api]:
        """The schemas that may speak of a dotted name."""
        return [
            schema.api
            for package in name_and_parents(name)
            if (schema := self._package(package)[1])
        ]

    def _package(self, package: str) -> tuple[tuple[str, ...], SchemaSource | None]:
        if package not in self._packages:
            paths = shipped_schema_paths(package)
            files = [read_schema(path) for path in paths if os.path.lexists(path)]
            self._packages[package] = paths, SchemaSource(files) if files else None
        return self._packages[package]
