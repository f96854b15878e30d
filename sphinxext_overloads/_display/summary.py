"""A callable in one row of a table."""

import re
from collections.abc import Sequence
from dataclasses import replace

from .._model import UNKNOWN, Overload


def first_paragraph(text: str) -> str:
    """The first that is plain prose, or the words of an opening note of one line."""
    paragraphs = [paragraph.strip("\n").removesuffix("\n::") for paragraph in text.split("\n\n")]
    if note := re.fullmatch(r"\.\. (?:note|warning):: (.+)", paragraphs[0]):
        return note[1]
    return next(
        (p for p in paragraphs if p and not p.startswith((" ", "..", ":param", ">>>", "@"))), ""
    )


def short_signature(forms: Sequence[Overload], width: int) -> str:
    """The one call shape; of several, the names that they all start with."""
    shapes = {
        tuple(replace(p, annotation=None, default=p.default and UNKNOWN) for p in form.parameters)
        for form in forms
    }
    if len(shapes) == 1:
        return str(Overload(shapes.pop()))
    common: list[str] = []
    for column in zip(*(form.positional for form in forms), strict=False):
        if (
            len({p.name for p in column}) > 1
            or len(", ".join([*common, column[0].name, "(...)"])) > width
        ):
            break
        common.append(column[0].name)
    return f"({', '.join([*common, '...'])})"
