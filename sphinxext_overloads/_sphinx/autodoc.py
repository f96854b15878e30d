"""The listeners that put forms into autodoc's output.

The first event for an object makes its plan. The early docstring listener swaps in the
opening prose; the late one appends a marker; when the directive is done, ``layout`` builds
the blocks around each marker. Nothing is remembered beyond the directive.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any, ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.ext.autodoc.mock import ismock  # type: ignore[attr-defined]

from .._display.worth import adds_to_page
from .._docstrings import prose
from .._model import Entry
from .._model.loaded import attribute
from .._objects.locate import subject_at
from .._registry.unimported import subject_named
from . import patches
from .context import Context, Run
from .drift import note_drift
from .layout import lay_out
from .marker import marker_lines
from .plan import Plan, for_class, lines_of, make_plan, relay_prose

_CALLABLES = ("function", "method", "class", "exception")


class _Directive:
    """Goes in front of each ``auto...`` directive."""

    context: ClassVar[Context]
    arguments: list[str]
    state: Any

    def run(self) -> list[nodes.Node]:
        with self.context.running(Run(typed="(" in self.arguments[0])) as run:
            return lay_out(self.context, run, super().run(), self.state.document)  # type: ignore[misc]


def register(app: Sphinx, context: Context) -> None:
    listener = _Listener(context)

    def extend(app: Sphinx) -> None:
        patches.extend_directives(app, "AutodocDirective", _Directive, context=context)
        # Their signature would be replaced anyway, and numpydoc drops an object whose forms
        # each have a "Parameters" section.
        patches.skip_listeners(app, "autodoc-process-signature", after=1, when=listener.has_forms)

    app.connect("builder-inited", extend, priority=900)
    app.connect("autodoc-process-signature", listener.signature, priority=1)
    app.connect("autodoc-process-docstring", listener.early, priority=1)
    app.connect("autodoc-process-docstring", listener.late, priority=999)


class _Listener:
    def __init__(self, context: Context) -> None:
        self._context = context

    def signature(
        self,
        app: Sphinx,
        what: str,
        name: str,
        obj: Any,
        options: Any,
        signature: str | None,
        returns: Any,
    ) -> tuple[str, None] | None:
        run = self._context.run
        if run and (earlier := run.plans.get(name)) and earlier.docstrings:
            del run.plans[name]  # The directive lists it twice.
        plan = self._plan(what, name, obj, options, signature)
        # An empty list spares the domain from parsing text that it may misread or warn of.
        # Sphinx 9 drops the object if it gets a signature back where it sent none.
        return ("()", None) if plan and plan.groups and signature is not None else None

    def has_forms(self, app: Sphinx, what: str, name: str, *rest: Any) -> bool:
        plan = self._context.run and self._context.run.plans.get(name)
        return bool(plan and plan.groups)

    def early(
        self, app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]
    ) -> None:
        plan = self._plan(what, name, obj, options, None)
        if plan is None:
            return
        plan.docstrings += 1
        opening = plan.opening
        if (
            plan.entry.kind != "class"
            and not ismock(obj)
            and _is_from_elsewhere(lines, obj, plan.entry)
        ):
            opening = prose.join("\n".join(lines).strip(), opening)
        if self._context.run and self._context.run.summary:
            opening = _first_paragraph(opening or next(iter(plan.entry.prose), ""))
        lines[:] = lines_of(opening)

    def late(
        self, app: Sphinx, what: str, name: str, obj: Any, options: Any, lines: list[str]
    ) -> None:
        run = self._context.run
        plan = self._plan(what, name, obj, options, None)
        if run is None or plan is None:
            return
        if plan.docstrings > 1:
            lines.clear()  # The docstring of ``__init__``, whose prose is with its forms.
        elif plan.groups and not run.summary:
            relay_prose(self._context, plan, what, obj, options)
            lines += marker_lines(run, plan)

    def _plan(
        self, what: str, name: str, obj: Any, options: Any, signature: str | None
    ) -> Plan | None:
        context, run = self._context, self._context.run
        if run is None or context.relaying or not name:
            return None
        if name not in run.plans:
            typed = run.typed and not run.plans
            run.plans[name] = None
            if not typed and not context.settings.excludes(name):
                with context.guarded(name):
                    if context.settings.check and not run.summary and not ismock(obj):
                        note_drift(context, what, name, obj)
                    if what in _CALLABLES:
                        run.plans[name] = self._decide(what, name, obj, options, signature)
        return run.plans[name]

    def _decide(
        self, what: str, name: str, obj: Any, options: Any, signature: str | None
    ) -> Plan | None:
        context, config = self._context, self._context.app.config
        subject = (
            subject_named(context.registry, name, mocked=True)
            if ismock(obj)
            else subject_at(name, obj)
        )
        entry = context.lookup(subject)
        if not adds_to_page(entry, subject, signature, config.autodoc_docstring_signature):
            return None
        if what in ("class", "exception"):
            if subject.obj is not None and attribute(obj, "__name__") != subject.attribute:
                return None  # autodoc shows it as an alias.
            content = patches.is_set(config, "autoclass_content") and config.autoclass_content
            content = _option(options, "class-doc-from") or content
            if not content and _lists(_option(options, "special-members"), "__init__"):
                content = "class"
            entry = for_class(replace(entry, kind="class"), config, content or None, subject.doc)
        return make_plan(context, name, entry)


def _is_from_elsewhere(lines: list[str], obj: Any, entry: Entry) -> bool:
    """Whether autodoc found prose that the object lacks: inherited, or in a ``#:`` comment."""
    first = next(filter(None, map(str.strip, lines)), "")
    own = attribute(obj, "__doc__")
    if not own and entry.prose:
        return False
    return not prose.contains(own if isinstance(own, str) else "", first)


def _first_paragraph(text: str) -> str:
    """The first that is plain prose, rather than a note or a part of one."""
    paragraphs = (paragraph.strip("\n").removesuffix("\n::") for paragraph in text.split("\n\n"))
    return next(
        (p for p in paragraphs if p and not p.startswith((" ", "..", ":param", ">>>", "@"))), ""
    )


def _option(options: Any, name: str) -> Any:
    if isinstance(options, dict):
        return options.get(name)
    return getattr(options, name.replace("-", "_"), None)


def _lists(option: Any, member: str) -> bool:
    return option is not None and option is not True and member in option
