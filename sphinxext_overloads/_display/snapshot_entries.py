"""What a snapshot keeps of a library: all that a page shows, each object once."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._docstrings.prose import clean
from .._model import Api, Entry, Origin
from .._model.loaded import is_class
from .._objects.constructors import lacks_constructor
from .._objects.enums import is_compiled_class, is_enum
from .._objects.identity import bases_of, function_in, text_attribute
from .._objects.namespace import public_bases
from .._objects.native import SLOTS
from .._objects.subject import Subject
from .._registry.contents import Item
from .benefit import is_left_out


def snapshot_of(items: Iterable[Item]) -> Api:
    """*items* are of objects that are imported."""
    entries: dict[str, Entry] = {}
    #: The objects that may have several names, by name.
    objects: dict[str, object] = {}
    for entry, subject in items:
        if subject and subject.attribute.startswith("__") and is_enum(subject.owner):
            continue  # They come and go with the releases of Python and of the binder.
        if subject:
            entries[entry.name] = _kept(entry, subject)
            objects[entry.name] = function_in(subject.obj)
        elif entry.kind:
            entries.setdefault(entry.name, entry)
    first: dict[int, list[str]] = {}
    gone: set[str] = set()
    for name in sorted(entries, key=lambda name: _preference(name, objects.get(name))):
        parent = name.rpartition(".")[0]
        if parent in gone:  # A member of an alias is listed under the class's own name.
            gone.add(name)
        elif name in objects:
            rivals = first.setdefault(id(objects[name]), [])
            if own := next((r for r in rivals if _alike(entries[r], entries[name])), None):
                entries[own] = replace(
                    entries[own], aliases=tuple(sorted({*entries[own].aliases, name}))
                )
                gone.add(name)
            else:
                rivals.append(name)
    return Api(entry for name, entry in entries.items() if name not in gone)


def _preference(name: str, obj: Any) -> tuple[int, bool, str]:
    """Parents before their members; of an object's names, the shortest and then its own."""
    own = text_attribute(obj, "__name__")
    return name.count("."), name.rpartition(".")[2] != own, name


def _alike(one: Entry, other: Entry) -> bool:
    """A schema or stub may say something else of each name."""
    if one.kind in ("class", "python") and one.kind == other.kind:
        return True
    unplaced = (
        replace(e, name="", aliases=(), forms=tuple(replace(f, origin=Origin()) for f in e.forms))
        for e in (one, other)
    )
    return next(unplaced) == next(unplaced)


def _kept(entry: Entry, subject: Subject) -> Entry:
    obj, bases = subject.obj, public_bases(subject.obj) if subject.kind == "class" else ()
    if is_left_out(entry, subject):
        entry = replace(entry, forms=())
    if not (entry.forms or subject.native or entry.complete or is_compiled_class(obj)):
        return Entry(entry.name, "python", bases=bases)
    if is_class(obj):
        doc = entry.doc if entry.forms else entry.doc or clean(subject.doc)
        opaque = not (entry.forms or is_enum(obj) or lacks_constructor(obj))
        exception = BaseException in bases_of(obj)
        return replace(entry, bases=bases, doc=doc, exception=exception, opaque=opaque)
    if not entry.forms and issubclass(type(obj), SLOTS):
        return replace(entry, doc="", notes="")  # CPython's words, the same for every class.
    return entry
