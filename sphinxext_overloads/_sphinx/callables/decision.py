"""Decide whether the extension describes a callable, or leaves it to autodoc.

A callable is taken over only if its forms tell the reader more than autodoc does, if none of its
text would be lost or repeated, and if no correction by one of the site's listeners would be lost.
"""

import inspect
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sphinx
from sphinx.ext.autodoc.mock import ismock
from sphinx.util.docstrings import prepare_docstring
from sphinx.util.logging import suppress_logging

from ..._display.benefit import adds_to_page, without_internal_constructors
from ..._display.blocks import Block, Box, make_blocks
from ..._display.safety import Description, find_harm, find_harm_to_callable, stock_text
from ..._docstrings.prose import clean_docstring, contains_text, join_paragraphs, overlaps
from ..._docstrings.signature_line import signature_at
from ..._model import UNKNOWN, Entry, Overload
from ..._model.loaded import MISSING, is_class, safe_getattr
from ..._model.values import literal_value
from ..._objects.identity import class_dict, module_of
from ..._objects.subject import Subject
from ..._objects.wrappers import wrapped_native_function
from ..._registry.registry import CallableResult
from ..._signatures.receiver import starts_with_receiver, without_receiver
from ..._signatures.tidy import tidy_form
from ..context import Context
from ..hooks import patches
from ..hooks.events import DOCSTRING_EVENT, Event
from ..log import log_left_alone
from .plan import Plan, apply_class_settings, make_plan
from .signature_listeners import listeners_shorten_arrays

#: The listeners of these packages change no signature line.
_HARMLESS_PACKAGES = ("sphinx", "numpydoc", "sphinx_autodoc_typehints")
#: Matches what stands before a signature in a line, such as ``2. `` or ``.. py:method:: ``.
_BEFORE_SIGNATURE = re.compile(r"\s*(?:\d+\. |[-*] |\.\. [\w:]+:: +)?[`*]*")
_MODULE = re.compile(r"\w+\.")
#: Matches the end of the name of a special method that is no constructor.
_OPERATOR = re.compile(r"\.__(?!init__|new__)\w+__$")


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
    if entry.provenance.is_python_code and config.autodoc_typehints == "none":
        return None  # autodoc shows the implementation then, since overloads differ in types.
    if _OPERATOR.search(event.name) and context.has_own_transform:
        # Such a transform may turn ``__contains__(self, key)`` into ``key in self``. It would pick
        # the wrong parameter from a box without ``self``, or fail.
        return None

    if _directive_has_anchor(event, subject):
        return None

    stock_content = "both"  # This value of ``autoclass_content`` leaves no docstring out.
    if event.is_class:
        if _is_class_alias(event.obj, subject):
            return None
        if not entry.provenance.overrules_stock and _authors_line_says_more(entry, subject):
            return None
        directive_content = event.get_option("class-doc-from")
        stock_content = directive_content or config.autoclass_content
        if config.autodoc_class_signature == "separated":
            stock_content = "class"
        elif stock_content == "class" and (documents_init or _lists_init(context, event)):
            is_heading_empty = not stock_signature or stock_signature.startswith("(*args")
            if is_heading_empty and _init_shows_forms(context, event, entry):
                context.classes_shown_by_init.add(event.name)
                return None
            # The constructor's text is shown under ``__init__``, and must not appear twice.
            directive_content = "class"
        if stock_content == "class" and not stock_signature:
            entry = without_internal_constructors(entry, subject)
            if not entry.forms:
                return None
        entry = replace(entry, kind="class")
        entry = apply_class_settings(entry, config, directive_content, subject.doc)

    if harm := find_harm_to_callable(entry, subject, _texts_to_check(entry), stock_content):
        log_left_alone(event.name, harm)
        return None

    stub_text = context.find_stock_stub_text(event.name)
    if stub_text is not None:
        shown_text = stub_text
        if event.is_class and stock_content != "class":
            init_text = context.find_stock_stub_text(f"{event.name}.__init__") or ""
            shown_text = join_paragraphs(stub_text if stock_content == "both" else "", init_text)
        entry = _with_stub_text(entry, shown_text)
    elif not _is_on_stock_page(event, subject, is_member=is_member):
        shown_text = ""
    else:
        shown_text = stock_text(subject, stock_content)

    if config.autodoc_docstring_signature:
        entry = _without_bare_name(entry, subject)

    plan = make_plan(context, event, entry, stock_signature, stock_shows_stub=stub_text is not None)
    plan.stock_text = shown_text
    if _listeners_spoil_boxes(plan):
        return None
    if not entry.provenance.overrules_stock and listeners_shorten_arrays(
        context, event, stock_signature or "", plan.blocks
    ):
        return None
    if not entry.provenance.overrules_stock and _site_rewrites_forms(
        context, event, shown_text, plan.blocks
    ):
        return None
    if len(entry.forms) > 1 and shown_text and stub_text is None and not event.is_class:
        plan.stock_text = _what_site_keeps(context, event, subject.doc) or shown_text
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


def _directive_has_anchor(event: Event, subject: Subject) -> bool:
    """Return whether a ``.. function::`` in the docstring gives an anchor that no box would have.

    That is so if the directive is inside a class, or if autodoc's own description has no anchor.
    """
    has_no_anchor = event.get_option("no-index") or event.get_option("noindex")
    if not (event.is_class or has_no_anchor) or "::" not in subject.doc:
        return False
    directive = rf"^\.\. (?:py:)?(?:function|method):: +{re.escape(subject.attribute)}\(.*\n"
    return bool(re.search(rf"{directive}(?! +:no-?index:)", subject.doc + "\n", re.MULTILINE))


def _is_class_alias(cls: Any, subject: Subject) -> bool:
    """Return whether a class was found under another name, so that autodoc says "alias of"."""
    return subject.obj is not None and safe_getattr(cls, "__name__") != subject.attribute


def _authors_line_says_more(entry: Entry, cls: Subject) -> bool:
    """Return whether a class's docstring opens with a better signature than its binder records.

    An author may type ``Pot(sizes: list[int], limit: int = sys.maxsize)`` there, to replace the
    recorded ``(sizes: Sequence[int], limit: int = 9223372036854775807)``. Such a line is better if
    it has the names and types of the only form, or names a default that a form only has as a value.
    """
    line = signature_at(clean_docstring(cls.doc), 0, [cls.attribute])
    if line is None or not entry.provenance.is_recorded:
        return False
    written = {parameter.name: parameter for parameter in line.form.parameters}
    first_form, *other_forms = entry.forms
    has_same_names = list(written) == [parameter.name for parameter in first_form.parameters]
    if has_same_names and not other_forms and all(each.annotation for each in written.values()):
        return True
    named_defaults = [
        name
        for name, parameter in written.items()
        if parameter.default not in (None, UNKNOWN) and literal_value(parameter.default) is MISSING
    ]
    return any(
        parameter.name in named_defaults and literal_value(parameter.default) is not MISSING
        for form in entry.forms
        for parameter in form.parameters
    )


def _lists_init(context: Context, event: Event) -> bool:
    """Return whether the options of a class, or a listener of the site, let ``__init__`` in."""
    members = event.get_option("members")
    if event.option_includes("exclude-members", "__init__"):
        return False
    if event.option_includes("special-members", "__init__"):
        return True
    if isinstance(members, list):
        return "__init__" in members
    if members is None or not is_class(event.obj) or "__init__" not in class_dict(event.obj):
        return False
    would_skip = True
    is_skipped = context.app.emit_firstresult(
        "autodoc-skip-member", "class", "__init__", event.obj.__init__, would_skip, event.options
    )
    return is_skipped is not None and not is_skipped


def _init_shows_forms(context: Context, event: Event, entry: Entry) -> bool:
    """Return whether the ``__init__`` of a class shows the same list of forms as the class would.

    Any class has one signature in its heading, but a list of them need not be read twice.
    """
    name = f"{event.name}.__init__"
    # sphinx-immaterial lists the parameters of both under one name, and warns of the duplicates.
    may_repeat = len(entry.forms) < 2 and "sphinx_immaterial" not in context.app.extensions
    if may_repeat or context.settings.excludes(name):
        return False
    if not is_class(event.obj) or "__init__" not in class_dict(event.obj):
        return False
    init_forms = context.look_up(name, event.obj.__init__).entry.forms
    return [form.parameters for form in init_forms] == [form.parameters for form in entry.forms]


def _with_stub_text(entry: Entry, stub_text: str) -> Entry:
    """Return an entry that has all of *stub_text*, which stock autodoc shows for the callable."""
    own_text = join_paragraphs(*entry.prose)
    if find_harm(Description(stub_text), Description(own_text)) is None:
        return entry
    if entry.site_texts or not overlaps(own_text, stub_text):
        return replace(entry, notes=join_paragraphs(entry.notes, stub_text))
    # The stub's text is an edited copy of the docstring, so showing both would repeat much.
    forms = tuple(form.with_doc("") for form in entry.forms)
    return replace(entry, forms=forms, doc=stub_text, notes="")


def _without_bare_name(entry: Entry, subject: Subject) -> Entry:
    """Return an entry without a first line that is only the callable's name.

    autodoc takes such a line for a signature without parameters, and removes it.
    """
    if subject.doc.lstrip().partition("\n")[0].rstrip() != subject.attribute:
        return entry
    line = re.compile(rf"\A{re.escape(subject.attribute)}(?:\n+|\Z)")
    forms = tuple(form.with_doc(line.sub("", form.doc)) for form in entry.forms)
    return replace(entry, doc=line.sub("", entry.doc), forms=forms)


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


def _listeners_spoil_boxes(plan: Plan) -> bool:
    """Return whether the site's signature listeners have made the boxes useless or misleading."""
    # If the listeners removed every signature, autodoc can do the same. Sphinx 9 cannot: it may
    # drop the whole object when a listener answers that way.
    can_autodoc_hide = bool(plan.blocks) and sphinx.version_info < (9,)
    if can_autodoc_hide and all(box.verbatim == "" for block in plan.blocks for box in block.boxes):
        return True
    # A listener that builds its answer from ``__doc__`` gives all forms the text of the first.
    texts = {box.verbatim for block in plan.blocks for box in block.boxes}
    is_list_in_stock = len(plan.entry.forms) > 1 and plan.entry.kind != "class"
    if is_list_in_stock and len(texts) == 1 and all(texts):
        return True
    # If the site gives all forms one signature, the only call looks deprecated.
    deprecated = {box.text for block in plan.blocks if block.deprecated for box in block.boxes}
    current = {box.text for block in plan.blocks if not block.deprecated for box in block.boxes}
    return bool(current) and current == deprecated


def _own_listeners(context: Context) -> list[Any]:
    """Return the docstring listeners that the site has written, or that are not known to us."""
    return [
        listener
        for listener in patches.get_listeners(context.app, DOCSTRING_EVENT)
        if module_of(listener.handler).partition(".")[0] not in _HARMLESS_PACKAGES
    ]


def _try_listeners(context: Context, event: Event, original_lines: list[str]) -> list[str]:
    """Return what the site's own listeners make of some lines."""
    lines = list(original_lines)
    # The listeners get their usual turn later, and any warning or error of theirs is reported then.
    with suppress_logging(), suppress(Exception):
        patches.emit_to(context.app, _own_listeners(context), DOCSTRING_EVENT, *event, lines)
    return lines


def _what_site_keeps(context: Context, event: Event, docstring: str) -> str:
    """Return the rest of a docstring if the site's listeners only cut it short, and else "".

    A listener that drops all from the first "C++ signature" on also hides the later overloads.
    Nobody has built their text, so it must count as added.
    """
    if not _own_listeners(context):
        return ""
    kept_text = "\n".join(_try_listeners(context, event, prepare_docstring(docstring)))
    is_cut = contains_text(docstring, kept_text) and not contains_text(kept_text, docstring)
    return kept_text.strip() if is_cut else ""


def _site_rewrites_forms(
    context: Context, event: Event, stock_text: str, blocks: Iterable[Block]
) -> bool:
    """Return whether the site's listeners drop a listed signature, or write one that no box has.

    A docstring listener may correct a binder's list of overloads, and turn ``2. move(arg0: int)``
    into ``2. move(steps: int)``. It never sees that list once the extension has made a box of each
    line, so its correction would be lost.
    """
    listeners = _own_listeners(context)
    # autodoc leaves a line without a name in the text. A listener that expects it there and drops
    # it would drop the first paragraph in its place.
    if listeners and stock_text.lstrip().startswith("("):
        return True
    if not listeners or "Overloaded function." not in stock_text:
        return False
    # autodoc has taken the first line for the signature before any listener sees the text.
    original_lines = prepare_docstring(stock_text[stock_text.index("Overloaded function.") :])
    lines = _try_listeners(context, event, original_lines)
    forms, original_forms = list(_find_signatures(lines)), list(_find_signatures(original_lines))
    if len(forms) < len(original_forms):
        return True
    shown_forms = [box.form for block in blocks for box in block.boxes]
    new_forms = set(forms) - set(original_forms)
    return not all(any(_shows(shown, form) for shown in shown_forms) for form in new_forms)


def _find_signatures(lines: Iterable[str]) -> Iterator[Overload]:
    for text in lines:
        prefix = _BEFORE_SIGNATURE.match(text)
        assert prefix is not None  # Every part of the pattern is optional.
        line = signature_at(text.rstrip("*"), prefix.end(), names=None)
        if line and line.has_arrow:
            has_self = starts_with_receiver(line.form, "method")
            yield tidy_form(without_receiver(line.form) if has_self else line.form)


def _shows(shown: Overload, form: Overload) -> bool:
    """Return whether a box has the names and the types of a *form*, apart from their modules."""
    if [each.name for each in shown.parameters] != [each.name for each in form.parameters]:
        return False
    pairs = zip(shown.parameters, form.parameters, strict=True)
    types = [(one.annotation, other.annotation) for one, other in pairs]
    return all(
        not (one and other) or _MODULE.sub("", one) == _MODULE.sub("", other)
        for one, other in [*types, (shown.returns, form.returns)]
    )
