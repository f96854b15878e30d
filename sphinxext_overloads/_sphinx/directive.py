"""The ``overloads`` directive: a member, class or module from the registry, with no import."""

import difflib
import textwrap
from collections.abc import Iterator

from docutils import nodes
from docutils.parsers.rst.states import RSTState
from docutils.statemachine import StringList
from sphinx.domains.python import PythonDomain
from sphinx.util.docutils import SphinxDirective

from .._display.attribute_text import is_exported_member
from .._model import Entry
from .._model.loaded import MISSING, find_loaded
from .._registry.lookup import Result, look_up
from .._registry.registry import AttributeResult
from .._registry.unimported import is_class_name, member_names, subject_named
from . import patches
from .attributes import directive_lines
from .autodoc import Watch
from .context import Context
from .events import Event, Options
from .listeners import processed
from .log import warn
from .plan import for_class, make_plan
from .run import Run

_KIND_OPTIONS = {"static": ":staticmethod:", "classmethod": ":classmethod:"}
_DEEPEST = 8
#: Holds the place of Markdown, which cannot join the generated reStructuredText.
_OWN_TEXT = "overloads-own-text"


class OverloadsDirective(SphinxDirective):
    context: Context

    def run(self) -> list[nodes.Node]:
        lines: list[str] = []
        watch = Watch(self.context)
        run = watch.begin()
        with watch.active():
            with self.context.guarded(self.arguments[0]):
                lines = self._top(run)
            content = StringList(lines, source=f"docstring of {self.arguments[0]}")
            result = nodes.Element("", *patches.parse_rst(self.state, content))
        for comment in [c for c in result.findall(nodes.comment) if c.astext() == _OWN_TEXT]:
            own = nodes.Element()
            self.state.nested_parse(self.content, self.content_offset, own)
            comment.parent.replace(comment, own.children)
        return list(result.children)

    def _top(self, run: Run) -> list[str]:
        registry = self.context.registry
        written = self.arguments[0]
        markdown = self.content and not isinstance(self.state, RSTState)
        content = [f".. {_OWN_TEXT}"] if markdown else list(self.content)
        module, cls = self.env.ref_context.get("py:module"), self.env.ref_context.get("py:class")
        for name in dict.fromkeys(
            ".".join(filter(None, (*scope, written))) for scope in ((), (module,), (module, cls))
        ):
            self.context.page.schema_names.add(f"{name}.")
            if lines := list(self._object(run, name, content)):
                return lines
            doc = look_up(registry, name, MISSING).entry.doc
            if not is_class_name(registry, name) and (doc or member_names(registry, name)):
                event = Event("module", name, None, Options(self.options))
                prose = processed(self.context, event, [doc])[0] if doc else []
                head = [f".. py:module:: {name}", *self._flags("module"), "", *prose, *content, ""]
                return head + list(self._members(run, name, self.options.get("members")))
        parent, _, last = written.rpartition(".")
        advice = "add a snapshot to overloads_schemas"
        if parent and (near := difflib.get_close_matches(last, member_names(registry, parent), 1)):
            advice = f"did you mean {parent}.{near[0]}?"
        warn(f"no schema or stub knows {written}; {advice}", "directive", self.get_location())
        return []

    def _object(self, run: Run, name: str, content: list[str] | None = None) -> Iterator[str]:
        """*content* is the author's text, which only the object that was asked for has."""
        result = self._look_up(name)
        if isinstance(result, AttributeResult):
            module = subject_named(self.context.registry, name).module
            yield from self._attribute(run, result.entry, module, content)
            return
        entry, subject = result.entry, result.subject
        members = member_names(self.context.registry, name) if entry.kind == "class" else []
        listed = name in self.context.registry.user_schema
        schemas = self.context.registry.schemas(name)
        stated = next(filter(None, (schema.find(name) for schema in schemas)), Entry(name, None))
        if stated.kind in ("module", "python"):
            return
        if stated.kind == "class" and stated.name.rpartition(".")[2] != subject.attribute:
            yield from [f".. py:attribute:: {subject.qualname}", f"   :module: {subject.module}"]
            yield from [
                *self._flags("attribute"),
                "",
                f"   alias of :py:class:`~{stated.name}`",
                "",
            ]
            return
        # A snapshot also lists what no source knows the forms of, as the live page does.
        known = entry.forms or (stated.is_final and stated.doc)
        if not (known or (entry.kind == "class" and (entry.doc or members or listed))):
            return
        what: str = entry.kind if entry.kind in ("class", "function") else "method"
        if what == "class":
            entry = for_class(entry, self.config, None, "")
        event = Event(what, name, None, Options(self.options))
        plan = make_plan(self.context, event, entry)
        run.marked[plan.marker] = plan
        body = [*plan.content(self.context, event), *(content or ()), ""]
        if what == "class":
            wanted = self.options.get("members") if content is not None else []
            separated = self.config.autodoc_class_signature == "separated"
            body += self._object(run, f"{name}.__init__") if separated else ()
            body += self._members(run, name, wanted)
        yield f".. py:{'exception' if stated.snapshot.is_exception else what}:: {subject.qualname}"
        yield f"   :module: {subject.module}"
        yield from self._flags(what, _KIND_OPTIONS.get(entry.kind or ""))
        yield ""
        yield from textwrap.indent("\n".join(body), "   ").split("\n")
        yield ""

    def _attribute(
        self, run: Run, entry: Entry, module: str, content: list[str] | None
    ) -> Iterator[str]:
        in_module = entry.name.rpartition(".")[0] == module
        if content is not None or not (in_module and is_exported_member(entry)):
            run.members.entries[entry.name] = entry
            yield from directive_lines(entry, module, self._flags("attribute"))
            yield from (f"   {line}" for line in (*(content or ()), ""))

    def _members(self, run: Run, name: str, wanted: list[str] | None) -> Iterator[str]:
        """An empty list of *wanted* members means all the public ones; ``None`` means none."""
        if wanted is None or name.count(".") > self.arguments[0].count(".") + _DEEPEST:
            return
        known = member_names(self.context.registry, name, "inherited-members" in self.options)
        special = self.options.get("special-members")
        if not is_class_name(self.context.registry, name):  # As on the live page.
            known.sort(key=lambda member: self._is_constant(f"{name}.{member}"))
        for member in wanted or known:
            if wanted and member not in known:
                warn(f"no schema or stub knows {name}.{member}", "directive", self.get_location())
            listed = special is not None and (
                member in special if special else member.endswith("__")
            )
            hidden = member.startswith("_") and not (wanted or listed)
            if not hidden and member not in self.options.get("exclude-members", ()):
                yield from self._object(run, f"{name}.{member}")

    def _is_constant(self, name: str) -> bool:
        return look_up(self.context.registry, name, MISSING).entry.kind == "constant"

    def _look_up(self, name: str) -> Result:
        result = self.context.look_up(name, MISSING)
        if result.entry.forms or not callable(find_loaded(name)):
            return result
        # What ``conf.py`` imported is there for every page alike, whatever is read first.
        if subject_named(self.context.registry, name).module in self.context.imported_early:
            live = self.context.look_up(name, find_loaded(name))
            if live.entry.forms:
                return live
        return result

    def _flags(self, directive: str, *more: str | None) -> list[str]:
        """The lines of our options that one of the Python domain's directives takes too."""
        taken = PythonDomain.directives[directive].option_spec or {}
        asked = ("no-index" if name == "noindex" else name for name in self.options)
        flags = dict.fromkeys(f":{name}:" for name in asked if name in taken)
        return [f"   {flag}" for flag in (*flags, *more) if flag]
