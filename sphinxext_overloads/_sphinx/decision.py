"""Decide whether the extension describes a callable, or leaves it to autodoc.

A callable is taken over only if its forms tell the reader more than autodoc does, and if none of
its text would be lost or repeated.
"""

import inspect
from dataclasses import replace
from typing import Any

import sphinx
from sphinx.config import Config
from sphinx.ext.autodoc.mock import ismock

from .._display.benefit import adds_to_page
from .._display.blocks import Box, make_blocks
from .._display.safety import find_harm_to_callable, stock_text
from .._model import Entry
from .._model.loaded import safe_getattr
from .._objects.subject import Subject
from .._objects.wrappers import wrapped_native_function
from .._registry.registry import CallableResult
from .context import Context
from .events import Event
from .log import log_left_alone
from .plan import Plan, apply_class_settings, explicit_autoclass_content, make_plan


def plan_callable(
    context: Context,
    event: Event,
    stock_signature: str | None,
    *,
    documents_init: bool,
    is_member: bool,
) -> Plan | None:
    """Return the plan for the callable of *event*, or ``None`` if it is left to autodoc.

    *stock_signature* is the signature that autodoc would show. *documents_init* says that the
    content of the directive has an ``automethod`` for ``__init__``. *is_member* says that autodoc
    reached the callable through ``:members:``.
    """
    config = context.app.config
    entry_and_subject = _look_up_callable(context, event)
    if entry_and_subject is None:
        return None
    entry, subject = entry_and_subject
    if not adds_to_page(entry, subject, stock_signature, config.autodoc_docstring_signature):
        return None

    stock_content = "both"  # This value of ``autoclass_content`` leaves no docstring out.
    if event.is_class:
        if _is_class_alias(event.obj, subject):
            return None
        directive_content = _directive_class_content(event, config, documents_init=documents_init)
        entry = replace(entry, kind="class")
        entry = apply_class_settings(entry, config, directive_content, subject.doc)
        stock_content = _stock_class_content(config, directive_content)

    if harm := find_harm_to_callable(entry, subject, _texts_to_check(entry), stock_content):
        log_left_alone(event.name, harm)
        return None

    plan = make_plan(context, event, entry, stock_signature)
    if _is_on_stock_page(event, subject, is_member=is_member):
        plan.stock_text = stock_text(subject, stock_content)
    if _should_autodoc_hide_signature(plan):
        return None
    return plan


def _look_up_callable(context: Context, event: Event) -> tuple[Entry, Subject] | None:
    """Return the entry and subject of the event's object, or ``None`` if it is an attribute.

    A Python wrapper that takes ``(*args, **kwargs)`` and has no forms of its own gets those of the
    compiled function that it wraps.
    """
    result = context.look_up(event.name, event.obj, mocked=ismock(event.obj))
    if not isinstance(result, CallableResult):
        return None
    if not result.entry.forms:
        wrapped = wrapped_native_function(event.obj, result.subject)
        if wrapped:
            return context.look_up_subject(wrapped), wrapped
    return result.entry, result.subject


def _is_class_alias(cls: Any, subject: Subject) -> bool:
    """Return whether a class was found under another name, so that autodoc says "alias of"."""
    return subject.obj is not None and safe_getattr(cls, "__name__") != subject.attribute


def _directive_class_content(event: Event, config: Config, *, documents_init: bool) -> str | None:
    """Return the value of ``autoclass_content`` that this one directive calls for, if any.

    A directive that shows ``__init__`` as a method calls for "class", unless the site has made its
    own choice. Otherwise the constructor's prose would appear twice.
    """
    if class_doc_from := event.get_option("class-doc-from"):
        return str(class_doc_from)
    shows_init = documents_init or event.option_includes("special-members", "__init__")
    if shows_init and not explicit_autoclass_content(config):
        return "class"
    return None


def _stock_class_content(config: Config, directive_content: str | None) -> str:
    """Return which docstrings autodoc by itself shows for a class: "class", "init" or "both"."""
    if config.autodoc_class_signature == "separated":
        return "class"
    return directive_content or config.autoclass_content


def _texts_to_check(entry: Entry) -> list[str]:
    """Return the texts of an entry as a page with the default settings would show them.

    The blocks of the plan cannot serve for the check of lost text. They leave out deprecated forms
    if the site hides those, and making them calls the site's listeners, which must happen only
    after the check has passed.
    """
    blocks = make_blocks(entry, hide_deprecated=False, show=Box)
    return [entry.doc, *(block.prose for block in blocks), entry.notes]


def _is_on_stock_page(event: Event, subject: Subject, *, is_member: bool) -> bool:
    """Return whether the callable's docstring would be on the page without the extension."""
    # By itself, ``automodule`` takes the functions of some binders for data, and skips them.
    is_skipped = is_member and event.what == "function" and not inspect.isroutine(event.obj)
    return subject.obj is not None and not is_skipped


def _should_autodoc_hide_signature(plan: Plan) -> bool:
    """Return whether the site's listeners removed every signature, and autodoc can do the same.

    Sphinx 9 cannot: it may drop the whole object when a listener answers that way.
    """
    if not plan.blocks or sphinx.version_info >= (9,):
        return False
    return all(box.verbatim == "" for block in plan.blocks for box in block.boxes)
