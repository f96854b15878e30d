"""Which sources there are, and in what order they are asked."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Iterable, Iterator, Sequence

from .._docstrings import prose
from .._model import Answer, Api, Entry, Problem, Rank
from .._model.records import changed
from .._objects.attributes import Member
from .._objects.constructors import constructors
from .._objects.subject import Subject
from ..sources._binders.attributes import recorded_attribute
from ..sources._binders.source import docstring, prose_alone
from ..sources._own_signature import own_signature
from ..sources._plugins import plugins
from ..sources._python import typing_overloads
from ..sources._schema.source import ShippedSource
from ..sources._stubs.module import Scope
from ..sources._stubs.resolver import Target
from ..sources._stubs.source import StubSource
from ..sources._torch.by_hand import bound_by_hand
from ..sources._torch.operators import registered_operator
from ..sources._torch.source import AtenSource
from ..sources._user_files import read_user_files
from .attributes import merge_attributes
from .constructors import Ask, as_initialiser, ask_as_class, constructing_base, initialised_class
from .fill import has_gaps
from .links import Linker
from .merge import choose, merge

_REGISTRIES: weakref.WeakSet[Registry] = weakref.WeakSet()


class Registry:
    """Every source, each reading its files when first asked and keeping them until ``clear``."""

    def __init__(
        self, schemas: Sequence[str] = (), stubs: Sequence[str] = (), python: bool = True
    ) -> None:
        """*python* says whether ``typing.overload`` counts."""
        self._schema_paths, self._stub_folders, self._python = schemas, stubs, python
        self.clear()
        _REGISTRIES.add(self)

    def clear(self) -> None:
        self._stubs = StubSource(self._stub_folders)
        self._aten = AtenSource(self._stubs.declaring_stub)
        self._user = read_user_files(self._schema_paths, self._aten)
        self._shipped = ShippedSource()
        self._plugins = functools.cache(plugins)
        self._linker = Linker()

    def lookup(self, subject: Subject) -> Entry:
        """All that is known of *subject*. A fault of ours becomes a problem in the entry."""
        try:
            return self._lookup(subject)
        except Exception as error:
            message = (
                f"{subject.name}: its forms could not be read: {type(error).__name__}: {error}"
            )
            return Entry(subject.name, subject.kind, problems=(Problem(message),))

    def attribute(self, member: Member) -> Entry:
        """All that is known of a property, an enum member or a constant."""
        try:
            return self._attribute(member)
        except Exception as error:
            message = f"{member.name} could not be read: {type(error).__name__}: {error}"
            return Entry(member.name, None, problems=(Problem(message),))

    def attribute_answers(self, member: Member) -> list[Entry]:
        """What each source says of it, the most trusted first."""
        names = [member.name, *(map(".".join, member.places) if member.kind else ())]
        listed = (schema.find(name) for schema in self.schemas(member.name) for name in names)
        stated = [entry for entry in listed if entry and entry.attribute][:1]
        if stated and stated[0].complete:
            return stated
        recorded = [recorded_attribute(member)] if member.kind else []
        return [*stated, *recorded, self._stubs.attribute(member)]

    def answers(self, subject: Subject, every: bool = False) -> list[Answer]:
        """What the sources say. Unless *every*, those that can add nothing are not asked."""
        answers: list[Answer] = []
        wants = "anything"
        for source in self._stating_sources():
            answers += _ask(source, subject)
            if answers and answers[-1].found.wants != "anything":
                wants = "anything" if every else answers[-1].found.wants
                break
        if wants == "nothing":
            return answers
        if wants == "prose":
            return answers + self._prose(subject, choose(answers))
        if subject.native:
            answers += _ask(docstring, subject) + _ask(own_signature, subject)
        elif subject.obj is not None:  # Of Python code, only what has forms is our concern.
            if self._python and not choose(answers):
                answers += _ask(typing_overloads, subject)
            return answers + _ask(docstring, subject) if choose(answers) else answers
        best = choose(answers)
        whole = best is not None and best.rank < Rank.STUB and not any(map(has_gaps, best.forms))
        stubs = functools.partial(self._stubs.answer, only_if_described=whole and not every)
        return answers + _ask(stubs, subject)

    @property
    def user_schema(self) -> Api:
        """The entries of the user's schema files, with the problems of them all."""
        return self._user.api

    def user_operators(self) -> list[str]:
        """The names in those of the user's files that have PyTorch's format."""
        return self._aten.names()

    def user_schema_names(self, subject: Subject) -> Iterator[str]:
        """Each name under which the user's schema could speak of *subject*."""
        for each in [subject, *(constructors(subject) if _may_be_class(subject) else ())]:
            yield from self._user.names_for(each)

    def schemas(self, name: str) -> list[Api]:
        """The schemas that may speak of a dotted name, the user's first."""
        return [self.user_schema, *self._shipped.schemas(name)]

    def stub_scope(self, name: str) -> Scope | None:
        return self._stubs.scope(name)

    def stub_declaration(self, places: Iterable[tuple[str, str]]) -> Target | None:
        return self._stubs.declaration(places)

    def stub_members(self, name: str) -> list[str]:
        return self._stubs.members(name)

    def _stating_sources(self) -> Iterator[Ask]:
        """The sources whose word holds for any subject, and which may stop the asking."""
        yield from (self._user.answer, self._shipped.answer, self._aten.answer, registered_operator)
        yield bound_by_hand
        yield from (plugin.answer for plugin in self._plugins())

    def _prose(self, subject: Subject, best: Answer | None) -> list[Answer]:
        if subject.native and best and best.rank is Rank.PYTORCH and len(best.forms) == 1:
            return [prose_alone(subject)]
        said = _ask(self._stubs.answer if subject.obj is None else docstring, subject)
        return [Answer(a.rank, a.found, a.kind, a.bases, doubtful=True) for a in said]

    def _attribute(self, member: Member) -> Entry:
        said = self.attribute_answers(member)
        if said[0].complete:
            return changed(said[0], name=member.name, aliases=())
        entry = merge_attributes(member.name, said)
        if entry.attribute is None:
            return entry
        module = member.module
        scope = Subject(module, member.name.removeprefix(f"{module}."), member.owner)
        (linked,) = self._linker.link([entry.attribute.as_form], scope)
        return changed(entry, attribute=entry.attribute.with_types_of(linked))

    def _lookup(self, subject: Subject) -> Entry:
        if cls := initialised_class(subject):
            return as_initialiser(subject.name, self._lookup(cls), docstring(subject).found)
        answers = self.answers(subject)
        best = choose(answers)
        settled = best or any(answer.found.wants == "nothing" for answer in answers)
        if not settled and (base := constructing_base(subject)):
            doc = prose.clean(subject.doc)
            return changed(self._lookup(base), name=subject.name, doc=doc, notes="")
        stated = [answer.kind for answer in answers if answer.kind] if subject.obj is None else []
        entry = merge(subject.name, stated[0] if stated else subject.kind, answers)
        if best and not best.linked:
            return changed(entry, forms=self._linker.link(entry.forms, subject))
        return entry


def _ask(source: Ask, subject: Subject) -> list[Answer]:
    answer = ask_as_class(source, subject) if _may_be_class(subject) else source(subject)
    if answer is None:
        return []
    return [answer, answer.copied] if answer.copied else [answer]


def _may_be_class(subject: Subject) -> bool:
    return subject.kind == "class" or (subject.obj is None and subject.kind == "function")


def clear_all() -> None:
    for registry in tuple(_REGISTRIES):
        registry.clear()


#: What the functions at the top of the package ask.
DEFAULT = Registry()
