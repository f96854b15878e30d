"""Find and classify objects that are already imported, without side effects.

Ordinary introspection can run a library's code: a module's ``__getattr__`` may import or warn, a
property's getter may do anything, and a proxy may lie about its class. The helpers here avoid
those hooks, or survive their errors.
"""

import sys
import types
from typing import Any

#: Stands for "there is no such object", where ``None`` could be a real value.
MISSING: Any = object()


def safe_getattr(obj: object, name: str, default: Any = None) -> Any:
    """Return an attribute, or *default* if reading it raises any exception."""
    try:
        return getattr(obj, name, default)
    except Exception:
        return default


def get_class_attribute(cls: Any, name: str) -> Any:
    """Return an attribute of a class, or ``MISSING``.

    For a static property, return the property object itself. ``getattr`` would call its getter,
    which is the library's code.
    """
    # The binders' static properties come with a metaclass, so a plain class needs no search.
    # pybind11 serves an enum's ``__doc__`` and ``__members__`` through static properties of its
    # own. Those are safe to call, and their values are needed.
    if type(cls) is not type and name not in ("__doc__", "__members__"):
        stored = _find_in_class_dicts(cls, name)
        if is_static_property(stored):
            return stored
    return safe_getattr(cls, name, MISSING)


def _find_in_class_dicts(cls: type, name: str) -> Any:
    """Return what a class or its bases store under a name, without invoking any descriptor."""
    # Use the descriptor of ``type`` directly, because a metaclass can override ``cls.__mro__``.
    mro = type.__dict__["__mro__"].__get__(cls)
    for base in mro:
        stored = vars(base).get(name, MISSING)
        if stored is not MISSING:
            return stored
    return MISSING


def is_static_property(raw: object) -> bool:
    """Return whether a value from a class's ``__dict__`` is a property of the class itself.

    pybind11, nanobind and Boost.Python each define a subclass of ``property`` for this, with a
    name such as ``pybind11_static_property``.
    """
    return issubclass(type(raw), property) and "static" in type(raw).__name__.lower()


def is_class(obj: object) -> bool:
    """Return whether an object is really a class."""
    # ``isinstance`` would read ``__class__``, which proxies and mocks fake.
    return issubclass(type(obj), type)


def is_module(obj: object) -> bool:
    """Return whether an object is really a module, whatever its ``__class__`` says."""
    return issubclass(type(obj), types.ModuleType)


def find_loaded(name: str) -> Any:
    """Return the object that a dotted name means among the imported modules, or ``MISSING``.

    Nothing is imported. The search steps only through modules and classes, so no property of an
    instance runs.
    """
    path, *parts = name.split(".")
    obj = sys.modules.get(path, MISSING)
    for part in parts:
        if is_module(obj):
            # A module's ``__getattr__`` may import or warn, so read its dictionary instead.
            obj = obj.__dict__.get(part, MISSING)
        elif is_class(obj):
            obj = get_class_attribute(obj, part)
        else:
            obj = MISSING
        if obj is MISSING:
            obj = _find_through_sys_modules(path, part)
        path = f"{path}.{part}"
    return obj


def _find_through_sys_modules(module_name: str, name: str) -> Any:
    """Return a submodule or member of a module that attribute access cannot reach, or ``MISSING``.

    For example, after ``from .vec import vec`` in the package ``geo``, the attribute ``geo.vec``
    is a class that hides the module of the same name. ``geo.vec.dot`` is then found only by
    way of ``sys.modules["geo.vec"]``.
    """
    module = sys.modules.get(module_name)
    member = MISSING
    if is_module(module):
        member = module.__dict__.get(name, MISSING)
    return sys.modules.get(f"{module_name}.{name}", member)
