"""Give each form an anchor, and an entry in the Python domain and so in ``objects.inv``."""

from __future__ import annotations

import zlib
from collections import Counter
from typing import Any

from docutils import nodes
from sphinx import addnodes

from .._display.targets import anchor
from .context import Context
from .plan import Plan


class Anchors:
    def __init__(
        self,
        context: Context,
        plan: Plan,
        host: addnodes.desc,
        signature: addnodes.desc_signature,
        document: nodes.document,
    ) -> None:
        self._document = document
        self._objtype = host["objtype"]
        self._domain: Any = context.app.env.get_domain("py")
        self._name = ".".join(filter(None, (signature.get("module"), signature.get("fullname"))))
        #: The anchor of the plain name; there is none under ``:no-index:``.
        self._plain = next(iter(signature["ids"]), None)
        self._uses = Counter(anchor(target.spelling) for target in plan.targets)
        context.page.has_forms = True
        if self._plain:
            context.page.targets[self._name] = plan.targets

    def add(self, signature: addnodes.desc_signature, spellings: list[str]) -> None:
        for spelling in spellings if self._plain else ():
            node_id = f"{self._plain}-{anchor(spelling)}"
            if self._uses[anchor(spelling)] > 1:  # They differ only in punctuation.
                node_id += f"-{zlib.crc32(spelling.encode()):08x}"
            signature["ids"].append(node_id)
            self._document.ids[node_id] = signature
            # As an alias it stays out of search. Of a name described twice, Sphinx has warned.
            target = f"{self._name}({spelling})"
            self._domain.objects.pop(target, None)
            self._domain.note_object(target, self._objtype, node_id, aliased=True)
