"""Every patch of Sphinx or docutils, and every use of a private name of theirs."""

import copy
import functools
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from docutils.parsers.rst.states import RSTState, RSTStateMachine, state_classes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.domains.python import PyObject
from sphinx.events import EventManager
from sphinx.util.docutils import switch_source_input
from sphinx.util.nodes import nested_parse_with_titles

from .._model.loaded import is_static_property
from .._objects.native import is_binder_function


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


def listeners_of(app: Sphinx, event: str) -> list[Any]:
    return sorted(app.events.listeners[event], key=lambda listener: listener.priority)


def emit_to(app: Sphinx, listeners: list[Any], event: str, *arguments: Any) -> list[Any]:
    """Emit an event to some of its listeners, past any interception."""
    events = copy.copy(app.events)
    events.listeners = {event: listeners}
    return EventManager.emit(events, event, *arguments)


def taking_over(
    app: Sphinx,
    handlers: dict[str, Callable[..., bool]],
    describe: Callable[..., list[nodes.Node]],
    prose_of: Callable[..., str | None],
) -> AbstractContextManager[None]:
    """While this lasts, autodoc sees natives, and its output goes through us.

    An event does not reach its listeners if its handler says that it is done. *describe* gets each
    directive of the Python domain, and its ``run``.
    """

    def emit(event: str, *arguments: Any, **options: Any) -> list[Any]:
        if event in handlers and handlers[event](*arguments):
            return []
        return EventManager.emit(app.events, event, *arguments, **options)

    # A directive in the text of another takes over from it.
    run = getattr(PyObject.run, "overloads_original", PyObject.run)

    def patch(directive: Any) -> list[nodes.Node]:
        return describe(directive, run)

    vars(patch)["overloads_original"] = run
    return _patched((app.events, "emit", emit), (PyObject, "run", patch), *_for_natives(prose_of))


@contextmanager
def noting_once(domain: Any, document: nodes.document, name: str) -> Iterator[None]:
    """Let a theme register each block of a callable as if it were the only one.

    sphinx-immaterial notes a summary under the callable's name, and each parameter as an
    object. The first summary stands, and so does the first place that describes a parameter.
    """

    def is_box(node_id: str) -> bool:
        return isinstance(document.ids.get(node_id), addnodes.desc_signature)

    def note_object(target: str, objtype: str, node_id: str, **options: Any) -> None:
        document.ids.setdefault(node_id, options.get("location", document))
        earlier = domain.objects.get(target)
        if earlier is None or (is_box(earlier.node_id) and not is_box(node_id)):
            domain.objects.pop(target, None)
            type(domain).note_object(domain, target, objtype, node_id, **options)

    kept = [
        (table, table[name])
        for table in domain.data.values()
        if isinstance(table, dict) and name in table
    ]
    with _patched((domain, "note_object", note_object)):
        yield
    for table, value in kept:
        table[name] = value


def leave_out_of_contents(signature: addnodes.desc_signature, spelling: str | None = None) -> None:
    """sphinx-immaterial lists every description regardless, so there a form gets its own name."""
    signature.attributes.update(_toc_parts=(), _toc_name="")
    if spelling is not None:
        signature["toc_title"] = f"{signature.get('fullname', '').rpartition('.')[2]}({spelling})"


def forget_annotations(env: Any, name: str) -> None:
    """autodoc would list the object's own annotations under every block, whatever its form."""
    env.temp_data.get("annotations", {}).pop(name, None)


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


def seeing_natives() -> AbstractContextManager[None]:
    """While this lasts, autodoc finds the native members that it would pass over.

    By itself it takes nanobind's and Boost's functions for data, and takes a member whose
    prose is in a schema or stub for undocumented. From 8.2, it imports a stub that lies beside
    a compiled module in place of the module.
    """
    return _patched(*_for_natives(lambda *member: None))


def _for_natives(prose_of: Callable[..., str | None]) -> list[tuple[Any, str, Any]]:
    return [
        (module, attribute, functools.partial(replacement, vars(module)[attribute], prose_of))
        for names, attribute, replacement in FUNCTIONS
        for module in filter(None, map(sys.modules.get, names))
        if attribute in vars(module)
    ]


@contextmanager
def _patched(*patches: tuple[Any, str, Any]) -> Iterator[None]:
    """Each patch is an object, the name of its attribute and the value to put there."""
    originals = [(holder, name, vars(holder).get(name)) for holder, name, _ in patches]
    for holder, name, value in patches:
        setattr(holder, name, value)
    try:
        yield
    finally:
        for holder, name, original in originals:
            setattr(holder, name, original) if original else delattr(holder, name)


def _isroutine(original: Any, prose_of: Any, obj: Any) -> Any:
    return is_binder_function(obj) or original(obj)


def _isattributedescriptor(original: Any, prose_of: Any, obj: Any) -> Any:
    return not is_binder_function(obj) and original(obj)


def _getdoc(original: Any, prose_of: Any, obj: Any, *arguments: Any, **options: Any) -> Any:
    # In search of a docstring to inherit, it would call the getter of a static property.
    doc = None if is_static_property(obj) else original(obj, *arguments, **options)
    if doc and (callable(obj) or doc != type(obj).__doc__):
        return doc
    given = (
        dict(zip(("attrgetter", "allow_inherited", "cls", "name"), arguments, strict=False))
        | options
    )
    return prose_of(obj, given.get("cls"), given.get("name")) or doc


def _find_type_stub_spec(original: Any, prose_of: Any, spec: Any, name: str) -> Any:
    stub_spec, path = original(spec, name)
    if path is not None:
        try:
            importlib.import_module(name)
        except Exception:
            return stub_spec, path  # The stub is better than no page.
    return spec, None


_AUTODOC = "sphinx.ext.autodoc"
_READERS = (
    "",
    "._dynamic._docstrings",
    "._dynamic._member_finder",
    "._legacy_class_based._documenters",
)
#: The modules that hold a function in one release of Sphinx or another, and our version of it.
FUNCTIONS: list[tuple[list[str], str, Callable[..., Any]]] = [
    (["sphinx.util.inspect"], "isroutine", _isroutine),
    (["sphinx.util.inspect"], "isattributedescriptor", _isattributedescriptor),
    ([_AUTODOC + module for module in _READERS], "getdoc", _getdoc),
    (
        [f"{_AUTODOC}._dynamic._importer", f"{_AUTODOC}.importer"],
        "_find_type_stub_spec",
        _find_type_stub_spec,
    ),
]
