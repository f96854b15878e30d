"""Compare what two types of one family say in their brackets: dtype, shape or arguments.

``ndarray[float64, (m, 3)]`` and ``Sequence[int, (3,)]`` have a shape. Binders write a dimension of
any length as ``m``, ``n``, ``*`` or ``None``, so only the numbers in a shape are compared.
"""

import re

from .._signatures.relation import family
from .._signatures.types import Type, TypeKind

#: The length of each dimension, or ``None`` for a dimension of any length.
Shape = list[int | None]

_DTYPE = re.compile(r"(?:numpy\.)?(?P<name>bool|(?:u?int|float|complex)\d+)_?")
#: The abstract types that binders also write for a parameter, by their concrete type.
_ABSTRACT_NAMES = {
    "list": ("Sequence",),
    "dict": ("Mapping",),
    "set": ("Set", "AbstractSet"),
    "ndarray": ("ArrayLike",),
    "NDArray": ("ArrayLike",),
}


def shape_of(tree: Type) -> Shape | None:
    """Return ``[None, 3]`` for ``ndarray[float64, (m, 3)]``, or ``None`` if there is no shape."""
    for detail in tree.details:
        if tree.kind is TypeKind.NAMED and detail.startswith("(") and "..." not in detail:
            sizes = [size.strip() for size in detail[1:-1].split(",") if size.strip()]
            return [int(size) if size.isdecimal() and len(size) < 20 else None for size in sizes]
    return None


def shapes_differ(target: Type, value: Type) -> bool:
    """Return whether both types have a shape, and that of *value* may not fit *target*."""
    target_shape = shape_of(target)
    value_shape = shape_of(value)
    if target_shape is None or value_shape is None:
        return False
    return len(target_shape) != len(value_shape) or _has_misfit(target_shape, value_shape)


def is_shape_refused(target: Type, value: Type, *, any_shape_was_taken: bool) -> bool:
    """Return whether it is certain that *target* refuses some of the shapes of *value*.

    *any_shape_was_taken* says whether a *value* without a shape really had no limit. Another number
    of dimensions proves nothing, because Eigen takes a vector for a matrix with one column.
    """
    target_shape = shape_of(target)
    value_shape = shape_of(value)
    if target_shape is None:
        return False
    if value_shape is None:
        return any_shape_was_taken and any(size is not None for size in target_shape)
    return len(target_shape) == len(value_shape) and _has_misfit(target_shape, value_shape)


def _has_misfit(target_shape: Shape, value_shape: Shape) -> bool:
    pairs = zip(target_shape, value_shape, strict=True)
    return any(wanted is not None and wanted != size for wanted, size in pairs)


def dtypes_differ(first: Type, second: Type) -> bool:
    """Return whether two arrays each have a plain dtype such as ``float32``, and not the same."""
    first_dtype = _dtype_of(first)
    second_dtype = _dtype_of(second)
    return bool(first_dtype and second_dtype) and first_dtype != second_dtype


def _dtype_of(tree: Type) -> str | None:
    for detail in tree.details:
        if match := _DTYPE.fullmatch(detail):
            return match["name"]
    return None


def callback_arity(tree: Type) -> int | None:
    """Return 2 for ``Callable[[int, str], None]``, or ``None`` if the type does not say."""
    if family(tree) != "Callable" or len(tree.arguments) != 2:
        return None
    parameters = tree.arguments[0]
    if parameters.name or parameters.kind is not TypeKind.NAMED:
        return None
    return len(parameters.arguments)


def is_concrete_for_abstract(target: Type, value: Type) -> bool:
    """Return whether *target* is a type such as ``list``, and *value* one such as ``Sequence``."""
    return value.short_name in _ABSTRACT_NAMES.get(target.short_name, ())
