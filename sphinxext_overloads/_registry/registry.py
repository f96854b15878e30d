"""The registry, which makes the entry of a callable or an attribute from what the sources say."""

from __future__ import annotations

import weakref
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._docstrings import prose
from .._model import Api, Entry, Problem, Rank, SnapshotInfo, TypeQuality
from .._model.copying import copy_with
from .._objects.attribute_subject import AttributeSubject
from .._objects.constructors import constructors
from .._objects.packages import compiled_modules
from .._objects.subject import Subject
from ..sources._binders.recorded_attributes import recorded_attribute
from ..sources._binders.source import docstring_answer
from ..sources._stubs.module import Scope
from ..sources._stubs.resolver import StubDefinition
from .class_forms import as_initialiser, constructing_base, initialised_class, may_be_class
from .inquiry import Inquiry
from .links import Linker
from .merge import merge, most_trusted
from .merge_attributes import merge_attributes
from .sources import Sources
from .usable import with_usable_types

_REGISTRIES: weakref.WeakSet[Registry] = weakref.WeakSet()


class CallableResult(NamedTuple):
    entry: Entry
    subject: Subject
    #: It holds the answers that the entry was made from.
    inquiry: Inquiry


class AttributeResult(NamedTuple):
    entry: Entry
    member: AttributeSubject
    #: What each source says, the most trusted first.
    answers: Sequence[Entry]


class Registry:
    """It keeps what its sources have read until ``clear`` is called."""

    def __init__(
        self,
        schemas: Sequence[str] = (),
        stubs: Sequence[str] = (),
        python: bool = True,
        read_stubs: bool = True,
    ) -> None:
        """*python* says whether ``typing.overload`` on Python code counts.

        Without *read_stubs*, a stub speaks only of objects that are not imported.
        """
        self._arguments = schemas, stubs, python, read_stubs
        self.clear()
        _REGISTRIES.add(self)

    def clear(self) -> None:
        self._sources = Sources(*self._arguments)
        self._linker = Linker()

    def callable(self, subject: Subject) -> CallableResult:
        """Return all that is known of a callable. A fault of ours becomes a problem in it."""
        inquiry = Inquiry(self._sources, subject)
        try:
            entry = self._callable_entry(subject, inquiry)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            problem = Problem(f"{subject.name}: its forms could not be read: {cause}")
            entry = Entry(subject.name, subject.kind, problems=(problem,))
        return CallableResult(entry, subject, inquiry)

    def attribute(self, member: AttributeSubject) -> AttributeResult:
        """Return all that is known of a property, an enum member or a constant."""
        try:
            answers = self._attribute_answers(member)
            return AttributeResult(self._attribute_entry(member, answers), member, answers)
        except Exception as error:
            problem = Problem(f"{member.name} could not be read: {type(error).__name__}: {error}")
            return AttributeResult(Entry(member.name, None, problems=(problem,)), member, ())

    @property
    def user_schema(self) -> Api:
        """The entries of the user's schema files, with the problems of them all."""
        return self._sources.user.api

    def user_operators(self) -> list[str]:
        """Return the names in those of the user's files that have PyTorch's format."""
        return self._sources.aten.names()

    def user_schema_names(self, subject: Subject) -> Iterator[str]:
        """Yield each name under which the user's schema could speak of *subject*."""
        yield from self._sources.user.names_for(subject)
        if may_be_class(subject):
            for constructor in constructors(subject):
                yield from self._sources.user.names_for(constructor)

    def schemas(self, name: str) -> list[Api]:
        """Return the schemas that may speak of a dotted name, the user's first."""
        return self._sources.schemas(name)

    def stub_scope(self, name: str) -> Scope | None:
        return self._sources.stubs.scope(name)

    def stub_declaration(self, places: Iterable[tuple[str, str]]) -> StubDefinition | None:
        return self._sources.stubs.declaration(places)

    def stub_members(self, name: str) -> list[str]:
        return self._sources.stubs.members(name)

    def _callable_entry(self, subject: Subject, inquiry: Inquiry) -> Entry:
        if cls := initialised_class(subject):
            return as_initialiser(
                subject.name, self._entry_of(cls), docstring_answer(subject).found
            )
        answers = inquiry.needed_answers()
        best = most_trusted(answers)
        is_settled = best or any(answer.found.wants == "nothing" for answer in answers)
        if not is_settled and (base := constructing_base(subject)):
            own_doc = prose.clean_docstring(subject.doc)
            return copy_with(self._entry_of(base), name=subject.name, doc=own_doc, notes="")
        kind = subject.kind
        if subject.obj is None:
            # Without the object, only a source can say whether this is a class or a method.
            kind = next((answer.kind for answer in answers if answer.kind), kind)
        entry = merge(subject.name, kind, answers)
        if best and best.type_quality is not TypeQuality.LINKED:
            # Linking comes first, because it may find the public name of a private class.
            entry = copy_with(entry, forms=self._linker.link(entry.forms, subject))
        may_have_stub = best and best.found.wants == "anything"
        if may_have_stub and any(answer.rank is Rank.STUB for answer in answers):
            entry = copy_with(entry, forms=with_usable_types(entry.forms, answers))
        return entry

    def _entry_of(self, subject: Subject) -> Entry:
        return self._callable_entry(subject, Inquiry(self._sources, subject))

    def _attribute_answers(self, member: AttributeSubject) -> list[Entry]:
        answers = []
        if listed := self._listed_attribute(member):
            if listed.is_final:
                return [listed]
            answers.append(listed)
        if member.kind:
            answers.append(recorded_attribute(member))
        answers.append(self._sources.stubs.attribute(member))
        return answers

    def _listed_attribute(self, member: AttributeSubject) -> Entry | None:
        """Return the entry of the first schema that has the attribute, under any of its names."""
        names = member.names
        listed = (schema.find(name) for schema in self.schemas(member.name) for name in names)
        return next((entry for entry in listed if entry and entry.attribute), None)

    def _attribute_entry(self, member: AttributeSubject, answers: Sequence[Entry]) -> Entry:
        if answers[0].is_final:
            return copy_with(answers[0], name=member.name, snapshot=SnapshotInfo())
        entry = merge_attributes(member.name, answers)
        if entry.attribute is None:
            return entry
        module = member.module
        scope = Subject(module, member.name.removeprefix(f"{module}."), member.owner)
        (linked,) = self._linker.link([entry.attribute.as_form], scope)
        return copy_with(entry, attribute=entry.attribute.with_types_of(linked))


def clear_all() -> None:
    compiled_modules.cache_clear()
    for registry in tuple(_REGISTRIES):
        registry.clear()


#: The registry that the functions at the top of the package ask.
DEFAULT = Registry()
