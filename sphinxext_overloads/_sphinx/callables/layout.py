"""Arrange the descriptions of one callable's blocks, so that they read as one unit.

The blocks of a function follow one another in a container. A class must keep its members inside
its own description, so its later blocks go inside the first one, above the members. With
``overloads_layout = "compact"``, the later blocks are also folded away.
"""

from collections.abc import Sequence
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from ..._display.blocks import Block
from ..context import Context
from ..messages import _


class Fold(nodes.container):
    """A container that is a closed ``<details>`` element in HTML, and plain in other formats."""


def register(app: Sphinx, context: Context) -> None:
    app.add_node(Fold, override=True, html=(_visit_fold, _depart_fold))


def arrange_blocks(
    first_description: addnodes.desc,
    end_of_prose: nodes.Element,
    later_descriptions: Sequence[nodes.Node],
    blocks: Sequence[Block],
    *,
    compact: bool,
) -> list[nodes.Node]:
    """Return the nodes that show all the *blocks*, given the description of each.

    *end_of_prose* is a placeholder in the first description, which is removed here. What follows it
    is about the callable as a whole: the notes, the directive's own text and the members.
    """
    content = end_of_prose.parent
    position = content.index(end_of_prose)
    del content[position]
    if not later_descriptions:
        return [first_description]

    later_blocks = blocks[1:]
    later_nodes = list(later_descriptions)
    if compact:
        # Each form counts once. A second spelling, such as ``view(*size)``, has no link targets.
        form_count = sum(1 for block in later_blocks for box in block.boxes if box.targets)
        later_nodes = [Fold("", *later_nodes, classes=["overloads-fold"], count=form_count)]
    if first_description["objtype"] in ("class", "exception"):
        content.insert(position, _group(later_nodes))
        return [first_description]

    closing_nodes = content.children[position:]
    if closing_nodes and any(block.forms and not block.deprecated for block in later_blocks):
        # Text about the whole callable must not seem to be about only one of its current forms,
        # so it moves to a container of its own, after the last block.
        del content[position:]
        later_nodes.append(nodes.container("", *closing_nodes, classes=["overloads-notes"]))
    return [_group([first_description, *later_nodes])]


def _group(children: list[nodes.Node]) -> nodes.container:
    return nodes.container("", *children, classes=["overloads-group"])


def _visit_fold(writer: Any, node: Fold) -> None:
    message = _("1 more form") if node["count"] == 1 else _("{count} more forms")
    label = writer.encode(message.format(count=node["count"]))
    writer.body.append(f"{writer.starttag(node, 'details')}<summary>{label}</summary>\n")


def _depart_fold(writer: Any, node: Fold) -> None:
    writer.body.append("</details>\n")
