"""Decide what one callable will look like, before any of autodoc's output is touched."""

from __future__ import annotations

import contextlib
from dataclasses import dataclass, field, replace
from typing import Any

from docutils import nodes
from sphinx.util import logging

from .._display.targets import Target, targets
from .._docstrings.prose import contains, printable
from .._model import Entry, Overload, Rank
from .._model.forms import current, grouped
from .boxes import Box, boxes_for
from .context import Context
from .source_links import source_url

_PROBE = "Any text at all."


@dataclass
class Prose:
    text: str
    #: After the docstring listeners have seen it.
    lines: list[str] = field(default_factory=list)
    content: list[nodes.Node] = field(default_factory=list)


@dataclass
class Group:
    """Forms that share their prose."""

    forms: list[Overload]
    boxes: list[Box]
    prose: Prose


@dataclass
class Plan:
    name: str
    entry: Entry
    #: What takes the place of the docstring. The rest is parsed at the marker.
    opening: str
    groups: list[Group]
    notes: Prose
    targets: list[Target]
    #: How many docstrings autodoc has offered: a class may have two.
    docstrings: int = 0
    marker: nodes.Element | None = None


def make_plan(context: Context, name: str, entry: Entry) -> Plan:
    spelt = dict(zip(entry.forms, targets(entry.forms), strict=True))
    forms = list(entry.forms)
    if context.settings.deprecated == "hide":
        forms = current(forms)
    groups = []
    for group in grouped(forms):
        boxes = boxes_for(context.app.env, name, group, forms)
        for form, (box, *_) in boxes.items():
            box.spellings.append(spelt[form].spelling)
            box.url = source_url(context, name, form.origin)
        listed = _distinct([box for each in boxes.values() for box in each])
        groups.append(Group(group, listed, Prose(group[0].doc)))
    opening = entry.doc
    if groups and not opening:
        opening, groups[0].prose.text = groups[0].prose.text, ""
    return Plan(name, entry, opening, groups, Prose(entry.notes), [spelt[form] for form in forms])


def relay_prose(context: Context, plan: Plan, what: str, obj: Any, options: Any) -> None:
    """Show the prose after the opening to napoleon and the other docstring listeners."""
    later = [prose for prose in (*(g.prose for g in plan.groups), plan.notes) if prose.text]
    if not later:
        return
    what = "method" if what in ("class", "exception") else what
    added: list[str] = []
    # What listeners put around any text at all, the opening has already.
    with logging.suppress_logging(), contextlib.suppress(Exception):
        added = "\n".join(listened(context, _PROBE, what, plan.name, obj, options)).split(_PROBE)
    for prose in later:
        prose.lines = lines_of(prose.text)
        with context.guarded(plan.name):
            text = "\n".join(listened(context, prose.text, what, plan.name, obj, options))
            for piece in (piece.strip("\n") for piece in added):
                text = "".join(text.rsplit(piece, 1)) if piece and piece not in prose.text else text
            prose.lines = text.split("\n")


def listened(
    context: Context, text: str, what: str, name: str, obj: Any, options: Any
) -> list[str]:
    lines = lines_of(text)
    context.relaying = True
    try:
        context.app.emit("autodoc-process-docstring", what, name, obj, options, lines)
    finally:
        context.relaying = False
    return lines


def lines_of(text: str) -> list[str]:
    return [*printable(text).splitlines(), ""] if text else []


def for_class(entry: Entry, config: Any, content: str | None, own_doc: str) -> Entry:
    """A class's entry as the site wants it. *content* is ``autoclass_content``, if it is set."""
    if config.autodoc_class_signature == "separated":
        return replace(entry, forms=())
    if content == "class":
        return replace(
            entry,
            forms=tuple(
                form
                if entry.rank is Rank.SCHEMA or contains(own_doc, form.doc)
                else form.with_doc("")
                for form in entry.forms
            ),
        )
    if content == "init" and any(form.doc for form in entry.forms):
        return replace(entry, doc="", notes="")
    return entry


def _distinct(boxes: list[Box]) -> list[Box]:
    """Without their types, several forms may read the same. One box then stands for all."""
    unique: dict[tuple[str, str], Box] = {}
    for box in boxes:
        first = unique.setdefault((box.form.kind, str(box.form)), box)
        if first is not box:
            first.spellings += box.spellings
    return list(unique.values())
