"""Which sources there are, and in what order they are asked."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Sequence
from dataclasses import replace

from .._docstrings import prose
from .._docstrings.split import read_docstring
from .._model import Entry, Problem
from .._model.loaded import loaded
from .._objects.locate import constructor_class, subject_at, subject_of
from .._objects.native import SLOTS
from .._objects.subject import Subject
from .._signatures.bind import positional_only
from ..sources._binders.source import binder_of, constructors, declared, is_generated, read_object
from ..sources._given import read_given
from ..sources._plugins import Plugin, plugins
from ..sources._protocol import Found, Source
from ..sources._python import PythonSource
from ..sources._schema.source import SchemaSource, ShippedSource
from ..sources._stubs.source import StubSource
from ..sources._torch.operators import OperatorSource
from ..sources._torch.source import AtenSource
from .gaps import has_gaps
from .links import Linker
from .merge import Answers, merge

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
        self.stubs = StubSource(self._stub_folders)
        self.aten = AtenSource(self.stubs.declaring_stub)
        self.shipped = ShippedSource()
        self._linker = Linker()
        vars(self).pop("given", None)
        vars(self).pop("_plugins", None)

    @functools.cached_property
    def given(self) -> SchemaSource:
        """The user's schema files."""
        return read_given(self._schema_paths, self.aten)

    @functools.cached_property
    def _plugins(self) -> list[Plugin]:
        return plugins()

    def lookup(self, subject: Subject) -> Entry:
        """All that is known of *subject*. A fault of ours becomes a problem in the entry."""
        try:
            return self._lookup(subject)
        except Exception as error:
            message = (
                f"{subject.name}: its forms could not be read: {type(error).__name__}: {error}"
            )
            return Entry(subject.name, subject.kind, problems=(Problem(message),))

    def answers(self, subject: Subject, every: bool = False) -> Answers:
        """What the sources say, most trusted first. Unless *every*, only those that can add."""
        answers = Answers()
        wants = self._ask((self.given, self.shipped, self.aten, OperatorSource()), subject, answers)
        if wants == "anything":
            wants = self._ask(self._plugins, subject, answers)
        if every:
            wants = "anything"
        if wants == "nothing":
            return answers
        if subject.obj is None:
            self._ask_stubs(subject, answers, for_prose=wants == "prose")
        elif subject.native:
            written = answers.docstring = read_object(subject, by_hand=wants == "prose")
            if wants == "prose" or is_generated(written):
                answers.ranked.append(written)
            if wants == "anything":
                answers.ranked += filter(None, [declared(subject)])
                self._ask_stubs(subject, answers, for_prose=False, every=every)
                answers.ranked += [] if is_generated(written) else [written]
        elif answers.winner:
            answers.docstring = read_object(subject)
            answers.ranked.append(answers.docstring)
        elif self._python:
            answers.ranked += filter(None, [PythonSource().find(subject)])
        return answers

    def _lookup(self, subject: Subject) -> Entry:
        if subject.attribute == "__init__" and (entry := self._initialiser(subject)):
            return entry
        answers = self.answers(subject)
        entry, winner = merge(subject, answers), answers.winner
        if winner and winner.wants == "anything":
            return replace(entry, forms=self._linker.link(entry.forms, subject))
        if not winner and subject.kind == "class" and subject.obj is not None:
            base = constructor_class(subject.obj)
            vetoed = any(found.wants == "nothing" for found in answers.ranked)
            # A metaclass does not inherit ``type(obj)``, the form that only reports a type.
            if all(base is not cls for cls in (subject.obj, object, type)) and not vetoed:
                inherited = self._lookup(subject_of(base))
                return replace(inherited, name=subject.name, doc=prose.clean(subject.doc), notes="")
        return entry

    def _initialiser(self, subject: Subject) -> Entry | None:
        """The forms of a constructor, asked for as ``__init__``, wherever they are recorded."""
        if subject.obj is not None and not issubclass(type(subject.obj), SLOTS):
            return None
        name = subject.name.rpartition(".")[0]
        if subject.obj is None:
            cls = replace(subject, qualname=subject.qualname.rpartition(".")[0], kind="class")
        else:
            cls = subject_at(name, loaded(name))
            cls = cls if cls.kind == "class" else subject_of(subject.owner)
        entry = self._lookup(cls)
        forms = tuple(replace(form, kind="method", returns="None") for form in entry.forms)
        return replace(
            entry, name=subject.name, kind="method", forms=forms, doc="", notes="", bases=()
        )

    @staticmethod
    def _ask(sources: Sequence[Source], subject: Subject, answers: Answers) -> str:
        for source in sources:
            if found := source.find(subject):
                answers.ranked.append(found)
                if found.wants != "anything":
                    return found.wants
        return "anything"

    def _ask_stubs(
        self, subject: Subject, answers: Answers, for_prose: bool, every: bool = False
    ) -> None:
        winner = answers.winner
        complete = not every and winner is not None and not any(map(has_gaps, winner.forms))
        found = self.stubs.find(subject, only_if_described=complete)
        if found is None:
            return
        docs = {form.doc for form in found.forms}
        if docs - {""} or found.doc:
            found = _own_prose(found, subject)
            # Some generators copy the whole docstring, signatures and all, under every form.
            copy = read_docstring(docs.pop(), {subject.attribute}) if len(docs) == 1 else None
            if copy and copy.forms and not subject.doc:
                answers.docstring = Found(copy.forms, copy.doc, copy.notes, doubtful=True)
                found = replace(found, forms=tuple(replace(f, doc="") for f in found.forms))
        if issubclass(type(subject.obj), SLOTS) and subject.attribute not in (
            "__init__",
            "__call__",
        ):
            # Whatever a stub says, an operator takes no keywords.
            found = replace(found, forms=tuple(map(positional_only, found.forms)))
        answers.stub = found
        answers.ranked += [replace(found, forms=()) if for_prose else found]
        if answers.docstring and answers.docstring.doubtful and not subject.doc:
            answers.ranked.append(answers.docstring)


def _own_prose(found: Found, subject: Subject) -> Found:
    """A stub's answer without the prose that it only copies from the object."""
    live_class = subject.kind == "class" and subject.obj is not None
    parts = [subject, *(constructors(subject) if live_class else ())]
    binders = [binder_of(part) for part in parts]
    said = " ".join(binder.clean(part.doc) for binder, part in zip(binders, parts, strict=True))

    def own(doc: str) -> str:
        for binder in binders:
            doc = prose.clean(binder.clean(doc))
        return "" if prose.contains(said, doc) else doc

    return replace(
        found, doc=own(found.doc), forms=tuple(replace(f, doc=own(f.doc)) for f in found.forms)
    )


def clear_all() -> None:
    for registry in tuple(_REGISTRIES):
        registry.clear()


#: What the functions at the top of the package ask.
DEFAULT = Registry()
