"""Take over autodoc's two events for each callable that has forms.

The first event for an object makes its plan. The docstring is replaced by the prose of all its
blocks, with a marker after each, and ``description`` takes it from there. Nothing is remembered
beyond the directive.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import sphinx
from docutils import nodes
from sphinx.ext.autodoc.mock import ismock

from .._display.benefit import adds_to_page
from .._display.blocks import Box, blocks_of
from .._display.safety import find_harm_to_callable, stock_text
from .._display.summary import first_paragraph
from .._docstrings import prose
from .._model import Entry, Rank
from .._model.loaded import safe_getattr
from .._objects.identity import get_text_attribute
from .._objects.wrappers import wrapped_native_function
from .._registry.registry import CallableResult
from .context import Context
from .description import describe
from .drift import note_drift
from .events import Event, full_name
from .history import add_notes
from .listeners import lines_of, processed
from .log import left_alone
from .markup import without_faults
from .members import Members
from .plan import Plan, chosen_class_content, for_class, make_plan

_CALLABLES = ("function", "decorator", "method", "class", "exception")


@dataclass
class Run:
    """One directive at work, such as an ``automodule`` with all its members."""

    context: Context
    #: The author typed a signature for the first object.
    typed: bool = False
    #: The author's text under the directive documents ``__init__``, as autosummary's template does.
    init_below: bool = False
    #: It fills a table, so there is no description to put forms in.
    summary: bool = False
    #: By name; ``None`` for what is left to autodoc.
    plans: dict[str, Plan | None] = field(default_factory=dict)
    #: The plans that the generated text has markers of.
    marked: dict[str, Plan] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.members = Members(self.context)

    def pass_over(self, event: Event) -> None:
        """Note an object that is left to autodoc, as if it had been looked up."""
        self.plans[event.name] = None
        self.members.offered[event.name] = event

    def describe(self, directive: Any, run: Callable[[Any], list[nodes.Node]]) -> list[nodes.Node]:
        def with_forms(directive: Any) -> list[nodes.Node]:
            if self.context.settings.history and (name := full_name(directive)):
                with self.context.guarded(name):
                    add_notes(self.context, name, directive, self.marked)
            return describe(self.context, self.marked, directive, run)

        return self.members.describe(directive, with_forms, self.typed)

    def signature(self, *given: Any) -> bool:
        event, (arguments, returns) = Event(*given[:4]), given[4:]
        stock = f"{arguments} -> {returns}" if arguments and returns else arguments
        if (earlier := self.plans.get(event.name)) and earlier.has_content:
            del self.plans[event.name]  # The directive lists it twice.
        plan = self._plan(event, stock)
        return bool(plan and plan.blocks)  # The listeners have been asked about each form.

    def docstring(self, *given: Any) -> bool:
        event, lines = Event(*given[:4]), given[4]
        self.members.mend_docstring(event, lines)
        if (plan := self._plan(event, None)) is None:
            return self._process_added_text(event, lines)
        if plan.has_content:
            lines.clear()  # The docstring of ``__init__``, whose prose is with its forms.
            return True
        preface = (
            "\n".join(lines).strip() if _is_from_elsewhere(lines, event.obj, plan.entry) else ""
        )
        if self.summary:
            plan.has_content = True
            (whole,) = processed(
                self.context, event, [prose.join_paragraphs(preface, *plan.entry.prose[:1])]
            )
            lines[:] = lines_of(first_paragraph("\n".join(whole)))
            return True
        self.marked[plan.marker] = plan
        lines[:] = plan.content(self.context, event, preface)
        return True

    def _process_added_text(self, event: Event, lines: list[str]) -> bool:
        """Run the listeners on *lines* if they come from a stub, and return whether they do."""
        text = "\n".join(lines).strip()
        if (
            not text
            or self.summary
            or prose.contains_text(get_text_attribute(event.obj, "__doc__"), text)
        ):
            return False
        if entry := self.members.entries.get(event.name):
            added = None if entry.rank is Rank.SCHEMA else entry.doc
        else:
            added = self.context.prose_of(event.obj)
        if not added or not prose.contains_text(added, text):
            return False
        (parsed,) = processed(self.context, event, [text])
        lines[:] = without_faults(parsed, self.context.app.env)
        return True

    def _plan(self, event: Event, stock: str | None) -> Plan | None:
        context, name = self.context, event.name
        if name and name not in self.plans:
            # The directive's own options apply to its first object, and not to its members.
            is_member = bool(self.plans)
            typed = self.typed and not is_member
            init_below = self.init_below and not is_member
            self.plans[name] = None
            if not typed and not context.settings.excludes(name):
                with context.guarded(name):
                    if context.settings.check and not self.summary and not ismock(event.obj):
                        note_drift(context, event.what, name, event.obj)
                    if event.what in _CALLABLES:
                        self.plans[name] = _decide(context, event, stock, init_below, is_member)
        return self.plans.get(name)


def _decide(
    context: Context, event: Event, stock: str | None, init_below: bool, is_member: bool
) -> Plan | None:
    what, name, obj, _ = event
    config = context.app.config
    result = context.look_up(name, obj, mocked=ismock(obj))
    if not isinstance(result, CallableResult):
        return None
    entry, subject = result.entry, result.subject
    if not entry.forms and what != "method" and (wrapped := wrapped_native_function(obj)):
        subject, entry = wrapped, context.entry_of(wrapped)
    if not adds_to_page(entry, subject, stock, config.autodoc_docstring_signature):
        return None
    content = "both"
    if what in ("class", "exception"):
        if subject.obj is not None and safe_getattr(obj, "__name__") != subject.attribute:
            return None  # autodoc shows it as an alias.
        content = event.option("class-doc-from")
        listed = init_below or event.lists("special-members", "__init__")
        if listed and not chosen_class_content(config):
            content = content or "class"
        entry = for_class(replace(entry, kind="class"), config, content, subject.doc)
        content = content or config.autoclass_content
        if config.autodoc_class_signature == "separated":
            content = "class"
    if reason := find_harm_to_callable(entry, subject, _all_texts(entry), content):
        left_alone(name, reason)
        return None
    plan = make_plan(context, event, entry, stock)
    # By itself, ``automodule`` takes the functions of some binders for data, and passes them over.
    is_passed_over = is_member and what == "function" and not inspect.isroutine(obj)
    if subject.obj is not None and not is_passed_over:
        plan.stock_text = stock_text(subject, content)
    # The site wants no signature here. Sphinx 9 would drop the object if it were asked itself.
    unwanted = all(box.verbatim == "" for block in plan.blocks for box in block.boxes)
    return None if plan.blocks and unwanted and sphinx.version_info < (9,) else plan


def _all_texts(entry: Entry) -> list[str]:
    """Return the texts of an entry as the page has them, if it hides no deprecated form."""
    blocks = blocks_of(entry, hide_deprecated=False, show=Box)
    return [entry.doc, *(block.prose for block in blocks), entry.notes]


def _is_from_elsewhere(lines: list[str], obj: Any, entry: Entry) -> bool:
    """Whether autodoc found prose that the object lacks: inherited, or in a ``#:`` comment."""
    own = get_text_attribute(obj, "__doc__")
    if entry.kind == "class" or ismock(obj) or (entry.prose and not own):
        return False
    return not prose.contains_text(own, next(filter(None, map(str.strip, lines)), ""))
