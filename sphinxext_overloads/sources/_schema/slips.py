"""Slips in a hand-written signature that still parse, as another signature than was meant."""

import builtins
import re

from ..._model import Overload
from ..._signatures.scan import STRING, SignatureError, partition_outside_brackets

#: Words that people put into a type of several words, such as ``unsigned int`` or ``file object``.
_TYPE_WORDS = vars(builtins).keys() | set(
    "array buffer char const double enum function instance iterable like long matrix ndarray number"
    " optional sequence short signed string struct tensor unsigned vector void volatile".split()
)
_QUALIFIERS = ("const", "enum", "long", "optional", "signed", "struct", "unsigned")
_C_TYPE = re.compile(r".*(?:_t|\d)|[A-Z].*")
#: A whole type or value, and then what reads as the next parameter.
_RUNS_ON = re.compile(r"([\w.+-]+(?:\[\])?(?: \| [\w.]+(?:\[\])?)*|\[\]) (?:\*{0,2}([a-z_]\w*)|/)")
_TWO_NAMES = re.compile(r"[(,] ?([^\W\d]\w*) [^\W\d]\w* ?[,)=:]")
_INNERMOST = re.compile(rf"{STRING}|\[[^\[\]]+\]|\([^()]+\)")


def refuse_slips(form: Overload, written: str) -> None:
    returns = form.returns or ""
    first, second_arrow = partition_outside_brackets(returns, "->")
    if (second_arrow and not first.startswith("(")) or re.search(r"[\w\],;-] \(.*\)$", first):
        raise SignatureError("it runs on into another; give each form a line that starts with '-'")
    for p in form.parameters:
        for text, is_type in ((p.annotation, True), (p.default, False)):
            match = _RUNS_ON.fullmatch(_outline(text)) if text and " " in text else None
            is_prose = match and is_type and (match[2] in _TYPE_WORDS or match[1] in _QUALIFIERS)
            if match and not is_prose and match[1] not in ("not", "lambda"):
                raise SignatureError(f"a comma is missing in {str(p)[:40]!r}")
    for match in _TWO_NAMES.finditer(
        re.sub(STRING, "''", partition_outside_brackets(written, "->")[0])
    ):
        if match[1] not in _TYPE_WORDS and not _C_TYPE.fullmatch(match[1]):
            raise SignatureError(f"a comma is missing after {match[1]!r}")


def _outline(text: str) -> str:
    """*text* with ``[]`` for each of its strings and brackets."""
    shorter = _INNERMOST.sub("\0", text)
    return text.replace("\0", "[]") if shorter == text else _outline(shorter)
