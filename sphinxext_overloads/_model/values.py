"""Turn the text of a type or a default into the object that it stands for.

Users of ``inspect.Signature`` expect real objects, such as ``list[int]`` and ``3``, but a form has
only text. That text comes from docstrings and stubs, so it is never passed to ``eval``. Literals
are read from the syntax tree, and names are looked up among the modules that are already
imported. Any other text becomes an ``Unresolved`` string.
"""

import ast
import builtins
import operator
from collections.abc import Mapping
from typing import Any

from .loaded import MISSING, find_loaded, is_class
from .parameters import UNKNOWN, RealEllipsis

_COLLECTIONS_ABC_NAMES = (
    "Awaitable Buffer Callable Collection Container Hashable ItemsView Iterable Iterator KeysView"
    " Mapping MutableMapping MutableSequence MutableSet Sequence Sized ValuesView"
).split()
_TYPING_NAMES = "Annotated Any IO Literal Never NoReturn Self SupportsIndex TypeGuard".split()

#: The full names of the types that every reader knows. These types are shown without their
#: module, and need no item in ``Overload.links``.
WELL_KNOWN = {
    **{name: f"collections.abc.{name}" for name in _COLLECTIONS_ABC_NAMES},
    **{name: f"typing.{name}" for name in _TYPING_NAMES},
    "ndarray": "numpy.ndarray",
    "NDArray": "numpy.typing.NDArray",
    "ArrayLike": "numpy.typing.ArrayLike",
}


class Unresolved(str):
    """A type or default that is known only as text. Its repr is that text, without quotes."""

    __slots__ = ()

    def __repr__(self) -> str:
        return str(self)


def full_name(name: str, links: Mapping[str, str]) -> str:
    """Return the full dotted name behind a name as it is shown in a signature.

    With the links ``{"Edge": "geo.Edge"}``, ``Edge.soft`` gives ``geo.Edge.soft``. A well-known
    name needs no link: ``Sequence`` gives ``collections.abc.Sequence``.
    """
    if name in links:
        return links[name]
    parent, _, member = name.rpartition(".")
    if parent:
        return f"{full_name(parent, links)}.{member}"
    return WELL_KNOWN.get(name, name)


def annotation_object(text: str, links: Mapping[str, str]) -> Any:
    """Return the object for a type such as ``list[int] | None``, or else ``Unresolved(text)``."""
    try:
        return _resolve_type(_parse_expression(text), links)
    except Exception:
        return Unresolved(text)


def default_object(text: str, links: Mapping[str, str]) -> Any:
    """Return the object for a default such as ``3`` or ``Edge.soft``, or ``Unresolved(text)``."""
    if isinstance(text, RealEllipsis) or text == "Ellipsis":
        return ...
    # These are the reprs of floats, but they are not literals.
    if text in ("inf", "-inf", "nan"):
        return float(text)
    try:
        node = _parse_expression(text)
        if isinstance(node, ast.Attribute):
            return _resolve_name(text, links)
        value = ast.literal_eval(node)
    except Exception:
        return Unresolved(text)
    # A plain ``...`` means that the default is not known, and not that it is ``Ellipsis``.
    if value is ...:
        return Unresolved(text)
    return value


def literal_value(text: str | None) -> Any:
    """Return the value of a default that is a Python literal, or ``MISSING`` for any other."""
    if text is None or text == UNKNOWN:
        return MISSING
    try:
        return ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        return MISSING


def _parse_expression(text: str) -> ast.expr:
    """Return the syntax tree of an expression. Raise an exception if the text is not one."""
    # Python's parser warns about an invalid escape sequence. So text with a backslash is parsed
    # only if it starts like the repr of a ``str`` or ``bytes``, where backslashes are expected.
    if "\\" in text and not text.startswith(("'", '"', "b")):
        raise ValueError(text)
    return ast.parse(text, mode="eval").body


def _resolve_name(name: str, links: Mapping[str, str]) -> Any:
    """Return the builtin or imported object with a name. Raise ``LookupError`` if there is none."""
    path = full_name(name, links)
    obj = find_loaded(path) if "." in path else vars(builtins).get(path, MISSING)
    if obj is MISSING:
        raise LookupError(name)
    return obj


def _resolve_type(node: ast.expr, links: Mapping[str, str]) -> Any:
    """Return the object for the syntax tree of a type. Raise an exception if there is none."""
    match node:
        case ast.Constant(value=value) if value is None or value is ...:
            return value
        case ast.Name() | ast.Attribute():
            return _resolve_type_name(node, links)
        case ast.BinOp(op=ast.BitOr()):
            return operator.or_(_resolve_type(node.left, links), _resolve_type(node.right, links))
        case ast.Tuple():
            return tuple(_resolve_type(item, links) for item in node.elts)
        case ast.List():
            return [_resolve_type(item, links) for item in node.elts]
        case ast.Subscript():
            return _resolve_generic(node, links)
    raise ValueError(node)


def _resolve_type_name(node: ast.Name | ast.Attribute, links: Mapping[str, str]) -> Any:
    """Return the class or typing construct that a name means. Raise an exception for all else."""
    obj = _resolve_name(ast.unparse(node), links)
    if is_class(obj) or type(obj).__module__ in ("typing", "types"):
        return obj
    raise ValueError(node)


def _resolve_generic(node: ast.Subscript, links: Mapping[str, str]) -> Any:
    """Return the object for a type with arguments, such as ``dict[str, int]``."""
    generic = _resolve_type(node.value, links)
    # Subscripting a class from any other module could run a library's ``__class_getitem__``.
    if generic.__module__ not in ("builtins", "collections.abc"):
        raise ValueError(node)
    return generic[_resolve_type(node.slice, links)]
