"""The line of links that opens a callable's first block, and leads to the forms in the others."""

from collections.abc import Sequence
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .._display.blocks import Block, short_spellings
from .._docstrings.prose import escape_controls
from .context import Context


class OtherForms(nodes.container):
    """It has no text until it is written, so that neither the search index nor a summary has."""


def register(app: Sphinx, context: Context) -> None:
    app.add_node(OtherForms, override=True, html=(_write_html, None))
    app.connect("doctree-resolved", _spell_out)


def other_forms(blocks: Sequence[Block], later: Sequence[nodes.Element]) -> OtherForms:
    """*later* holds the description of each block but the first."""
    spellings = short_spellings(blocks)
    links = [
        (
            escape_controls(spellings[box]),
            next(iter(signature["ids"]), None),
            bool(block.deprecated),
        )
        for block, desc in zip(blocks[1:], later, strict=True)
        for box, signature in zip(block.boxes, desc.findall(addnodes.desc_signature), strict=False)
        if box.targets
    ]
    return OtherForms(links=links)


def _line(node: OtherForms) -> nodes.paragraph:
    label = "Other forms: " if len(node["links"]) > 1 else "Other form: "
    line = nodes.paragraph("", label, classes=["overloads-others"])
    for index, (text, anchor, deprecated) in enumerate(node["links"]):
        line += [nodes.Text(" · ")] if index else []
        # Under ``:no-index:`` the forms have no anchors.
        line += (
            nodes.reference("", text, internal=True, refid=anchor) if anchor else nodes.Text(text)
        )
        line += [nodes.Text(" (deprecated)")] if deprecated else []
    return line


def _write_html(writer: Any, node: OtherForms) -> None:
    node += _line(node)
    node.children[0].walkabout(writer)
    node.clear()
    raise nodes.SkipNode


def _spell_out(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.builder.format != "html":
        for node in list(doctree.findall(OtherForms)):
            node.parent.replace(node, _line(node))
