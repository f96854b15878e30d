"""Find the name under which a schema lists an object, whatever name the object was found by.

A schema may list ``geo.distance``, while the function calls itself ``geo._core.dist`` and a user
imports it as ``far``. Only the identity of the object connects these names.
"""

import sys
import threading
import types
from collections.abc import Iterable

from .._model.loaded import MISSING, find_loaded, is_class, safe_getattr
from .identity import unwrap_method


class AliasIndex:
    """Maps callables back to the dotted names that refer to them.

    The index imports nothing. It resolves each name once the name's module has been imported.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._lock = threading.RLock()
        #: The size of ``sys.modules`` when the index last tried to resolve names.
        self._module_count = 0
        #: Each name with its object, which is kept alive so that no other can get its ``id``.
        self._by_id: dict[int, tuple[str, object]] = {}
        #: The names that are not resolved yet, by parent: ``{"geo": ["distance", "Path"]}``.
        self._unresolved: dict[str, list[str]] = {}
        for name in names:
            parent_name, _, member_name = name.rpartition(".")
            self._unresolved.setdefault(parent_name, []).append(member_name)

    def name_of(self, obj: object) -> str | None:
        """Return the indexed name that refers to *obj*, or ``None`` if there is none."""
        with self._lock:
            if self._module_count != len(sys.modules):
                self._module_count = len(sys.modules)
                for parent_name in list(self._unresolved):
                    parent = find_loaded(parent_name)
                    if parent is MISSING:
                        continue
                    for member_name in self._unresolved.pop(parent_name, ()):
                        self._add_member(parent, member_name, f"{parent_name}.{member_name}")
        name, _ = self._by_id.get(id(unwrap_method(obj)), (None, None))
        return name

    def _add_member(self, parent: object, member_name: str, full_name: str) -> None:
        """Index a member of a module or class, if it is a callable that belongs to it alone."""
        if is_class(parent):
            # ``find_loaded`` does not run the getter of a static property, as ``getattr`` would.
            obj = unwrap_method(find_loaded(full_name))
        else:
            obj = unwrap_method(safe_getattr(parent, member_name))
        # Other classes may share an inherited member, or a slot wrapper such as ``__init__``.
        # Indexing one of those would give this name to the members of all those classes.
        is_inherited = member_name not in safe_getattr(parent, "__dict__", ())
        if is_inherited or not callable(obj) or type(obj) is types.WrapperDescriptorType:
            return
        self._by_id.setdefault(id(obj), (full_name, obj))
