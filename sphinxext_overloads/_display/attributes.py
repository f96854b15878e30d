"""What is said of a property beside its type, for any front end."""

from .._model import Attribute, Entry

#: The words before the type that a setter takes.
SETTER = "the setter takes "


def traits(attribute: Attribute) -> list[str]:
    """Short words such as "read-only". A property that can be read and set needs none."""
    access = attribute.access if attribute.access != "read-write" else None
    return [word for word in ("static" if attribute.static else None, access) if word]


def remark(attribute: Attribute) -> str:
    """The traits and the setter's type, as one line."""
    return ", ".join(
        [*traits(attribute), *([SETTER + attribute.setter] if attribute.setter else ())]
    )


def is_exported_member(entry: Entry) -> bool:
    """Whether a constant is a copy of an enum member, as ``export_values`` makes them."""
    found, last = entry.attribute, entry.name.rpartition(".")[2]
    return found is not None and entry.kind == "constant" and found.value == f"{found.type}.{last}"
