"""Whether two forms take the same calls, and how far their types agree."""

import functools
import re

from .._model import Overload
from .._model.parameters import POSITIONAL_ONLY, VAR_KEYWORD
from .scan import members

#: The names that binders make up for a parameter that was given none.
UNNAMED = re.compile(r"arg(?:\d*|__\d+)|a\d+")


def same_shape(one: Overload, other: Overload) -> bool:
    """Whether two forms take the same arguments, types aside."""
    a, b = one.positional, other.positional
    return (
        len(a) == len(b)
        and all(
            p.name == q.name or not (p.by_keyword and q.by_keyword)
            for p, q in zip(a, b, strict=True)
        )
        and _rest(one) == _rest(other)
    )


def _rest(form: Overload) -> set[str]:
    return {p.stars or p.name for p in form.parameters if not p.by_position}


def accepts(form: Overload, other: Overload) -> bool:
    """Whether *form* takes every call that *other* allows, types aside."""
    if same_shape(other, form) or form.takes(VAR_KEYWORD):
        return True
    ours, theirs = form.positional, other.positional
    keywords = {p.stars or p.name for p in other.parameters[len(theirs) :]}
    rest = form.parameters[len(theirs) :]
    return (
        same_shape(Overload(tuple(theirs)), Overload(tuple(ours[: len(theirs)])))
        and keywords <= {p.stars or p.name for p in rest if p.kind is not POSITIONAL_ONLY}
        and keywords >= {p.name for p in rest if p.required}
    )


def agreement(one: Overload, other: Overload) -> int:
    """How far the types of two forms agree, position by position."""
    score = 0
    for a, b in zip(one.parameters, other.parameters, strict=False):
        if a.annotation and b.annotation:
            ours, theirs = alternatives(a.annotation), alternatives(b.annotation)
            score += (ours == theirs) + bool(ours & theirs)
    return score


@functools.lru_cache(maxsize=4096)
def alternatives(annotation: str) -> set[str]:
    """The alternatives of a union, without their modules."""
    return {m if "[" in m else m.rpartition(".")[2] for m in members(annotation)}
