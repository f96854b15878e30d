"""What our templates show of one object. They escape all of its text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import griffe

from .._display.attribute_text import SETTER
from .._display.blocks import Block
from .._docstrings.prose import escape_controls
from .._model import DEPRECATED, Entry, Overload, Parameter
from .._model.values import full_name
from .._signatures.scan import dotted_names
from .functions import scope_of

_DOCTEST = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)


class Token(NamedTuple):
    text: str
    #: The class that Pygments would give it.
    style: str = "p"
    #: The full name that it links to.
    target: str | None = None


@dataclass(frozen=True)
class Page:
    obj: griffe.Object
    entry: Entry
    blocks: Sequence[Block] = ()

    def sections(
        self, text: str, forms: Sequence[Overload], model: griffe.Docstring | None
    ) -> list[griffe.DocstringSection]:
        """Parse *text* in the site's style, which the object's docstring *model* has."""
        if not text or model is None:
            return []
        piece = docstring_of(escape_controls(_fenced(text)), scope_of(self.obj, forms))
        sections = piece.parse(model.parser, **_without_warnings(model))
        for section in sections:
            if isinstance(section, griffe.DocstringSectionAdmonition):
                section.value.description = _fenced(section.value.description)
        return sections

    def advice(self, block: Block) -> str:
        return "" if block.deprecated == DEPRECATED else escape_controls(block.deprecated or "")

    def signature(self, name: str, form: Overload, width: int) -> Iterator[Token]:
        """One parameter a line if it is wider than *width*."""
        if len({each.kind for each in self.entry.forms}) > 1 and form.kind != "method":
            yield Token(f"{form.kind} ", "k")
        yield from (Token(name, "nf"), Token("("))
        broken = len(f"{name}{form}") > width and len(form.parameters) > 1
        for index, item in enumerate(form.items()):
            yield Token("\n    " if broken else ", " * bool(index))
            yield from _parameter(item, form) if isinstance(item, Parameter) else [Token(item, "o")]
            yield Token("," * broken)
        yield Token("\n)" if broken else ")")
        yield from _typed(" -> ", form.returns, form)

    def declaration(self, name: str, with_value: bool) -> Iterator[Token]:
        """That of an attribute."""
        shown = self.entry.attribute
        assert shown is not None
        yield Token(name, "n")
        yield from _typed(": ", shown.type, shown.as_form)
        if shown.value and with_value:
            yield from (Token(" = ", "o"), Token(escape_controls(shown.value), "m"))

    @property
    def setter(self) -> tuple[str, list[Token]]:
        """The words before the type that a setter takes, and that type."""
        shown = self.entry.attribute
        assert shown is not None
        return SETTER.capitalize(), list(_typed("", shown.setter, shown.as_form))


def docstring_of(text: str, parent: griffe.Object) -> griffe.Docstring:
    """Return a docstring that keeps the indentation of *text*."""
    # griffe dedents all lines but the first, which would undo a section that opens the text.
    return griffe.Docstring(f"\n{text}", parent=parent)


def _fenced(text: str) -> str:
    """Put each doctest in a code block, because Markdown would read it as quotations and links."""
    if "```" in text:
        return text
    return _DOCTEST.sub(r"```pycon\n\g<0>\n```", text)


def _without_warnings(model: griffe.Docstring) -> dict[str, Any]:
    """A form may have no types, which griffe warns of and its author cannot mend."""
    options: dict[str, Any] = dict(model.parser_options)
    if model.parser != "auto":
        return {**options, "warnings": False}
    given = options.get("per_style_options") or {}
    quiet = {s: {**given.get(s, {}), "warnings": False} for s in ("google", "numpy", "sphinx")}
    return {**options, "per_style_options": quiet}


def _parameter(parameter: Parameter, form: Overload) -> Iterator[Token]:
    yield Token(parameter.stars + parameter.name, "n")
    yield from _typed(": ", parameter.annotation, form)
    if parameter.default is not None:
        yield Token("=" if parameter.annotation is None else " = ", "o")
        yield Token(escape_controls(parameter.default), "m")


def _typed(sign: str, annotation: str | None, form: Overload) -> Iterator[Token]:
    if annotation is None:
        return
    text, position = escape_controls(annotation), 0
    yield Token(sign)
    for match in dotted_names(text):
        yield Token(text[position : match.start()])
        yield Token(match[0], "nb", full_name(match[1], dict(form.links)))
        position = match.end()
    yield Token(text[position:])
