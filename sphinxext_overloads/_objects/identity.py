"""What an object is called, who defines a member, and whether two callables are one."""

import inspect
import sys
import types
from typing import Any

from .._model.loaded import MISSING, find_loaded, is_class, safe_getattr

_CLASS_DICT: Any = vars(type)["__dict__"]
_CLASS_MRO: Any = vars(type)["__mro__"]


def get_text_attribute(obj: object, name: str) -> str:
    """Return an attribute if it is text, and otherwise an empty string."""
    # Each look-up comes here ten times, so this does not go through ``attribute``.
    try:
        value = getattr(obj, name, None)
    except Exception:
        return ""
    return value if type(value) is str else ""


def module_of(obj: object) -> str:
    return get_text_attribute(obj, "__module__")


def class_dict(cls: type) -> Any:
    return _CLASS_DICT.__get__(cls)


def mro_of(cls: type) -> tuple[type, ...]:
    """The method resolution order, which a metaclass cannot get in the way of."""
    return tuple(_CLASS_MRO.__get__(cls))


def find_in_mro(cls: type, name: str) -> tuple[type | None, Any]:
    """The class that *cls* gets *name* from, and the value in that class's dictionary."""
    for base in mro_of(cls):
        if (raw := class_dict(base).get(name, MISSING)) is not MISSING:
            return base, raw
    return None, MISSING


def is_instance_method(obj: object) -> bool:
    """Return whether this is the wrapper with which the C API makes any function a method."""
    return type(obj).__name__ == "instancemethod"


def unwrap_method(obj: Any) -> Any:
    """The function inside ``staticmethod``, ``classmethod`` or the C API's method wrapper."""
    cls = type(obj)
    if cls is staticmethod or cls is classmethod or is_instance_method(obj):
        return safe_getattr(obj, "__func__", obj)
    return obj


def same_callable(one: Any, other: Any) -> bool:
    if one is other:
        return True
    one, other = unwrap_method(one), unwrap_method(other)
    if one is other:
        return True
    # Some descriptors make a new builtin on every access; equal ones share their C function.
    bound = type(one) is types.BuiltinFunctionType or type(one) is types.MethodType
    return bound and type(one) is type(other) and bool(one == other)


def names_other_object(name: str, obj: Any) -> bool:
    """Whether a dotted name is taken by something that neither is *obj* nor derives from it."""
    holder = find_loaded(name)
    if is_class(holder) and is_class(obj):
        return all(base is not obj for base in mro_of(holder))
    return holder is not MISSING and not same_callable(holder, obj)


def read_signature(obj: Any, **options: Any) -> inspect.Signature:
    """``inspect.signature``, but lazy annotations of which one names nothing stay as written."""
    try:
        return inspect.signature(obj, **options)
    except NameError:
        if sys.version_info >= (3, 14):
            from annotationlib import Format

            return inspect.signature(obj, **options | {"annotation_format": Format.STRING})
        raise
