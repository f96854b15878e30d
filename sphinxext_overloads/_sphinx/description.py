"""Run the Python domain's own directive once for each block, so that each is a real description."""

import copy
import functools
import itertools
from collections.abc import Callable
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.domains.python import PyObject
from sphinx.locale import _
from sphinx.util.nodes import nested_parse_with_titles

from .._docstrings.prose import escape_controls
from .._model import DEPRECATED
from . import patches
from .anchors import Anchors
from .context import Context
from .events import bare_name
from .layout import arrange
from .other_forms import other_forms
from .plan import Plan, marker_lines
from .typehints import describe_types

_KIND_OPTIONS = {"static": "staticmethod", "classmethod": "classmethod"}


def describe(
    context: Context,
    marked: dict[str, Plan],
    directive: Any,
    run: Callable[[Any], list[nodes.Node]],
) -> list[nodes.Node]:
    """The nodes of a directive such as ``py:function``, cut at the markers in its content."""
    content = directive.content
    cuts = marker_lines(content, marked)
    if not cuts:
        return run(directive)
    plan = marked[content[cuts[0]]]
    directive.__class__ = _with_boxes(directive.__class__)
    directive.context, directive.plan = context, plan
    later = []
    for number, (start, end) in enumerate(itertools.pairwise(cuts), start=1):
        block = copy.copy(directive)
        block.number, block.options = number, directive.options.copy()
        block.content = content[start + 1 : end]
        block.content_offset += start + 1
        later.append(block)
    directive.content, directive.closing = content[: cuts[0]], content[cuts[-1] + 1 :]
    directive.closing_offset = directive.content_offset + cuts[-1] + 1
    *index, host = run(directive)
    for block in later:
        block.anchors = directive.anchors
    rest: list[Any] = [run(block)[-1] for block in later]
    assert isinstance(host, addnodes.desc)
    if rest:
        directive.marker.parent.insert(0, other_forms(plan.blocks, rest))
    compact = context.settings.layout == "compact"
    return [*index, *arrange(host, directive.marker, rest, plan.blocks, compact)]


class _Boxes(PyObject):
    """Goes in front of a directive, and gives it the signatures of one block."""

    context: Context
    plan: Plan
    #: Which block this is. The first has the plain name, the members and the author's text.
    number = 0
    anchors: Anchors
    #: What follows all the forms' prose: the notes, the author's text and the members.
    closing: StringList
    closing_offset: int
    #: Where the first block's prose ends.
    marker: nodes.Element

    def get_signatures(self) -> list[str]:
        name = bare_name(self)
        return [name + box.text for box in self.plan.blocks[self.number].boxes]

    def handle_signature(self, sig: str, signode: addnodes.desc_signature) -> tuple[str, str]:
        index = len(signode.parent) - 1
        box, options = self.plan.blocks[self.number].boxes[index], self.options
        # Qt mixes static and instance forms, so each box says for itself which it is.
        self.options = {k: v for k, v in options.items() if k not in _KIND_OPTIONS.values()}
        if box.form.kind in _KIND_OPTIONS:
            self.options[_KIND_OPTIONS[box.form.kind]] = None
        if box.form.asynchronous:
            self.options["async"] = None
        try:
            # Sphinx's parser misreads, or warns of, much that a binder may write.
            names = super().handle_signature(
                sig.removesuffix(box.text) + (box.verbatim or ""), signode
            )
        finally:
            self.options = options
        if box.verbatim is None:
            signode[:] = [
                n for n in signode.children if not isinstance(n, addnodes.desc_parameterlist)
            ]
        signode.extend(self.plan.signatures[self.number][index])
        return names

    def add_target_and_index(self, *arguments: Any) -> None:
        if not self.number:
            super().add_target_and_index(*arguments)

    def transform_content(self, content: addnodes.desc_content) -> None:
        block, desc = self.plan.blocks[self.number], content.parent
        signatures: list[Any] = desc.children[:-1]
        content[:0] = _notice(block.deprecated)
        content.extend(describe_types(self.env, self.plan.name, block, content.children))
        if not self.number:
            self.anchors, self.marker = (
                Anchors(self.context, self.plan, signatures[0]),
                nodes.comment(),
            )
            patches.forget_annotations(self.env, self.anchors.name)
            content.append(self.marker)
            if any(self.closing):
                nested_parse_with_titles(self.state, self.closing, content, self.closing_offset)
        several = len(signatures) > 1 or len(self.plan.blocks) > 1
        desc["classes"] += ["overloads", "overloads-several"] if several else ["overloads"]
        for signature, box in zip(signatures, block.boxes, strict=True):
            self.anchors.add(signature, box, self.state.document)
            signature["classes"] += ["overloads-deprecated"] if box.form.deprecated else []
            if self.number or signature is not signatures[0]:
                patches.leave_out_of_contents(
                    signature, box.targets[0].spelling if box.targets else ""
                )
        super().transform_content(content)

    def after_content(self) -> None:
        if len(self.plan.blocks) == 1:
            return super().after_content()
        with patches.noting_once(self.env.get_domain("py"), self.state.document, self.anchors.name):
            super().after_content()


@functools.cache
def _with_boxes(cls: type) -> type:
    return type(cls.__name__, (_Boxes, cls), {})


def _notice(advice: str | None) -> list[nodes.Node]:
    if not advice:
        return []
    plain = advice == DEPRECATED
    label = nodes.inline(
        "", f"{_('Deprecated')}{'.' if plain else ': '}", classes=["versionmodified", "deprecated"]
    )
    paragraph = nodes.paragraph(
        "", "", label, nodes.Text("" if plain else escape_controls(advice)), translatable=False
    )
    return [addnodes.versionmodified("", "", paragraph, type="deprecated", version="")]
