"""Answer the registry's questions about callables and attributes from type stubs.

Stubs add the types and names that a compiled object does not record. They also describe objects
that cannot be imported at all. Nothing checks a stub against the binary, so its answer is a claim.
"""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from ..._docstrings.prose import clean_docstring
from ..._model import Answer, Entry, Found, Problem, Rank
from ..._model.copying import copy_with
from ..._model.loaded import find_loaded, is_class
from ..._objects.attribute_subject import AttributeSubject
from ..._objects.constructors import CONSTRUCTORS
from ..._objects.identity import get_text_attribute, mro_of
from ..._objects.packages import compiled_modules
from ..._objects.subject import Subject
from ..._signatures.scan import SignatureError
from .copies import without_copied_prose
from .functions import decorators_of, has_prose_or_deprecation, read_functions
from .library import Library, read_stamp
from .module import Scope, StubModule
from .resolver import Search, StubDefinition, StubFunctions, StubVariable
from .syntax import parse_definition
from .type_aliases import expand_aliases_in_form, find_type_variables
from .variables import read_attribute


class StubSource:
    """The source that reads the stubs in the user's folders and in the installed packages."""

    def __init__(self, folders: Sequence[str], describes_imported: bool = True) -> None:
        """Look for stubs in *folders* first.

        If *describes_imported* is false, stubs describe only the objects that are not imported.
        """
        self._describes_imported = describes_imported
        self._all_stubs = Library(folders, searches_installed=True)
        self._user_stubs = Library(folders, searches_installed=False)

    def answer(self, subject: Subject) -> Answer | None:
        """Return what the stubs say of a callable, or ``None`` if stubs do not apply to it."""
        return self._answer(subject, only_if_described=False)

    def answer_if_described(self, subject: Subject) -> Answer | None:
        """Return the same as ``answer``, but no forms unless they have prose or a deprecation.

        This saves parsing the ``def`` statements when another source already has complete forms.
        """
        return self._answer(subject, only_if_described=True)

    def attribute(self, subject: AttributeSubject) -> Entry:
        """Return what the stubs say of an attribute.

        If they say nothing, the entry has only the name and the files that were looked for.
        """
        is_imported = subject.kind is not None
        if is_imported and not self._describes_imported:
            return Entry(subject.name, None)
        search = Search(self._library_for(subject))
        if is_imported:
            definition = search.find_first(subject.places)
            if definition is None and is_class(subject.owner):
                in_binaries = _places_in_binaries(subject.owner, subject.module, subject.short_name)
                definition = search.find_first(in_binaries)
        else:
            definition = search.find_dotted(subject.name)
        try:
            entry = _read_attribute_entry(subject.name, definition, search, is_imported=is_imported)
        except (RecursionError, SignatureError):
            entry = None
        if entry is None:
            entry = Entry(subject.name, None)
        return replace(entry, files=tuple(search.files))

    def has_changed(self, paths: Iterable[str]) -> bool:
        """Return whether one of the *paths* is a stub that was edited after it had been read."""
        stamps = self._all_stubs.stamps
        return any(stamps[path] != read_stamp(path) for path in stamps.keys() & paths)

    def declaration(self, places: Iterable[tuple[str, str]]) -> StubDefinition | None:
        """Return the definition at the first ``(module, qualname)`` pair that the stubs have."""
        return Search(self._all_stubs).find_first(places)

    def docstring(self, module: str, qualname: str) -> str:
        """Return the docstring that an object would have if its stub were imported."""
        definition = self.declaration([(module, qualname)])
        if isinstance(definition, StubFunctions):
            # The last ``def`` wins, but a property has the docstring of its getter.
            for function in reversed(definition.nodes):
                decorators = decorators_of(definition.scope.stub, function)
                if decorators.keys().isdisjoint(("overload", "setter", "deleter")):
                    return ast.get_docstring(parse_definition(function.source)) or ""
            return ""
        if isinstance(definition, StubVariable):
            return clean_docstring(definition.variable.doc)
        return definition.doc if definition else ""

    def declaring_stub(self, subject: Subject) -> str | None:
        """Return the path of the stub that has the ``def`` statements of a callable."""
        if subject.mocked:
            return None
        definition = _find_definition(Search(self._all_stubs), subject)
        if isinstance(definition, StubFunctions):
            return definition.scope.stub.path
        return None

    def scope(self, name: str) -> Scope | None:
        """Return the body of the module or class that a dotted name refers to in the stubs."""
        definition = Search(self._all_stubs).find_dotted(name)
        if isinstance(definition, Scope) and definition.stub.is_stub:
            return definition
        return None

    def members(self, name: str) -> list[str]:
        """Return the names that a module or class defines, or imports from its own package."""
        scope = self.scope(name)
        if scope is None:
            return []
        providers = [scope]
        if scope.is_module:
            for module in scope.stub.star_imports:
                imported = self.scope(module)
                if imported and _is_in_package_of(imported.stub.name, name):
                    providers.append(imported)
        members = []
        for provider in providers:
            for member, definition in provider.names.items():
                if provider is not scope and not provider.stub.exports(member):
                    continue
                if isinstance(definition, str) and not self._is_reexport(name, member, definition):
                    continue
                members.append(member)
        return members

    def _is_reexport(self, parent: str, local_name: str, imported_name: str) -> bool:
        """Return whether a name that *parent* imports counts as a member of *parent*.

        For the parent ``pkg.geo``, the class ``pkg._core.Point`` and the submodule
        ``pkg.geo.plane`` count. The foreign ``typing.Any`` and the module ``pkg.utils`` do not.
        """
        if not _is_in_package_of(imported_name, parent):
            return False
        if imported_name == f"{parent}.{local_name}":
            return True
        is_module = self._all_stubs.find_module(imported_name).stub is not None
        return not is_module

    def _library_for(self, subject: Subject | AttributeSubject) -> Library:
        # A site that mocks a package does not want the installed copy of it to be read.
        if subject.mocked:
            return self._user_stubs
        return self._all_stubs

    def _answer(self, subject: Subject, *, only_if_described: bool) -> Answer | None:
        is_imported = subject.obj is not None
        if is_imported and not (subject.native and self._describes_imported):
            return None
        library = self._library_for(subject)
        is_constructor = subject.attribute in CONSTRUCTORS
        search = Search(library, _runtime_base_names(subject) if is_constructor else None)
        definition = _find_definition(search, subject)
        problems = _collect_problems(search.stubs.values(), library, subject)
        if (
            only_if_described
            and isinstance(definition, StubFunctions)
            and not has_prose_or_deprecation(definition.scope.stub, definition.nodes)
        ):
            definition = None
        try:
            answer = without_copied_prose(_read_answer(definition, subject, search), subject)
        except (RecursionError, SignatureError) as error:
            assert isinstance(definition, StubFunctions | Scope)
            problems.append(_unreadable_definition_problem(definition, subject, error))
            answer = Answer(Rank.STUB)
        answer.found = copy_with(answer.found, files=tuple(search.files), problems=tuple(problems))
        return answer


def _is_in_package_of(name: str, other_name: str) -> bool:
    """Return whether *name* lies beneath the top-level package of *other_name*."""
    package = other_name.partition(".")[0]
    return name.startswith(f"{package}.")


def _runtime_base_names(subject: Subject) -> set[str] | None:
    """Return the names in the ``__mro__`` of a member's class, or ``None`` if it has no class."""
    if subject.owner is None:
        return None
    # Prefer the class that was asked for, because it may inherit the member from its owner.
    cls = find_loaded(subject.name.rpartition(".")[0])
    if not is_class(cls):
        cls = subject.owner
    return {base.__name__ for base in mro_of(cls)}


def _find_definition(search: Search, subject: Subject) -> StubDefinition | None:
    """Return the definition of a callable in the stubs."""
    if subject.obj is not None:
        member = subject.attribute if subject.owner is not None else ""
        in_binaries = _places_in_binaries(subject.definition, subject.module, member)
        # The first place is nearly always right, and finding the others takes time.
        return search.find(subject.module, subject.qualname) or search.find_first(
            chain(subject.places, in_binaries)
        )
    # Without the object, only the name is known, and that may turn out to be a module's.
    definition = search.find_dotted(subject.name)
    if isinstance(definition, Scope) and definition.is_module:
        return None
    return definition


def _places_in_binaries(
    definition: Any, module: str, member: str = ""
) -> Iterator[tuple[str, str]]:
    """Yield ``(module, qualname)`` for each binary in the package of *module* that has an object.

    Authors often set ``Circle.__module__`` to ``geo.shapes``, the Python file that re-exports the
    class, so that users see a public name. The stub still lies beside the binary, as
    ``geo/_core.pyi``.

    If *member* is given, the places are those of that member of the class *definition*.
    """
    name_attribute = "__qualname__" if is_class(definition) else "__name__"
    qualname = get_text_attribute(definition, name_attribute)
    binaries = compiled_modules(module.partition(".")[0], len(sys.modules))
    for binary in sorted(get_text_attribute(binary, "__name__") for binary in binaries):
        if find_loaded(f"{binary}.{qualname}") is definition:
            yield binary, ".".join(filter(None, (qualname, member)))


def _read_answer(definition: StubDefinition | None, subject: Subject, search: Search) -> Answer:
    """Return the forms of a function or the prose of a class.

    The answer is empty if the stub and the subject disagree on which of the two it is.
    """
    if isinstance(definition, StubFunctions) and subject.kind != "class":
        stub = definition.scope.stub
        answer = read_functions(definition.scope, definition.nodes)
        forms = tuple(expand_aliases_in_form(form, stub, search) for form in answer.found.forms)
        type_variables = find_type_variables(forms, stub, search)
        found = copy_with(answer.found, forms=forms)
        return copy_with(answer, found=found, unusable_names=type_variables)
    if isinstance(definition, Scope) and (subject.obj is None or subject.kind == "class"):
        # The registry asks separately for the forms of ``__init__`` and ``__new__``.
        return Answer(Rank.STUB, Found(doc=definition.doc), "class")
    return Answer(Rank.STUB)


def _read_attribute_entry(
    name: str, definition: StubDefinition | None, search: Search, *, is_imported: bool
) -> Entry | None:
    """Return the entry of a property or variable, with its private type aliases expanded."""
    if not isinstance(definition, StubFunctions | StubVariable):
        return None
    entry = read_attribute(name, definition)
    if entry is None or entry.attribute is None:
        return entry
    stub = definition.scope.stub
    form = expand_aliases_in_form(entry.attribute.as_form, stub, search)
    attribute = entry.attribute.with_types_of(form)
    if is_imported and find_type_variables([form], stub, search):
        # The page shows the compiled class, in which nothing binds the variable.
        attribute = replace(attribute, type=None, setter=None)
    return replace(entry, attribute=attribute)


def _collect_problems(
    stubs: Iterable[StubModule], library: Library, subject: Subject
) -> list[Problem]:
    """Return the faults of the consulted stubs that are worth reporting for this subject.

    Users can fix their own stubs, so every fault in those is reported. A fault in an installed
    stub is a minor problem, and is reported only if it may have hidden the subject.
    """
    problems = []
    for stub in stubs:
        if not stub.is_stub:
            continue
        for fault in stub.faults:
            is_users_stub = library.is_in_user_folder(stub.path)
            if fault.name is None:
                # A fault without a name matters only if nothing at all could be read from the file.
                may_hide_subject = not stub.scope.names
            else:
                may_hide_subject = fault.name in subject.qualname.split(".")
            if is_users_stub or may_hide_subject:
                problems.append(replace(fault.error.as_problem(stub.path), minor=not is_users_stub))
    return problems


def _unreadable_definition_problem(
    definition: StubFunctions | Scope, subject: Subject, error: RecursionError | SignatureError
) -> Problem:
    """Return the problem to report for a definition that is too long or too deeply nested."""
    cause = "a type nests too deeply"
    if isinstance(error, SignatureError):
        cause = str(error)
    message = f"{subject.name}: {cause}"
    if isinstance(definition, StubFunctions):
        return Problem(message, definition.scope.stub.path, definition.nodes[0].line, minor=True)
    return Problem(message, definition.stub.path, definition.line, minor=True)
