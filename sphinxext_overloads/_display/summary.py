"""A callable in one row of a table."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace

from .._model import UNKNOWN, Overload

#: A quotation, a directive, a field, an example or a Doxygen command.
_NO_PROSE = re.compile(r" |\.\.|:[^:`]+:(?!`)|>>>|@")


def first_paragraph(text: str) -> str:
    """The first that is plain prose, or the words of an opening note of one line."""
    first, *others = (each.strip("\n").removesuffix("\n::") for each in text.split("\n\n"))
    if note := re.fullmatch(r"\.\. (?:note|warning):: (.+)", first):
        return note[1]
    return next((p for p in (textwrap.dedent(first), *others) if p and not _NO_PROSE.match(p)), "")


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
