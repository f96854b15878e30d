"""Cut a large stub into pieces that can be parsed one at a time.

A syntax tree takes nearly 200 times the memory of its text, so a stub of several megabytes cannot
be parsed at once. A cut may fall inside a class or an ``if``. The next piece then repeats the
*headers* of the enclosing blocks, such as ``class Grid:``, so that it is valid Python by itself.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

#: A piece ends at the first possible cut after this many characters.
PIECE_LENGTH = 200_000

#: Matches a string in triple quotes of either kind, which may span several lines.
_LONG_STRING = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"""|' + r"'''(?:[^'\\]|\\.|'(?!''))*+'''", re.DOTALL
)
#: Matches a line that looks like the start of a statement.
_STATEMENT = re.compile(
    r"(?P<indent>[ \t]*+)(?:"
    r"class +(?P<class_name>\w+)"
    r"|(?P<keyword>@|def |async |if\b)"
    r"|(?P<clause>elif|else|try|except|finally|with|for|while)\b"  # No piece starts with these.
    r"|\w++ *+[:=]"  # A variable, as in ``size: int`` or ``LIMIT = 3``.
    r")"
)
#: A line that ends in one of these characters cannot be separated from the next line.
_UNFINISHED_ENDINGS = ":,([{\\"


class Piece(NamedTuple):
    """A part of a stub that is valid Python by itself."""

    #: The number of the first line that the piece takes from the stub, counted from 1.
    first_line: int
    #: Blank lines and repeated headers fill the text before ``first_line``, so that the parser
    #: reports the same line numbers as it would for the whole stub.
    text: str


class _Cut(NamedTuple):
    """A line at which a piece may start."""

    line_index: int
    #: The headers of the blocks that enclose the line, the outermost first.
    headers: list[str]


class _OpenStatement(NamedTuple):
    """A statement that the following lines belong to, for as long as they are indented further."""

    indent: int
    #: The line that reopens the statement's block in a later piece, or "" if none can.
    header: str


def code_lines(text: str) -> list[str]:
    """Return the lines of a stub without comments, and with triple-quoted strings emptied.

    Each line keeps its index. What remains is code, so its indentation shows the block structure.
    """

    def empty_string(match: re.Match[str]) -> str:
        return '""' + "\n" * match[0].count("\n")

    lines = _LONG_STRING.sub(empty_string, text).split("\n")
    return [line.partition("#")[0].rstrip() for line in lines]


def cut_into_pieces(text: str) -> Iterator[Piece]:
    """Yield the pieces of a stub in order. A stub of ordinary size is a single piece."""
    if len(text) <= PIECE_LENGTH:
        yield Piece(1, text)
        return
    lines = text.split("\n")
    start = _Cut(0, [])
    measured_up_to = 0
    length = 0
    for cut in _find_cuts(code_lines(text)):
        length += sum(len(line) for line in lines[measured_up_to : cut.line_index])
        measured_up_to = cut.line_index
        if length > PIECE_LENGTH:
            yield _make_piece(lines, start, cut.line_index)
            start = cut
            length = 0
    yield _make_piece(lines, start, len(lines))


def _make_piece(lines: list[str], start: _Cut, end_index: int) -> Piece:
    padding = "\n" * (start.line_index - len(start.headers))
    headers = "".join(f"{header}\n" for header in start.headers)
    body = "\n".join(lines[start.line_index : end_index])
    return Piece(start.line_index + 1, padding + headers + body)


def _find_cuts(code: list[str]) -> Iterator[_Cut]:
    """Yield each place where a stub can be cut. *code* is the result of ``code_lines``."""
    enclosing: list[_OpenStatement] = []
    # A decorator must stay with its ``def`` or ``class``, and a header with the start of its body.
    follows_decorator = False
    follows_unfinished_line = True  # This initial value rules out a cut before the first line.
    for index, line in enumerate(code):
        if match := _STATEMENT.match(line):
            indent = len(match["indent"])
            # This statement ends each earlier one that is indented at least as far.
            while enclosing and enclosing[-1].indent >= indent:
                enclosing.pop()
            headers = [statement.header for statement in enclosing]
            is_attached = follows_decorator or follows_unfinished_line or match["clause"]
            can_reopen_blocks = all(headers)
            if can_reopen_blocks and not is_attached:
                yield _Cut(index, headers)
            # A decorator goes on waiting for its definition after a line such as
            # ``category=None,``, which may be one of its arguments.
            if match["keyword"] or match["class_name"]:
                follows_decorator = match["keyword"] == "@"
            enclosing.append(_OpenStatement(indent, _repeatable_header(match)))
        if line:
            follows_unfinished_line = line[-1] in _UNFINISHED_ENDINGS


def _repeatable_header(statement: re.Match[str]) -> str:
    """Return the line that reopens a ``class`` or ``if`` block, or "" for any other statement.

    The header of ``class Grid(Base):`` is ``class Grid:``, because the bases may span several
    lines. An ``if`` can be reopened only if its condition is on one line.
    """
    if statement["class_name"]:
        return f"{statement['indent']}class {statement['class_name']}:"
    line = statement.string
    if statement["keyword"] == "if" and line.endswith(":"):
        return line
    return ""
