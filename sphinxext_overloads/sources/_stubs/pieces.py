"""Cut a large stub into pieces that parse by themselves.

A syntax tree takes nearly 200 times the memory of its text, so only one piece has one at a time.
"""

import re
from collections.abc import Iterator

PIECE_LENGTH = 200_000

_LONG_STRING = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"""|' + r"'''(?:[^'\\]|\\.|'(?!''))*+'''", re.DOTALL
)
_STATEMENT = re.compile(
    r"(?P<margin>[ \t]*+)(?:class +(?P<cls>\w+)|(?P<keyword>@|def |async |if\b)"
    r"|(?P<clause>elif|else|try|except|finally|with|for|while)\b|\w++ *+[:=])"
)


def code_lines(text: str) -> list[str]:
    """The lines without comments and long strings, so that their indentation means something."""
    masked = _LONG_STRING.sub(lambda m: '""' + "\n" * m[0].count("\n"), text)
    return [line.partition("#")[0].rstrip() for line in masked.split("\n")]


def pieces(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line, before which it has blank lines and its headers."""
    if len(text) <= PIECE_LENGTH:
        yield 1, text
        return
    lines, start, length, opening = text.split("\n"), 0, 0, ""
    counted = 0
    for index, headers in _cuts(code_lines(text)):
        length, counted = length + sum(map(len, lines[counted:index])), index
        if length > PIECE_LENGTH:
            yield start + 1, opening + "\n".join(lines[start:index])
            opening = "\n" * (index - len(headers)) + "".join(f"{each}\n" for each in headers)
            start, length = index, 0
    yield start + 1, opening + "\n".join(lines[start:])


def _cuts(code: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Each line that a piece may begin with, and the ``class`` and ``if`` lines that enclose it."""
    #: The width of each open statement's margin, and its header if that can be repeated.
    enclosing: list[tuple[int, str]] = []
    decorated, previous = False, ":"
    for index, line in enumerate(code):
        if match := _STATEMENT.match(line):
            margin, keyword = match["margin"], match["keyword"]
            while enclosing and enclosing[-1][0] >= len(margin):
                enclosing.pop()
            headers = [header for _, header in enclosing]
            if all(headers) and not (decorated or match["clause"] or previous[-1] in ":,([{\\"):
                yield index, headers
            decorated = keyword == "@" or (decorated and not (keyword or match["cls"]))
            repeatable = line if keyword == "if" and line.endswith(":") else ""
            header = f"{margin}class {match['cls']}:" if match["cls"] else repeatable
            enclosing.append((len(margin), header))
        previous = line or previous
