"""Cut the text of a parameter list into its items, which ``parse`` then reads one by one.

Splitting at each comma is not enough. A comma may be inside a string or a type, as in
``dict[str, int]``. Square brackets may also mark parameters as optional, as in
``(start[, stop[, step]])``, and must then be told apart from those of a type.
"""

import re
from typing import NamedTuple

from .._model import limits
from . import scan
from .scan import SignatureError

#: Matches a parameter list without any string or inner bracket, such as ``(a: int, b=1)``.
_FLAT_LIST = re.compile(r"""\((?P<content>[^()\[\]{}<>'"]*+)\)""")
_COMMA_NEXT = re.compile(r"\s*,")


class ListItem(NamedTuple):
    """One item of a parameter list: the text of a parameter, or a ``/`` or ``*`` marker."""

    text: str
    #: Whether the item is inside square brackets that mark it as optional.
    is_optional: bool = False


def split_parameter_list(text: str, start: int) -> tuple[list[ListItem], int]:
    """Return the items of the list that opens at ``text[start]``, and the index after its ``)``.

    ``(a: list[int][, b])`` has the item ``a: list[int]`` and the optional item ``b``. Raise
    ``SignatureError`` if the brackets do not pair up or the list is too long.
    """
    stop = start + limits.SIGNATURE_LENGTH
    # Most lists have no string or inner bracket, and ``str.split`` is much faster for those.
    if flat_list := _FLAT_LIST.match(text, start, stop):
        pieces = map(str.strip, flat_list["content"].split(","))
        return [ListItem(piece) for piece in pieces if piece], flat_list.end()
    return _split_nested_list(text, start, stop)


def _split_nested_list(text: str, start: int, stop: int) -> tuple[list[ListItem], int]:
    """Return what ``split_parameter_list`` does, for a list with strings or inner brackets."""
    items = []
    optional_depth = 0
    position = start + 1
    while True:
        delimiter = _find_end_of_item(text, position, stop)
        item_text = text[position : delimiter.start()].strip()
        if item_text:
            items.append(ListItem(item_text, is_optional=optional_depth > 0))
        optional_depth = _update_optional_depth(optional_depth, delimiter[0])
        position = delimiter.end()
        if delimiter[0] == ")":
            return items, position


def _find_end_of_item(text: str, item_start: int, stop: int) -> re.Match[str]:
    """Return the comma or bracket that ends the item which begins at *item_start*."""
    expected_closers: list[str] = []
    for token in scan.TOKEN.finditer(text, item_start, stop):
        if not expected_closers and _ends_item(token, text, item_start):
            return token
        scan.track_brackets(expected_closers, token[0])

    if len(text) > stop:
        raise SignatureError(scan.TOO_LONG)
    missing_closer = expected_closers[-1] if expected_closers else ")"
    raise SignatureError(f"missing {missing_closer!r}")


def _ends_item(token: re.Match[str], text: str, item_start: int) -> bool:
    """Return whether a token that is outside all of an item's own brackets ends the item."""
    if token[0] != "[":
        return token[0] in (",", "]", ")")
    # A ``[`` opens optional parameters if it comes before an item, as in ``a, [b]``, or before a
    # comma, as in ``a[, b]``. Otherwise it belongs to the item, as in ``a: list[int]``.
    is_before_item = not text[item_start : token.start()].strip()
    return is_before_item or bool(_COMMA_NEXT.match(text, token.end()))


def _update_optional_depth(depth: int, delimiter: str) -> int:
    """Return how many of the brackets around optional parameters are open after a delimiter."""
    if delimiter == "[":
        depth += 1
    elif delimiter == "]":
        depth -= 1
    if depth > limits.NESTING:
        raise SignatureError(scan.TOO_DEEP)
    if depth < 0 or (delimiter == ")" and depth > 0):
        raise SignatureError("its square brackets do not pair up")
    return depth
