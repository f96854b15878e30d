"""What the features share during one build. None of it is pickled."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from sphinx.application import Sphinx

from .._checks.history import History
from .._display.settings import Settings
from .._model import Entry, Problem
from .._model.loaded import is_class
from .._objects.attributes import Member, member_at
from .._objects.locate import from_standard_library, subject_of
from .._objects.names import public_name
from .._objects.packages import binaries_of
from .._objects.subject import Subject
from .._registry.registry import Registry
from ..sources._schema.document import read_snapshot
from .log import warn
from .records import Page, pages_of
from .settings import read_settings


class Context:
    def __init__(self, app: Sphinx) -> None:
        self.app = app
        self.settings = Settings()
        self.registry = Registry()
        self.history: History | None = None
        self.imported_early: frozenset[str] = frozenset()

    def start(self) -> None:
        """Begin a build with nothing remembered from the last."""
        self.settings = settings = read_settings(self.app)
        self.registry = Registry(settings.schemas, settings.stubs, settings.python)
        self.history = _read_history(settings.history.values())
        self.imported_early = self.imported_early or frozenset(sys.modules)

    @property
    def page(self) -> Page:
        """The record of the document that is being read."""
        pages, docname = pages_of(self.app.env), self.app.env.docname
        if docname not in pages:
            pages[docname] = Page()
        return pages[docname]

    def lookup(self, subject: Subject) -> Entry:
        """Ask the registry, and note what the current page now depends on."""
        entry, page = self.registry.lookup(subject), self.page
        page.files.update(entry.files, binaries_of(subject) if subject.native else ())
        page.problems += [("source", problem) for problem in entry.problems]
        if self.app.config.overloads_schemas:
            page.schema_names.update(self.registry.user_schema_names(subject))
        return entry

    def attribute(self, member: Member) -> Entry:
        """The same for a property, an enum member or a constant."""
        entry, page = self.registry.attribute(member), self.page
        home = Subject(member.module, member.last, member.owner)
        page.files.update(entry.files, binaries_of(home) if member.kind else ())
        page.problems += [("source", problem) for problem in entry.problems]
        if self.app.config.overloads_schemas:
            page.schema_names.update(self.registry.user_schema.names_reaching(member.name))
        return entry

    def prose_of(self, obj: Any, parent: Any = None, name: str | None = None) -> str | None:
        """Some prose for something native that has no docstring of its own."""
        if name and is_class(parent) and not callable(obj):
            with self.guarded(name):
                member = member_at(f"{public_name(parent)}.{name}")
                if (
                    member
                    and member.kind != "enum-member"
                    and not self.settings.excludes(member.name)
                ):
                    return self.attribute(member).doc or None
        if callable(obj):
            with self.guarded(type(obj).__name__):
                subject = subject_of(obj)
                ours = subject.native and not from_standard_library(subject)
                if ours and not self.settings.excludes(subject.name):
                    return next(iter(self.lookup(subject).prose), None)
        return None

    @contextmanager
    def guarded(self, name: str) -> Iterator[None]:
        """Turn a fault of ours into one warning, and let the build go on."""
        try:
            yield
        except Exception as error:
            message = f"{name} is left as autodoc shows it: {type(error).__name__}: {error}"
            self.page.problems.append(("internal", Problem(message)))


def _read_history(paths: Iterable[str]) -> History | None:
    """With one release left out, the notes would name the wrong ones."""
    snapshots = list(map(read_snapshot, paths))
    for problem in (api.problems[0] for api in snapshots if api.problems):
        message = f"{problem.message}; overloads_history gives no notes"
        warn(message, "history", f"{problem.file}:{problem.line or ''}")
    return History(snapshots) if snapshots and not any(api.problems for api in snapshots) else None
