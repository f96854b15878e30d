"""What the sources say of a property, an enum member or a constant, as one entry. It is pure."""

from collections.abc import Sequence
from dataclasses import replace

from .._docstrings import prose
from .._model import Attribute, Entry, Rank
from .fill import is_vague, python_name


def merge_attributes(name: str, said: Sequence[Entry]) -> Entry:
    """*said* has the most trusted first. A later one fills gaps, and refines a vague type."""
    files = tuple(file for entry in said for file in entry.files)
    known = [entry for entry in said if entry.attribute]
    if not known:
        return Entry(name, None, files=files)
    merged, doc = Attribute(), ""
    for entry in known:
        assert entry.attribute is not None
        merged = _filled(merged, entry.attribute, refine=known[0].rank is not Rank.SCHEMA)
        if not doc or entry.rank is not Rank.STUB:  # A stub mostly repeats the docstring.
            doc = prose.extended(doc, entry.doc)
    live = next((entry for entry in known if entry.rank is Rank.BINDER), known[0])
    assert live.attribute is not None
    if live.kind == "property":
        same = merged.setter == merged.type or merged.access == "read-only"
        merged = replace(merged, value=None, setter=None if same else merged.setter)
        merged = replace(merged, static=live.attribute.static, field=live.attribute.field)
    else:
        annotation = merged.type if live.kind == "constant" else None
        # A stub's value is no better than none where the binary's has no short spelling.
        value = merged.value if known[0].rank is Rank.SCHEMA else live.attribute.value
        merged = Attribute(annotation, value, links=merged.links, origin=merged.origin)
    return Entry(name, live.kind, doc=doc, rank=known[0].rank, attribute=merged, files=files)


def _filled(own: Attribute, other: Attribute, refine: bool) -> Attribute:
    def better(ours: str | None, theirs: str | None) -> str | None:
        if refine and ours and theirs and is_vague(ours):
            return theirs if ours in ("object", "Any") or theirs.startswith(f"{ours}[") else ours
        return python_name(ours, theirs)

    # A stub without a setter's type says that it is the getter's.
    setter = better(own.setter, other.setter or (other.type if own.setter == own.type else None))
    return Attribute(
        better(own.type, other.type),
        own.value or other.value,
        own.access or other.access,
        setter if own.setter else other.setter,
        links=own.links or other.links,
        origin=other.origin if own == Attribute() else own.origin,
    )
