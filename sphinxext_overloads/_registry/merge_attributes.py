"""Merge what the sources say of a property, an enum member or a constant. It is pure."""

from collections.abc import Sequence
from dataclasses import replace

from .._docstrings import prose
from .._model import Attribute, Entry, Rank
from .._signatures.scan import private_names
from .fill import refine_type, replace_cxx_type


def merge_attributes(name: str, answers: Sequence[Entry]) -> Entry:
    """Return one entry. *answers* has the most trusted first, and a later one fills gaps."""
    files = tuple(file for entry in answers for file in entry.files)
    known = [entry for entry in answers if entry.attribute]
    if not known:
        return Entry(name, None, files=files)
    live = next((entry for entry in known if entry.rank is Rank.BINDER), known[0])
    assert live.attribute is not None
    has_schema = known[0].rank is Rank.SCHEMA
    merged = _merged(known, has_schema)
    if live.kind == "property":
        needs_no_setter = merged.setter == merged.type or merged.access == "read-only"
        merged = replace(merged, value=None, setter=None if needs_no_setter else merged.setter)
        merged = replace(merged, static=live.attribute.static, field=live.attribute.field)
    else:
        # The class of a constant's value may be private, and then it tells a reader nothing.
        is_usable = has_schema or not private_names(merged.type)
        annotation = merged.type if live.kind == "constant" and is_usable else None
        # A stub's value is no better than none where the binary's has no short spelling.
        value = merged.value if has_schema else live.attribute.value
        merged = Attribute(annotation, value, links=merged.links, origin=merged.origin)
    doc = _text(known)
    return Entry(name, live.kind, doc=doc, rank=known[0].rank, attribute=merged, files=files)


def _merged(answers: Sequence[Entry], has_schema: bool) -> Attribute:
    merged = Attribute()
    is_provisional = False
    for answer in answers:
        assert answer.attribute is not None
        other = answer.attribute
        if answer.rank is Rank.STUB:
            other = _with_usable_types(other)
            if is_provisional and other.type and other.type not in ("object", "Any"):
                merged = replace(merged, type=None)
        elif not merged.type:
            # A field's C type may not be its Python type, and a variable may get another value.
            is_provisional = answer.rank is Rank.BINDER and (
                other.field or answer.kind == "constant"
            )
        merged = _filled(merged, other, may_refine=not has_schema)
    return merged


def _text(answers: Sequence[Entry]) -> str:
    """Return the schema's text and the docstring, or the stub's text if there is no other."""
    own = prose.append_new_text("", *(each.doc for each in answers if each.rank is not Rank.STUB))
    return own or answers[-1].doc


def _with_usable_types(stub: Attribute) -> Attribute:
    annotation = None if private_names(stub.type) else stub.type
    setter = None if private_names(stub.setter) else stub.setter
    return replace(stub, type=annotation, setter=setter)


def _filled(own: Attribute, other: Attribute, may_refine: bool) -> Attribute:
    better = refine_type if may_refine else replace_cxx_type
    if own.setter:
        # A stub without a setter's type says that it is the getter's.
        implied = other.type if own.setter == own.type else None
        setter = better(own.setter, other.setter or implied)
    else:
        setter = other.setter
    return Attribute(
        better(own.type, other.type),
        own.value or other.value,
        own.access or other.access,
        setter,
        links=own.links or other.links,
        origin=other.origin if own == Attribute() else own.origin,
    )
