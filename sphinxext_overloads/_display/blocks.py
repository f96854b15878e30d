"""From an entry to the blocks that a page shows: boxes, each group above its prose."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from .._docstrings import prose
from .._model import Entry, Overload
from .._model.forms import current_forms
from .link_targets import LinkTarget, link_targets, with_shown_names


@dataclass(frozen=True)
class Box:
    """One signature as the reader sees it."""

    form: Overload
    #: A site's own text for it, where that is no form.
    verbatim: str | None = None
    #: The links that lead here. The second spelling of a form has none.
    targets: tuple[LinkTarget, ...] = ()

    @property
    def text(self) -> str:
        return str(self.form) if self.verbatim is None else self.verbatim


@dataclass(frozen=True)
class Block:
    boxes: list[Box]
    prose: str = ""
    #: ``None``, or the notice of deprecation.
    deprecated: str | None = None
    #: The forms behind the boxes, with all their types.
    forms: Sequence[Overload] = ()
    #: The forms that the reader compares the boxes with, so that what differs can be marked.
    peers: Sequence[Overload] = ()


def blocks_of(entry: Entry, hide_deprecated: bool, show: Callable[[Overload], Box]) -> list[Block]:
    """*show* gives the box for one spelling of a form. Forms that read the same share a box."""
    boxes: dict[Overload, list[Box]] = {}
    docs: dict[object, str] = {}
    alike: dict[Overload, object] = {}
    shown = current_forms(entry.forms) if hide_deprecated else entry.forms
    for form, target in zip(entry.forms, link_targets(entry.forms), strict=True):
        if form in shown:
            first, *others = map(show, form.spellings)
            boxes[form] = [replace(first, targets=(with_shown_names(target, first.form),)), *others]
            alike[form] = form.kind, form.deprecated, first.text
            docs[alike[form]] = prose.append_new_text(docs.get(alike[form], ""), form.doc)
    told = _told_of_all([form.with_doc(docs[alike[form]]) for form in boxes], entry)
    sharing = dict(zip(told, boxes.values(), strict=True))
    every = list(
        {alike[form]: boxes[form][0].form for form in boxes if not form.deprecated}.values()
    )
    blocks = []
    # A box without prose would seem to belong to the prose of the next.
    for group in group_by_prose(
        sorted(sharing, key=lambda form: (bool(form.deprecated), not form.doc))
    ):
        stacked = _distinct([box for form in group for box in sharing[form]])
        own = [box.form for box in stacked if box.targets]
        # Stacked boxes are compared with each other; a lone one, with the other current forms.
        peers = own if len(own) > 1 or group[0].deprecated else every
        blocks.append(Block(stacked, group[0].doc, group[0].deprecated, group, peers))
    return blocks


def _told_of_all(forms: list[Overload], entry: Entry) -> list[Overload]:
    """The only prose describes the callable, unless it names a parameter that a form lacks."""
    present = [form for form in forms if not form.deprecated]
    described = [form for form in present if form.doc]
    if len(described) != 1:
        return forms
    # Prose such as "Default constructor." has no parameter to give it away.
    if not described[0].parameters and (entry.kind == "class" or entry.name.endswith(".__init__")):
        return forms
    if all(_also_describes(described[0], form) for form in present):
        return [form if form.deprecated else form.with_doc(described[0].doc) for form in forms]
    return forms


def _also_describes(described: Overload, form: Overload) -> bool:
    """Return whether a form's text names no parameter that *form* lacks, or all that it adds."""
    words = set(re.findall(r"\w+", described.doc))
    theirs = {parameter.name for parameter in described.parameters}
    ours = {parameter.name for parameter in form.parameters}
    if theirs & words <= ours:
        return True
    return bool(ours - theirs) and ours - theirs <= words


def group_by_prose(forms: Iterable[Overload]) -> list[list[Overload]]:
    """Gather the forms that share their prose and notice, so that these stand once."""
    groups: list[list[Overload]] = []
    known: dict[tuple[str, str | None], list[Overload]] = {}
    for form in forms:
        key = form.doc, form.deprecated
        # Forms without prose have no reason to leave their place in the order.
        if key not in known or not (form.doc or known[key] is groups[-1]):
            known[key] = []
            groups.append(known[key])
        known[key].append(form)
    return groups


def short_spellings(blocks: Sequence[Block]) -> dict[Box, str]:
    """For each box that links lead to, as little of it as tells it from the others."""
    boxes = [box for block in blocks for box in block.boxes if box.targets]
    spelt = link_targets([box.form for box in boxes])
    return {box: target.label for box, target in zip(boxes, spelt, strict=True)}


def first_form_apart(blocks: list[Block]) -> list[Block]:
    """The blocks with one form in the first, so that all the others can be folded away."""
    boxes = blocks[0].boxes
    cut = next((i for i, box in enumerate(boxes) if i and box.targets), None)
    if cut is None:
        return blocks
    rest = Block(boxes[cut:], peers=blocks[0].peers)
    return [replace(blocks[0], boxes=boxes[:cut]), rest, *blocks[1:]]


def _distinct(boxes: list[Box]) -> list[Box]:
    unique: dict[object, Box] = {}
    for box in boxes:
        first = unique.setdefault((box.form.kind, box.text), box)
        if first is not box:
            unique[box.form.kind, box.text] = replace(first, targets=first.targets + box.targets)
    return list(unique.values())
