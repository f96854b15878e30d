"""Compare a property, an enum member or a constant that both releases have."""

from collections.abc import Iterator
from dataclasses import replace

from .._model import Attribute, Entry
from .._signatures.type_parser import type_of
from .changes import Change
from .declared_types import BinderPair, DeclaredTypes, ReleaseClasses
from .narrowing import ConvertedTypes
from .parameter_changes import Difference, format_refused_types, values_differ


def compare_attributes(
    name: str, old_entry: Entry, new_entry: Entry, classes: ReleaseClasses
) -> Iterator[Change]:
    """Yield the changes to an attribute's access, types and value."""
    old = old_entry.attribute
    new = new_entry.attribute
    assert old is not None and new is not None
    binders = BinderPair.of(old_entry, new_entry)
    differences: list[Difference] = []
    # The setters are compared only if both snapshots say whether the attribute can be set.
    if old.access and new.access:
        was_settable = old.access != "read-only"
        is_settable = new.access != "read-only"
        if was_settable and is_settable:
            differences += _compare_setter_types(old, new, classes, binders)
        elif was_settable:
            differences.append(Difference("setter-removed", "it is now read-only"))
        elif is_settable:
            differences.append(Difference("setter-added", "it can now be set"))

    if new.access == "write-only" and old.access not in (None, "write-only"):
        differences.append(Difference("getter-removed", "it can no longer be read"))
    if classes.types_differ(type_of(old.type, old.links), type_of(new.type, new.links)):
        differences.append(Difference("return-changed", f"its type is now {new.type}"))
    if values_differ(old.value, new.value):
        # A new value breaks the callers of an enum, who may have stored the number. A constant
        # such as a version number is expected to change.
        code = "value-changed" if old_entry.kind == "enum-member" else "constant-changed"
        differences.append(Difference(code, f"its value is now {new.value}"))
    for code, message in differences:
        yield Change(name, code, message, describe_attribute(old), describe_attribute(new))


def describe_attribute(attribute: Attribute) -> str | None:
    """Return all that is known of an attribute: ``int, read-write, the setter takes int | str``."""
    parts = []
    type_and_value = str(attribute).lstrip(": ")
    if type_and_value:
        parts.append(type_and_value)
    if attribute.access:
        parts.append(attribute.access)
    if attribute.setter:
        parts.append(f"the setter takes {attribute.setter}")
    return ", ".join(parts) or None


def _compare_setter_types(
    old: Attribute, new: Attribute, classes: ReleaseClasses, binders: BinderPair
) -> Iterator[Difference]:
    """Yield how the type that the setter takes changed."""
    # A setter has a type of its own only where that differs from the attribute's type.
    old_annotation = old.setter or old.type
    new_annotation = new.setter or new.type
    old_type = type_of(old_annotation, old.links)
    new_type = type_of(new_annotation, new.links)

    old_setter_form = replace(old, setter=old_annotation).as_form
    takes = ConvertedTypes(classes, [old_setter_form], binders).takes
    refused_types = format_refused_types(old_type, new_type, takes)
    if refused_types:
        yield Difference("type-narrowed", f"its setter no longer takes {refused_types}")
        return
    # If the setter has no type of its own in either release, the getter's change covers it.
    is_said_by_getter = not (old.setter or new.setter) and classes.types_differ(old_type, new_type)
    if DeclaredTypes(classes, binders).differ(old_type, new_type) and not is_said_by_getter:
        yield Difference("type-changed", f"its setter now takes {new_annotation}")
