"""Decide which branch of a stub's ``if`` statement applies to the running Python.

Stubs declare different things for different versions and platforms, under conditions such as
``sys.version_info >= (3, 12)``. A stub is never executed, so this module evaluates the few kinds
of expression that such conditions use.
"""

import ast
import itertools
import operator
import os
import sys
from collections.abc import Callable
from typing import Any

#: The only names that a condition may use, with their values.
_VALUES = {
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


def evaluate_condition(condition: ast.expr, full_name: Callable[[str], str]) -> bool | None:
    """Return whether a condition is true for the running Python, or ``None`` if that is unknown.

    *full_name* resolves the stub's imports: after ``from sys import platform``, it turns
    ``platform`` into ``sys.platform``. The result for ``if HAS_CUDA:`` is ``None``.
    """
    try:
        return bool(_evaluate(condition, full_name))
    except (LookupError, TypeError, ValueError, RecursionError):
        return None


def _evaluate(node: ast.expr, full_name: Callable[[str], str]) -> Any:
    """Return the value of an expression. An unsupported name or operation raises an error."""
    match node:
        case ast.Name() | ast.Attribute():
            return _VALUES[full_name(ast.unparse(node))]
        case ast.BoolOp():
            # The operands are evaluated lazily, so ``False and HAS_CUDA`` is false and not unknown.
            operands = (_evaluate(operand, full_name) for operand in node.values)
            return all(operands) if isinstance(node.op, ast.And) else any(operands)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return not _evaluate(operand, full_name)
        case ast.Compare():
            return _evaluate_comparison(node, full_name)
        case ast.Subscript(value=sequence, slice=ast.Slice(lower=lower, upper=upper)):
            # This is a slice such as ``sys.version_info[:2]``.
            start = ast.literal_eval(lower) if lower else None
            stop = ast.literal_eval(upper) if upper else None
            return _evaluate(sequence, full_name)[start:stop]
        case ast.Subscript(value=sequence, slice=index):
            return _evaluate(sequence, full_name)[ast.literal_eval(index)]
        case ast.Call(func=ast.Attribute(value=text, attr="startswith"), args=[prefix]):
            return str.startswith(_evaluate(text, full_name), ast.literal_eval(prefix))
    return ast.literal_eval(node)


def _evaluate_comparison(node: ast.Compare, full_name: Callable[[str], str]) -> bool:
    """Return the result of a comparison, which may be a chain such as ``3 <= minor < 12``."""
    operands = [_evaluate(operand, full_name) for operand in (node.left, *node.comparators)]
    for comparison, (left, right) in zip(node.ops, itertools.pairwise(operands), strict=True):
        compare = _COMPARISONS[type(comparison)]
        if not compare(left, right):
            return False
    return True
