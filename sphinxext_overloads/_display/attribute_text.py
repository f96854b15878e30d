"""What is said of an attribute beside its type, for any front end."""

import re
from typing import Any

from .._docstrings import prose
from .._model import Attribute, Entry, Rank
from .._objects.identity import get_text_attribute

#: The words before the type that a setter takes.
SETTER = "the setter takes "


def traits(attribute: Attribute) -> list[str]:
    """Short words such as "read-only". A property that can be read and set needs none."""
    access = attribute.access if attribute.access != "read-write" else None
    return [word for word in ("static" if attribute.static else None, access) if word]


def traits_line(attribute: Attribute) -> str:
    """The traits and the setter's type, as one line."""
    return ", ".join(
        [*traits(attribute), *([SETTER + attribute.setter] if attribute.setter else ())]
    )


def is_exported_member(entry: Entry) -> bool:
    """Whether a constant is a copy of an enum member, as ``export_values`` makes them."""
    found, last = entry.attribute, entry.name.rpartition(".")[2]
    return found is not None and entry.kind == "constant" and found.value == f"{found.type}.{last}"


def text_to_show(entry: Entry, obj: Any, found: str) -> str:
    """Return the text of an attribute, where a documentation tool has *found* one by itself.

    The entry has a property's own docstring without the binder's noise. Any other text that was
    found, such as a ``#:`` comment or an inherited docstring, stays in place of the entry's.
    """
    is_own = entry.kind == "property" and prose.contains_text(
        get_text_attribute(obj, "__doc__"), found
    )
    if is_own or not found:
        return entry.doc
    if entry.rank is Rank.SCHEMA:
        return prose.append_new_text(found, entry.doc)
    return found


def without_type_docstring(found: str, obj: Any) -> str:
    """Return the text that was *found* for a value, or nothing if it is about the value's type."""
    of_type = " ".join(get_text_attribute(type(obj), "__doc__").split())
    # The tool may have taken a signature off the start.
    return "" if of_type.endswith(" ".join(found.split())) else found


def without_type_line(text: str, entry: Entry) -> str:
    """Return the text of a field without a first line such as ``Kiln.heat: int``."""
    if not (entry.attribute and entry.attribute.field and entry.attribute.type):
        return text
    name = re.escape(entry.name.rpartition(".")[2])
    return re.sub(rf"\A(?:\w+\.)*{name}: .*", "", text)
