"""Watch each ``auto...`` directive, and begin a ``Run`` once it meets more than Python code."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.inspect import safe_getattr

from .._model.loaded import find_loaded, is_class, is_static_property
from .._objects.identity import find_in_mro
from . import patches, release
from .context import Context
from .events import DOCSTRING, SIGNATURE, Event, full_name

if TYPE_CHECKING:
    from .run import Run

_INIT_BELOW = re.compile(
    r"^(?:\.\. automethod::|[`:~]{3,}\{automethod\}) +(?:\S+\.)?__init__$", re.M
)


def register(app: Sphinx, context: Context) -> None:
    def extend(app: Sphinx) -> None:
        patches.extend_directives(app, "AutodocDirective", _Directive, context=context)

    def add_getter(app: Sphinx) -> None:
        app.add_autodoc_attrgetter(_HasMetaclass, functools.partial(_getattr, context))

    app.connect("builder-inited", extend, priority=900)
    # Late, so that a getter which the site has registered comes first.
    app.connect("builder-inited", add_getter)


class _Directive:
    """Goes in front of each ``auto...`` directive."""

    context: ClassVar[Context]
    name: str
    arguments: list[str]
    content: Iterable[str]
    state: Any

    def run(self) -> list[nodes.Node]:
        context = self.context
        if context.is_off:
            return self._stock()
        if context.patches_work:
            return self._watched(self._watch())
        # Until one directive has shown that the patches take effect, its work may be undone.
        undo = patches.undo_point(context.app.env, self.state.document)
        watch = self._watch()
        result = self._watched(watch)
        if not _describes_a_callable(result):
            return result
        if bypassed := watch.bypassed_patch():
            context.is_off = True
            context.report(release.message(bypassed))
            undo()
            return self._stock()
        context.patches_work = True
        return result

    def _stock(self) -> list[nodes.Node]:
        result: list[nodes.Node] = super().run()  # type: ignore[misc]
        return result

    def _watch(self) -> Watch:
        init_below = bool(_INIT_BELOW.search("\n".join(self.content)))
        return Watch(self.context, typed="(" in self.arguments[0], init_below=init_below)

    def _watched(self, watch: Watch) -> list[nodes.Node]:
        context = self.context
        context.wants_property = self.name == "autoproperty" and context.settings.attributes
        with watch.active():
            try:
                result = self._stock()
            finally:
                context.wants_property = False
            if watch.run:
                result += watch.run.members.constants(self.state)
        return result


def _describes_a_callable(result: list[nodes.Node]) -> bool:
    """Return whether autodoc has described something that it emits its events for."""
    descriptions = (desc for node in result for desc in node.findall(addnodes.desc))
    generated = (desc for desc in descriptions if desc.get("domain") == "py")
    return any(desc["objtype"] in ("function", "method", "class") for desc in generated)


class Watch:
    def __init__(self, context: Context, **traits: Any) -> None:
        """*traits* are those of the ``Run``."""
        self._context, self._traits = context, traits
        #: What it has left to autodoc so far.
        self._passed: list[Event] = []
        self.run: Run | None = None
        self._has_seen_an_event = False
        self._has_seen_a_description = False

    def active(self) -> AbstractContextManager[None]:
        handlers = {SIGNATURE: self._signature, DOCSTRING: self._docstring}
        context = self._context
        return patches.taking_over(
            context.app, context.functions, handlers, self._describe, context.prose_of
        )

    def bypassed_patch(self) -> str | None:
        """Return the patch that Sphinx did not call, though autodoc has described a callable."""
        if not self._has_seen_a_description:
            return "the use of PyObject.run"
        return None if self._has_seen_an_event else "the way in which autodoc emits its events"

    def begin(self) -> Run:
        if self.run is None:
            from .run import Run

            self._context.load()
            self.run = Run(self._context, **self._traits)
            for event in self._passed:
                self.run.pass_over(event)
        return self.run

    def needs_run(self, name: str, obj: Any) -> bool:
        known = self._passed and self._passed[-1].name == name
        return self.run is not None or not (known or self._context.is_plain(name, obj))

    def _signature(self, *given: Any) -> bool:
        return self._is_ours(Event(*given[:4])) and self.begin().signature(*given)

    def _docstring(self, *given: Any) -> bool:
        return self._is_ours(Event(*given[:4])) and self.begin().docstring(*given)

    def _is_ours(self, event: Event) -> bool:
        self._has_seen_an_event = True
        if not (ours := self.needs_run(event.name, event.obj)):
            self._passed.append(event)
        return ours

    def _describe(self, directive: Any, run: Callable[[Any], list[nodes.Node]]) -> list[nodes.Node]:
        self._has_seen_a_description = True
        # An attribute without a docstring comes without an event.
        name = full_name(directive)
        if self.run or (name and self.needs_run(name, find_loaded(name))):
            return self.begin().describe(directive, run)
        return run(directive)


class _ByMetaclass(type):
    def __instancecheck__(cls, obj: object) -> bool:
        return type(obj) is not type and is_class(obj)


class _HasMetaclass(metaclass=_ByMetaclass):
    """To ``isinstance``, every class that could have a static property."""


def _getattr(context: Context, cls: type, name: str, *default: Any) -> Any:
    """Read a class attribute for autodoc, which gets the value of a static property.

    ``autoproperty`` would describe nothing if it got a value, so it gets the property itself.
    """
    if context.wants_property and not name.startswith("__"):
        raw = find_in_mro(cls, name)[1]
        if is_static_property(raw):
            return raw
    return safe_getattr(cls, name, *default)
