"""Parse a stub. A statement that is not valid Python is left out, and the rest is kept."""

import ast
import functools
import re
import threading
import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple, cast

from ..._docstrings.prose import indent_width
from .._files import InputError
from .pieces import code_lines, pieces

_HEADER = re.compile(r"\s*(class|if|elif|else|try|except|finally)\b")
_DEFINED = re.compile(r"\b(?:def|class) +(\w+)")
#: Python 3.12's ``def f[T]``, ``class C[T]`` and ``type X = ...``, which 3.11 cannot parse.
_INSIDE = functools.reduce(lambda inner, _: rf"(?:[^\[\]]|\[{inner}\])*+", range(4), "")
_TYPE_PARAMETERS = re.compile(rf"^(( *)(?:async def|def|class|type) +\w+)\[({_INSIDE})\]", re.M)
_TYPE_STATEMENT = re.compile(r"^( *)type +(?=\w+ *=)", re.MULTILINE)
#: Parsing changes the warning filters, which all threads share.
_PARSING = threading.Lock()
_MOST_FAULTS = 1000


class Fault(NamedTuple):
    #: The function or class that was lost, if the statement shows it.
    name: str | None
    error: InputError


class Parsed(NamedTuple):
    body: list[ast.stmt]
    lines: list[str]
    faults: list[Fault]
    type_variables: set[str]
    #: What stands before this line repeats the headers of an earlier piece.
    first_line: int


def is_generated(text: str) -> bool:
    """Whether a stub's first lines say that a tool wrote it."""
    return bool(re.search(r"(?i)generated|stubgen", text[:600]))


def parse_pieces(text: str) -> Iterator[Parsed]:
    """Raises ``InputError`` if the stub must be given up as a whole."""
    allowed = _MOST_FAULTS
    for first_line, piece in pieces(text):
        try:
            parsed = Parsed(_parse(piece), piece.split("\n"), [], set(), first_line)
        except InputError:
            parsed = _recover(piece, first_line, allowed)
        allowed -= len(parsed.faults)
        yield parsed


def as_module(source: str) -> str:
    """A statement that was cut from a stub with its indentation, as text that parses."""
    return f"if 1:\n{source}" if source[:1].isspace() else source


def parse_definition(source: str) -> ast.FunctionDef | ast.AsyncFunctionDef:
    node: Any = _parse(as_module(source))[0]
    return cast(ast.FunctionDef, node.body[0] if isinstance(node, ast.If) else node)


def _parse(text: str, first_line: int = 1) -> list[ast.stmt]:
    try:
        # Generated docstrings are full of stray backslashes.
        with _PARSING, warnings.catch_warnings(action="ignore"):
            return ast.parse(text).body
    except SyntaxError as error:
        raise InputError(
            f"not valid Python: {error.msg}", (error.lineno or 1) + first_line - 1
        ) from None
    except (MemoryError, RecursionError, ValueError) as error:
        # The parser also raises ``MemoryError`` for deep nesting.
        cause = f"not valid Python: {error}"
        if not isinstance(error, ValueError):
            cause = "cannot be parsed: it nests too deeply, or memory ran out"
        raise InputError(cause, first_line) from None


def _recover(text: str, first_line: int, allowed: int) -> Parsed:
    declared = (re.sub(r"\(.*?\)|\[.*?\]", "", m[3][:500]) for m in _TYPE_PARAMETERS.finditer(text))
    variables = {name for each in declared for name in re.findall(r"(?:^|,)[\s*]*(\w+)", each)}
    # Continuation lines take the place of theirs, so that the rest keeps its line numbers.
    text = _TYPE_PARAMETERS.sub(lambda m: m[1] + f"\\\n{m[2]} " * m[3].count("\n"), text)
    text = _TYPE_STATEMENT.sub(r"\1", text)
    lines = text.expandtabs().split("\n")
    faults = []
    for start, end, error in _broken_statements(lines):
        defined = _DEFINED.search("\n".join(lines[start:end]))
        faults.append(Fault(defined[1] if defined else None, error))
        if len(faults) > allowed:
            raise InputError(f"more than {_MOST_FAULTS} statements are not valid Python", start + 1)
        lines[start:end] = [" " * indent_width(lines[start]) + "pass"] + [""] * (end - start - 1)
    return Parsed(_parse("\n".join(lines)), lines, faults, variables, first_line)


def _broken_statements(lines: list[str]) -> Iterator[tuple[int, int, InputError]]:
    code = code_lines("\n".join(lines))
    start = 0
    while start < len(lines):
        if not code[start]:
            start += 1
            continue
        head = start
        while code[head].lstrip().startswith("@") and _end(code, head) < len(code):
            head = _end(code, head)
        end = _end(code, head)
        margin = " " * indent_width(code[start])
        header = _HEADER.match(code[head])
        colon = (
            next((i for i in range(head, end) if code[i].endswith(":")), None) if header else None
        )
        if header and colon is not None and header[1] != "class":
            start = colon + 1
            continue
        source = (
            lines[start:end] if colon is None else [*lines[start : colon + 1], margin + " pass"]
        )
        try:
            _parse("\n".join(["if 1:" if margin else "", *source]), start)
        except InputError as error:
            yield start, end, error
            colon = None
        start = end if colon is None else colon + 1


def _end(code: list[str], start: int) -> int:
    """The first line after the statement that begins at *start*."""
    margin = indent_width(code[start])
    for index in range(start + 1, len(code)):
        line = code[index]
        if line and indent_width(line) <= margin and line.lstrip()[0] not in ")]}":
            return index
    return len(code)
