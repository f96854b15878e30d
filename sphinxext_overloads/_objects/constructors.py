"""The methods that decide how a class is called."""

import inspect
import types
from collections.abc import Iterator
from dataclasses import replace

from .._model.loaded import safe_getattr
from .identity import class_dict, find_in_mro, module_of, mro_of, unwrap_method
from .native import in_standard_library, is_native_class, is_native_function
from .native_types import STRICT_METACLASSES
from .subject import Subject

CONSTRUCTORS = ("__init__", "__new__")
_DISALLOW_INSTANTIATION = 1 << 7


def constructors(cls: Subject) -> Iterator[Subject]:
    """Each method under which a source may list the constructor, the class's own first."""
    if cls.obj is None:
        for name in CONSTRUCTORS:
            yield replace(cls, qualname=f"{cls.qualname}.{name}", kind="method")
        return
    if metaclass_call(cls.obj):
        return
    base = find_in_mro(cls.obj, "__init__")[0]
    for owner in (
        [cls.obj] if base is None or base is cls.obj or base is object else [cls.obj, base]
    ):
        for name in CONSTRUCTORS:
            # A stub or schema may list a method that the class lacks, so ``object``'s stands in.
            method = safe_getattr(owner if name in class_dict(owner) else object, name)
            if (native := is_native_function(method)) or (not cls.native and name == "__init__"):
                yield Subject(cls.module, f"{cls.qualname}.{name}", method, owner, "method", native)


def metaclass_call(cls: type) -> types.FunctionType | None:
    """A metaclass's ``__call__`` that has parameters of its own, and so is what callers meet."""
    owner, call = find_in_mro(type(cls), "__call__")
    # That of an enumeration also serves to make new enumerations.
    if type(call) is not types.FunctionType or in_standard_library(module_of(owner)):
        return None
    code = call.__code__
    forwards = code.co_flags & inspect.CO_VARARGS and code.co_argcount + code.co_kwonlyargcount <= 1
    return None if forwards else call


def constructor_class(cls: type) -> type:
    """The class that decides how *cls* is called: itself, or the base that it leaves that to."""
    for base in mro_of(cls):
        members = class_dict(base)
        if "__init__" in members or "__new__" in members or is_native_class(base):
            return base
    return object


def has_native_constructor(cls: type) -> bool:
    if metaclass_call(cls):
        return any(map(is_native_class, mro_of(cls)[:-1]))
    members = class_dict(cls)
    own = [unwrap_method(members[name]) for name in CONSTRUCTORS if name in members]
    if (
        own
        and all(map(is_native_function, own))
        and any(type(f) is types.FunctionType for f in own)
    ):
        return True  # A SWIG proxy.
    return not any(type(f) is types.FunctionType for f in own) and is_native_class(cls)


def lacks_constructor(cls: type) -> bool:
    """Whether it is certain that a compiled class cannot be called."""
    if cls.__flags__ & _DISALLOW_INSTANTIATION:
        return True
    # Some binders leave a slot that raises where a binding has no constructor.
    made = type(cls).__name__.startswith(STRICT_METACLASSES)
    inherited_new = type(find_in_mro(cls, "__new__")[1]) is types.BuiltinFunctionType
    return (
        made
        and inherited_new
        and type(find_in_mro(cls, "__init__")[1]) is types.WrapperDescriptorType
    )
