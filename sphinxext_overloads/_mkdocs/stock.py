"""What griffe has read by itself, and where it has read it.

griffe either parses a file, which is Python source or a stub, or inspects an imported binary. It
merges a stub into what it has inspected, so an inspected object may have a stub's docstring.
"""

import contextlib
from typing import Any

import griffe

from .._objects.constructors import CONSTRUCTORS

Holder = griffe.Module | griffe.Class


def resolved(member: Any) -> griffe.Object | None:
    """Return what an alias leads to, or ``None`` if that is nowhere, as is common with binders."""
    if member is None:
        return None
    try:
        target: griffe.Object = member.final_target if member.is_alias else member
    except (griffe.AliasResolutionError, griffe.CyclicAliasError):
        return None
    return target


def is_parsed(obj: griffe.Object | griffe.Alias | None) -> bool:
    """Return whether griffe has read the object from Python source or a stub."""
    return obj is not None and obj.analysis == "static"


def is_inspected(obj: griffe.Object | None) -> bool:
    return obj is not None and obj.analysis == "dynamic"


def is_in_python_file(obj: griffe.Object) -> bool:
    """Return whether the object's module is Python source, or a folder of such."""
    with contextlib.suppress(griffe.BuiltinModuleError):
        return isinstance(obj.filepath, list) or obj.filepath.suffix == ".py"
    return False


def is_python_source(obj: griffe.Object | None) -> bool:
    """Return whether griffe has parsed the object in a ``.py`` file, and not only in its stub."""
    if obj is None or not is_parsed(obj) or not obj.runtime:
        return False
    # griffe marks a class that only the stub has, but not the members of that class.
    if isinstance(obj.parent, griffe.Class):
        return is_python_source(obj.parent)
    return is_in_python_file(obj)


def parsed_text(obj: griffe.Object | None) -> str:
    """Return the object's docstring if that is from Python source or a stub."""
    if obj is not None and obj.docstring and obj.docstring.lineno:
        return obj.docstring.value
    return ""


def inspected_text(obj: griffe.Object | None) -> str:
    """Return the object's docstring if that is the ``__doc__`` of the imported object."""
    if obj is None or not obj.docstring or obj.docstring.lineno:
        return ""
    return obj.docstring.value


def is_standard_text(text: str) -> bool:
    """Return whether this is what CPython says of a constructor that has no docstring."""
    return text in (object.__init__.__doc__, object.__new__.__doc__)


def own_constructors(cls: griffe.Object | None) -> list[griffe.Object]:
    """Return the ``__init__`` and ``__new__`` that a class does not inherit."""
    if not isinstance(cls, griffe.Class):
        return []
    found = (cls.members.get(name) for name in CONSTRUCTORS)
    return [method for method in found if isinstance(method, griffe.Function | griffe.Attribute)]


def signatures(obj: griffe.Object) -> list[griffe.Function]:
    """Return the signatures that griffe has for a function, or for a class's constructors."""
    if isinstance(obj, griffe.Function):
        return obj.overloads or [obj]
    if not isinstance(obj, griffe.Class):
        return []
    methods = own_constructors(obj)
    if not methods:
        inherited = (resolved(obj.inherited_members.get(name)) for name in CONSTRUCTORS)
        methods = [method for method in inherited if method is not None]
    # ``__new__`` and ``__init__`` describe the same calls, so the fuller one stands for both.
    return max(map(signatures, methods), key=_fullness, default=[])


def parameters(function: griffe.Function) -> list[griffe.Parameter]:
    """Return the parameters that a caller gives, which ``self`` is not one of."""
    listed = list(function.parameters)
    is_method = function.parent is not None and function.parent.is_class
    if is_method and listed and listed[0].name in ("self", "cls"):
        return listed[1:]
    return listed


def named_parameters(function: griffe.Function) -> list[griffe.Parameter]:
    """Return the parameters other than ``*args`` and ``**kwargs``."""
    variadic = griffe.ParameterKind.var_positional, griffe.ParameterKind.var_keyword
    return [parameter for parameter in parameters(function) if parameter.kind not in variadic]


def _fullness(functions: list[griffe.Function]) -> tuple[int, int, int]:
    named = [parameter for function in functions for parameter in named_parameters(function)]
    typed = [parameter for parameter in named if parameter.annotation]
    return len(functions), len(typed), len(named)
