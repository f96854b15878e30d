"""What the features share during one build. None of it is pickled."""

from __future__ import annotations

import functools
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from sphinx.application import Sphinx
from sphinx.ext.autodoc.mock import ismock

from .._display.settings import Settings
from .._model import Entry, Problem
from .._model.loaded import is_class
from .._objects.attribute_subject import attribute_at
from .._objects.locate import from_standard_library, subject_of
from .._objects.native import is_native_function
from .._objects.packages import shipped_schemas_above
from .._objects.plain import PlainCode
from .._objects.subject import Subject
from ..sources._plugins import plugins
from .log import warn
from .patches import Binding
from .records import Page, pages_of
from .settings import read_settings

if TYPE_CHECKING:
    from .._diff.history import History
    from .._registry.lookup import Result
    from .._registry.registry import Registry


class Context:
    def __init__(self, app: Sphinx, load: Callable[[Context], None]) -> None:
        self.app = app
        #: Imports and connects the features that only a site with forms needs, once.
        self.load = functools.cache(lambda: load(self))
        self.settings = Settings()
        self.history: History | None = None
        self.imported_early: frozenset[str] = frozenset()
        #: The functions of Sphinx's that are patched while a directive runs.
        self.functions: list[Binding] = []
        #: This release of Sphinx does not fit our patches, so every page is left alone.
        self.is_off = False
        #: A directive has shown that autodoc's output does pass through our patches.
        self.patches_work = False
        #: The directive at work is ``autoproperty``, which needs a descriptor and not a value.
        self.wants_property = False
        self._plain: PlainCode | None = None
        self._shipped_schemas = functools.cache(shipped_schemas_above)

    def start(self) -> None:
        """Begin a build with nothing remembered from the last."""
        self.settings = settings = read_settings(self.app)
        vars(self).pop("registry", None)
        self._shipped_schemas.cache_clear()
        self.history = _read_history(list(settings.history.values()))
        self.imported_early = self.imported_early or frozenset(sys.modules)
        about_python = settings.schemas or settings.python or settings.check or settings.history
        mocks = self.app.config.autodoc_mock_imports
        self._plain = None if about_python or mocks or plugins() else PlainCode()

    @functools.cached_property
    def registry(self) -> Registry:
        from .._registry.registry import Registry

        settings = self.settings
        return Registry(settings.schemas, settings.stubs, settings.python, settings.read_stubs)

    def is_plain(self, name: str, obj: Any) -> bool:
        """Whether an object is certain to be left to autodoc, so that no source need be asked."""
        return self._plain is not None and not ismock(obj) and self._plain.holds(name, obj)

    @property
    def page(self) -> Page:
        """The record of the document that is being read."""
        pages, docname = pages_of(self.app.env), self.app.env.docname
        if docname not in pages:
            pages[docname] = Page()
        return pages[docname]

    def look_up(self, name: str, obj: Any, mocked: bool = False) -> Result:
        """Look a name up, and note what the current page now depends on."""
        from .._registry.lookup import look_up

        result = look_up(self.registry, name, obj, mocked)
        self._note(result)
        return result

    def entry_of(self, subject: Subject) -> Entry:
        """Do the same for a callable that has come without its name."""
        result = self.registry.callable(subject)
        self._note(result)
        return result.entry

    def _note(self, result: Result) -> None:
        from .._registry.lookup import binaries_behind, user_schema_names

        self.load()
        page = self.page
        page.files.update(result.entry.files, binaries_behind(result))
        if not result.entry.forms:
            # A package's own schema may speak of it, or come to speak of it.
            page.files.update(self._shipped_schemas(result.entry.name.rpartition(".")[0]))
        page.problems += [("source", problem) for problem in result.entry.problems]
        if self.app.config.overloads_schemas:
            page.schema_names.update(user_schema_names(self.registry, result))

    def prose_of(self, obj: Any, parent: Any = None, name: str | None = None) -> str | None:
        """Some prose for something native that has no docstring of its own."""
        if name and is_class(parent) and not callable(obj):
            from .._objects.public_names import public_name

            with self.guarded(name):
                member = attribute_at(f"{public_name(parent)}.{name}")
                if (
                    member
                    and member.kind != "enum-member"
                    and not self.settings.excludes_attribute(member.name)
                ):
                    return self.look_up(member.name, member.obj).entry.doc or None
        if callable(obj) and (is_class(obj) or is_native_function(obj)):
            with self.guarded(type(obj).__name__):
                subject = subject_of(obj)
                ours = subject.native and not from_standard_library(subject)
                if ours and not self.settings.excludes(subject.name):
                    return next(iter(self.entry_of(subject).prose), None)
        return None

    @contextmanager
    def guarded(self, name: str) -> Iterator[None]:
        """Turn a fault of ours into one warning, and let the build go on."""
        try:
            yield
        except Exception as error:
            self.report(f"{name} is left as autodoc shows it: {type(error).__name__}: {error}")

    def report(self, message: str) -> None:
        """Warn of a fault of ours once all pages are read, however many of them meet it."""
        self.load()
        self.page.problems.append(("internal", Problem(message)))


def _read_history(paths: list[str]) -> History | None:
    """With one release left out, the notes would name the wrong ones."""
    if not paths:
        return None
    from .._diff.history import History
    from ..sources._schema.document import read_snapshot

    snapshots = list(map(read_snapshot, paths))
    for problem in (api.problems[0] for api in snapshots if api.problems):
        message = f"{problem.message}; overloads_history gives no notes"
        warn(message, "history", f"{problem.file}:{problem.line or ''}")
    return None if any(api.problems for api in snapshots) else History(snapshots)
