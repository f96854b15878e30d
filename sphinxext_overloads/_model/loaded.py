"""What a dotted name means among the imported modules, found without running any code."""

import sys
import types
from typing import Any

MISSING: Any = object()


def safe_getattr(obj: object, name: str, default: Any = None) -> Any:
    """``getattr`` that survives whatever an object's own hooks raise."""
    try:
        return getattr(obj, name, default)
    except Exception:
        return default


def get_class_attribute(cls: Any, name: str) -> Any:
    """Like ``attribute``, but a static property stands for itself: its getter is not called."""
    if type(cls) is not type and name not in ("__doc__", "__members__"):
        for base in type.__dict__["__mro__"].__get__(cls):
            if (raw := vars(base).get(name, MISSING)) is not MISSING:
                if is_static_property(raw):
                    return raw
                break
    return safe_getattr(cls, name, MISSING)


def is_static_property(raw: object) -> bool:
    """Those of pybind11, nanobind and Boost.Python."""
    return issubclass(type(raw), property) and "static" in type(raw).__name__.lower()


def is_class(obj: object) -> bool:
    # ``isinstance`` would read ``__class__``, which proxies and mocks fake.
    return issubclass(type(obj), type)


def is_module(obj: object) -> bool:
    return issubclass(type(obj), types.ModuleType)


def find_loaded(name: str) -> Any:
    """What a dotted name means among the modules already imported, or ``MISSING``.

    It only steps through modules and classes, so no property of an instance runs.
    """
    head, *rest = name.split(".")
    obj = sys.modules.get(head, MISSING)
    for part in rest:
        module, head = sys.modules.get(head), f"{head}.{part}"
        if issubclass(type(obj), types.ModuleType):
            # A module's ``__getattr__`` may import or warn; its dictionary does neither.
            obj = obj.__dict__.get(part, MISSING)
        else:
            obj = get_class_attribute(obj, part) if is_class(obj) else MISSING
        if obj is MISSING:
            # A class may have taken the name of its own module: ``from .vec import vec``.
            hidden = module.__dict__.get(part, MISSING) if is_module(module) else MISSING
            obj = sys.modules.get(head, hidden)
    return obj
