"""Decide the ``if`` statements of a stub for the running Python."""

import ast
import operator
import os
import sys
from collections.abc import Callable
from typing import Any

_FACTS = {
    "sys.version_info": tuple(sys.version_info),
    "sys.version_info.major": sys.version_info.major,
    "sys.version_info.minor": sys.version_info.minor,
    "sys.platform": sys.platform,
    "sys.byteorder": sys.byteorder,
    "os.name": os.name,
    "typing.TYPE_CHECKING": True,
    "typing_extensions.TYPE_CHECKING": True,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, group: item in group,
    ast.NotIn: lambda item, group: item not in group,
}


def holds(test: ast.expr, full_name: Callable[[str], str]) -> bool | None:
    """Whether *test* is true here, or ``None`` if it asks about something else."""
    try:
        return bool(_value(test, full_name))
    except (LookupError, TypeError, ValueError, RecursionError):
        return None


def _value(node: ast.expr, full_name: Callable[[str], str]) -> Any:
    match node:
        case ast.Name() | ast.Attribute():
            return _FACTS[full_name(ast.unparse(node))]
        case ast.BoolOp(op=op, values=values):
            return (all if isinstance(op, ast.And) else any)(_value(v, full_name) for v in values)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return not _value(operand, full_name)
        case ast.Compare(left=left, ops=ops, comparators=rights):
            sides = [_value(side, full_name) for side in (left, *rights)]
            return all(_COMPARISONS[type(op)](*sides[i : i + 2]) for i, op in enumerate(ops))
        case ast.Subscript(value=value, slice=ast.Slice(lower=lower, upper=upper)):
            bounds = [bound and ast.literal_eval(bound) for bound in (lower, upper)]
            return _value(value, full_name)[slice(*bounds)]
        case ast.Subscript(value=value, slice=index):
            return _value(value, full_name)[ast.literal_eval(index)]
        case ast.Call(func=ast.Attribute(value=value, attr="startswith"), args=[prefix]):
            return str.startswith(_value(value, full_name), ast.literal_eval(prefix))
    return ast.literal_eval(node)
