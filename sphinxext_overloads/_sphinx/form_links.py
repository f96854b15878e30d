"""Recognise a link to one form, whose target is such as ``f(a, b)``. Any page may have one."""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .context import Context

FORM = re.compile(r"(~?\.?)((?:[\w-]+:)?[\w.]+)\s*\((.+)\)", re.DOTALL)


def register(app: Sphinx, context: Context) -> None:
    def note_links(app: Sphinx, doctree: nodes.document) -> None:
        every: list[nodes.Node] = [doctree]
        for node in every:  # ``findall`` is many times slower.
            every += node.children
        for node in every:
            if isinstance(node, addnodes.pending_xref) and (match := form_link(node)):
                context.load()
                context.page.linked.add(match[2].rpartition(".")[2])

    app.connect("doctree-read", note_links)


def form_link(node: addnodes.pending_xref) -> re.Match[str] | None:
    target = node.get("reftarget", "")
    python = node.get("refdomain") == "py" or node.get("reftype") in ("any", "myst")
    return FORM.fullmatch(target) if python and target.endswith(")") else None
