"""Enumerations: Python's own, and the classes that a binder makes in their likeness."""

import enum
import sys
from typing import Any, NamedTuple

from .._model.loaded import is_class, safe_getattr
from .identity import class_dict, get_text_attribute, module_of, mro_of
from .native import in_standard_library, is_compiled_module, is_native_class
from .native_types import ENUM_MARKS, ENUM_TABLES


class EnumMember(NamedTuple):
    obj: Any
    doc: str


def is_enum(obj: Any) -> bool:
    return is_class(obj) and (enum.Enum in mro_of(obj) or _entries(obj) is not None)


def is_native_enum(obj: Any) -> bool:
    if not is_enum(obj) or in_standard_library(module_of(obj)):
        return False
    marked = any(mark in class_dict(obj) for mark in ENUM_MARKS + ENUM_TABLES)
    return marked or is_compiled_module(sys.modules.get(module_of(obj)))


def is_compiled_class(obj: Any) -> bool:
    """A native class, or an enumeration that a binder made with Python's ``enum``."""
    return is_class(obj) and (is_native_class(obj) or is_native_enum(obj))


def enum_members(cls: type) -> dict[str, EnumMember]:
    """By name, in the order of their definition. A second name of a value is one too."""
    if (entries := _entries(cls)) is not None:
        return {name: EnumMember(obj, doc or "") for name, (obj, doc) in entries.items()}
    members = class_dict(cls).get("_member_map_", {})
    return {name: EnumMember(obj, _own_doc(obj)) for name, obj in members.items()}


def enum_member(cls: type, name: str) -> EnumMember | None:
    """Return one member without listing the others, of which there may be many thousands."""
    if (entries := _entries(cls)) is not None:
        if name not in entries:
            return None
        obj, doc = entries[name]
        return EnumMember(obj, doc or "")
    members = class_dict(cls).get("_member_map_", {})
    return EnumMember(members[name], _own_doc(members[name])) if name in members else None


def enum_value(member: Any) -> Any:
    return member._value_ if issubclass(type(member), enum.Enum) else int(member)


def value_repr(value: Any) -> str:
    """Return the repr of a value. A flag has Python's own, which names its class and its bits."""
    if issubclass(type(value), enum.Flag):
        return enum.Flag.__repr__(value)
    return repr(value)


def without_member_list(cls: Any, doc: str) -> str:
    """Return a class's docstring without the list of members that its binder has appended."""
    if not is_class(cls) or (entries := _entries(cls)) is None:
        return doc
    # A member whose text is empty still has the colon.
    rows = (
        f"  {name}" if text is None else f"  {name} : {text}" for name, (_, text) in entries.items()
    )
    return doc.removesuffix("\n\n".join(["Members:", *rows])).rstrip()


def lists_members(cls: type) -> bool:
    doc = get_text_attribute(cls, "__doc__")
    return without_member_list(cls, doc).rstrip() != doc.rstrip()


def _entries(cls: type) -> dict[str, Any] | None:
    for name in ENUM_TABLES:
        if type(table := class_dict(cls).get(name)) is dict:
            return table
    return None


def _own_doc(member: Any) -> str:
    doc = safe_getattr(member, "__dict__", {}).get("__doc__")
    return doc if type(doc) is str else ""
