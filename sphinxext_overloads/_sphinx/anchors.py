"""Give each form an anchor, and an entry in the Python domain and so in ``objects.inv``."""

import zlib
from collections import Counter
from typing import Any

from docutils import nodes
from sphinx import addnodes

from .._display.blocks import Box
from .._display.link_targets import anchor_suffix
from .context import Context
from .plan import Plan


class Anchors:
    def __init__(self, context: Context, plan: Plan, first: addnodes.desc_signature) -> None:
        """*first* is the callable's first box, which has the anchor of the plain name."""
        self.name = ".".join(filter(None, (first.get("module"), first.get("fullname"))))
        self._domain: Any = context.app.env.get_domain("py")
        self._plain = next(iter(first["ids"]), None)  # There is none under ``:no-index:``.
        listed = [target for block in plan.blocks for box in block.boxes for target in box.targets]
        self._uses = Counter(anchor_suffix(target.spelling) for target in listed)
        context.page.has_forms = True
        if self._plain:
            context.page.targets[self.name] = listed

    def add(self, signature: addnodes.desc_signature, box: Box, document: nodes.document) -> None:
        for spelling, _, _ in box.targets if self._plain else ():
            node_id = f"{self._plain}-{anchor_suffix(spelling)}"
            if self._uses[anchor_suffix(spelling)] > 1:  # They differ only in punctuation.
                node_id += f"-{zlib.crc32(spelling.encode()):08x}"
            signature["ids"].append(node_id)
            document.ids[node_id] = signature
            # As an alias it stays out of search. Of a name described twice, Sphinx has warned.
            target = f"{self.name}({spelling})"
            self._domain.objects.pop(target, None)
            self._domain.note_object(target, signature.parent["objtype"], node_id, aliased=True)
