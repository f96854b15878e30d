"""From the text of a type or default to the object, without running any of it."""

import ast
import builtins
import operator
from collections.abc import Mapping
from typing import Any

from .loaded import MISSING, find_loaded, is_class
from .parameters import UNKNOWN, RealEllipsis

_ABSTRACT = (
    "Awaitable Buffer Callable Collection Container Hashable ItemsView Iterable Iterator KeysView"
    " Mapping MutableMapping MutableSequence MutableSet Sequence Sized ValuesView"
)
_TYPING = "Annotated Any IO Literal Never NoReturn Self SupportsIndex TypeGuard"

#: Names that every reader knows, so they are shown bare and need no link of their own.
WELL_KNOWN = {
    **{name: f"collections.abc.{name}" for name in _ABSTRACT.split()},
    **{name: f"typing.{name}" for name in _TYPING.split()},
    "ndarray": "numpy.ndarray",
    "NDArray": "numpy.typing.NDArray",
    "ArrayLike": "numpy.typing.ArrayLike",
}


class Unresolved(str):
    """A type or default that is known only as text. It prints as it was written."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def full_name(name: str, links: Mapping[str, str]) -> str:
    """The full dotted name of a name as it is shown."""
    if name in links:
        return links[name]
    head, _, last = name.rpartition(".")
    return f"{full_name(head, links)}.{last}" if head else WELL_KNOWN.get(name, name)


def annotation_object(text: str, links: Mapping[str, str]) -> Any:
    try:
        return _type(_expression(text), links)
    except Exception:
        return Unresolved(text)


def default_object(text: str, links: Mapping[str, str]) -> Any:
    if isinstance(text, RealEllipsis) or text == "Ellipsis":
        return ...
    try:
        node = _expression(text)
        if isinstance(node, ast.Attribute):
            return _named(text, links)
        value = float(text) if text in ("inf", "-inf", "nan") else ast.literal_eval(node)
    except Exception:
        return Unresolved(text)
    return Unresolved(text) if value is ... else value


def literal_value(text: str | None) -> Any:
    """The value of a default that needs no name looked up, or ``MISSING``."""
    try:
        return MISSING if text is None or text == UNKNOWN else ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return MISSING


def _expression(text: str) -> ast.expr:
    if "\\" in text and text[:1] not in "'\"b":
        raise ValueError(text)
    return ast.parse(text, mode="eval").body


def _named(name: str, links: Mapping[str, str]) -> Any:
    full = full_name(name, links)
    obj = find_loaded(full) if "." in full else vars(builtins).get(full, MISSING)
    if obj is MISSING:
        raise LookupError(name)
    return obj


def _type(node: ast.expr, links: Mapping[str, str]) -> Any:
    match node:
        case ast.Constant(value=value) if value is None or value is ...:
            return value
        case ast.Name() | ast.Attribute():
            obj = _named(ast.unparse(node), links)
            if is_class(obj) or type(obj).__module__ in ("typing", "types"):
                return obj
        case ast.BinOp(op=ast.BitOr()):
            return operator.or_(_type(node.left, links), _type(node.right, links))
        case ast.Tuple():
            return tuple(_type(item, links) for item in node.elts)
        case ast.List():
            return [_type(item, links) for item in node.elts]
        case ast.Subscript():
            # Only the standard library's generics: any other subscript is someone's code.
            generic = _type(node.value, links)
            if generic.__module__ in ("builtins", "collections.abc"):
                return generic[_type(node.slice, links)]
    raise ValueError(node)
