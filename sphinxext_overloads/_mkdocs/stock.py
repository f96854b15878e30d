"""Read the *stock* description of an object: what griffe has collected without the extension.

griffe collects objects in two ways. It *parses* Python source and stubs without running them, and
it *inspects* compiled modules by importing them. It merges a stub into what it has inspected, so
an inspected object may still have a parsed docstring.
"""

from typing import Any

import griffe

from .._model import UNKNOWN
from .._objects.constructors import CONSTRUCTORS
from .._signatures.tidy import tidy_default

#: A griffe object that has members.
Container = griffe.Module | griffe.Class


def resolve_alias(member: Any) -> griffe.Object | None:
    """Return the object that an alias leads to, or the member itself if it is not an alias.

    Return ``None`` for an alias that leads nowhere. Those are common in compiled modules, where an
    object's ``__module__`` often names a module that griffe has not loaded.
    """
    if member is None:
        return None
    target: griffe.Object = member
    if member.is_alias:
        try:
            target = member.final_target
        except (griffe.AliasResolutionError, griffe.CyclicAliasError):
            return None
    return target


def is_parsed(obj: griffe.Object | griffe.Alias | None) -> bool:
    """Return whether griffe has read the object from Python source or a stub."""
    return obj is not None and obj.analysis == "static"


def is_inspected(obj: griffe.Object | None) -> bool:
    """Return whether griffe has found the object by importing its module."""
    return obj is not None and obj.analysis == "dynamic"


def is_in_python_file(obj: griffe.Object) -> bool:
    """Return whether the object's module is a ``.py`` file or a namespace package."""
    try:
        filepath = obj.filepath
    except griffe.BuiltinModuleError:
        return False
    # For a namespace package, griffe has a list of folders in place of a file.
    return isinstance(filepath, list) or filepath.suffix == ".py"


def is_python_source(obj: griffe.Object | None) -> bool:
    """Return whether griffe has parsed the object in a ``.py`` file, and not only in its stub."""
    if obj is None or not is_parsed(obj) or not obj.runtime:
        return False
    # griffe sets ``runtime`` to false for a class that only the stub has, but not for the members
    # of that class. So the class decides for its members.
    if isinstance(obj.parent, griffe.Class):
        return is_python_source(obj.parent)
    return is_in_python_file(obj)


def parsed_text(obj: griffe.Object | None) -> str:
    """Return the object's docstring if it is from source or a stub, or else an empty string."""
    # Only a docstring that griffe has parsed from a file has a line number.
    if obj is not None and obj.docstring and obj.docstring.lineno:
        return obj.docstring.value
    return ""


def inspected_text(obj: griffe.Object | None) -> str:
    """Return the object's docstring if griffe took it from ``__doc__``, or else an empty string."""
    if obj is not None and obj.docstring and not obj.docstring.lineno:
        return obj.docstring.value
    return ""


def is_default_constructor_text(text: str) -> bool:
    """Return whether this is CPython's default docstring for ``__init__`` or ``__new__``.

    The first is "Initialize self.  See help(type(self)) for accurate signature."
    """
    return text in (object.__init__.__doc__, object.__new__.__doc__)


def readable_value(member: griffe.Object | None) -> str | None:
    """Return the value that griffe has for an attribute, or ``None`` if it has no useful one.

    A stub's ``...`` is not useful, and neither is a repr such as ``<Kiln object at 0x7f3a2c>``.
    """
    if not isinstance(member, griffe.Attribute) or member.value is None:
        return None
    text = str(member.value)
    if is_parsed(member):
        is_useless = text == "..."
    else:
        is_useless = text.startswith("<") and tidy_default(text) == UNKNOWN
    if is_useless:
        return None
    return text


def own_constructors(cls: griffe.Object | None) -> list[griffe.Object]:
    """Return the ``__init__`` and ``__new__`` that a class defines itself, and does not inherit.

    The list is empty for an object that is not a class.
    """
    if not isinstance(cls, griffe.Class):
        return []
    constructors: list[griffe.Object] = []
    for name in CONSTRUCTORS:
        method = cls.members.get(name)
        # griffe mistakes some compiled methods for attributes.
        if isinstance(method, griffe.Function | griffe.Attribute):
            constructors.append(method)
    return constructors


def with_constructors(obj: griffe.Object) -> list[griffe.Object]:
    """Return the object, followed by its own ``__init__`` and ``__new__`` if it is a class."""
    return [obj, *own_constructors(obj)]


def has_return_value(obj: griffe.Object) -> bool:
    """Return whether a return type matters for the object. It does not for a constructor."""
    return obj.is_function and obj.name not in CONSTRUCTORS


def signatures(obj: griffe.Object) -> list[griffe.Function]:
    """Return the signatures that griffe has for a function, or for the constructor of a class."""
    if isinstance(obj, griffe.Function):
        return obj.overloads or [obj]
    if not isinstance(obj, griffe.Class):
        return []
    constructors = own_constructors(obj)
    if not constructors:
        inherited = [resolve_alias(obj.inherited_members.get(name)) for name in CONSTRUCTORS]
        constructors = [method for method in inherited if method is not None]
    # ``__new__`` and ``__init__`` describe the same calls, so only the more detailed one is used.
    candidates = [signatures(constructor) for constructor in constructors]
    return max(candidates, key=_measure_detail, default=[])


def parameters(function: griffe.Function) -> list[griffe.Parameter]:
    """Return the function's parameters, without the ``self`` or ``cls`` of a method."""
    all_parameters = list(function.parameters)
    is_method = function.parent is not None and function.parent.is_class
    if is_method and all_parameters and all_parameters[0].name in ("self", "cls"):
        return all_parameters[1:]
    return all_parameters


def named_parameters(function: griffe.Function) -> list[griffe.Parameter]:
    """Return the function's parameters other than ``self``, ``*args`` and ``**kwargs``."""
    variadic = (griffe.ParameterKind.var_positional, griffe.ParameterKind.var_keyword)
    return [parameter for parameter in parameters(function) if parameter.kind not in variadic]


def _measure_detail(functions: list[griffe.Function]) -> tuple[int, int, int]:
    """Return a sort key: the number of signatures, of typed parameters and of named parameters."""
    named = []
    for function in functions:
        named.extend(named_parameters(function))
    typed = [parameter for parameter in named if parameter.annotation]
    return len(functions), len(typed), len(named)
