"""Make each form of a callable a target that links can lead to.

The form ``lib.f(a, b)`` gets the anchor ``#lib.f-a-b``. It is also registered in the Python domain
under the name ``lib.f(a, b)``, which puts it in ``objects.inv`` for other sites to link to. If the
forms of a class are shown only under its ``__init__``, links to them lead there.
"""

import itertools
import zlib
from collections import Counter
from typing import Any

from docutils import nodes
from sphinx import addnodes

from ..._display.blocks import Box
from ..._display.link_targets import anchor_suffix
from ..callables.plan import Plan
from ..context import Context


class Anchors:
    """Adds the anchors to the boxes of one callable."""

    def __init__(
        self, context: Context, plan: Plan, first_signature: addnodes.desc_signature
    ) -> None:
        """Record the forms of *plan* as targets of the current page.

        *first_signature* is the callable's first box, where Sphinx has put its name and anchor.
        """
        name_parts = (first_signature.get("module"), first_signature.get("fullname"))
        self.callable_name = ".".join(part for part in name_parts if part)
        self._domain: Any = context.app.env.get_domain("py")
        #: Each name under which the forms are linked to, with the anchor of that plain name.
        self._names: dict[str, str] = {}
        # There is no anchor under ``:no-index:``.
        if callable_id := next(iter(first_signature["ids"]), None):
            self._names[self.callable_name] = callable_id
            class_name = self.callable_name.removesuffix(".__init__")
            if plan.name.removesuffix(".__init__") in context.classes_shown_by_init:
                self._names[class_name] = callable_id.removesuffix(".__init__")

        targets = [each for block in plan.blocks for box in block.boxes for each in box.targets]
        self._suffix_counts = Counter(anchor_suffix(target.key) for target in targets)
        context.page_record.uses_extension = True
        context.page_record.targets.update(dict.fromkeys(self._names, targets))

    def add(self, signature: addnodes.desc_signature, box: Box, document: nodes.document) -> None:
        """Give the *signature* node an anchor for each form that its *box* stands for."""
        for (name, callable_id), target in itertools.product(self._names.items(), box.targets):
            suffix = anchor_suffix(target.key)
            if self._suffix_counts[suffix] > 1:
                # Link keys that differ only in punctuation have the same suffix, so add a checksum.
                suffix += f"-{zlib.crc32(target.key.encode()):08x}"
            node_id = f"{callable_id}-{suffix}"
            signature["ids"].append(node_id)
            document.ids[node_id] = signature

            form_name = f"{name}({target.key})"
            objtype = signature.parent["objtype"] if name == self.callable_name else "class"
            # If the site describes the callable twice, Sphinx has warned of that already. Removing
            # the earlier registration avoids another warning for each form.
            self._domain.objects.pop(form_name, None)
            # Registering the form as an alias keeps it out of the search results.
            self._domain.note_object(form_name, objtype, node_id, aliased=True)
