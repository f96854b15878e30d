"""One tolerant parser for the parameter lists of every binder.

A parameter is ``name: type``, ``(type)name`` or ``type name``, with or without a default,
and square brackets may mark a run of them as optional.
"""

import functools
import re

from .._model import UNKNOWN, Overload, Parameter, ParameterKind, limits
from .._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from . import scan
from .scan import SignatureError, partition_outside_brackets

_FLAT = re.compile(r"""\(([^()\[\]{}<>'"]*+)\)""")
_PYTHON = re.compile(r"(\*{0,2})\s*(\$?[^\W\d]\w*)")
_DECLARED = re.compile(r"(.*[\s&*>\])])([^\W\d]\w*)", re.DOTALL)
_QUALIFIERS = re.compile(r"\b(?:const|volatile|unsigned|signed|long|short|struct|enum|complex)\b")
_C_TYPE = re.compile(
    r"[\s&*]*+(?:[\w.:]++\s*+(?:[<\[].*[>\]][\w:]*+)?)?[\s&*]*+(?:\([\w:]*+\*\)\(.*\))?"
)
_BLANKS = re.compile(rf"({scan.STRING})|\s+")
_LAST_WORD = re.compile(r"(?<!lambda)\s[^\W\d]\w*$")
#: The end of a ``def`` statement that was pasted from a stub.
_BODY = re.compile(r" ?(?<!:): ?(?:\.\.\.|pass)?$")
_COMMA_NEXT = re.compile(r"\s*,")


def parse_signature(text: str) -> Overload:
    """Parse ``(a: int, b=1) -> str``, with or without a name before it.

    Raises ``SignatureError``, and nothing else, if *text* is not a signature.
    """
    form = parse_as_written(text)
    _refuse_missing_commas(form.parameters)
    return form


def parse_as_written(text: str) -> Overload:
    """The same, but a type or default may be any text."""
    if len(text) > limits.SIGNATURE_LENGTH:
        raise SignatureError(scan.TOO_LONG)
    name, opened, _ = text.partition("(")
    if not opened or not (head := re.fullmatch(r"\s*+(async\s++)?(?:def\s++)?[\w.]*+\s*+", name)):
        raise SignatureError("it must start with '('")
    parameters, end = _read_parameters(text, len(name))
    rest = collapse_whitespace(text[end:])
    if rest.endswith((":", "...", "pass")):
        rest = _BODY.sub("", rest)
    if not rest:
        return Overload(parameters, asynchronous=bool(head[1]))
    if not rest.startswith(("->", "→")):
        raise SignatureError(f"expected '->' after the parameters, not {rest[:20]!r}")
    returns = rest.removeprefix("->").removeprefix("→").strip()
    if not returns:
        raise SignatureError("nothing follows '->'")
    partition_outside_brackets(returns + ",", ",")  # Raises on a bracket that is never closed.
    return Overload(parameters, returns, asynchronous=bool(head[1]))


def read_parameters(text: str, start: int) -> tuple[tuple[Parameter, ...], int]:
    """Read the list that opens at ``text[start]``; also say where it ends."""
    parameters, end = _read_parameters(text, start)
    _refuse_missing_commas(parameters)
    return parameters, end


def _refuse_missing_commas(parameters: tuple[Parameter, ...]) -> None:
    """What follows a forgotten comma would pass for a part of the type or the default."""
    for p in parameters:
        for text, sign in ((p.default, "="), (p.annotation, ":")):
            if text and sign in text:
                before, after = partition_outside_brackets(text, sign)
                if after and not after.startswith(sign) and _LAST_WORD.search(before):
                    raise SignatureError(f"a comma is missing in {str(p)[:40]!r}")


def _read_parameters(text: str, start: int) -> tuple[tuple[Parameter, ...], int]:
    pieces, end = _pieces(text, start)
    if text.find("\\\n", start, end) >= 0:  # How reStructuredText continues a line.
        pieces = [(piece.replace("\\\n", " ").strip(), optional) for piece, optional in pieces]
    if [piece for piece, _ in pieces] == ["..."]:
        pieces = [("*args", False), ("**kwargs", False)]
    parameters: list[Parameter] = []
    closed = any(piece == "/" for piece, _ in pieces)
    kind: ParameterKind = POSITIONAL_ONLY if closed else POSITIONAL_OR_KEYWORD
    for piece, optional in pieces:
        if parameters and parameters[-1].kind is VAR_KEYWORD:
            raise SignatureError(f"{piece[:20]!r} follows **{parameters[-1].name}")
        if piece in ("*", "\\*"):
            kind = KEYWORD_ONLY
        elif piece == "/":
            if kind is not POSITIONAL_ONLY:
                raise SignatureError("'/' follows '*' or another '/'")
            kind = POSITIONAL_OR_KEYWORD
        else:
            parameters.append(_parameter(piece, kind, optional))
            if parameters[-1].kind is VAR_POSITIONAL:
                if kind is KEYWORD_ONLY:
                    raise SignatureError(f"{piece[:20]!r} follows another '*'")
                kind = KEYWORD_ONLY
    return tuple(parameters), end


def collapse_whitespace(text: str) -> str:
    """Collapse white space, except inside strings."""
    if "  " not in text and text.isprintable():
        return text.strip()
    return _BLANKS.sub(lambda match: match[1] or " ", text).strip()


def _pieces(text: str, start: int) -> tuple[list[tuple[str, bool]], int]:
    """The text of each parameter, and whether it stands in optional brackets."""
    stop = start + limits.SIGNATURE_LENGTH
    if flat := _FLAT.match(text, start, stop):  # Most lists hold no bracket and no string.
        return [(p, False) for p in map(str.strip, flat[1].split(",")) if p], flat.end()
    pieces: list[tuple[str, bool]] = []
    stack: list[str] = []
    optional = 0
    begin = start + 1
    for match in scan.TOKEN.finditer(text, begin, stop):
        token = match[0]
        if stack or token not in ("[", "]", ",", ")"):
            scan.track_brackets(stack, token)
            continue
        piece = text[begin : match.start()].strip()
        if token == "[" and piece and not _COMMA_NEXT.match(text, match.end()):
            scan.track_brackets(
                stack, token
            )  # A subscript or a list, not a run of optional parameters.
            continue
        if piece:
            pieces.append((piece, optional > 0))
        begin = match.end()
        optional += (token == "[") - (token == "]")
        if optional > limits.NESTING:
            raise SignatureError(scan.TOO_DEEP)
        if optional < 0 or (token == ")" and optional):
            raise SignatureError("its square brackets do not pair up")
        if token == ")":
            return pieces, begin
    raise SignatureError(scan.TOO_LONG if len(text) > stop else f"missing {(stack or [')'])[-1]!r}")


@functools.lru_cache(maxsize=8192)
def _parameter(piece: str, kind: ParameterKind, optional: bool) -> Parameter:
    declaration, default = partition_outside_brackets(collapse_whitespace(piece), "=")
    declaration, annotation = partition_outside_brackets(declaration, ":")
    if default == "" or annotation == "":
        raise SignatureError(f"{piece[:40]!r} stops short")
    if default is None and optional:
        default = UNKNOWN
    if plain := _PYTHON.fullmatch(declaration.replace("\\*", "*")):
        if plain[1]:
            return Parameter(
                plain[2], VAR_POSITIONAL if plain[1] == "*" else VAR_KEYWORD, annotation
            )
        return Parameter(plain[2], kind, annotation, default)
    if declaration.isidentifier():  # It has combining marks, which ``\w`` does not match.
        return Parameter(declaration, kind, annotation, default)
    declared = _DECLARED.fullmatch(declaration)
    c_type = declared and _c_type(declared[1].strip())
    if not (declared and c_type):
        raise SignatureError(f"{piece[:40]!r} is not a parameter")
    return Parameter(declared[2], kind, annotation or c_type, default)


def _c_type(text: str) -> str | None:
    """The type in ``(type)name`` or ``type name``; ``None`` for words that are prose."""
    if text.startswith("("):
        cast = scan.parse_bracketed(text, "(")
        return cast[1][0] if cast and len(cast[1]) == 1 else None
    if text[:1].isidentifier() and _C_TYPE.fullmatch(_QUALIFIERS.sub("", text)):
        return text if scan.is_one_value(text) else None
    return None
