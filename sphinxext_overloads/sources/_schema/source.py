"""Look a callable up in schema files: those that the user names, and those that packages ship.

A schema lists an object under one name, but the object may be asked for under another, such as an
alias, a re-export, or the name of a subclass that inherits it. This module finds the entry anyway.
"""

import os
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..._model import Answer, Api, Entry, Found, Kind, Origin, Problem, Rank, TypeQuality
from ..._model.api import FORMAT, TypeMeaning
from ..._model.forms import KINDS
from ..._objects.alias_index import AliasIndex
from ..._objects.identity import module_of
from ..._objects.packages import name_and_parents, shipped_schema_paths
from ..._objects.subject import Subject
from ..._signatures.receiver import starts_with_receiver, without_receiver
from .document import read_schema


class SchemaSource:
    """Answers from the combined entries of some schema files.

    If two files list the same name, the first file wins, and the clash is recorded as a problem.
    """

    def __init__(self, files: Iterable[Api]) -> None:
        entries: dict[str, Entry] = {}
        types: dict[str, TypeMeaning] = {}
        problems: list[Problem] = []
        oldest_format = FORMAT
        for api in files:
            problems += api.problems
            if any(entry.provenance.is_snapshot for entry in api.values()):
                oldest_format = min(oldest_format, api.format)
            for name, entry in api.items():
                first_entry = entries.setdefault(name, entry)
                if first_entry is not entry:
                    problems.append(_duplicate_name_problem(name, first_entry.origin, entry.origin))
            for name, meaning in api.types.items():
                first = types.setdefault(name, meaning)
                if first.text != meaning.text:
                    problems.append(_duplicate_name_problem(name, first.origin, meaning.origin))
        #: The entries, the types and the problems of all the files.
        self.api = Api(entries.values(), problems, oldest_format, types)
        self._aliases = AliasIndex(entries)

    def answer(self, subject: Subject) -> Answer | None:
        """Return the answer from the subject's entry, or ``None`` if no callable's entry fits."""
        if not self.api:  # Skip the work of finding the subject's names.
            return None
        listed_name = next((name for name in self.names_for(subject) if name in self.api), None)
        if listed_name is None:
            return None
        entry = self.api[listed_name]
        if entry.kind is None:
            return _answer_from_entry(entry, subject, stated_kind=None)
        if entry.kind in KINDS:
            return _answer_from_entry(entry, subject, stated_kind=entry.kind)
        return None

    def names_for(self, subject: Subject) -> Iterator[str]:
        """Yield each name under which a schema may list the subject, the most direct one first."""
        yield subject.name
        canonical_name = self.api.canonical(subject.name)
        if canonical_name != subject.name:
            yield canonical_name
        for module, qualname in subject.places:
            yield f"{module}.{qualname}"
        if subject.obj is None:
            # The subject is not imported, so only the schema knows which classes it inherits from.
            class_name = subject.name.rpartition(".")[0]
            _, *bases = self.api.class_and_bases(class_name)
            for base in bases:
                yield f"{base}.{subject.attribute}"
        elif listed_name := self._aliases.name_of(subject.obj):
            yield listed_name  # The schema has a name that leads to the very same object.


def _duplicate_name_problem(name: str, first: Origin, duplicate: Origin) -> Problem:
    message = f"{name}: the name is also in {first.file}:{first.line}, which wins"
    return Problem(message, duplicate.file, duplicate.line)


def _answer_from_entry(entry: Entry, subject: Subject, stated_kind: Kind | None) -> Answer:
    """Return a callable's entry as an answer. *stated_kind* is the entry's ``kind``, if any."""
    if entry.provenance.is_final:
        # The entry is from a snapshot and so is complete, or it is an empty one that replaces a
        # broken entry. Either way it is used as it is, and no other source may add to it.
        found = Found(entry.forms, entry.doc, entry.notes, wants="nothing")
        return Answer(
            Rank.SCHEMA,
            found,
            stated_kind,
            entry.bases,
            type_quality=TypeQuality.LINKED,
            stored_entry=entry,
        )
    # A person may write a method's signature with or without ``self``. Whether the subject is a
    # method is known from the live object. Without one, the schema's word is taken.
    kind = subject.kind
    if subject.obj is None and stated_kind is not None:
        kind = stated_kind
    forms = []
    for form in entry.forms:
        if starts_with_receiver(form, kind):
            form = without_receiver(form)
        forms.append(form)
    found = Found(tuple(forms), entry.doc, entry.notes)
    return Answer(Rank.SCHEMA, found, stated_kind, entry.bases, type_quality=TypeQuality.UNCHECKED)


class _PackageSchema(NamedTuple):
    """The result of looking for one package's ``overloads.yaml``."""

    #: The paths that were tried, whether or not a file is there.
    paths: tuple[str, ...]
    #: The source for the files that exist, or ``None`` if the package ships no schema.
    source: SchemaSource | None


class ShippedSchemaSource:
    """Answers from the ``overloads.yaml`` in a callable's package, or in a package above that."""

    def __init__(self) -> None:
        self._by_package: dict[str, _PackageSchema] = {}
        self._by_modules: dict[tuple[str, str], tuple[list[SchemaSource], Answer]] = {}

    def answer(self, subject: Subject) -> Answer | None:
        """Return the answer of the nearest shipped schema that lists the subject.

        The answer names every path that was tried, so that a page is rebuilt if a schema appears
        or changes there. For the same reason, a subject that no schema lists gets an answer
        without forms. Only an unlisted Python callable gets ``None``.
        """
        # A re-exported callable is found in one module and defined in another. Both are searched.
        modules = (subject.module, module_of(subject.definition))
        if modules not in self._by_modules:
            self._by_modules[modules] = self._find_applicable_schemas(modules)
        sources, empty_answer = self._by_modules[modules]
        for source in sources:
            if answer := source.answer(subject):
                return answer.with_found(
                    files=empty_answer.found.files, problems=empty_answer.found.problems
                )
        if subject.native or subject.obj is None:
            return empty_answer
        return None

    def schemas(self, name: str) -> list[Api]:
        """Return the shipped schemas that may list a dotted name, the nearest one first."""
        sources = [self._load_package(package).source for package in name_and_parents(name)]
        return [source.api for source in sources if source is not None]

    def _find_applicable_schemas(self, modules: Iterable[str]) -> tuple[list[SchemaSource], Answer]:
        """Return the schemas that are shipped by these modules and by the packages above them.

        The sources are in the order in which they are asked. With them comes an answer without
        forms, which holds the paths that were tried and the files' problems.
        """
        packages: list[str] = []
        for module in modules:
            packages += name_and_parents(module)
        sources: list[SchemaSource] = []
        paths: list[str] = []
        problems: list[Problem] = []
        for package in dict.fromkeys(packages):
            package_schema = self._load_package(package)
            paths += package_schema.paths
            if package_schema.source is not None:
                sources.append(package_schema.source)
                problems += package_schema.source.api.problems
        found = Found(files=tuple(paths), problems=tuple(problems))
        return sources, Answer(Rank.SCHEMA, found)

    def _load_package(self, package: str) -> _PackageSchema:
        """Return the schema that one package ships. Its files are read on the first call only."""
        if package not in self._by_package:
            paths = shipped_schema_paths(package)
            files = [read_schema(path) for path in paths if os.path.lexists(path)]
            source = None
            if files:
                source = SchemaSource(files)
            self._by_package[package] = _PackageSchema(paths, source)
        return self._by_package[package]
