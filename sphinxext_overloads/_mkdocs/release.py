"""Check that these releases of griffe and mkdocstrings have what the extension relies on."""

import importlib.metadata
import operator
import sys
import traceback
from typing import Any

import griffe

from .._model.upstream import first_missing, moved_message

GRIFFE_NAMES = (
    "griffe:Alias.wildcard",
    "griffe:Extension.on_alias_instance",
    "griffe:Extension.on_package",
    "griffe:Docstring.parse",
    "griffe:ExprName",
    "griffe:Object.del_member",
    "griffe:Object.is_wildcard_exposed",
    "griffe:Object.set_member",
    "griffe:ParameterKind",
    "griffe:parse_docstring_annotation",
    "griffe:sys_path",
)
LOADER_ATTRIBUTES = (
    "allow_inspection",
    "docstring_options",
    "docstring_parser",
    "finder.search_paths",
    "force_inspection",
)
HANDLER_ATTRIBUTES = ("base_dir", "env")
#: Each of our templates extends one of the handler's, and replaces these blocks of it.
TEMPLATES = ("attribute.html.jinja", "class.html.jinja", "function.html.jinja")
BLOCKS = ("docstring", "heading", "signature")


def calling_handler() -> Any:
    """Return the handler of mkdocstrings that is loading a package, or ``None`` if there is none.

    The handler does not introduce itself to an extension, so it is found on the call stack.
    """
    base = getattr(sys.modules.get("mkdocstrings"), "BaseHandler", ())
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(sys._getframe()))
    return next((caller for caller in callers if isinstance(caller, base)), None)


def fault_at_start(handler: Any) -> str | None:
    """Return the warning for the first thing that griffe or the handler lacks, or ``None``."""
    if target := first_missing(GRIFFE_NAMES):
        return _griffe_message(target)
    if not hasattr(griffe.Function("probe"), "analysis"):
        return _griffe_message("Object.analysis")
    if handler is not None and (target := _missing_from_handler(handler)):
        version = importlib.metadata.version("mkdocstrings-python")
        return moved_message("mkdocstrings-python", version, target)
    return None


def fault_in_loader(loader: griffe.GriffeLoader) -> str | None:
    if attribute := _missing_attribute(loader, LOADER_ATTRIBUTES):
        return _griffe_message(f"GriffeLoader.{attribute}")
    return None


def _griffe_message(target: str) -> str:
    return moved_message("griffe", importlib.metadata.version("griffelib"), target)


def _missing_attribute(holder: Any, attributes: tuple[str, ...]) -> str | None:
    for attribute in attributes:
        try:
            operator.attrgetter(attribute)(holder)
        except AttributeError:
            return attribute
    return None


def _missing_from_handler(handler: Any) -> str | None:
    if attribute := _missing_attribute(handler, HANDLER_ATTRIBUTES):
        return f"PythonHandler.{attribute}"
    available = handler.env.list_templates()
    for template in TEMPLATES:
        if f"overloads/{template}" not in available:
            return "the way in which it finds an extension's templates"
        if template not in available:
            return f"the template {template}"
        if missing := set(BLOCKS) - _blocks_in(handler.env, template):
            return f"the block {min(missing)!r} of {template}"
    return None if _takes_our_template() else "the way in which an object names its template"


def _blocks_in(env: Any, template: str) -> set[str]:
    """Return the blocks of a template, with those of the templates that it extends."""
    from jinja2 import nodes

    tree = env.parse(env.loader.get_source(env, template)[0])
    blocks = {block.name for block in tree.find_all(nodes.Block)}
    for extends in tree.find_all(nodes.Extends):
        if isinstance(extends.template, nodes.Const):
            blocks |= _blocks_in(env, extends.template.value)
    return blocks


def _takes_our_template() -> bool:
    probe = griffe.Function("probe")
    probe.extra["mkdocstrings"]["template"] = "ours"
    choose = getattr(sys.modules.get("mkdocstrings_handlers.python"), "do_get_template", None)
    return choose is not None and choose(probe) == "ours"
