"""Turn the one description that autodoc made into a block for each group of forms."""

from __future__ import annotations

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.locale import _

from .._docstrings.prose import printable
from .._model import DEPRECATED
from .anchors import Anchors
from .boxes import Box
from .context import Context, Run
from .marker import NAME, Marker
from .plan import Group, Plan

_PREFIXES = {"static": "static", "classmethod": "classmethod"}


class Fold(nodes.container):
    """Later forms, closed by default in HTML. Other builders see a plain container."""


def register(app: Sphinx, context: Context) -> None:
    app.add_node(Fold, override=True, html=(_open_fold, _close_fold))
    app.add_directive(NAME, type(Marker.__name__, (Marker,), {"context": context}), override=True)


def lay_out(
    context: Context, run: Run, result: list[nodes.Node], document: nodes.document
) -> list[nodes.Node]:
    """*result* is what a directive made, with a marker in each description that has a plan."""
    if not run.marked:
        return result
    root = nodes.Element("", *result)
    for plan in run.marked:
        host = plan.marker
        while host is not None and not isinstance(host, addnodes.desc):
            host = host.parent
        if host is not None:
            with context.guarded(plan.name):
                _Layout(context, plan, host, document).apply()
    return list(root.children)


class _Layout:
    def __init__(
        self, context: Context, plan: Plan, host: addnodes.desc, document: nodes.document
    ) -> None:
        self._plan, self._host = plan, host
        self._compact = context.settings.layout == "compact"
        signature, *_others = (n for n in host.children if isinstance(n, addnodes.desc_signature))
        self._first = signature
        end = next(i for i, node in enumerate(signature) if isinstance(node, addnodes.desc_name))
        self._name = signature.children[: end + 1]
        self._anchors = Anchors(context, plan, host, signature, document)

    def apply(self) -> None:
        plan, host, marker = self._plan, self._host, self._plan.marker
        assert marker is not None
        first, *rest = plan.groups
        shown = (
            1 + sum(box.respelling for box in first.boxes[1:2])
            if self._compact
            else len(first.boxes)
        )
        signatures = [
            self._signature(box, self._first if not i else None)
            for i, box in enumerate(first.boxes[:shown])
        ]
        content = host[-1]
        assert isinstance(content, addnodes.desc_content)
        content[:0] = _notice(first)
        host[:] = [*signatures, content]
        host["classes"].append("overloads")
        later: list[nodes.Node] = (
            [self._desc(first.boxes[shown:], [])] if first.boxes[shown:] else []
        )
        later += [self._desc(group.boxes, _notice(group) + group.prose.content) for group in rest]
        if later and self._compact:
            folded = [b for g in plan.groups for b in g.boxes if not b.respelling][1:]
            later = [Fold("", *later, classes=["overloads-fold"], count=len(folded))]
        if len(signatures) + len(later) > 1:
            host["classes"].append("overloads-several")
        parent, at = marker.parent, marker.parent.index(marker)
        if host["objtype"] in ("class", "exception") or not later:
            # A class's members stay in its description, so its later forms stand before them.
            parent[at : at + 1] = [*_group(later), *plan.notes.content]
            return
        closing = [*plan.notes.content, *parent.children[at + 1 :]]
        if closing and any(not group.forms[0].deprecated for group in rest):
            # What is said of the callable as a whole must not seem to be about its last form.
            later.append(nodes.container("", *closing, classes=["overloads-notes"]))
            closing = []
        parent[at:] = closing
        outer, position = host.parent, host.parent.index(host)
        outer[position : position + 1] = _group([host, *later])

    def _desc(self, boxes: list[Box], content: list[nodes.Node]) -> addnodes.desc:
        desc = self._host.copy()
        desc["ids"], desc["names"] = [], []
        desc["classes"] = [*self._host["classes"], "overloads-several"]
        desc.extend([*(self._signature(box) for box in boxes), addnodes.desc_content("", *content)])
        return desc

    def _signature(
        self, box: Box, signature: addnodes.desc_signature | None = None
    ) -> addnodes.desc_signature:
        """Fill the host's own *signature*, which has the plain anchor, or else a new one."""
        name = self._name
        if signature is None:
            name = [node.deepcopy() for node in name]
            identity = {key: self._first.get(key) for key in ("module", "class", "fullname")}
            signature = addnodes.desc_signature("", "", _toc_parts=(), _toc_name="", **identity)
            signature.source, signature.line = self._first.source, self._first.line
        if self._host["objtype"] == "method":
            name = _with_prefix(name, _PREFIXES.get(box.form.kind))
        signature[:] = [*name, *box.content, *_source_link(box.url)]
        if box.form.deprecated:
            signature["classes"].append("overloads-deprecated")
        self._anchors.add(signature, box.spellings)
        return signature


def _with_prefix(name: list[nodes.Node], word: str | None) -> list[nodes.Node]:
    """Qt mixes static and instance forms, so each form says for itself which it is."""
    said = name[0].astext().split() if isinstance(name[0], addnodes.desc_annotation) else []
    words = [each for each in said if each not in _PREFIXES.values()] + ([word] if word else [])
    if words == said:
        return name
    parts = [
        n
        for each in words
        for n in (addnodes.desc_sig_keyword("", each), addnodes.desc_sig_space())
    ]
    return [*([addnodes.desc_annotation("", "", *parts)] if parts else []), *name[bool(said) :]]


def _group(content: list[nodes.Node]) -> list[nodes.Node]:
    return [nodes.container("", *content, classes=["overloads-group"])] if content else []


def _notice(group: Group) -> list[nodes.Node]:
    advice = group.forms[0].deprecated
    if not advice:
        return []
    plain = advice == DEPRECATED
    label = nodes.inline(
        "", f"{_('Deprecated')}{'.' if plain else ': '}", classes=["versionmodified", "deprecated"]
    )
    paragraph = nodes.paragraph(
        "", "", label, nodes.Text("" if plain else printable(advice)), translatable=False
    )
    return [addnodes.versionmodified("", "", paragraph, type="deprecated", version="")]


def _source_link(url: str | None) -> list[nodes.Node]:
    if not url:
        return []
    label = nodes.inline("", str(_("[source]")), classes=["viewcode-link"])
    return [
        addnodes.only("", nodes.reference("", "", label, internal=False, refuri=url), expr="html")
    ]


def _open_fold(writer: Any, node: Fold) -> None:
    label = "1 more form" if node["count"] == 1 else f"{node['count']} more forms"
    writer.body.append(f"{writer.starttag(node, 'details')}<summary>{label}</summary>\n")


def _close_fold(writer: Any, node: Fold) -> None:
    writer.body.append("</details>\n")
