"""Random call forms."""

from hypothesis import strategies as st

from sphinxext_overloads import Overload, Parameter
from sphinxext_overloads._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)

NAMES = ["a", "b", "c", "d", "in", "größe"]
TYPES = [
    None,
    "int",
    "str | None",
    "dict[str, list[int]]",
    "ns::T<a, b>",
    "Literal['a, b)']",
    "Callable[[int], str]",
]
DEFAULTS = [None, None, "1", "'x=[,'", "(1, 2)", "[]", "{'a': 1}", "..."]


@st.composite
def forms(draw, valid=False):
    """With *valid*, no required positional parameter follows an optional one."""
    names = draw(st.lists(st.sampled_from(NAMES), unique=True, max_size=5))
    kinds = sorted(
        draw(
            st.sampled_from(
                [POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD, POSITIONAL_OR_KEYWORD, KEYWORD_ONLY]
            )
        )
        for _ in names
    )
    parameters, optional = [], False
    for name, kind in zip(names, kinds, strict=True):
        default = draw(
            st.sampled_from(
                DEFAULTS[2:] if valid and optional and kind is not KEYWORD_ONLY else DEFAULTS
            )
        )
        optional |= default is not None
        parameters.append(Parameter(name, kind, draw(st.sampled_from(TYPES)), default))
    for name, kind in (("rest", VAR_POSITIONAL), ("more", VAR_KEYWORD)):
        if draw(st.integers(0, 5)) == 0:
            parameters.append(Parameter(name, kind, draw(st.sampled_from(TYPES))))
    return Overload(tuple(sorted(parameters, key=lambda p: p.kind)), draw(st.sampled_from(TYPES)))


PIECES = [
    *"()[]{}<>,:=*/|'\"\\\n .",
    "f(",
    "->",
    "::",
    "a",
    "int",
    "**",
    "1. ",
    "``",
    "Overloaded function.\n",
    "\n.. function:: f(",
    "C++: ",
]
#: Text that is made of the pieces of signatures and docstrings, or of anything.
junk = st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text(max_size=60)
