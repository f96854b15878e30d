"""PyTorch's schema grammar: ``name.overload(Type name=default, *, ...) -> returns``."""

import functools
import re
from typing import NamedTuple

from ..._model import limits
from ..._signatures.scan import TOO_LONG, SignatureError, split_outside_brackets

_HEAD = re.compile(r"\s*+(?:(\w++)::)?(\w++)(?:\.\w++)?\(")
_ALIAS = re.compile(r"(?<!Dict)(?<!Future)(?<!Union)(?<!RRef)\((?:[a-z*][\w|!* >-]*+)\)|!")
_TYPE_AND_NAME = re.compile(r"([\w.]*+(?:\([\w.,?()\[\] ]*\))?(?:\[\d*+\]|\?)*+)(?: ([^\W\d]\w*))?")
#: Only these can hide a comma; most schemas have none and are simply split.
_HIDES_COMMA = re.compile(r"""["']|=\[[^\],]*+,|\([^(),]*+[(,]""")


class SchemaArgument(NamedTuple):
    type: str
    name: str
    default: str | None
    #: The operator writes to it, as in ``Tensor(a!)``.
    mutable: bool


_Arguments = tuple[SchemaArgument, ...]


class OperatorSchema(NamedTuple):
    namespace: str | None
    name: str
    positional: tuple[SchemaArgument, ...]
    keywords: tuple[SchemaArgument, ...]
    #: The keywords that it writes to.
    outputs: tuple[SchemaArgument, ...]
    returns: tuple[SchemaArgument, ...]


def operator_name(text: str) -> tuple[str | None, str]:
    """The namespace and name of a schema, without reading the rest of it."""
    if not (head := _HEAD.match(text)):
        raise SignatureError("it must start with a name and '('")
    return head[1], head[2]


@functools.lru_cache(maxsize=4096)
def parse_schema(text: str) -> OperatorSchema:
    if len(text) > limits.SIGNATURE_LENGTH:
        raise SignatureError(TOO_LONG)
    namespace, name = operator_name(text)
    inside, arrow, returns = text[text.index("(") + 1 :].rpartition(") -> ")
    if not arrow:
        raise SignatureError("expected ') -> ' and what it returns")
    return OperatorSchema(namespace, name, *_arguments(inside), _returns(returns.strip()))


@functools.lru_cache(maxsize=2048)
def _arguments(text: str) -> tuple[_Arguments, _Arguments, _Arguments]:
    pieces = _pieces(text)
    star = pieces.index("*") if "*" in pieces else len(pieces)
    positional = tuple(map(_argument, pieces[:star]))
    keywords = tuple(map(_argument, pieces[star + 1 :]))
    for argument in positional + keywords:
        if not argument.name and argument.type != "...":
            raise SignatureError(f"{argument.type[:40]!r} needs both a type and a name")
    return positional, keywords, tuple(argument for argument in keywords if argument.mutable)


@functools.lru_cache(maxsize=512)
def _returns(text: str) -> tuple[SchemaArgument, ...]:
    listed = text.startswith("(") and text.endswith(")")
    return tuple(map(_argument, _pieces(text[1:-1]) if listed else [text]))


def _pieces(text: str) -> list[str]:
    pieces = (
        split_outside_brackets(text, ",")
        if _HIDES_COMMA.search(text)
        else map(str.strip, text.split(","))
    )
    return [piece for piece in pieces if piece]


@functools.lru_cache(maxsize=4096)
def _argument(text: str) -> SchemaArgument:
    declaration, equals, default = text.partition("=")
    if not text.replace(" ", "").replace("=", "").isidentifier():
        split_outside_brackets(text, ",")  # Raises on brackets that do not pair up.
    match = _TYPE_AND_NAME.fullmatch(" ".join(_ALIAS.sub("", declaration).split()))
    if not match or not match[1].strip("[]?") or (equals and not default.strip()):
        raise SignatureError(f"{text[:40]!r} is not an argument")
    return SchemaArgument(match[1], match[2] or "", default.strip() or None, "!" in declaration)
