"""Watch each autodoc directive, such as ``automodule``, for objects that may have forms.

Most objects on most sites are plain Python code, which the extension leaves alone. A ``Watcher``
lets those through cheaply. At the first object of another kind it imports the rest of the extension
and starts a ``Run``, which handles that object and all the later ones in the directive.
"""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.inspect import safe_getattr

from .._model.loaded import find_loaded, is_class, is_static_property
from .._objects.identity import find_in_mro
from .._objects.locate import subject_of
from .._objects.native import is_binder_function
from . import bases, patches, sphinx_release
from .context import Context
from .events import DOCSTRING_EVENT, SIGNATURE_EVENT, Event, described_name
from .patches import RunDirective

if TYPE_CHECKING:
    from .run import Run

#: Matches a line that documents a constructor, such as ``.. automethod:: Pot.__init__``, or the
#: same directive in MyST, where ``{automethod}`` follows a code fence.
_AUTOMETHOD_INIT = re.compile(
    r"^(?:\.\. automethod::|[`:~]{3,}\{automethod\}) +(?:\S+\.)?__init__$", re.MULTILINE
)


def register(app: Sphinx, context: Context) -> None:
    def extend_directives(app: Sphinx) -> None:
        patches.extend_directives(app, "AutodocDirective", _AutodocMixin, context=context)

    def add_attribute_getter(app: Sphinx) -> None:
        getter = functools.partial(_get_class_attribute, context)
        app.add_autodoc_attrgetter(_ClassWithMetaclass, getter)
        app.add_autodoc_attrgetter(_FunctionWithoutModule, _get_function_attribute)

    app.connect("builder-inited", extend_directives, priority=900)
    # autodoc uses the first getter that matches. This one is added only after every extension has
    # been set up, so that a getter of the site's own takes precedence.
    app.connect("builder-inited", add_attribute_getter)
    bases.register(app, context)


class _AutodocMixin:
    """A mixin for each autodoc directive, which runs the directive under a ``Watcher``."""

    context: ClassVar[Context]
    # The directive class that this is mixed into provides these attributes.
    name: str
    arguments: list[str]
    content: Iterable[str]
    state: Any

    def run(self) -> list[nodes.Node]:
        if self.context.is_disabled:
            return self._run_stock()
        if self.context.patches_are_verified:
            return self._run_watched(self._make_watcher())
        return self._run_and_verify_patches()

    def _run_and_verify_patches(self) -> list[nodes.Node]:
        """Run the directive, and check that Sphinx really called the patched functions.

        A release of Sphinx may keep a function but stop calling it, which would leave the output
        half changed. In that case the extension is disabled, and the directive is run again.
        """
        context = self.context
        restore_targets = patches.save_targets(context.app.env, self.state.document)
        watcher = self._make_watcher()
        result = self._run_watched(watcher)
        if not _describes_a_callable(result):
            return result  # This output proves nothing, so the next directive is checked too.
        if bypassed_patch := watcher.find_bypassed_patch():
            context.is_disabled = True
            context.report_internal_error(sphinx_release.unsupported_message(bypassed_patch))
            restore_targets()
            return self._run_stock()
        context.patches_are_verified = True
        return result

    def _run_stock(self) -> list[nodes.Node]:
        result: list[nodes.Node] = super().run()  # type: ignore[misc]
        return result

    def _make_watcher(self) -> Watcher:
        return Watcher(
            self.context,
            has_explicit_signature="(" in self.arguments[0],
            documents_init=bool(_AUTOMETHOD_INIT.search("\n".join(self.content))),
        )

    def _run_watched(self, watcher: Watcher) -> list[nodes.Node]:
        """Run the directive with the patches in place, and append the constants that it skips."""
        context = self.context
        context.is_in_autoproperty = self.name == "autoproperty" and context.settings.attributes
        with watcher.watching():
            try:
                result = self._run_stock()
            finally:
                context.is_in_autoproperty = False
            if watcher.run:
                result += watcher.run.attributes.describe_unlisted_constants(self.state)
        return result


def _describes_a_callable(result: list[nodes.Node]) -> bool:
    """Return whether *result* describes a callable, for which autodoc always emits an event."""
    for node in result:
        for description in node.findall(addnodes.desc):
            is_python = description.get("domain") == "py"
            if is_python and description["objtype"] in ("function", "method", "class"):
                return True
    return False


class Watcher:
    """Receives the events and generated directives of one autodoc directive.

    It starts a ``Run`` when one is needed, and forwards everything to that from then on. The
    keyword arguments are passed to the ``Run``, which explains them.
    """

    def __init__(
        self,
        context: Context,
        *,
        has_explicit_signature: bool = False,
        documents_init: bool = False,
        is_summary: bool = False,
    ) -> None:
        self.run: Run | None = None
        self._context = context
        self._has_explicit_signature = has_explicit_signature
        self._documents_init = documents_init
        self._is_summary = is_summary
        #: The events that were left to autodoc before the run started.
        self._skipped_events: list[Event] = []
        self._has_seen_an_event = False
        self._has_seen_a_directive = False

    def watching(self) -> AbstractContextManager[None]:
        """Return a context manager within which autodoc's output comes to this watcher."""
        return patches.intercept_autodoc(
            self._context.app,
            self._context.function_patches,
            event_handlers={
                SIGNATURE_EVENT: self._on_signature,
                DOCSTRING_EVENT: self._on_docstring,
            },
            directive_handler=self._on_directive,
            lookups=patches.Lookups(
                self._context.has_forms_on_page,
                self._context.modules_shown_from_stubs.add,
                self._context.find_prose,
            ),
        )

    def find_bypassed_patch(self) -> str | None:
        """Return words for the patch that Sphinx never called, or ``None`` if it called both."""
        if not self._has_seen_a_directive:
            return "the use of PyObject.run"
        if not self._has_seen_an_event:
            return "the way in which autodoc emits its events"
        return None

    def ensure_run(self) -> Run:
        """Return the run, and start it first if there is none yet."""
        if self.run is None:
            from .run import Run

            self._context.load_lazy_features()
            self.run = Run(
                self._context,
                has_explicit_signature=self._has_explicit_signature,
                documents_init=self._documents_init,
                is_summary=self._is_summary,
            )
            for event in self._skipped_events:
                self.run.note_skipped(event)
        return self.run

    def needs_run(self, name: str, obj: Any) -> bool:
        """Return whether an object goes to the run. Once that has started, every object does."""
        if self.run is not None:
            return True
        # An object arrives several times in a row, and needs to be examined only the first time.
        if self._skipped_events and self._skipped_events[-1].name == name:
            return False
        return not self._context.is_plain_python(name, obj)

    def _on_signature(self, what: str, name: str, obj: Any, options: Any, *rest: Any) -> bool:
        event = Event(what, name, obj, options)
        return self._accept(event) and self.ensure_run().on_signature(event, *rest)

    def _on_docstring(self, what: str, name: str, obj: Any, options: Any, *rest: Any) -> bool:
        event = Event(what, name, obj, options)
        return self._accept(event) and self.ensure_run().on_docstring(event, *rest)

    def _accept(self, event: Event) -> bool:
        """Return whether *event* goes to the run. If it does not, remember it as skipped."""
        self._has_seen_an_event = True
        if self.needs_run(event.name, event.obj):
            return True
        self._skipped_events.append(event)
        return False

    def _on_directive(self, directive: Any, run_directive: RunDirective) -> list[nodes.Node]:
        self._has_seen_a_directive = True
        # autodoc emits no event for an attribute without a docstring, so the directive may be the
        # first sign of an object that needs a run.
        name = described_name(directive)
        if self.run or (name and self.needs_run(name, find_loaded(name))):
            return self.ensure_run().on_directive(directive, run_directive)
        return run_directive(directive)


class _MetaclassCheck(type):
    """The metaclass that gives ``_ClassWithMetaclass`` its answer to ``isinstance``."""

    def __instancecheck__(cls, obj: object) -> bool:
        return type(obj) is not type and is_class(obj)


class _ClassWithMetaclass(metaclass=_MetaclassCheck):
    """A type of which ``isinstance`` takes every class with a custom metaclass to be an instance.

    autodoc chooses an attribute getter with ``isinstance``. The extension's getter is for classes
    with static properties, and binders give each such class a metaclass.
    """


def _get_class_attribute(context: Context, cls: type, name: str, *default: Any) -> Any:
    """Return an attribute of a class for autodoc, as ``getattr`` would, with one exception.

    Reading a static property from its class gives its value, such as ``9``. ``autoproperty``
    describes nothing if it gets a value, so that directive gets the property object itself.
    """
    if context.is_in_autoproperty and not name.startswith("__"):
        _, descriptor = find_in_mro(cls, name)
        if is_static_property(descriptor):
            return descriptor
    return safe_getattr(cls, name, *default)


class _MissingModuleCheck(type):
    """The metaclass that gives ``_FunctionWithoutModule`` its answer to ``isinstance``."""

    def __instancecheck__(cls, obj: object) -> bool:
        return is_binder_function(obj) and not hasattr(obj, "__module__")


class _FunctionWithoutModule(metaclass=_MissingModuleCheck):
    """The type, for ``isinstance``, of each binder's function that has no ``__module__``."""


def _get_function_attribute(function: Any, name: str, *default: Any) -> Any:
    """Return an attribute of a function for autodoc, and supply the ``__module__`` that it lacks.

    Without one, ``automodule`` would list the function in every module that merely imports it.
    """
    if name == "__module__":
        return subject_of(function).module
    return safe_getattr(function, name, *default)
