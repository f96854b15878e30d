"""autosummary: the signature column of its tables, and the members of its pages."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from typing import Any, ClassVar

from sphinx.application import Sphinx

from .._model import UNKNOWN, Overload
from .._model.forms import current
from . import patches
from .context import Context, Run

_Item = tuple[str, str | None, str, str]
#: What autosummary allows a name and its signature together.
_ROW_WIDTH = 50


class _Summary:
    """Goes in front of the ``autosummary`` directive."""

    context: ClassVar[Context]
    options: dict[str, Any]

    def get_items(self, names: list[str]) -> list[_Item]:
        with self.context.running(Run(summary=True)) as run:
            items: list[_Item] = super().get_items(names)  # type: ignore[misc]
        for index, (shown, signature, sentence, name) in enumerate(items):
            plan = run.plans.get(name)
            if plan and plan.groups and signature is not None:
                forms = current(plan.entry.forms)
                if self.options.get("signatures") == "short":
                    signature = "(…)" if any(form.parameters for form in forms) else "()"
                else:
                    signature = _signature(forms, max(10, _ROW_WIDTH - len(shown)))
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
        "builder-inited", lambda app: stack.enter_context(patches.seeing_natives()), priority=499
    )
    app.connect("builder-inited", lambda app: stack.close(), priority=501)


def _signature(forms: list[Overload], width: int) -> str:
    """The one call shape; of several, the names that they all start with."""
    from sphinx.ext.autosummary import mangle_signature

    shapes = {
        Overload(
            tuple(
                replace(p, annotation=None, default=p.default and UNKNOWN) for p in form.parameters
            )
        )
        for form in forms
    }
    if len(shapes) == 1:
        return mangle_signature(str(shapes.pop()), max_chars=width)
    common: list[str] = []
    for column in zip(*(shape.positional for shape in shapes), strict=False):
        if (
            len({p.name for p in column}) > 1
            or len(", ".join([*common, column[0].name])) > width - 7
        ):
            break
        common.append(column[0].name)
    return f"({', '.join([*common, '...'])})"
