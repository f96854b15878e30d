"""Parse a stub, leaving out only the statements that are not valid Python.

Generated stubs sometimes have syntax errors, such as a parameter that is named ``from``. Python's
parser then rejects the whole file. This module finds the broken statements, replaces each of them
with ``pass``, and parses the rest.
"""

import ast
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import nullcontext
from typing import Any, NamedTuple, cast

from ..._docstrings.prose import indent_width
from .._files import InputError
from .pieces import Piece, code_lines, cut_into_pieces

#: A stub with more broken statements than this is given up as a whole.
_MAX_FAULTS = 1000
#: Only this many characters at the start of a stub are searched for the mark of a generator.
_HEADER_LENGTH = 600
#: Parsing changes the warning filters, which all threads share, so one thread parses at a time.
_PARSER_LOCK = threading.Lock()

#: Matches the start of a block whose statements are checked one by one.
_BLOCK_START = re.compile(r"\s*(class|if|elif|else|try|except|finally)\b")
#: Matches ``def`` or ``class``, and the name after it.
_DEFINED_NAME = re.compile(r"\b(?:def|class) +(?P<name>\w+)")


def _balanced_brackets_pattern(depth: int) -> str:
    """Return a pattern for text in which square brackets pair up, to a limited depth."""
    pattern = ""
    for _ in range(depth):
        pattern = rf"(?:[^\[\]]|\[{pattern}\])*+"
    return pattern


#: Matches a definition with Python 3.12's type parameters. In ``def first[T: int](items)``, the
#: ``opening`` is ``def first`` and the ``parameters`` are ``T: int``.
_TYPE_PARAMETERS = re.compile(
    r"^(?P<opening>(?P<indent> *)(?:async def|def|class|type) +\w+)"
    rf"\[(?P<parameters>{_balanced_brackets_pattern(4)})\]",
    re.MULTILINE,
)
#: Matches the keyword of Python 3.12's ``type Size = int``.
_TYPE_KEYWORD = re.compile(r"^(?P<indent> *)type +(?=\w+ *=)", re.MULTILINE)
#: Matches a pair of brackets with its contents, such as ``(int, str)``.
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")
#: Matches the name of each item in a list of type parameters, such as ``K: str, *Ts``.
_TYPE_PARAMETER_NAME = re.compile(r"(?:^|,)[\s*]*(\w+)")
#: Only the start of a list of type parameters is searched, because ``_BRACKETED`` can be slow.
_MAX_TYPE_PARAMETERS_LENGTH = 500


class Fault(NamedTuple):
    """A statement, or a whole file, that could not be read."""

    #: The function or class that the statement defines, if its text shows one.
    name: str | None
    error: InputError


class ParsedPiece(NamedTuple):
    """The syntax tree of one piece of a stub. ``pieces.py`` explains why stubs are cut up."""

    body: list[ast.stmt]
    #: The text that ``body`` was parsed from, after any repairs.
    lines: list[str]
    #: Any statement before this line is a header that is repeated from an earlier piece.
    first_line: int
    faults: list[Fault]
    #: The names of the type parameters that a repair removed: ``T`` for ``def first[T]``.
    type_variables: set[str]


def has_generator_header(text: str) -> bool:
    """Return whether a stub's first lines say that a tool wrote it."""
    return bool(re.search(r"(?i)generated|stubgen", text[:_HEADER_LENGTH]))


def parse_pieces(text: str) -> Iterator[ParsedPiece]:
    """Yield the syntax tree of each piece of a stub, without the statements that are broken.

    Raises ``InputError`` if the stub must be given up as a whole.
    """
    faults_allowed = _MAX_FAULTS
    for piece in cut_into_pieces(text):
        try:
            body = _parse(piece.text)
            lines = piece.text.split("\n")
            parsed = ParsedPiece(body, lines, piece.first_line, faults=[], type_variables=set())
        except InputError:
            parsed = _repair_and_parse(piece, faults_allowed)
        faults_allowed -= len(parsed.faults)
        yield parsed


def as_module(source: str) -> str:
    """Return a statement that was cut from a stub as text that can be parsed by itself.

    An indented statement is put under ``if 1:``. Dedenting it would change its multi-line strings.
    """
    if source[:1].isspace():
        return f"if 1:\n{source}"
    return source


def parse_definition(source: str) -> ast.FunctionDef | ast.AsyncFunctionDef:
    """Return the syntax tree of one ``def`` statement, which may be indented."""
    node: Any = _parse(as_module(source))[0]
    if isinstance(node, ast.If):  # This is the ``if 1:`` that ``as_module`` added.
        node = node.body[0]
    return cast(ast.FunctionDef, node)


def _parse(text: str, first_line: int = 1) -> list[ast.stmt]:
    """Return the statements in *text*, or raise ``InputError``.

    *first_line* is the line of the stub at which *text* starts, for the error's line number.
    """
    try:
        # Generated docstrings are full of stray backslashes, and Python would warn of each one.
        quiet = warnings.catch_warnings(action="ignore") if "\\" in text else nullcontext()
        with _PARSER_LOCK, quiet:
            return ast.parse(text).body
    except SyntaxError as error:
        line = (error.lineno or 1) + first_line - 1
        raise InputError(f"not valid Python: {error.msg}", line) from None
    except ValueError as error:
        raise InputError(f"not valid Python: {error}", first_line) from None
    except (MemoryError, RecursionError):
        # The parser reports deep nesting with either of these errors.
        message = "cannot be parsed: it nests too deeply, or memory ran out"
        raise InputError(message, first_line) from None


def _repair_and_parse(piece: Piece, faults_allowed: int) -> ParsedPiece:
    """Return the syntax tree of a piece that Python rejected. Every line keeps its number."""
    type_variables = _find_type_parameter_names(piece.text)
    lines = _remove_python_312_syntax(piece.text).expandtabs().split("\n")
    faults = []
    for start, end, error in _find_broken_statements(lines):
        definition = _DEFINED_NAME.search("\n".join(lines[start:end]))
        faults.append(Fault(definition["name"] if definition else None, error))
        if len(faults) > faults_allowed:
            raise InputError(f"more than {_MAX_FAULTS} statements are not valid Python", start + 1)
        placeholder = " " * indent_width(lines[start]) + "pass"
        blank_lines = [""] * (end - start - 1)
        lines[start:end] = [placeholder, *blank_lines]
    body = _parse("\n".join(lines))
    return ParsedPiece(body, lines, piece.first_line, faults, type_variables)


def _find_type_parameter_names(text: str) -> set[str]:
    """Return the names of all type parameters: ``K`` and ``V`` for ``class Map[K: str, V]``."""
    names = set()
    for match in _TYPE_PARAMETERS.finditer(text):
        parameters = match["parameters"][:_MAX_TYPE_PARAMETERS_LENGTH]
        # A comma in a bound such as ``K: (int, str)`` does not start another parameter.
        parameters = _BRACKETED.sub("", parameters)
        names.update(_TYPE_PARAMETER_NAME.findall(parameters))
    return names


def _remove_python_312_syntax(text: str) -> str:
    """Return a stub without the syntax for generics that Python 3.11 cannot parse.

    ``def first[T](items)`` becomes ``def first(items)``, and ``type Size = int`` becomes
    ``Size = int``.
    """

    def remove_type_parameters(match: re.Match[str]) -> str:
        # Each removed line break becomes a backslash continuation, to keep the line numbers.
        continuation = f"\\\n{match['indent']} "
        return match["opening"] + continuation * match["parameters"].count("\n")

    text = _TYPE_PARAMETERS.sub(remove_type_parameters, text)
    return _TYPE_KEYWORD.sub(r"\g<indent>", text)


def _find_broken_statements(lines: list[str]) -> Iterator[tuple[int, int, InputError]]:
    """Yield ``(start, end, error)`` for each statement ``lines[start:end]`` that is not valid.

    Each statement is parsed separately. So are the statements inside a class, an ``if`` or a
    ``try``, so that a broken method does not take its class with it.
    """
    code = code_lines("\n".join(lines))
    start = 0
    while start < len(lines):
        if not code[start]:
            start += 1
            continue
        main_line = _skip_decorators(code, start)
        end = _find_statement_end(code, main_line)
        body_start = _find_block_body(code, main_line, end)
        indent = " " * indent_width(code[start])

        if body_start is None:
            error = _find_syntax_error(lines[start:end], start, indent)
        elif code[main_line].lstrip().startswith("class"):
            class_without_body = [*lines[start:body_start], f"{indent} pass"]
            error = _find_syntax_error(class_without_body, start, indent)
        else:
            # The first line of other blocks is not checked: ``else:`` cannot be parsed by itself.
            error = None

        if error is not None:
            yield start, end, error
            start = end
        elif body_start is not None:
            start = body_start
        else:
            start = end


def _find_syntax_error(statement: list[str], start: int, indent: str) -> InputError | None:
    """Return the error in the lines of one statement, which begins at index *start* of the stub."""
    # An indented statement needs a block around it. Any other statement gets a blank line in that
    # place, so that the text always begins one line early, which is line number *start*.
    opening = "if 1:" if indent else ""
    try:
        _parse("\n".join([opening, *statement]), first_line=start)
    except InputError as error:
        return error
    return None


def _skip_decorators(code: list[str], start: int) -> int:
    """Return the index of the first line after the decorators, if any, that begin at *start*."""
    index = start
    while code[index].lstrip().startswith("@"):
        decorator_end = _find_statement_end(code, index)
        if decorator_end == len(code):
            break
        index = decorator_end
    return index


def _find_block_body(code: list[str], start: int, end: int) -> int | None:
    """Return the index at which the body of a ``class``, ``if`` or ``try`` block begins.

    The result is ``None`` for any other statement, and for a one-liner like ``class Empty: ...``.
    """
    if not _BLOCK_START.match(code[start]):
        return None
    for index in range(start, end):
        if code[index].endswith(":"):
            return index + 1
    return None


def _find_statement_end(code: list[str], start: int) -> int:
    """Return the index of the first line after the statement that begins at *start*.

    Only indentation is used, because the brackets of a broken statement may not pair up. A line
    that starts with a closing bracket still belongs to the statement, as ``) -> int: ...`` does.
    """
    indent = indent_width(code[start])
    for index in range(start + 1, len(code)):
        line = code[index]
        if line and indent_width(line) <= indent and line.lstrip()[0] not in ")]}":
            return index
    return len(code)
