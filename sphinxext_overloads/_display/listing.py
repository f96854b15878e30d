"""Forms and their prose as plain text, for ``help()``, terminals and docstrings.

``read_docstring`` reads a listing back as the same forms.
"""

import textwrap
from collections.abc import Callable
from dataclasses import replace

from .._docstrings.prose import escape_controls, join_paragraphs
from .._model import DEPRECATED, Entry, Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD
from .attribute_text import traits_line
from .blocks import group_by_prose


def _notice(advice: str | None) -> str:
    return f"Deprecated: {advice}" if advice and advice != DEPRECATED else advice or ""


def _signature_text(name: str, form: Overload, width: int | None = None) -> str:
    """``name(...)``, broken one parameter a line if it is wider than *width*."""
    text = f"{name}{form}"
    if width is not None and len(text) > width and len(form.parameters) > 1:
        lines = "".join(f"    {item},\n" for item in form.items())
        text = f"{name}(\n{lines})" + (f" -> {form.returns}" if form.returns else "")
    return escape_controls(text)


def format_listing(
    entry: Entry,
    name: str,
    width: int | None = None,
    style: Callable[[str], str] = str,
    marks: bool = False,
) -> str:
    """Every form under *name*, each group followed by its prose, indented.

    With *marks*, static and class methods say so.
    """
    if entry.attribute:
        head = f"{'property ' * (entry.kind == 'property')}{name}{entry.attribute}"
        head += f"  ({words})" if (words := traits_line(entry.attribute)) else ""
        return escape_controls(f"{head}\n{textwrap.indent(entry.doc, '    ')}").rstrip()
    # Only where the kinds are mixed does the reader need ``self`` to tell them apart.
    mixed = len({form.kind for form in entry.forms}) > 1
    # As on a page, the opening stands under the first signature, before the text of any form.
    opening, closing = "", join_paragraphs(entry.doc, entry.notes)
    if entry.kind != "class" and any(form.doc for form in entry.forms):
        opening, closing = entry.doc, entry.notes
    blocks: list[str] = []
    for group in group_by_prose(entry.forms):
        lines = [
            f"{form.kind} " * (marks and form.kind in ("static", "classmethod"))
            + "async " * form.asynchronous
            + style(_signature_text(name, _marked(spelling) if mixed else spelling, width))
            for form in group
            for spelling in form.spellings
        ]
        if text := join_paragraphs(
            _notice(group[0].deprecated), "" if blocks else opening, group[0].doc
        ):
            lines += [""] if text.startswith(f"{name}(") else []  # Or it would read as a form.
            lines.append(textwrap.indent(escape_controls(text), "    "))
        blocks.append("\n".join(lines))
    return join_paragraphs(*blocks, escape_controls(closing))


def _marked(form: Overload) -> Overload:
    if form.kind != "method":
        return form
    kind = POSITIONAL_ONLY if form.takes(POSITIONAL_ONLY) else POSITIONAL_OR_KEYWORD
    return replace(form, parameters=(Parameter("self", kind), *form.parameters))
