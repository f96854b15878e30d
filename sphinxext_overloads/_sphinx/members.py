"""What one run of a directive knows of the attributes, enumerations and modules that it meets."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList

from .._display.attribute_text import text_to_show, without_type_docstring, without_type_line
from .._display.safety import Description, find_harm
from .._docstrings import prose
from .._model import Entry, Rank
from .._model.loaded import find_loaded, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.enums import is_native_enum, lists_members, without_member_list
from .._objects.identity import get_text_attribute
from . import attributes, patches, unlisted
from .context import Context
from .events import Event, Options, bare_name, full_name
from .listeners import lines_of, processed
from .log import left_alone
from .markup import without_faults

_DATA = ("property", "attribute", "data")
_MEMBER_LIST = re.compile(r"^Members:$.*", re.MULTILINE | re.DOTALL)


@dataclass
class Members:
    context: Context
    #: By name; ``None`` for what is left to autodoc.
    entries: dict[str, Entry | None] = field(default_factory=dict)
    #: The names that autodoc has offered a docstring for, in order.
    offered: dict[str, Event] = field(default_factory=dict)
    #: The names whose directive we have written, and not autodoc.
    added: set[str] = field(default_factory=set)
    #: The names that the safety net has left to autodoc.
    untouched: set[str] = field(default_factory=set)

    def entry(self, name: str) -> Entry | None:
        if name not in self.entries:
            self.entries[name] = None
            with self.context.guarded(name):
                mocks = self.context.app.config.autodoc_mock_imports
                mocked = any(name.startswith(f"{each}.") for each in mocks)
                if (mocked or attribute_at(name)) and not self.context.settings.excludes_attribute(
                    name
                ):
                    entry = self.context.look_up(name, find_loaded(name), mocked).entry
                    self.entries[name] = entry if entry.attribute else None
        return self.entries[name]

    def mend_docstring(self, event: Event, lines: list[str]) -> None:
        """Take the binder's noise out of *lines*, before the site's listeners see them."""
        is_second = event.name in self.offered
        self.offered[event.name] = event
        if event.what in _DATA and (entry := self.entry(event.name)):
            self._mend_attribute(event, entry, lines)
        elif event.what == "class" and self._is_enum(event):
            self._mend_enum(event, lines, is_second)

    def _mend_attribute(self, event: Event, entry: Entry, lines: list[str]) -> None:
        stock = without_type_docstring("\n".join(lines).strip(), event.obj)
        ours = text_to_show(entry, event.obj, stock)
        if ours.split() == "\n".join(lines).split():
            return  # It is the same text, so it keeps autodoc's indentation.
        # The user's schema may replace a docstring on purpose.
        is_users = entry.rank is Rank.SCHEMA
        written = without_type_line(stock, entry)
        if is_users or self._is_harmless(event.name, Description(written), Description(ours)):
            lines[:] = lines_of(ours)

    def _mend_enum(self, event: Event, lines: list[str], is_second: bool) -> None:
        doc, stock = get_text_attribute(event.obj, "__doc__"), "\n".join(lines)
        if not stock.strip():
            return
        if is_second and not prose.contains_text(doc, stock):
            ours = ""  # This is the docstring of ``__init__``, which only takes a value.
        elif lists_members(event.obj):
            ours = prose.clean_docstring(without_member_list(event.obj, doc))
            stock = _MEMBER_LIST.sub("", stock)
        else:
            return
        if self._is_harmless(event.name, Description(stock), Description(ours)):
            lines[:] = lines_of(ours)

    def _is_harmless(self, name: str, stock: Description, ours: Description) -> bool:
        """Return whether *ours* may replace *stock*. If not, the object is left to autodoc."""
        if reason := find_harm(stock, ours):
            left_alone(name, reason)
            self.entries[name] = None
            self.untouched.add(name)
        return reason is None

    def prose(self, entry: Entry, what: str) -> list[str]:
        """The lines of an attribute for which autodoc offers no docstring."""
        if entry.name in self.offered or not entry.doc:
            return []
        obj = find_loaded(entry.name) if attribute_at(entry.name) else None
        (lines,) = processed(self.context, Event(what, entry.name, obj, Options()), [entry.doc])
        return lines if entry.rank is Rank.SCHEMA else without_faults(lines, self.context.app.env)

    def describe(
        self, directive: Any, run: Callable[[Any], list[nodes.Node]], typed: bool
    ) -> list[nodes.Node]:
        """Run a directive of the Python domain. Only those that are generated name a module."""
        name = full_name(directive)
        if name and directive.name in attributes.DIRECTIVES and (entry := self.entry(name)):
            self._prepare_attribute(directive, entry)
            if name in self.added:
                self.added.remove(name)
                return unlisted.run_unlisted(directive, name, run)
        elif (
            (event := self.offered.get(name))
            and directive.name == "py:class"
            and self._is_enum(event)
        ):
            nested = name != next(iter(self.offered))
            if nested or not typed:
                directive.arguments[0] = bare_name(directive)
            content = directive.content
            with self.context.guarded(name):
                missing = unlisted.of_enum(self.context, event, nested, content)
                at = unlisted.first_member_line(content)
                lines = self._written(event, missing, directive.options["module"])
                directive.content = content[:at] + lines + content[at:]
        return run(directive)

    def _prepare_attribute(self, directive: Any, entry: Entry) -> None:
        assert entry.attribute is not None
        content = "\n".join(directive.content)
        # Another extension's documenter may write the docstring without autodoc's event.
        has_text = prose.contains_text(content, entry.doc)
        lines = [] if has_text else self.prose(entry, directive.name.removeprefix("py:"))
        if entry.name not in self.added:
            value = directive.options.get("value")
            shown = attributes.value_to_show(entry.attribute, value, entry.rank)
            ours = Description("\n".join([*lines, content]), shown)
            if not self._is_harmless(entry.name, Description(content, value), ours):
                return
        directive.arguments[0] = bare_name(directive)  # Leave out its getter's signature.
        attributes.prepare(self.context, directive, entry, lines)

    def constants(self, state: Any) -> list[nodes.Node]:
        """Those of the module that the directive is about."""
        event, missing = next(iter(self.offered.values()), None), []
        if event and event.what == "module" and is_module(event.obj):
            with self.context.guarded(event.name):
                missing = unlisted.of_module(self.context, event)
        return (
            patches.parse_rst(state, self._written(event, missing, event.name))
            if event and missing
            else []
        )

    def _written(self, event: Event, entries: list[Entry], module: str) -> StringList:
        self.added.update(entry.name for entry in entries)
        flags = ["   :no-index:"] if event.option("no-index") or event.option("noindex") else []
        lines = [
            line for entry in entries for line in attributes.directive_lines(entry, module, flags)
        ]
        return StringList(["", *lines], f"docstring of {event.name}")

    def _is_enum(self, event: Event) -> bool:
        if event.name in self.untouched or not is_native_enum(event.obj):
            return False
        return not self.context.settings.excludes_attribute(event.name)
