"""Find an object among some dotted names by its identity."""

import sys
import threading
import types
from collections.abc import Iterable

from .._model.loaded import MISSING, find_loaded, is_class, safe_getattr
from .identity import unwrap_method


class AliasIndex:
    """The names are resolved as their modules come to be imported."""

    def __init__(self, names: Iterable[str]) -> None:
        self._lock = threading.RLock()
        self._modules_seen = 0
        self._by_identity: dict[int, tuple[object, str]] = {}
        self._unresolved: dict[str, list[str]] = {}
        for name in names:
            parent, _, last = name.rpartition(".")
            self._unresolved.setdefault(parent, []).append(last)

    def name_of(self, obj: object) -> str | None:
        with self._lock:
            if self._modules_seen != len(sys.modules):
                self._modules_seen = len(sys.modules)
                self._resolve()
        return self._by_identity.get(id(unwrap_method(obj)), (None, None))[1]

    def _resolve(self) -> None:
        for parent in list(self._unresolved):
            if (holder := find_loaded(parent)) is MISSING:
                continue
            for last in self._unresolved.pop(parent, ()):
                obj = unwrap_method(
                    find_loaded(f"{parent}.{last}")
                    if is_class(holder)
                    else safe_getattr(holder, last)
                )
                # An inherited member or a shared slot serves other classes too.
                own = last in safe_getattr(holder, "__dict__", ())
                if own and callable(obj) and type(obj) is not types.WrapperDescriptorType:
                    self._by_identity.setdefault(id(obj), (obj, f"{parent}.{last}"))
