"""Tell compiled callables from Python ones, without calling or changing them."""

import inspect
import sys
import types
from importlib.machinery import EXTENSION_SUFFIXES
from typing import Any

from .._model.loaded import find_loaded, is_class, is_module, safe_getattr
from .identity import class_dict, get_text_attribute, module_of, unwrap_method
from .native_types import (
    BINDING_BUILTIN_TYPES,
    FUNCTION_TYPES,
    METHOD_TYPES,
    PROXY_MARKS,
    PYTHON_FUNCTION_TYPES,
)

_HEAP_TYPE = 1 << 9
_IMMUTABLE_TYPE = 1 << 8

DESCRIPTORS = (
    types.MethodDescriptorType,
    types.WrapperDescriptorType,
    types.ClassMethodDescriptorType,
)
SLOTS = (types.WrapperDescriptorType, types.MethodWrapperType)
_BUILTINS = (types.BuiltinFunctionType, types.MethodWrapperType, *DESCRIPTORS)


def is_binder_function(obj: object) -> bool:
    """Whether this is a function of a type that ``inspect`` does not know as one."""
    cls = type(obj)
    if package := PYTHON_FUNCTION_TYPES.get(cls.__name__):
        return module_of(cls).startswith(f"{package}.")
    return (
        cls.__name__ in FUNCTION_TYPES
        and cls is not types.FunctionType
        and cls is not types.MethodDescriptorType
        and not _written_in_python(cls)
    )


def is_binding_builtin(obj: object) -> bool:
    """Return whether a compiled function binds to an instance as a Python function does."""
    return type(obj).__name__ in BINDING_BUILTIN_TYPES


def is_native_function(obj: Any) -> bool:
    obj = unwrap_method(obj)
    cls = type(obj)
    if cls is types.FunctionType:
        return _is_proxy(obj)
    if issubclass(cls, _BUILTINS) or is_binder_function(obj):
        return True
    # Any other compiled callable that has a name of its own, such as a NumPy ufunc.
    return (
        cls is not types.MethodType
        and not is_class(obj)
        and callable(obj)
        and is_native_class(cls)
        and bool(get_text_attribute(obj, "__name__"))
        and safe_getattr(obj, "__wrapped__") is None
    )


def is_proxy_namespace(namespace: dict[str, Any]) -> bool:
    """Return whether these are the globals of a Python module that a binder wrote."""
    return not namespace.keys().isdisjoint(PROXY_MARKS)


def _is_proxy(function: types.FunctionType) -> bool:
    """Whether this is the Python half of a binding, which only forwards its arguments."""
    namespace, code = function.__globals__, function.__code__
    if not is_proxy_namespace(namespace):
        return False
    return bool(code.co_flags & inspect.CO_VARARGS) or any(
        is_module(namespace.get(name)) and binary_of(namespace[name]) for name in code.co_names
    )


def proxy_module(compiled: str) -> Any:
    """The Python module that a binder wrote for a compiled one: ``pkg.a`` for ``pkg._a``."""
    package, dot, name = compiled.rpartition(".")
    proxy = sys.modules.get(package + dot + name[1:]) if name.startswith("_") else None
    return proxy if is_module(proxy) and is_proxy_namespace(vars(proxy)) else None


def is_native_class(cls: type) -> bool:
    if not cls.__flags__ & _HEAP_TYPE or cls.__flags__ & _IMMUTABLE_TYPE:
        return True
    if binary_of(sys.modules.get(module_of(cls))):
        return True
    # A compiled class may name a Python package as its home, so its members must tell.
    for raw in tuple(class_dict(cls).values()):
        kind = type(raw)
        if issubclass(kind, DESCRIPTORS) and raw.__objclass__ is cls:
            return True
        if kind is types.BuiltinFunctionType and raw.__self__ is cls:
            return True
        if kind.__name__ in METHOD_TYPES:
            return True
    return False


def binary_of(module: object) -> str | None:
    """The shared library that a module was loaded from, if it is one."""
    file = vars(module).get("__file__") if is_module(module) else None
    return file if type(file) is str and file.endswith(tuple(EXTENSION_SUFFIXES)) else None


def is_compiled_module(module: Any) -> bool:
    """A shared library, or a submodule that one has made, which has no file."""
    if not is_module(module) or "__file__" in vars(module):
        return bool(binary_of(module))
    parent = get_text_attribute(module, "__name__").rpartition(".")[0]
    return sys.modules.get(parent) is not module and is_compiled_module(sys.modules.get(parent))


def in_standard_library(module: str) -> bool:
    return module.partition(".")[0] in sys.stdlib_module_names


def is_standard_class(cls: type) -> bool:
    """Checked by identity, because a compiled class that names no module claims ``builtins``."""
    module = module_of(cls)
    return in_standard_library(module) and find_loaded(f"{module}.{cls.__name__}") is cls


def _written_in_python(cls: type) -> bool:
    return any(type(raw) is types.FunctionType for raw in class_dict(cls).values())
