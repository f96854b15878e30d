"""Watch each ``auto...`` directive, and begin a ``Run`` once it meets more than Python code."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.inspect import safe_getattr

from .._model.loaded import is_class, is_static_property, loaded
from .._objects.identity import definer
from . import patches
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

    app.connect("builder-inited", extend, priority=900)
    # Late, so that a getter which the site has registered comes first.
    app.connect("builder-inited", lambda app: app.add_autodoc_attrgetter(_HasMetaclass, _getattr))


class _Directive:
    """Goes in front of each ``auto...`` directive."""

    context: ClassVar[Context]
    arguments: list[str]
    content: Iterable[str]
    state: Any

    def run(self) -> list[nodes.Node]:
        init_below = bool(_INIT_BELOW.search("\n".join(self.content)))
        watch = Watch(self.context, typed="(" in self.arguments[0], init_below=init_below)
        with watch.active():
            result: list[nodes.Node] = super().run()  # type: ignore[misc]
            return [*result, *watch.run.members.constants(self.state)] if watch.run else result


class Watch:
    def __init__(self, context: Context, **traits: Any) -> None:
        """*traits* are those of the ``Run``."""
        self._context, self._traits = context, traits
        #: What it has left to autodoc so far.
        self._passed: list[Event] = []
        self.run: Run | None = None

    def active(self) -> AbstractContextManager[None]:
        handlers = {SIGNATURE: self._signature, DOCSTRING: self._docstring}
        context = self._context
        return patches.taking_over(context.app, handlers, self._describe, context.prose_of)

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
        if not (ours := self.needs_run(event.name, event.obj)):
            self._passed.append(event)
        return ours

    def _describe(self, directive: Any, run: Callable[[Any], list[nodes.Node]]) -> list[nodes.Node]:
        # An attribute without a docstring comes without an event.
        name = full_name(directive)
        if self.run or (name and self.needs_run(name, loaded(name))):
            return self.begin().describe(directive, run)
        return run(directive)


class _ByMetaclass(type):
    def __instancecheck__(cls, obj: object) -> bool:
        return type(obj) is not type and is_class(obj)


class _HasMetaclass(metaclass=_ByMetaclass):
    """To ``isinstance``, every class that could have a static property."""


def _getattr(cls: type, name: str, *default: Any) -> Any:
    """autodoc would call the getter of a static property, and document what that returns."""
    raw = None if name.startswith("__") else definer(cls, name)[1]
    return raw if is_static_property(raw) else safe_getattr(cls, name, *default)
