"""Find the punctuation of a signature that is outside its strings and brackets."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .._model import OverloadsError, limits

STRING = r"""(?<![\w\\])[bBrRuU]{0,2}(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
#: ``<`` opens a C++ template or a repr, unless it is an operator.
TOKEN = re.compile(STRING + r"|->|<<|<=|::|(?<=\w)<|<(?=\w)|[(\[{>}\]),|=:]|(?<![\w\\])['\"]")
TOO_DEEP = f"brackets nest deeper than the limit of {limits.NESTING}"
TOO_LONG = f"it is longer than the limit of {limits.SIGNATURE_LENGTH:,} characters"
CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
_NAME = re.compile(STRING + r"|(?<![\w.:])([^\W\d]\w*+(?:\.[^\W\d]\w*+)*+)(?!::|=|\()")
#: This is what the author of a stub writes for a type that nobody has worked out yet.
_UNKNOWN_TYPE = "Incomplete"


class SignatureError(OverloadsError):
    """Text that is not a signature. The message says why."""


def track_brackets(stack: list[str], token: str) -> None:
    """Keep *stack*, the closing brackets that are due, up to date with one more token."""
    if token in CLOSER:
        stack.append(CLOSER[token])
        if len(stack) > limits.NESTING:
            raise SignatureError(TOO_DEEP)
    elif token in ("'", '"'):
        raise SignatureError(f"a string that opens with {token} is never closed")
    elif stack and token == stack[-1]:
        stack.pop()
    elif token in (")", "]", "}"):
        raise SignatureError(
            f"expected {stack[-1]!r}, not {token!r}" if stack else f"stray {token!r}"
        )


def _outer(text: str, separator: str) -> Iterator[int]:
    stack: list[str] = []
    for match in TOKEN.finditer(text):
        if not stack and match[0] == separator:
            yield match.start()
        track_brackets(stack, match[0])
    if stack:
        raise SignatureError(f"missing {stack[-1]!r}")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The stripped pieces of *text* between its outermost separators."""
    cuts = [-1, *_outer(text, separator), len(text)]
    return [text[a + 1 : b].strip() for a, b in pairwise(cuts)]


def partition_outside_brackets(text: str, separator: str) -> tuple[str, str | None]:
    """The text before and after the first outermost separator."""
    if separator in text:
        for cut in _outer(text, separator):
            return text[:cut].strip(), text[cut + 1 :].strip()
    return text.strip(), None


def parse_bracketed(text: str, opener: str) -> tuple[str, list[str]] | None:
    """``("dict", ["str", "int"])`` for ``dict[str, int]``; ``None`` for any other shape."""
    head, found, inside = text.partition(opener)
    if not found or not inside.endswith(CLOSER[opener]):
        return None
    try:
        return head.strip(), [item for item in split_outside_brackets(inside[:-1], ",") if item]
    except SignatureError:
        return None


def is_one_value(text: str) -> bool:
    """Whether *text* can stand in a parameter list without being read as two things."""
    try:
        return len(split_outside_brackets(text, ",")) == 1
    except SignatureError:
        return False


def is_balanced(text: str) -> bool:
    """Whether every bracket and string in *text* is closed."""
    try:
        return bool(split_outside_brackets(text, ","))
    except SignatureError:
        return False


def split_union(annotation: str) -> list[str]:
    """The alternatives of a union."""
    try:
        return split_outside_brackets(annotation, "|") if "|" in annotation else [annotation]
    except SignatureError:
        return [annotation]


def join_union(annotations: list[str]) -> str:
    """One union of all the alternatives, each once, with ``None`` last."""
    unique = dict.fromkeys(member for text in annotations for member in split_union(text))
    return " | ".join(sorted(filter(None, unique), key=lambda member: member == "None"))


def dotted_names(text: str) -> Iterator[re.Match[str]]:
    """The Python names in a type, leaving out strings, keywords and C++ names."""
    return (match for match in _NAME.finditer(text) if match[1])


def replace_names(text: str, names: dict[str, str]) -> str:
    return _NAME.sub(lambda match: names.get(match[1], match[0]), text)


def private_names(text: str | None) -> set[str]:
    """Return the last part of each such name: ``_Side`` for ``list[lib._Side]``."""
    if not text or ("_" not in text and _UNKNOWN_TYPE not in text):
        return set()
    names = (match[1].rpartition(".")[2] for match in dotted_names(text))
    return {name for name in names if name.startswith("_") or name == _UNKNOWN_TYPE}
