"""autosummary: the signature column of its tables, and the members of its pages."""

import re
from contextlib import ExitStack
from typing import Any, ClassVar

from sphinx.application import Sphinx

from .._model.loaded import find_loaded
from . import patches
from .autodoc import Watch
from .context import Context

_Item = tuple[str, str | None, str, str]
#: What autosummary allows a name and its signature together.
_ROW_WIDTH = 50


class _Summary:
    """Goes in front of the ``autosummary`` directive."""

    context: ClassVar[Context]
    options: dict[str, Any]

    def get_items(self, names: list[str]) -> list[_Item]:
        if self.context.is_off:
            return super().get_items(names)  # type: ignore[misc, no-any-return]
        from sphinx.ext.autosummary import mangle_signature

        watch = Watch(self.context, summary=True)
        with watch.active():
            items: list[_Item] = super().get_items(names)  # type: ignore[misc]
        if not any(watch.needs_run(name, find_loaded(name)) for *_, name in items):
            return items
        from .._display.summary import first_paragraph, short_signature

        run = watch.begin()
        for index, (shown, signature, sentence, name) in enumerate(items):
            plan = run.plans.get(name)
            if not (plan or sentence) and (entry := run.members.entry(name)):
                paragraph = first_paragraph("\n".join(run.members.prose(entry, "attribute")))
                sentence = re.split(r"(?<=\.) ", " ".join(paragraph.split()))[0]
                items[index] = shown, signature, sentence, name
            if plan and plan.blocks and signature is not None:
                blocks = [block for block in plan.blocks if not block.deprecated] or plan.blocks
                boxes = [box for block in blocks for box in block.boxes if box.targets]
                width = max(10, _ROW_WIDTH - len(shown))
                signature = boxes[0].verbatim
                if signature is None:
                    signature = short_signature([box.form for box in boxes], width)
                if self.options.get("signatures") == "short":
                    signature = "()" if signature in ("", "()") else "(…)"
                elif signature and not signature.endswith((", ...)", "(...)")):
                    signature = mangle_signature(signature, max_chars=width)
                items[index] = shown, signature, sentence, name
        return items


def register(app: Sphinx, context: Context) -> None:
    app.connect(
        "builder-inited",
        lambda app: patches.extend_directives(app, "Autosummary", _Summary, context=context),
    )
    # autosummary writes its pages between these two.
    stack = ExitStack()
    app.connect(
        "builder-inited",
        lambda app: stack.enter_context(patches.seeing_natives(context.functions)),
        priority=499,
    )
    app.connect("builder-inited", lambda app: stack.close(), priority=501)
