"""Tell compiled functions, classes and modules from those that are written in Python.

Python has no single test for this. ``inspect.isbuiltin`` misses the function types that binders
define, and SWIG hides its C functions behind generated Python functions. The tests in this module
look at the types and dictionaries of objects, and never call them.
"""

import inspect
import sys
import types
from importlib.machinery import EXTENSION_SUFFIXES
from typing import Any

from .._model import Conversions
from .._model.loaded import find_loaded, is_class, is_module, safe_getattr
from .identity import class_dict, find_in_mro, get_text_attribute, module_of, unwrap_method
from .native_types import (
    BINDING_BUILTIN_TYPES,
    BUILTIN_METACLASSES,
    FUNCTION_TYPES,
    METHOD_TYPES,
    NAME_PREFIXES,
    PROXY_MARKS,
    PYTHON_FUNCTION_TYPES,
)

# These are CPython's ``Py_TPFLAGS_HEAPTYPE`` and ``Py_TPFLAGS_IMMUTABLETYPE`` in ``cls.__flags__``.
_HEAP_TYPE = 1 << 9
_IMMUTABLE_TYPE = 1 << 8

#: The types of the methods in a C class's dictionary. Their ``__objclass__`` is that class.
DESCRIPTORS = (
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
    types.ClassMethodDescriptorType,
)
#: The types of the special methods that CPython makes for the slots of a C class: the unbound
#: ``int.__add__`` and the bound ``(1).__add__``.
SLOT_WRAPPER_TYPES = (types.WrapperDescriptorType, types.MethodWrapperType)
_CPYTHON_FUNCTION_TYPES = (types.BuiltinFunctionType, types.MethodWrapperType, *DESCRIPTORS)


def is_binder_function(obj: object) -> bool:
    """Return whether *obj* has one of the function types that binders define, like ``nb_func``."""
    cls = type(obj)
    if package := PYTHON_FUNCTION_TYPES.get(cls.__name__):
        return module_of(cls).startswith(f"{package}.")
    # The types are known only by name, so namesakes must be ruled out. Boost.Python's type is
    # called "function" and VTK's is called "method_descriptor", just like CPython's own types.
    if cls.__name__ not in FUNCTION_TYPES:
        return False
    if cls is types.FunctionType or cls is types.MethodDescriptorType:
        return False
    if any(type(member) is types.FunctionType for member in class_dict(cls).values()):
        return False  # The class has methods that are written in Python.
    # With f2py, a Fortran module or a common block has the same type as a routine. Only the prefix
    # of the name tells them apart.
    prefix = NAME_PREFIXES[cls.__name__]
    return not prefix or get_text_attribute(obj, "__name__").startswith(prefix)


def is_binding_builtin(obj: object) -> bool:
    """Return whether *obj* is a compiled function that binds to an instance like a Python function.

    Cython's functions do this, although they have the memory layout of a builtin function.
    """
    return type(obj).__name__ in BINDING_BUILTIN_TYPES


def is_native_function(obj: Any) -> bool:
    """Return whether *obj* is a compiled function or method, or a binder's Python proxy for one."""
    obj = unwrap_method(obj)
    cls = type(obj)
    if cls is types.FunctionType:
        return _is_proxy_function(obj)
    if issubclass(cls, _CPYTHON_FUNCTION_TYPES) or is_binder_function(obj):
        return True
    # A callable instance of any compiled class, such as a NumPy ufunc, also counts if it has a
    # name. Compiled wrappers, such as bound methods and ``functools.lru_cache``, do not count.
    return (
        cls is not types.MethodType
        and not is_class(obj)
        and callable(obj)
        and is_native_class(cls)
        and bool(get_text_attribute(obj, "__name__"))
        and safe_getattr(obj, "__wrapped__") is None
    )


def is_container(cls: type, conversions: Conversions) -> bool:
    """Return whether a binder takes an iterable or a mapping for a parameter of this class."""
    return any(
        all(is_native_function(find_in_mro(cls, name)[1]) for name in marks)
        for marks in conversions.container_marks
    )


def is_proxy_namespace(namespace: dict[str, Any]) -> bool:
    """Return whether *namespace* holds the globals of a Python module that a binder generated."""
    return not namespace.keys().isdisjoint(PROXY_MARKS)


def _is_proxy_function(function: types.FunctionType) -> bool:
    """Return whether a binder generated this Python function to forward calls to a binary.

    SWIG, for example, generates ``def wait(self, *args): return _clock.Timer_wait(self, *args)``.
    """
    module_globals = function.__globals__
    if not is_proxy_namespace(module_globals):
        return False
    # A generated module may also contain hand-written functions. A proxy differs from those in
    # that it takes ``*args`` or refers to a compiled module.
    code = function.__code__
    if code.co_flags & inspect.CO_VARARGS:
        return True
    return any(binary_of(module_globals.get(name)) for name in code.co_names)


def proxy_module(compiled_name: str) -> Any:
    """Return the Python module that a binder generated for a compiled module, or ``None``.

    The proxy of ``pkg._clock`` is ``pkg.clock``, if that is imported and carries a binder's mark.
    """
    package, dot, short_name = compiled_name.rpartition(".")
    if not short_name.startswith("_"):
        return None
    proxy = sys.modules.get(package + dot + short_name.removeprefix("_"))
    if is_module(proxy) and is_proxy_namespace(vars(proxy)):
        return proxy
    return None


def has_builtin_classes(module: Any) -> bool:
    """Return whether a binary defines the classes itself, as with SWIG's option ``-builtin``."""
    if not binary_of(module) or "__all__" not in vars(module):
        return False
    return any(type(value).__name__ in BUILTIN_METACLASSES for value in vars(module).values())


def is_native_class(cls: type) -> bool:
    """Return whether compiled code defines *cls* itself, and not only one of its bases."""
    # A ``class`` statement always makes a mutable class on the heap, so any other is compiled.
    if not cls.__flags__ & _HEAP_TYPE or cls.__flags__ & _IMMUTABLE_TYPE:
        return True
    if binary_of(sys.modules.get(module_of(cls))):
        return True
    # A compiled class may report a Python package as its module. Its methods then give it away.
    for member in tuple(class_dict(cls).values()):
        member_type = type(member)
        if issubclass(member_type, DESCRIPTORS) and member.__objclass__ is cls:
            return True
        if member_type is types.BuiltinFunctionType and member.__self__ is cls:
            return True
        if member_type.__name__ in METHOD_TYPES:
            return True
    return False


def binary_of(module: object) -> str | None:
    """Return the path of the shared library that *module* was loaded from, or ``None``."""
    if not is_module(module):
        return None
    file = vars(module).get("__file__")
    if type(file) is str and file.endswith(tuple(EXTENSION_SUFFIXES)):
        return file
    return None


def is_compiled_module(module: Any) -> bool:
    """Return whether *module* is a shared library, or a submodule that one has created."""
    if not is_module(module):
        return False
    if "__file__" in vars(module):
        return bool(binary_of(module))
    # A submodule that a binary creates has no file, so the answer depends on its parent.
    parent_name = get_text_attribute(module, "__name__").rpartition(".")[0]
    parent = sys.modules.get(parent_name, find_loaded(parent_name))
    return parent is not module and is_compiled_module(parent)


def in_standard_library(module: str) -> bool:
    """Return whether a dotted name starts with the name of a standard library module."""
    return module.partition(".")[0] in sys.stdlib_module_names


def is_standard_class(cls: type) -> bool:
    """Return whether *cls* is a class of the standard library."""
    module = module_of(cls)
    # The module name is no proof, because any compiled class that sets none reports ``builtins``.
    return in_standard_library(module) and find_loaded(f"{module}.{cls.__name__}") is cls
