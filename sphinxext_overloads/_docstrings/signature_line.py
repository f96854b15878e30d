"""Recognise one signature at a given place in a docstring."""

import functools
import re
from collections.abc import Collection
from typing import NamedTuple

from .._model import Overload, limits
from .._signatures.parse import collapse_whitespace, read_parameters
from .._signatures.scan import SignatureError, is_one_value

HEAD = re.compile(r"(?:async )?(?:\w++\.)*+(\w*+)\(")
_REST = re.compile(r"(?: ?\\?\n +(?=->))?([^\n]*+)\n?")
_LINT_COMMENT = re.compile(r"# ?(?:noqa|type:|pylint:|fmt:|NOLINT).*")
_ARROW = re.compile(r"(?:--?>|→) *")
_INNER = re.compile(r"""\A([^(\[<"']*+)[(\[<"'].*[)\]>"']""")
_WORD = r"[\w.:*&]*+"
_TYPE = re.compile(
    rf"(?:(?:const|unsigned|signed|long) )*+{_WORD}"
    rf"(?:(?: ?[|,] ?| o[rf] )(?=\S){_WORD})*+(?: (?:object|const|[*&]|\{{lvalue\}}))*+"
)


class SignatureLine(NamedTuple):
    form: Overload
    #: The name that the line gives the callable.
    name: str
    #: Prose that follows on the same line.
    remark: str
    arrow: bool
    #: Where the next line starts.
    end: int


def signature_at(text: str, start: int, names: Collection[str] | None) -> SignatureLine | None:
    """The signature that starts at *start* and fills its line, under one of *names*."""
    head = HEAD.match(text, start)
    if not head or (names is not None and head[1] not in names):
        return None
    # An unclosed one ends where a line opens like its own, or each would read all the others.
    opening = "\n" + text[text.rfind("\n", 0, start) + 1 : head.end()]
    stop = text.find(opening, start, start + limits.SIGNATURE_LENGTH)
    try:
        parameters, end = read_parameters(text if stop < 0 else text[:stop], head.end() - 1)
    except SignatureError:
        return None
    line = _REST.match(text, end)
    assert line is not None
    rest = _LINT_COMMENT.sub("", line[1]) if "#" in line[1] else line[1]
    rest = rest.removesuffix("\\").strip().removesuffix("``").removesuffix(":").strip()
    if len(rest) > limits.SIGNATURE_LENGTH:
        return None
    arrow = _ARROW.match(rest)
    if arrow:
        returns, remark = _returns(rest[arrow.end() :])
    elif not rest or rest.startswith(("-- ", "- ")):
        returns, remark = None, rest.lstrip("- ")
    else:
        return None
    form = Overload(parameters, returns, asynchronous=head[0].startswith("async "))
    return SignatureLine(form, head[1], remark, bool(arrow), line.end())


@functools.lru_cache(maxsize=1024)
def _returns(text: str) -> tuple[str | None, str]:
    """Tell the type after an arrow from the prose that people write there too."""
    for mark in ("\n", " -- ", ". "):
        first, _, remark = text.partition(mark)
        first = collapse_whitespace(first).removesuffix(".") if not first.endswith("...") else first
        if _TYPE.fullmatch(_INNER.sub(r"\1T", first)) and is_one_value(f"({first})"):
            return first or None, remark.strip()
    return None, text
