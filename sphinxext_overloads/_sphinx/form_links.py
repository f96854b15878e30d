"""Recognise links to one form of a callable, such as ``:py:func:`lib.f(a, b)```.

Any page may have such a link, so every site imports this module. The code that resolves the links
is in ``references.py``, which is imported only when it is needed.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from .context import Context

#: Matches the target of a link to a form, such as ``~lib.f(a, b)`` or ``other:lib.f(a)``.
FORM_TARGET = re.compile(
    r"""
    (?P<prefix> ~? \.? )                # "~" shortens the title, and "." widens the search.
    (?P<name> (?:[\w-]+:)? [\w.]+ )     # An intersphinx inventory may precede the dotted name.
    \s* \( (?P<parameters> .+ ) \)
    """,
    re.DOTALL | re.VERBOSE,
)


def register(app: Sphinx, context: Context) -> None:
    def record_links(app: Sphinx, doctree: nodes.document) -> None:
        """Record the callables whose forms a page links to, so that it can follow their changes."""
        for node in _all_nodes(doctree):
            if isinstance(node, addnodes.pending_xref) and (match := match_form_link(node)):
                context.load_lazy_features()
                short_name = match["name"].rpartition(".")[2]
                context.page_record.linked_names.add(short_name)

    app.connect("doctree-read", record_links)


def match_form_link(node: addnodes.pending_xref) -> re.Match[str] | None:
    """Return the match of ``FORM_TARGET`` if *node* is a link that may lead to a Python form."""
    target = node.get("reftarget", "")
    may_be_python = node.get("refdomain") == "py" or node.get("reftype") in ("any", "myst")
    if may_be_python and target.endswith(")"):
        return FORM_TARGET.fullmatch(target)
    return None


def _all_nodes(root: nodes.Node) -> list[nodes.Node]:
    """Return *root* and all the nodes beneath it, many times faster than ``findall`` does."""
    all_nodes = [root]
    for node in all_nodes:  # The loop also visits the nodes that it appends.
        all_nodes += node.children
    return all_nodes
