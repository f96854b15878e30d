"""Put the blocks of one callable together: side by side in a group, or in a fold."""

from collections.abc import Sequence
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .._display.blocks import Block
from .context import Context


class Fold(nodes.container):
    """Later forms, closed by default in HTML. Other builders see a plain container."""


def register(app: Sphinx, context: Context) -> None:
    app.add_node(Fold, override=True, html=(_open_fold, _close_fold))


def arrange(
    host: addnodes.desc,
    marker: nodes.Element,
    later: list[nodes.Node],
    blocks: Sequence[Block],
    compact: bool,
) -> list[nodes.Node]:
    """What stands in the place of *host*, the first block, whose prose ends at *marker*."""
    if later and compact:
        count = sum(bool(box.targets) for block in blocks[1:] for box in block.boxes)
        later = [Fold("", *later, classes=["overloads-fold"], count=count)]
    parent, at = marker.parent, marker.parent.index(marker)
    if host["objtype"] in ("class", "exception") or not later:
        # A class's members stay in its description, so its later forms stand before them.
        parent[at : at + 1] = _group(later)
        return [host]
    closing = parent.children[at + 1 :]
    if closing and any(not block.deprecated and block.forms for block in blocks[1:]):
        # What is said of the callable as a whole must not seem to be about its last form.
        later.append(nodes.container("", *closing, classes=["overloads-notes"]))
        closing = []
    parent[at:] = closing
    return _group([host, *later])


def _group(content: list[nodes.Node]) -> list[nodes.Node]:
    return [nodes.container("", *content, classes=["overloads-group"])] if content else []


def _open_fold(writer: Any, node: Fold) -> None:
    label = "1 more form" if node["count"] == 1 else f"{node['count']} more forms"
    writer.body.append(f"{writer.starttag(node, 'details')}<summary>{label}</summary>\n")


def _close_fold(writer: Any, node: Fold) -> None:
    writer.body.append("</details>\n")
