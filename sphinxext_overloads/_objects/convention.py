"""The C calling convention of a compiled function, and whether a compiled field has a setter."""

import functools
import sys
import types
from typing import Any

from .._model import Convention
from .constructors import CONSTRUCTORS
from .identity import find_in_mro, get_text_attribute, is_instance_method, unwrap_method
from .native import SLOTS, is_binding_builtin
from .subject import Subject

_KEYWORDS, _NOARGS, _O = 0x2, 0x4, 0x8
#: A member with this flag, or of one of these types, cannot be set.
_READ_ONLY, _C_STRINGS = 0x1, (5, 13)
_DESCRIPTORS = (types.MethodDescriptorType, types.ClassMethodDescriptorType)
#: The slots that pass keywords on to code of which nothing is known.
_OPEN_SLOTS = ("__init__", "__call__")


def convention_of(subject: Subject) -> Convention | None:
    """``None`` if the function may take keywords, or if this interpreter does not tell."""
    obj = unwrap_method(subject.obj)
    if subject.kind == "class" or subject.attribute in CONSTRUCTORS:
        return None
    if issubclass(type(obj), SLOTS):
        return None if obj.__name__ in _OPEN_SLOTS else Convention()
    flags = _flags(obj)
    if flags is None or flags & _KEYWORDS:
        return None
    count = 1 if flags & _O else 0 if flags & _NOARGS else None
    # The flags of a function that binds by itself count ``self`` in some classes only.
    if count is None or is_binding_builtin(obj):
        return Convention()
    if subject.owner and subject.kind == "method" and type(obj) not in _DESCRIPTORS:
        # A plain function that serves as a method gets the instance as an argument.
        if not is_instance_method(find_in_mro(subject.owner, subject.attribute)[1]):
            return Convention()
        count = max(count - 1, 0)
    return Convention(count, count)


def is_settable(field: Any) -> bool | None:
    """Read from its ``PyGetSetDef`` or ``PyMemberDef``; ``None`` if those are out of reach."""
    if not (ctypes := _ctypes()):
        return None
    owner, _, _, definition = (ctypes.c_void_p * 4).from_address(id(field) + object.__basicsize__)
    if owner != id(field.__objclass__):
        return None
    # One is a name, a getter and a setter; the other a name, a type, an offset and the flags.
    words = (ctypes.c_void_p * 4).from_address(definition)
    if ctypes.string_at(words[0]) != field.__name__.encode():
        return None
    if type(field) is types.GetSetDescriptorType:
        return bool(words[2])
    size = ctypes.sizeof(ctypes.c_void_p)
    member_type, flags = (ctypes.c_int.from_address(definition + n * size).value for n in (1, 3))
    return not flags & _READ_ONLY and member_type not in _C_STRINGS


def _ctypes() -> Any:
    try:
        import ctypes  # Late, and some builds of Python lack it.
    except ImportError:
        return None
    return ctypes if sys.implementation.name == "cpython" else None


@functools.cache
def _flags_getter(ctypes: Any) -> Any:
    prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object)
    return prototype(("PyCFunction_GetFlags", ctypes.pythonapi))


def _flags(obj: Any) -> int | None:
    if not (ctypes := _ctypes()):
        return None
    if issubclass(type(obj), types.BuiltinFunctionType):
        return int(_flags_getter(ctypes)(obj))
    # No pointer is followed until one beside it has shown that the layout is the known one.
    fields: Any = (ctypes.c_void_p * 4).from_address(id(obj) + object.__basicsize__)
    if type(obj) in _DESCRIPTORS and fields[0] == id(obj.__objclass__):
        definition = fields[3]
    elif is_binding_builtin(obj) and fields[1] == id(obj):
        definition = fields[0]
    else:
        return None
    # A ``PyMethodDef`` is a name, a function and the flags.
    name = ctypes.c_char_p.from_address(definition).value
    flags = ctypes.c_int.from_address(definition + 2 * ctypes.sizeof(ctypes.c_void_p)).value
    return flags if name == get_text_attribute(obj, "__name__").encode() else None
