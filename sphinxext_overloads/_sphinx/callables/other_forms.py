"""Open a callable's first block with a line of links to the forms in its other blocks.

A reader who follows a link to the callable lands on its first block, whose prose may be long. A
line such as "Other forms: (a, b) · (name)" shows at once that there is more below. If the
list is too long for one line, the line only counts the forms: "7 other forms".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from ..._display.blocks import Block, short_labels
from ..._docstrings.prose import escape_controls
from ..context import Context
from ..messages import _

#: A list of more characters than this would not fit on one line in most themes.
_MAX_LINE_LENGTH = 80


class OtherForms(nodes.container):
    """A placeholder for the line, which holds a list of ``_FormLink`` in its ``links`` attribute.

    The node has no text until the page is written, which keeps the line out of the search index
    and out of summaries.
    """


class _FormLink(NamedTuple):
    text: str
    #: The anchor of the form. There is none under ``:no-index:``.
    anchor: str | None
    is_deprecated: bool


def register(app: Sphinx, context: Context) -> None:
    app.add_node(OtherForms, override=True, html=(_write_html, None))
    app.connect("doctree-resolved", _replace_placeholders)


def other_forms_node(
    blocks: Sequence[Block], later_descriptions: Sequence[nodes.Element]
) -> OtherForms:
    """Return the placeholder, given the description of each of the *blocks* but the first."""
    labels = short_labels(blocks)
    links = []
    for block, description in zip(blocks[1:], later_descriptions, strict=True):
        signatures = description.findall(addnodes.desc_signature)
        for box, signature in zip(block.boxes, signatures, strict=False):
            if box.targets:
                text = escape_controls(labels[box])
                anchor = next(iter(signature["ids"]), None)
                links.append(_FormLink(text, anchor, is_deprecated=bool(block.deprecated)))
    return OtherForms(links=links)


def _make_line(node: OtherForms) -> nodes.paragraph:
    links: list[_FormLink] = node["links"]
    label = _("Other forms:") if len(links) > 1 else _("Other form:")
    parts: list[nodes.Node] = [nodes.Text(f"{label} ")]
    for index, link in enumerate(links):
        if index > 0:
            parts.append(nodes.Text(" · "))
        parts.append(_link_node(link.text, link.anchor))
        if link.is_deprecated:
            parts.append(nodes.Text(" " + _("(deprecated)")))

    if sum(len(part.astext()) for part in parts) > _MAX_LINE_LENGTH:
        # The number of the forms replaces the list, and links to the first of them.
        message = _("{count} other forms") if len(links) > 1 else _("1 other form")
        parts = [_link_node(message.format(count=len(links)), links[0].anchor)]
        if all(link.is_deprecated for link in links):
            parts.append(nodes.Text(" " + _("(deprecated)")))
    return nodes.paragraph("", "", *parts, classes=["overloads-others"])


def _link_node(text: str, anchor: str | None) -> nodes.Node:
    if anchor:
        return nodes.reference("", text, internal=True, refid=anchor)
    return nodes.Text(text)


def _write_html(writer: Any, node: OtherForms) -> None:
    """Write the line as HTML, and leave the node empty so that the search index does not see it."""
    node += _make_line(node)
    node.children[0].walkabout(writer)
    node.clear()
    raise nodes.SkipNode


def _replace_placeholders(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Replace each placeholder with its line, for the builders that do not write HTML."""
    if app.builder.format != "html":
        for node in list(doctree.findall(OtherForms)):
            node.parent.replace(node, _make_line(node))
