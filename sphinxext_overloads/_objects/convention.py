"""Read the C calling convention of a compiled function, and whether a field has a setter.

A docstring may say ``f(x)`` although the function refuses ``f(x=1)``. CPython knows the truth,
because each C function is registered with flags that say which arguments it can receive. Python
code cannot see those flags, so this module reads CPython's C structures through ``ctypes``.

Reading a wrong address would crash the process. No pointer is therefore followed until a pointer
beside it has shown that the object has the expected layout.
"""

import functools
import sys
import types
from typing import Any

from .._model import Convention
from .constructors import CONSTRUCTORS
from .identity import find_in_mro, get_text_attribute, is_instance_method, unwrap_method
from .native import SLOT_WRAPPER_TYPES, is_binding_builtin
from .subject import Subject

# These flags of a C function say that it takes keywords, no arguments or exactly one argument.
_METH_KEYWORDS = 0x2
_METH_NOARGS = 0x4
_METH_O = 0x8

#: The flag of a ``PyMemberDef`` that cannot be set.
_READONLY = 0x1
#: The type codes ``T_STRING`` and ``T_STRING_INPLACE``. CPython cannot set a member that is a C
#: string, whatever its flags say.
_C_STRING_TYPES = (5, 13)

_METHOD_DESCRIPTORS = (types.MethodDescriptorType, types.ClassMethodDescriptorType)
#: The slot wrappers that may accept keywords. Others, such as ``__add__``, never do.
_SLOTS_WITH_KEYWORDS = ("__init__", "__call__")


def convention_of(subject: Subject) -> Convention | None:
    """Return how many arguments a compiled function takes, if it is known to take no keywords.

    For example, ``len`` gives ``Convention(least=1, most=1)``. A bare ``Convention()`` means any
    number of positional arguments. ``None`` means that the function may take keywords, or that
    its flags cannot be read.
    """
    function = unwrap_method(subject.obj)
    # A constructor is usually reached through a generic wrapper, whose flags prove nothing.
    if subject.kind == "class" or subject.attribute in CONSTRUCTORS:
        return None
    if issubclass(type(function), SLOT_WRAPPER_TYPES):
        if function.__name__ in _SLOTS_WITH_KEYWORDS:
            return None
        return Convention()
    flags = _read_function_flags(function)
    if flags is None or flags & _METH_KEYWORDS:
        return None
    count = _count_arguments(subject, function, flags)
    if count is None:
        return Convention()
    return Convention(count, count)


def _count_arguments(subject: Subject, function: Any, flags: int) -> int | None:
    """Return the exact number of arguments apart from ``self``, or ``None`` if it is not known."""
    if flags & _METH_O:
        count = 1
    elif flags & _METH_NOARGS:
        count = 0
    else:
        return None
    # The flags of a Cython function include ``self`` in some classes and not in others.
    if is_binding_builtin(function):
        return None
    if (
        subject.owner is not None
        and subject.kind == "method"
        and type(function) not in _METHOD_DESCRIPTORS
    ):
        # A plain C function serves as a method here. The C API's ``instancemethod`` wrapper
        # passes ``self`` as one of the counted arguments. Another wrapper may do anything.
        _, wrapper = find_in_mro(subject.owner, subject.attribute)
        if not is_instance_method(wrapper):
            return None
        return max(count - 1, 0)
    return count


def is_settable(field: Any) -> bool | None:
    """Return whether a getset or member descriptor has a setter, or ``None`` if that is unknown."""
    ctypes = _import_ctypes()
    if ctypes is None:
        return None
    definition = _find_descriptor_definition(ctypes, field)
    if definition is None:
        return None
    # Both kinds of definition start with the field's name, which confirms the layout.
    if ctypes.string_at(_read_pointer(ctypes, definition, 0)) != field.__name__.encode():
        return None
    if type(field) is types.GetSetDescriptorType:
        # A ``PyGetSetDef`` starts with a name, a getter and a setter.
        return _read_pointer(ctypes, definition, 2) is not None
    # A ``PyMemberDef`` starts with a name, a type code, an offset and the flags.
    type_code = _read_int(ctypes, definition, 1)
    flags = _read_int(ctypes, definition, 3)
    return not flags & _READONLY and type_code not in _C_STRING_TYPES


def has_own_setattr(cls: type) -> bool:
    """Return whether a class may set attributes in another way than ``object`` does."""
    _, method = find_in_mro(cls, "__setattr__")
    generic = vars(object)["__setattr__"]
    if method is generic:
        return False
    ctypes = _import_ctypes()
    if type(method) is not type(generic) or ctypes is None:
        return True
    if _find_descriptor_definition(ctypes, method) is None:
        return True
    # Many C types name CPython's own function. A slot wrapper holds it after its definition.
    own_function, generic_function = (
        _read_pointer(ctypes, _address_after_header(each), 4) for each in (method, generic)
    )
    return own_function != generic_function


def _import_ctypes() -> Any:
    """Return the ``ctypes`` module, or ``None`` if it is missing or this is not CPython."""
    try:
        # The import is late because few look-ups need it, and some builds of Python lack it.
        import ctypes
    except ImportError:
        return None
    if sys.implementation.name != "cpython":
        return None
    return ctypes


def _read_function_flags(function: Any) -> int | None:
    """Return the ``METH_*`` flags of a compiled function, or ``None`` if they cannot be read."""
    ctypes = _import_ctypes()
    if ctypes is None:
        return None
    if issubclass(type(function), types.BuiltinFunctionType):
        get_flags = _load_flags_getter(ctypes)
        return int(get_flags(function))
    definition = _find_method_definition(ctypes, function)
    if definition is None:
        return None
    # A ``PyMethodDef`` starts with a name, a C function and the flags. The name confirms that
    # the address really holds this function's definition.
    name = ctypes.c_char_p.from_address(definition).value
    if name != get_text_attribute(function, "__name__").encode():
        return None
    return _read_int(ctypes, definition, 2)


@functools.cache
def _load_flags_getter(ctypes: Any) -> Any:
    """Return the C API's ``PyCFunction_GetFlags`` as a Python callable."""
    prototype = ctypes.PYFUNCTYPE(ctypes.c_int, ctypes.py_object)
    return prototype(("PyCFunction_GetFlags", ctypes.pythonapi))


def _find_method_definition(ctypes: Any, function: Any) -> int | None:
    """Return the address of the ``PyMethodDef`` of a method descriptor or a Cython function."""
    if type(function) in _METHOD_DESCRIPTORS:
        return _find_descriptor_definition(ctypes, function)
    if not is_binding_builtin(function):
        return None
    # A Cython function starts with a pointer to its definition, and then a pointer to itself.
    fields = _address_after_header(function)
    if _read_pointer(ctypes, fields, 1) != id(function):
        return None
    return _read_pointer(ctypes, fields, 0)


def _find_descriptor_definition(ctypes: Any, descriptor: Any) -> int | None:
    """Return the address of the C structure that defines a method or field descriptor.

    A descriptor starts with four pointers: to its class, its name, its qualified name and its
    definition. If the first does not point to the class, the layout is unknown: return ``None``.
    """
    fields = _address_after_header(descriptor)
    if _read_pointer(ctypes, fields, 0) != id(descriptor.__objclass__):
        return None
    return _read_pointer(ctypes, fields, 3)


def _address_after_header(obj: object) -> int:
    """Return the address of the C fields that follow the header which every object has."""
    return id(obj) + object.__basicsize__


def _read_pointer(ctypes: Any, address: int, word: int) -> int | None:
    """Return the pointer that lies *word* machine words after *address*; ``None`` is NULL."""
    offset = word * ctypes.sizeof(ctypes.c_void_p)
    pointer: int | None = ctypes.c_void_p.from_address(address + offset).value
    return pointer


def _read_int(ctypes: Any, address: int, word: int) -> int:
    """Return the C ``int`` that lies *word* machine words after *address*."""
    offset = word * ctypes.sizeof(ctypes.c_void_p)
    return int(ctypes.c_int.from_address(address + offset).value)
