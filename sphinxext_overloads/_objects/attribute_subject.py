"""The properties, enum members and constants of compiled code. No getter is ever called."""

import sys
import types
from dataclasses import dataclass
from typing import Any

from .._model import Access, AttributeKind
from .._model.loaded import MISSING, find_loaded, is_class, is_module, safe_getattr
from .convention import is_settable
from .enums import enum_member, is_enum, is_native_enum
from .identity import find_in_mro, module_of
from .locate import split_name, subject_at, subject_of
from .native import is_compiled_module, is_native_class, is_native_function, is_standard_class
from .packages import compiled_modules

FIELDS = (types.GetSetDescriptorType, types.MemberDescriptorType)


@dataclass(frozen=True)
class AttributeSubject:
    """An attribute under the name that it was found by, as a ``Subject`` is a callable."""

    name: str
    #: ``None`` if it is not imported.
    kind: AttributeKind | None = None
    #: The descriptor, or the value.
    obj: Any = None
    #: The class or compiled module whose dictionary holds it.
    owner: Any = None
    #: The site asked for this package not to be looked at.
    mocked: bool = False

    @property
    def short_name(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def places(self) -> list[tuple[str, str]]:
        """Each ``(module, qualname)`` that reaches it, the one asked for first."""
        parent = self.name.rpartition(".")[0]
        if not is_class(self.owner):
            return [
                (module, self.short_name)
                for module in (parent, safe_getattr(self.owner, "__name__", parent))
            ]
        classes = (*subject_at(parent, find_loaded(parent)).places, *subject_of(self.owner).places)
        return [(module, f"{cls}.{self.short_name}") for module, cls in dict.fromkeys(classes)]

    @property
    def names(self) -> list[str]:
        """Each dotted name that reaches it. One that is not imported has only its own."""
        if not self.kind:
            return [self.name]
        return [self.name, *map(".".join, self.places)]

    @property
    def module(self) -> str:
        return split_name(self.name)[0]

    @property
    def access(self) -> Access | None:
        if self.kind != "property":
            return None
        if type(self.obj) in FIELDS:
            settable = is_settable(self.obj)
            return None if settable is None else "read-write" if settable else "read-only"
        return "write-only" if not self.obj.fget else "read-write" if self.obj.fset else "read-only"


def attribute_at(name: str) -> AttributeSubject | None:
    """The native attribute at a dotted name that is imported, if there is one."""
    parent_name, _, last = name.rpartition(".")
    parent = find_loaded(parent_name)
    if last.startswith("__"):
        return None
    if is_module(parent):
        value = vars(parent).get(last, MISSING)
        home = _compiled_home(parent_name, last, value) if _is_data(value) else None
        return AttributeSubject(name, "constant", value, home) if home else None
    if not is_class(parent):
        return None
    if is_native_enum(parent) and (member := enum_member(parent, last)):
        return AttributeSubject(name, "enum-member", member.obj, parent)
    owner, raw = find_in_mro(parent, last)
    if owner is None or is_inherited_from_stdlib(parent, last):
        return None
    if issubclass(type(raw), property):
        native = is_native_function(raw.fget or raw.fset)
        return AttributeSubject(name, "property", raw, owner) if native else None
    if not is_native_class(owner) or (is_enum(owner) and last.startswith("_")):
        return None
    if type(raw) in FIELDS:
        return AttributeSubject(name, "property", raw, owner)
    is_constant = _is_data(raw) and find_in_mro(type(raw), "__get__")[0] is None
    return AttributeSubject(name, "constant", raw, owner) if is_constant else None


def _is_data(value: Any) -> bool:
    # Type aliases, ``from __future__ import annotations`` and the like are no constants.
    python_only = module_of(type(value)) in ("typing", "types", "__future__", "logging")
    return not (value is MISSING or callable(value) or is_module(value) or python_only)


def is_inherited_from_stdlib(cls: type, name: str) -> bool:
    """Whether a library's class only inherits the member from the standard library."""
    owner = find_in_mro(cls, name)[0]
    return owner is not None and owner is not cls and is_standard_class(owner)


def _compiled_home(module: str, name: str, value: Any) -> Any:
    """The compiled module of its package that a module has a constant from, or itself."""
    if is_compiled_module(own := find_loaded(module)):
        return own
    homes = compiled_modules(module.partition(".")[0], len(sys.modules))
    return next((home for home in homes if vars(home).get(name, MISSING) is value), None)
