"""Give the description of a property, an enum member or a constant its type, value and traits."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.domains.python import PyObject

from .._display.attribute_text import SETTER, traits
from .._docstrings.prose import escape_controls
from .._model import UNKNOWN, Attribute, Entry, Rank
from .._model.loaded import MISSING
from .._model.values import literal_value
from .boxes import type_node
from .context import Context
from .plan import with_site_types

DIRECTIVES = ("py:property", "py:attribute", "py:data")


def directive_lines(entry: Entry, module: str, flags: Sequence[str] = ()) -> list[str]:
    """The directive that autodoc would write for an attribute, without its prose."""
    qualname = entry.name.removeprefix(f"{module}.")
    if entry.kind == "property":
        field = entry.attribute is not None and entry.attribute.field
        head = [f".. py:{'attribute' if field else 'property'}:: {qualname}"]
    else:
        head = [
            f".. py:{'attribute' if '.' in qualname else 'data'}:: {qualname}",
            f"   :value: {UNKNOWN}",
        ]
    return [*head, f"   :module: {module}", *flags, ""]


def value_to_show(attribute: Attribute, stock: str | None, rank: Rank | None) -> str | None:
    """Return the value for the page, where *stock* is the one in the directive."""
    if not stock:
        return None  # The author has asked for none, or this is a property.
    if rank is not Rank.SCHEMA and literal_value(stock) is not MISSING:
        return stock  # autodoc shows ``2`` for an enum member that a class holds.
    if attribute.value:
        return attribute.value
    # The directives that we write have dots, which stand for the value in the entry.
    return None if stock == UNKNOWN else stock


def prepare(context: Context, directive: Any, entry: Entry, prose: list[str]) -> None:
    """Have *directive* show *entry*. *prose* goes before what it has."""
    assert entry.attribute is not None
    config, options = context.app.config, directive.options
    shown = entry.attribute.with_types_of(with_site_types(entry.attribute.as_form, config))
    if shown.type and entry.rank is Rank.SCHEMA:
        options.pop("type", None)
    value = value_to_show(shown, options.pop("value", None), entry.rank)
    if shown.static and not shown.type:
        shown = replace(shown, type=_type_of_literal(value))
    typed = config.autodoc_typehints != "none" and not {"type", "annotation"} & options.keys()
    directive.__class__ = _typed(directive.__class__)
    directive.entry, directive.shown = entry, shown
    directive.annotation = shown.type if typed else None
    directive.value = value
    directive.content = StringList(prose, f"docstring of {entry.name}") + directive.content
    context.page.has_forms = True


def _type_of_literal(value: str | None) -> str | None:
    """Return the type of a value such as ``9``, for a static property whose getter records none."""
    literal = literal_value(value)
    return type(literal).__name__ if type(literal) in (bool, int, float, str, bytes) else None


class _Typed(PyObject):
    """Goes in front of the directive."""

    entry: Entry
    shown: Attribute
    annotation: str | None
    value: str | None

    def handle_signature(self, sig: str, signode: addnodes.desc_signature) -> tuple[str, str]:
        names = super().handle_signature(sig, signode)
        if self.annotation:
            signode += addnodes.desc_annotation(
                "", "", nodes.Text(": "), self._type(self.annotation)
            )
        if self.value:
            signode += addnodes.desc_annotation("", f" = {escape_controls(self.value)}")
        signode.parent["classes"].append("overloads-attribute")
        return names

    def transform_content(self, content: addnodes.desc_content) -> None:
        words = [*traits(self.shown), *([SETTER] if self.shown.setter else ())]
        if words:
            line = nodes.paragraph(
                "", ", ".join(words), classes=["overloads-traits"], translatable=False
            )
            if self.shown.setter:
                line += nodes.literal("", "", self._type(self.shown.setter))
            content += line
        super().transform_content(content)

    def _type(self, text: str) -> nodes.Element:
        return type_node(self.env, self.entry.name, text, self.shown.as_form)


@functools.cache
def _typed(cls: type) -> type:
    return type(cls.__name__, (_Typed, cls), {})
