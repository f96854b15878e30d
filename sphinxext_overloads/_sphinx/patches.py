"""Every patch of Sphinx or docutils, and every use of a private name of theirs."""

import copy
import functools
import importlib
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import ModuleType
from typing import Any, NamedTuple

import sphinx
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
from .._model.upstream import first_missing
from .._objects.native import is_binder_function
from . import release

_AUTODOC = "sphinx.ext.autodoc"
_SEPARATORS = {"/": "_positional_only_separator", "*": "_keyword_only_separator"}


class MovedError(Exception):
    """This release of Sphinx lacks the target that the message names."""


class Binding(NamedTuple):
    """One module's name for a function of Sphinx's, and our version of that function."""

    module: ModuleType
    name: str
    replacement: Callable[..., Any]


def find_targets(app: Sphinx) -> list[Binding]:
    """Return the functions to patch. Raise ``MovedError`` if any target is not where we expect."""
    if not _directives_from("AutodocDirective"):
        raise MovedError("AutodocDirective")
    if "sphinx.ext.autosummary" in app.extensions:
        if missing := first_missing(release.AUTOSUMMARY_NAMES):
            raise MovedError(missing)
        if not _directives_from("Autosummary"):
            raise MovedError("Autosummary")
    if _recorded_annotations(app.env) is None:
        raise MovedError("autodoc's record of annotations")
    autodoc = [module for name, module in tuple(sys.modules.items()) if name.startswith(_AUTODOC)]
    # autodoc calls the first two through their module today, but it might import them.
    everywhere = [sys.modules["sphinx.util.inspect"], *autodoc]
    bindings = [
        *_bindings(everywhere, "isroutine", _isroutine),
        *_bindings(everywhere, "isattributedescriptor", _isattributedescriptor),
        *_bindings(autodoc, "getdoc", _getdoc),
    ]
    if sphinx.version_info >= (8, 2):
        bindings += _bindings(autodoc, "_find_type_stub_spec", _find_type_stub_spec)
    return bindings


def _bindings(
    modules: list[ModuleType], name: str, replacement: Callable[..., Any]
) -> list[Binding]:
    found = [Binding(module, name, replacement) for module in modules if name in vars(module)]
    if not found:
        raise MovedError(f"autodoc's use of {name}")
    return found


def extend_directives(app: Sphinx, base: str, mixin: type, **attributes: Any) -> None:
    """Put *mixin* in front of every registered directive that derives from the class *base*."""
    for name, cls in _directives_from(base).items():
        extended = type(cls.__name__, (mixin, cls), {"overloads_original": cls, **attributes})
        app.add_directive(name, extended, override=True)


def _directives_from(base: str) -> dict[str, type]:
    found = {}
    for name, registered in directives._directives.items():  # type: ignore[attr-defined]
        # An earlier application in this process may have left its own subclass there.
        cls = getattr(registered, "overloads_original", registered)
        if isinstance(cls, type) and any(each.__name__ == base for each in cls.__mro__):
            found[name] = cls
    return found


def undo_point(env: Any, document: nodes.document) -> Callable[[], None]:
    """Return a function that forgets the objects and anchors that are registered from now on."""
    domain_tables = env.get_domain("py").data.values()
    tables: list[dict[Any, Any]] = [document.ids, document.nameids]
    tables += [table for table in domain_tables if isinstance(table, dict)]
    copies = [dict(table) for table in tables]

    def undo() -> None:
        for table, contents in zip(tables, copies, strict=True):
            table.clear()
            table.update(contents)

    return undo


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
    functions: list[Binding],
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
    for_natives = _for_natives(functions, prose_of)
    return _patched((app.events, "emit", emit), (PyObject, "run", patch), *for_natives)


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


def separator(sign: str) -> addnodes.desc_parameter:
    """Return the node for ``/`` or ``*``, with its tooltip if this release of Sphinx has one."""
    module = sys.modules.get("sphinx.domains.python._annotations")
    make = getattr(module, _SEPARATORS[sign], None)
    if make is None:
        return addnodes.desc_parameter("", "", addnodes.desc_sig_operator("", sign))
    node: addnodes.desc_parameter = make()
    return node


def forget_annotations(env: Any, name: str) -> None:
    """autodoc would list the object's own annotations under every block, whatever its form."""
    (_recorded_annotations(env) or {}).pop(name, None)


def _recorded_annotations(env: Any) -> dict[str, Any] | None:
    """Return autodoc's annotations by the name of their object, or ``None`` if they have moved."""
    if sphinx.version_info < (8, 2):
        return dict.get(env.temp_data, "annotations", {}) if hasattr(env, "temp_data") else None
    return getattr(getattr(env, "current_document", None), "autodoc_annotations", None)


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


def seeing_natives(functions: list[Binding]) -> AbstractContextManager[None]:
    """While this lasts, autodoc finds the native members that it would pass over.

    By itself it takes nanobind's and Boost's functions for data, and takes a member whose
    prose is in a schema or stub for undocumented. From 8.2, it imports a stub that lies beside
    a compiled module in place of the module.
    """
    return _patched(*_for_natives(functions, lambda *member: None))


def _for_natives(
    functions: list[Binding], prose_of: Callable[..., str | None]
) -> list[tuple[Any, str, Any]]:
    return [
        (module, name, functools.partial(replacement, vars(module)[name], prose_of))
        for module, name, replacement in functions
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
