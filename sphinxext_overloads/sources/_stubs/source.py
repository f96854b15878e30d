"""Stubs as a source."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..._model import Answer, Entry, Found, Problem, Rank
from ..._model.loaded import find_loaded, is_class
from ..._objects.attribute_subject import AttributeSubject
from ..._objects.identity import mro_of
from ..._objects.subject import Subject
from ..._signatures.scan import SignatureError
from .copies import without_copies
from .functions import is_described, read_functions
from .module import Scope
from .resolver import Library, Search, StubDefinition, StubFunctions, StubVariable
from .type_aliases import form_without_aliases
from .variables import read_attribute


class StubSource:
    def __init__(self, folders: Sequence[str], describes_imported: bool = True) -> None:
        self._describes_imported = describes_imported
        self._everywhere = Library(folders)
        self._given_only = Library(folders, installed=False)

    def answer(self, subject: Subject) -> Answer | None:
        return self._answer(subject, only_if_described=False)

    def answer_if_described(self, subject: Subject) -> Answer | None:
        """Answer, but skip the work of reading functions that have no prose or deprecation."""
        return self._answer(subject, only_if_described=True)

    def _answer(self, subject: Subject, only_if_described: bool) -> Answer | None:
        if subject.obj is not None and not (subject.native and self._describes_imported):
            return None
        library = self._given_only if subject.mocked else self._everywhere
        search = Search(library, _real_bases(subject))
        target = _target(search, subject)
        problems = [
            replace(fault.error.problem(stub.path), minor=not library.is_given(stub.path))
            for stub in search.stubs.values()
            for fault in stub.faults
            if stub.is_stub
            and (library.is_given(stub.path) or _concerns(fault.name, stub.scope, subject))
        ]
        if (
            only_if_described
            and isinstance(target, StubFunctions)
            and not is_described(target.scope.stub, target.nodes)
        ):
            target = None
        try:
            answer = without_copies(_read(target, subject, search), subject)
        except (RecursionError, SignatureError) as error:
            assert isinstance(target, StubFunctions | Scope)
            where = (target.scope if isinstance(target, StubFunctions) else target).stub.path
            line = target.nodes[0].line if isinstance(target, StubFunctions) else target.line
            cause = error if isinstance(error, SignatureError) else "a type nests too deeply"
            problems.append(Problem(f"{subject.name}: {cause}", where, line, minor=True))
            answer = Answer(Rank.STUB)
        return answer.with_found(files=tuple(search.files), problems=tuple(problems))

    def attribute(self, member: AttributeSubject) -> Entry:
        """What the stubs say of an attribute. It may be only the files that were looked for."""
        if member.kind and not self._describes_imported:
            return Entry(member.name, None)
        search = Search(self._given_only if member.mocked else self._everywhere)
        target = _first(search, member.places) if member.kind else search.find_dotted(member.name)
        try:
            entry = _read_attribute(member.name, target, search)
        except (RecursionError, SignatureError):
            entry = None
        return replace(entry or Entry(member.name, None), files=tuple(search.files))

    def declaration(self, places: Iterable[tuple[str, str]]) -> StubDefinition | None:
        """What the stubs have at the first ``(module, qualname)`` where they have anything."""
        return _first(Search(self._everywhere), places)

    def declaring_stub(self, subject: Subject) -> str | None:
        target = None if subject.mocked else _target(Search(self._everywhere), subject)
        return target.scope.stub.path if isinstance(target, StubFunctions) else None

    def scope(self, name: str) -> Scope | None:
        """The stub of a module or class."""
        target = Search(self._everywhere).find_dotted(name)
        return target if isinstance(target, Scope) and target.stub.is_stub else None

    def members(self, name: str) -> list[str]:
        """The names that the stub of a module or class defines or re-exports."""
        scope = self.scope(name)
        if scope is None:
            return []
        package = name.partition(".")[0] + "."

        def offered(member: str, target: str) -> bool:
            """Of the modules that a stub imports, only its own submodules are members."""
            return target == f"{name}.{member}" or self._everywhere.module(target)[0] is None

        stars = [self.scope(star) for star in scope.stub.stars if scope is scope.stub.scope]
        return [
            member
            for each in [
                scope,
                *(star for star in stars if star and star.stub.name.startswith(package)),
            ]
            for member, value in each.names.items()
            if each is scope or each.stub.exports(member)
            if not isinstance(value, str) or (value.startswith(package) and offered(member, value))
        ]


def _real_bases(subject: Subject) -> set[str] | None:
    if subject.owner is None:
        return None
    holder = find_loaded(subject.name.rpartition(".")[0])  # It may have the member from its owner.
    return {base.__name__ for base in mro_of(holder if is_class(holder) else subject.owner)}


def _target(search: Search, subject: Subject) -> StubDefinition | None:
    if subject.obj is None:
        target = search.find_dotted(subject.name)
        return None if isinstance(target, Scope) and target is target.stub.scope else target
    return _first(search, subject.places)


def _first(search: Search, places: Iterable[tuple[str, str]]) -> StubDefinition | None:
    return next(filter(None, (search.find(*place) for place in places)), None)


def _read(target: StubDefinition | None, subject: Subject, search: Search) -> Answer:
    if isinstance(target, StubFunctions) and subject.kind != "class":
        scope = target.scope
        answer = read_functions(scope.stub, target.nodes, scope is not scope.stub.scope)
        forms = (form_without_aliases(form, scope.stub, search) for form in answer.found.forms)
        return answer.with_found(forms=tuple(forms))
    if isinstance(target, Scope) and (subject.obj is None or subject.kind == "class"):
        return Answer(Rank.STUB, Found(doc=target.doc), "class")
    return Answer(Rank.STUB)


def _read_attribute(name: str, target: StubDefinition | None, search: Search) -> Entry | None:
    entry = read_attribute(name, target)
    if not (entry and entry.attribute and isinstance(target, StubFunctions | StubVariable)):
        return entry
    types = form_without_aliases(entry.attribute.as_form, target.scope.stub, search)
    return replace(entry, attribute=entry.attribute.with_types_of(types))


def _concerns(lost: str | None, scope: Scope, subject: Subject) -> bool:
    """Whether a statement that could not be read may have been about the subject."""
    if lost is None:
        return not scope.names
    return lost in subject.qualname.split(".")
