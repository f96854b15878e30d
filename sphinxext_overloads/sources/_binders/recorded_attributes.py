"""What the binary itself says of a property, an enum member or a constant."""

import re
from typing import Any

from ..._docstrings import prose
from ..._docstrings.signature_line import signature_at
from ..._model import UNKNOWN, Attribute, Entry, Origin, Overload, Rank
from ..._model.loaded import is_static_property
from ..._objects.attribute_subject import FIELDS, AttributeSubject
from ..._objects.enums import enum_member, enum_members, enum_value, is_enum, value_repr
from ..._objects.identity import get_text_attribute
from ..._objects.public_names import public_name
from ..._objects.subject import Subject
from ..._signatures.tidy import tidy_default, tidy_form, tidy_type, tidy_unless_container
from .base import ACCESSOR_LINE
from .source import binder_of

#: A longer value is a table, not something to read in a signature box.
_LONGEST_VALUE = 200
_ORIGIN = Origin("binary")


def recorded_attribute(member: AttributeSubject) -> Entry:
    doc = ""
    if member.kind == "enum-member":
        found = Attribute(value=_text_of(enum_value(member.obj)), origin=_ORIGIN)
        listed = enum_member(member.owner, member.short_name)
        doc = listed.doc if listed else ""
    elif member.kind == "constant":
        name = None if member.obj is None else public_name(type(member.obj), member.module)
        found = Attribute(
            tidy_type(name or "None"),
            _text_of(member.obj, member.short_name, member.module),
            origin=_ORIGIN,
        )
        # The text of an enum member describes that member, and not each name that holds it.
        doc = "" if is_enum(type(member.obj)) else _instance_doc(member.obj)
    elif type(member.obj) in FIELDS:
        subject = Subject(member.module, member.short_name, member.obj, member.owner, "method")
        annotation, doc = binder_of(subject).field(subject)
        found = Attribute(annotation, access=member.access, field=True, origin=_ORIGIN)
    else:
        getter, setter = (_accessor(member, each) for each in (member.obj.fget, member.obj.fset))
        taken = setter.parameters[-1].annotation if setter.parameters else None
        static = is_static_property(member.obj)
        found = Attribute(getter.returns, None, member.access, taken, static, origin=_ORIGIN)
        doc = _property_doc(member) or getter.doc
    return Entry(
        member.name, member.kind, doc=prose.clean_docstring(doc), rank=Rank.BINDER, attribute=found
    )


def _accessor(member: AttributeSubject, function: Any) -> Overload:
    """The signature of a getter or setter, which may have no name."""
    if function is None:
        return Overload()
    subject = Subject(member.module, member.short_name, function, member.owner, "method", True)
    forms = binder_of(subject).accessor(subject)
    # Of several, or of ``(*args, **kwargs)``, no one type is the property's.
    return (
        tidy_form(forms[0], tidy_unless_container)
        if len(forms) == 1 and not forms[0].placeholder
        else Overload()
    )


def _property_doc(member: AttributeSubject) -> str:
    """Return the docstring of a property, without the signature of its getter."""
    descriptor = member.obj
    # A subclass's own ``__doc__`` hides the one that ``property`` holds.
    held = vars(property)["__doc__"].__get__(descriptor)
    doc = held if type(held) is str else _instance_doc(descriptor)
    line, _, rest = doc.partition("\n")
    # A property without a docstring takes its getter's, which opens with a signature.
    is_getters = doc == get_text_attribute(descriptor.fget, "__doc__")
    if is_getters and ACCESSOR_LINE.fullmatch(line):
        return rest
    # autodoc also removes a signature that has the property's name, such as ``Kiln.heat(self)``.
    named = signature_at(line, 0, [member.short_name])
    return rest if named and not named.remark else doc


def _instance_doc(obj: Any) -> str:
    doc = get_text_attribute(obj, "__doc__")
    return "" if doc == get_text_attribute(type(obj), "__doc__") else doc


def _text_of(value: Any, own_name: str = "", near: str = "") -> str | None:
    """``None`` for what has no short spelling that is the same in every process."""
    if is_enum(type(value)) and (name := _member_name(value, own_name)):
        # The class has the same name here as in the constant's type.
        return f"{public_name(type(value), near)}.{name}"
    if (
        type(value) in (list, tuple, set, frozenset, dict, str, bytes)
        and len(value) > _LONGEST_VALUE
    ):
        return None
    try:
        text = value_repr(value)
        if type(value) in (set, frozenset) and value:
            text = re.sub(r"\{.*\}", lambda _: f"{{{', '.join(sorted(map(repr, value)))}}}", text)
    except Exception:
        return None
    text = text if type(value) in (str, bytes) else tidy_default(text)
    return text if len(text) <= _LONGEST_VALUE and text != UNKNOWN else None


def _member_name(value: Any, preferred: str) -> str | None:
    """Return the name of an enum member. Of several names for it, *preferred* comes first."""
    listed = enum_member(type(value), preferred)
    if listed and listed.obj == value:
        return preferred
    members = enum_members(type(value)).items()
    return next((name for name, each in members if each.obj == value), None)
