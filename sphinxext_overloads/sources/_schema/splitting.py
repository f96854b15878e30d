"""Cut the text of a schema file into pieces that can be parsed separately.

A YAML parser gives up at the first syntax error. To save the other entries of a broken file, the
text is cut before each top-level key and before each entry, judging by indentation alone. This
file has four pieces with text, which start on lines 1, 2, 3 and 5::

    format: 2
    overloads:
      geo.area:
        - (unquoted: int) -> float
      geo.distance: "(a, b)"
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

#: Matches the start of a line that has a name as its key, such as ``  geo.area:`` or ``"format":``.
_KEY_LINE = re.compile(r"(?P<indent>[ \t]*)[\"']?(?P<key>[^\W\d][\w.]*)[\"']? *:(?:\s|$)")
#: Matches the line ``types:``, if the names follow on lines of their own.
_TYPES_LINE = re.compile(r"[\"']?types[\"']? *:\s*(?:#.*)?")


class Piece(NamedTuple):
    """Some consecutive lines of a schema file."""

    #: The number that the piece's first line has in the file, counted from 1.
    first_line: int
    #: The name of the entry that the piece holds, or ``None`` for a piece at the top level.
    entry_name: str | None
    text: str


def split_into_pieces(source: str) -> Iterator[Piece]:
    """Yield the pieces of a file in order. The first holds any text before the first key."""
    for piece in _split_at_keys(source):
        if piece.entry_name is None and _TYPES_LINE.fullmatch(piece.text.partition("\n")[0]):
            yield from _split_types(piece)
        else:
            yield piece


def _split_types(piece: Piece) -> Iterator[Piece]:
    """Yield a ``types`` mapping of its own for each name, so that a fault loses only one."""
    heading, *lines = piece.text.split("\n")
    indents = {
        index: len(line) - len(line.lstrip())
        for index, line in enumerate(lines)
        if line.strip() and not line.lstrip().startswith("#")
    }
    # A line that is indented further than the first continues the line above it.
    first_indent = next(iter(indents.values()), 0)
    starts = [index for index, indent in indents.items() if indent <= first_indent]
    for start, end in pairwise([*starts, len(lines)]):
        yield Piece(piece.first_line + start, None, "\n".join([heading, *lines[start:end]]))


def _split_at_keys(source: str) -> Iterator[Piece]:
    lines = source.split("\n")
    start = 0
    entry_name = None
    for next_start, next_entry_name in _find_piece_starts(lines):
        yield Piece(start + 1, entry_name, "\n".join(lines[start:next_start]))
        start = next_start
        entry_name = next_entry_name
    yield Piece(start + 1, entry_name, "\n".join(lines[start:]))


def _find_piece_starts(lines: list[str]) -> Iterator[tuple[int, str | None]]:
    """Yield the index of each line that starts a piece, with the entry's name or ``None``."""
    is_under_overloads = False
    entry_indent = None
    for index, line in enumerate(lines):
        match = _KEY_LINE.match(line)
        if not match:
            continue
        key = match["key"]
        if not match["indent"]:
            is_under_overloads = key == "overloads"
            entry_indent = None
            yield index, None
        elif not is_under_overloads:
            continue
        elif entry_indent is None:
            # The first key under ``overloads`` shows how far the entries are indented.
            entry_indent = len(match["indent"].expandtabs())
            yield index, key
        else:
            # A key such as ``doc`` inside an entry starts no piece. A dotted key is an entry's name
            # even if it is indented too little, or by one space too many, which may be the fault.
            indent = len(match["indent"])
            if indent == entry_indent or ("." in key and indent <= entry_indent + 1):
                yield index, key
