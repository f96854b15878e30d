"""Find the imported class that a name in a type means. Nothing is imported for that."""

import sys
from collections.abc import Iterable
from typing import Any

from .._model.loaded import MISSING, find_loaded, is_class, is_module, safe_getattr
from .._model.values import WELL_KNOWN
from .packages import name_and_parents


def find_class(name: str, scopes: Iterable[str] = ()) -> type | None:
    """Return the class that a name means in some modules or classes, or ``None``."""
    full_name = find_full_name(name, scopes)
    cls: type | None = find_loaded(full_name) if full_name else None
    return cls


def find_full_name(name: str, scopes: Iterable[str]) -> str | None:
    """Return the first dotted name that *name* may stand for, and that leads to a class.

    A dotted name may be complete already. ``Point`` in the scope ``geo.shapes`` is tried as
    ``geo.shapes.Point`` and as ``geo.Point``. Python's own classes come last.
    """
    candidates = [name] if "." in name else []
    candidates += [f"{prefix}.{name}" for scope in scopes for prefix in name_and_parents(scope)]
    candidates.append(WELL_KNOWN.get(name, f"builtins.{name}"))
    return next((each for each in candidates if is_class(_find_possibly_lazy(each))), None)


def _find_possibly_lazy(name: str) -> Any:
    """Return ``find_loaded(name)``, but also find a class that is created on first access.

    Some compiled modules, such as PySide's, only create a class when ``getattr`` asks for it.
    """
    obj = find_loaded(name)
    if obj is not MISSING:
        return obj
    parts = name.split(".")
    for index in range(1, len(parts)):
        module = sys.modules.get(".".join(parts[:index]))
        # Leave a module with a ``__getattr__`` function alone, because that may import or warn.
        if is_module(module) and "__getattr__" not in vars(module):
            safe_getattr(module, parts[index])
    return find_loaded(name)
