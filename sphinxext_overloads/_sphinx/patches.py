"""Every patch of Sphinx or docutils, and every use of a private name of theirs."""

from __future__ import annotations

import functools
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.states import RSTState, RSTStateMachine, state_classes
from docutils.statemachine import StringList
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.docutils import switch_source_input
from sphinx.util.nodes import nested_parse_with_titles

from .._objects.native import is_binder_function

_IMPORTERS = ["sphinx.ext.autodoc._dynamic._importer", "sphinx.ext.autodoc.importer"]
_DOCSTRING_READERS = [
    "sphinx.ext.autodoc._dynamic._docstrings",
    "sphinx.ext.autodoc._dynamic._member_finder",
    "sphinx.ext.autodoc._legacy_class_based._documenters",
    "sphinx.ext.autodoc",
]


def extend_directives(app: Sphinx, base: str, mixin: type, **attributes: Any) -> None:
    """Put *mixin* in front of every registered directive that derives from the class *base*."""
    for name, cls in list(directives._directives.items()):  # type: ignore[attr-defined]
        # An earlier application in this process may have left its own subclass there.
        cls = getattr(cls, "overloads_original", cls)
        if isinstance(cls, type) and any(each.__name__ == base for each in cls.__mro__):
            extended = type(cls.__name__, (mixin, cls), {"overloads_original": cls, **attributes})
            app.add_directive(name, extended, override=True)


def parse_rst(state: Any, lines: StringList) -> list[nodes.Node]:
    """Parse generated reStructuredText, also for a directive that stands in a MyST page."""
    if not isinstance(state, RSTState):
        scratch = state.document.copy()
        # An empty document that shares the page's settings and tables of targets.
        vars(scratch).update(
            {k: v for k, v in vars(state.document).items() if k not in ("children", "attributes")}
        )
        machine = RSTStateMachine(state_classes, "Body")
        reporter = vars(scratch.reporter).copy()
        vars(scratch.reporter).pop("get_source_and_line", None)
        try:
            machine.run(lines, scratch)
        finally:
            vars(scratch.reporter).clear()
            vars(scratch.reporter).update(reporter)
        return list(scratch.children)
    holder = nodes.section()
    holder.document = state.document
    with switch_source_input(state, lines):
        nested_parse_with_titles(state, lines, holder)
    return list(holder.children)


def skip_listeners(app: Sphinx, event: str, after: int, when: Callable[..., bool]) -> None:
    """Pass over the listeners of *event* past the priority *after*, whenever *when* says so."""

    def skipping(handler: Any) -> Any:
        return functools.wraps(handler)(lambda *given: None if when(*given) else handler(*given))

    listeners = app.events.listeners[event]
    listeners[:] = [
        each._replace(handler=skipping(each.handler)) if each.priority > after else each
        for each in listeners
    ]


def remember_searches(domain: Any) -> None:
    """Have the Python domain answer each search once, while its objects stay the same.

    It scans every object for a name that it cannot resolve, and our forms double their count.
    """
    search = type(domain).find_obj
    known: dict[tuple[Any, ...], Any] = {}

    def find_obj(env: Any, *question: Any, **options: Any) -> Any:
        key = len(domain.objects), *question, *options.items()
        if key not in known:
            known[key] = search(domain, env, *question, **options)
        return list(known[key])

    domain.find_obj = find_obj


def forget_searches(domain: Any) -> None:
    vars(domain).pop("find_obj", None)


def is_set(config: Config, name: str) -> bool:
    """Whether the site gave a value itself, even if it is the default."""
    return name in config._raw_config or name in config.overrides


@contextmanager
def seeing_natives(prose_of: Callable[[Any], str | None] = lambda obj: None) -> Iterator[None]:
    """While this lasts, autodoc finds the native members that it would pass over.

    By itself it takes nanobind's and Boost's functions for data, and takes a callable whose
    prose is in a schema or stub for undocumented. From 8.2, it imports a stub that lies beside
    a compiled module in place of the module.
    """

    def with_prose(original: Any) -> Any:
        def getdoc(obj: Any, *arguments: Any, **options: Any) -> Any:
            doc = original(obj, *arguments, **options)
            return doc or prose_of(obj) or doc

        return getdoc

    patches = [
        (["sphinx.util.inspect"], "isroutine", _answering(True)),
        (["sphinx.util.inspect"], "isattributedescriptor", _answering(False)),
        (_DOCSTRING_READERS, "getdoc", with_prose),
        (_IMPORTERS, "_find_type_stub_spec", _binary_first),
    ]
    with ExitStack() as stack:
        for names, attribute, wrap in patches:
            for module in filter(None, map(sys.modules.get, names)):
                if attribute in vars(module):
                    stack.enter_context(_patched(module, attribute, wrap))
        yield


@contextmanager
def _patched(module: Any, name: str, wrap: Callable[[Any], Any]) -> Iterator[None]:
    original = getattr(module, name)
    setattr(module, name, wrap(original))
    try:
        yield
    finally:
        setattr(module, name, original)


def _answering(answer: bool) -> Callable[[Any], Any]:
    return lambda original: lambda obj: answer if is_binder_function(obj) else original(obj)


def _binary_first(original: Any) -> Any:
    def find_type_stub_spec(spec: Any, name: str) -> Any:
        stub_spec, path = original(spec, name)
        if path is not None:
            try:
                importlib.import_module(name)
            except Exception:
                return stub_spec, path  # The stub is better than no page.
        return spec, None

    return find_type_stub_spec
