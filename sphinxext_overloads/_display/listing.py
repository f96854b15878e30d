"""Write an entry as plain text, for ``help()``, for terminals and for docstrings.

A listing has each group of signatures above the indented prose that they share::

    area(circle: Circle) -> float
    area(rect: Rect) -> float
        Return the area of a shape.

A listing may be used as a docstring, so ``read_docstring`` must read it back as the same forms.
"""

import textwrap
from collections.abc import Callable
from dataclasses import replace

from .._docstrings.prose import escape_controls, join_paragraphs
from .._model import DEPRECATED, Attribute, Entry, Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD
from .attribute_text import traits_line
from .blocks import group_by_prose

_INDENT = "    "


def format_listing(
    entry: Entry,
    name: str,
    width: int | None = None,
    style: Callable[[str], str] = str,
    marks: bool = False,
) -> str:
    """Return the listing of a callable or an attribute.

    Args:
        entry: The entry to list.
        name: The name that is written before each signature.
        width: If a signature is wider than this, each of its parameters gets a line of its own.
        style: A function that is applied to each signature, for example to colour it.
        marks: Whether to write "static" or "classmethod" before the forms of those kinds.
    """
    if entry.attribute:
        return _format_attribute(entry, entry.attribute, name)

    has_mixed_kinds = len({form.kind for form in entry.forms}) > 1

    def format_form(form: Overload) -> list[str]:
        prefix = _format_prefix(form, marks=marks)
        lines = []
        for spelling in form.spellings:
            # If a callable has both static and instance forms, ``self`` shows which is which.
            if has_mixed_kinds:
                spelling = _with_self_if_method(spelling)
            lines.append(prefix + style(_format_signature(name, spelling, width)))
        return lines

    opening, closing = _place_general_text(entry)
    blocks = []
    for group in group_by_prose(entry.forms):
        lines = []
        for form in group:
            lines += format_form(form)
        prose = join_paragraphs(_format_notice(group[0].deprecated), opening, group[0].doc)
        lines += _format_prose(prose, name)
        blocks.append("\n".join(lines))
        opening = ""  # Only the first block shows the opening.
    return join_paragraphs(*blocks, escape_controls(closing))


def _format_attribute(entry: Entry, attribute: Attribute, name: str) -> str:
    """Return a heading such as ``property height: float  (read-only)``, with the prose beneath."""
    heading = f"{name}{attribute}"
    if entry.kind == "property":
        heading = f"property {heading}"
    traits = traits_line(attribute)
    if traits:
        heading += f"  ({traits})"
    prose = textwrap.indent(entry.doc, _INDENT)
    return escape_controls(f"{heading}\n{prose}").rstrip()


def _place_general_text(entry: Entry) -> tuple[str, str]:
    """Return the text to show beneath the first signatures, and the text to show after all forms.

    As on a page, the opening text of a function comes before the prose of its first form. If the
    callable is a class, or no form has prose, all the text about it as a whole follows the forms.
    """
    if entry.kind != "class" and any(form.doc for form in entry.forms):
        return entry.doc, entry.notes
    return "", join_paragraphs(entry.doc, entry.notes)


def _format_prefix(form: Overload, *, marks: bool) -> str:
    """Return the words before a signature, such as "async". "static" is written with *marks*."""
    if form.kind == "signal":
        return "signal "
    prefix = ""
    if marks and form.kind in ("static", "classmethod"):
        prefix += f"{form.kind} "
    if form.asynchronous:
        prefix += "async "
    return prefix


def _format_signature(name: str, form: Overload, width: int | None) -> str:
    """Return ``name(...) -> type``, with one parameter a line if it is wider than *width*."""
    if form.kind == "signal":
        return escape_controls(name + form.format_types())
    text = f"{name}{form}"
    if width is not None and len(text) > width and len(form.parameters) > 1:
        parameter_lines = "".join(f"{_INDENT}{item},\n" for item in form.items())
        text = f"{name}(\n{parameter_lines})"
        if form.returns:
            text += f" -> {form.returns}"
    return escape_controls(text)


def _format_notice(deprecated: str | None) -> str:
    """Return the sentence that says that a form is deprecated, or "" if it is not."""
    if not deprecated:
        return ""
    # ``DEPRECATED`` is the whole notice of a form whose source gives no advice.
    if deprecated == DEPRECATED:
        return DEPRECATED
    return f"Deprecated: {deprecated}"


def _format_prose(prose: str, name: str) -> list[str]:
    """Return the lines that follow a group of signatures of the callable *name*."""
    if not prose:
        return []
    indented = textwrap.indent(escape_controls(prose), _INDENT)
    # Without a blank line, prose that starts with ``name(`` would be read back as another form.
    if prose.startswith(f"{name}("):
        return ["", indented]
    return [indented]


def _with_self_if_method(form: Overload) -> Overload:
    """Return an instance method's form with ``self`` in front, and any other form unchanged."""
    if form.kind != "method":
        return form
    kind = POSITIONAL_ONLY if form.takes(POSITIONAL_ONLY) else POSITIONAL_OR_KEYWORD
    return replace(form, parameters=(Parameter("self", kind), *form.parameters))
