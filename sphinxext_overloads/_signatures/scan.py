"""Split and search the text of signatures and types, with regard for strings and brackets.

The comma in ``dict[str, int]`` or in ``sep=", "`` does not separate two parameters. Python's own
tokenizer cannot tell which commas do, because the text may hold C++ types such as
``std::map<int, int>`` and reprs such as ``<Edge.soft: 0>``. So this module has a small tokenizer
that also treats angle brackets as brackets.
"""

import functools
import re
from collections.abc import Iterator
from itertools import pairwise

from .._model import OverloadsError, limits

#: The pattern of a string literal on one line, such as ``'a, b'`` or ``b"x"``. Other patterns use
#: it as their first alternative, in order to skip whatever is inside a string.
STRING = (
    r"(?<![\w\\])"  # A quote after a letter or a backslash, as in ``don't``, opens no string.
    r"[bBrRuU]{0,2}"
    r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
)
#: Matches each piece of text that matters for finding brackets and separators.
TOKEN = re.compile(
    rf"{STRING}"
    r"|->|<<|<=|::"  # These are matched whole, so that their ``<``, ``>`` or ``:`` is ignored.
    r"|(?<=\w)<|<(?=\w)"  # A ``<`` that touches a word opens a C++ template or a repr.
    r"|[(\[{>}\]),|=:]"  # The other brackets, and the separators.
    r"|(?<![\w\\])['\"]"  # A quote that opens a string which is never closed.
)
#: The error messages for a signature that exceeds one of the limits.
TOO_DEEP = f"brackets nest deeper than the limit of {limits.NESTING}"
TOO_LONG = f"it is longer than the limit of {limits.SIGNATURE_LENGTH:,} characters"
#: The closing bracket for each opening one.
CLOSER = {"(": ")", "[": "]", "{": "}", "<": ">"}
#: Matches a string literal, or a dotted Python name outside one.
_STRING_OR_NAME = re.compile(
    rf"{STRING}|"
    r"(?<![\w.:])"  # The name is not the tail of a longer one, such as ``geo::Door``.
    r"(?P<name>[^\W\d]\w*+(?:\.[^\W\d]\w*+)*+)"
    r"(?!::|=|\()"  # The name is not a C++ namespace, a keyword argument or a called function.
)
#: Stubs use ``_typeshed.Incomplete`` for a type that nobody has worked out yet.
_UNKNOWN_TYPE = "Incomplete"


class SignatureError(OverloadsError):
    """The error for text that is not a signature. Its message gives the reason."""


def track_brackets(expected_closers: list[str], token: str) -> None:
    """Update the stack of closing brackets that are still expected, for one match of ``TOKEN``.

    An opening bracket pushes its closer, and that closer pops it. Raise ``SignatureError`` for a
    wrong closer or an unclosed string. An unexpected ``>`` is ignored, as it may be an operator.
    """
    if token in CLOSER:
        expected_closers.append(CLOSER[token])
        if len(expected_closers) > limits.NESTING:
            raise SignatureError(TOO_DEEP)
    elif token in ("'", '"'):
        raise SignatureError(f"a string that opens with {token} is never closed")
    elif expected_closers and token == expected_closers[-1]:
        expected_closers.pop()
    elif token in (")", "]", "}"):
        if expected_closers:
            raise SignatureError(f"expected {expected_closers[-1]!r}, not {token!r}")
        raise SignatureError(f"stray {token!r}")


def _find_outer_separators(text: str, separator: str) -> Iterator[int]:
    """Yield the index of each *separator* that is outside all strings and brackets."""
    expected_closers: list[str] = []
    for token in TOKEN.finditer(text):
        if not expected_closers and token[0] == separator:
            yield token.start()
        track_brackets(expected_closers, token[0])
    if expected_closers:
        raise SignatureError(f"missing {expected_closers[-1]!r}")


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """Return the stripped pieces between the separators that are outside strings and brackets.

    Splitting ``a, dict[str, int]`` at commas gives ``["a", "dict[str, int]"]``. The separator is
    one of ``,``, ``|``, ``=`` and ``:``. Raise ``SignatureError`` if the brackets do not pair up.
    """
    boundaries = [-1, *_find_outer_separators(text, separator), len(text)]
    return [text[before + 1 : after].strip() for before, after in pairwise(boundaries)]


def partition_outside_brackets(text: str, separator: str) -> tuple[str, str | None]:
    """Return the stripped text before and after the first separator outside strings and brackets.

    ``a = f(b=1)`` with the separator ``=`` gives ``("a", "f(b=1)")``. The second item is ``None``
    if there is no such separator.
    """
    if separator not in text:
        return text.strip(), None
    index = next(_find_outer_separators(text, separator), None)
    if index is None:
        return text.strip(), None
    return text[:index].strip(), text[index + 1 :].strip()


def parse_bracketed(text: str, opener: str) -> tuple[str, list[str]] | None:
    """Return the text before a pair of brackets, and the comma-separated items inside them.

    ``dict[str, int]`` with the opener ``[`` gives ``("dict", ["str", "int"])``. Return ``None``
    unless the first *opener* is closed at the very end of the text.
    """
    prefix, bracket, rest = text.partition(opener)
    if not bracket or not rest.endswith(CLOSER[opener]):
        return None
    try:
        items = split_outside_brackets(rest[:-1], ",")
    except SignatureError:
        return None
    return prefix.strip(), [item for item in items if item]


def is_one_value(text: str) -> bool:
    """Return whether a type or default could be put in a parameter list without breaking it.

    That is so for ``(1, 2)``, but not for ``1, 2`` or ``(1``.
    """
    try:
        return len(split_outside_brackets(text, ",")) == 1
    except SignatureError:
        return False


@functools.lru_cache(maxsize=2048)
def is_balanced(text: str) -> bool:
    """Return whether every bracket and every string in the text is closed."""
    try:
        split_outside_brackets(text, ",")
    except SignatureError:
        return False
    return True


def split_union(annotation: str) -> list[str]:
    """Return the alternatives of a union, or a list of the whole text if it is not a union.

    ``list[int | str] | None`` gives ``["list[int | str]", "None"]``.
    """
    if "|" not in annotation:
        return [annotation]
    try:
        return split_outside_brackets(annotation, "|")
    except SignatureError:
        return [annotation]


def join_union(annotations: list[str]) -> str:
    """Return the union of some types, with each alternative once and ``None`` last.

    ``["int | None", "str", "int"]`` gives ``int | str | None``.
    """
    alternatives = []
    for annotation in annotations:
        alternatives += split_union(annotation)
    distinct = [alternative for alternative in dict.fromkeys(alternatives) if alternative]
    distinct.sort(key=lambda alternative: alternative == "None")
    return " | ".join(distinct)


def dotted_names(text: str) -> Iterator[re.Match[str]]:
    """Yield a match for each Python name in a type or default. Its group 1 is the name.

    ``dict[str, geo.Point]`` has the names ``dict``, ``str`` and ``geo.Point``. Words in strings,
    C++ names, called functions and the keywords of arguments such as ``dtype=`` are skipped.
    """
    return (match for match in _STRING_OR_NAME.finditer(text) if match["name"])


def replace_names(text: str, names: dict[str, str]) -> str:
    """Return the text with each of its ``dotted_names`` replaced, if *names* has a replacement."""
    return _STRING_OR_NAME.sub(lambda match: names.get(match["name"], match[0]), text)


def private_names(text: str | None) -> set[str]:
    """Return the names in a type or default that mean nothing to a reader, without their modules.

    These are the names that start with an underscore, and the ``Incomplete`` of stubs. For
    example, ``list[lib._Side]`` gives ``{"_Side"}``.
    """
    # Most text cannot contain such a name, and can skip the regular expression.
    if not text or ("_" not in text and _UNKNOWN_TYPE not in text):
        return set()
    short_names = (match["name"].rpartition(".")[2] for match in dotted_names(text))
    return {name for name in short_names if name.startswith("_") or name == _UNKNOWN_TYPE}
