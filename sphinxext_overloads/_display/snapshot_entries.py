"""What a snapshot keeps of a library: all that a page shows, each object once."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._docstrings.prose import clean_docstring
from .._model import Api, Entry, Origin
from .._model.loaded import is_class
from .._objects.constructors import lacks_constructor
from .._objects.enums import is_compiled_class, is_enum
from .._objects.identity import get_text_attribute, mro_of, unwrap_method
from .._objects.namespace import public_bases
from .._objects.native import SLOTS
from .._objects.subject import Subject
from .._registry.contents import ListedEntry
from .benefit import is_left_out


def snapshot_of(items: Iterable[ListedEntry]) -> Api:
    """*items* are of objects that are imported."""
    entries: dict[str, Entry] = {}
    #: The objects that may have several names, by name.
    objects: dict[str, object] = {}
    for entry, subject in items:
        if subject and subject.attribute.startswith("__") and is_enum(subject.owner):
            continue  # They come and go with the releases of Python and of the binder.
        if subject:
            entries[entry.name] = _kept(entry, subject)
            objects[entry.name] = unwrap_method(subject.obj)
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
                aliases = tuple(sorted({*entries[own].snapshot.aliases, name}))
                info = replace(entries[own].snapshot, aliases=aliases)
                entries[own] = replace(entries[own], snapshot=info)
                gone.add(name)
            else:
                rivals.append(name)
    return Api(entry for name, entry in entries.items() if name not in gone)


def _preference(name: str, obj: Any) -> tuple[int, bool, str]:
    """Parents before their members; of an object's names, the shortest and then its own."""
    own = get_text_attribute(obj, "__name__")
    return name.count("."), name.rpartition(".")[2] != own, name


def _alike(one: Entry, other: Entry) -> bool:
    """A schema or stub may say something else of each name."""
    if one.kind in ("class", "python") and one.kind == other.kind:
        return True
    unplaced = (
        replace(
            e,
            name="",
            snapshot=replace(e.snapshot, aliases=()),
            forms=tuple(replace(f, origin=Origin()) for f in e.forms),
        )
        for e in (one, other)
    )
    return next(unplaced) == next(unplaced)


def _kept(entry: Entry, subject: Subject) -> Entry:
    obj, bases = subject.obj, public_bases(subject.obj) if subject.kind == "class" else ()
    if is_left_out(entry, subject):
        entry = replace(entry, forms=())
    if not (entry.forms or subject.native or entry.is_final or is_compiled_class(obj)):
        return Entry(entry.name, "python", bases=bases)
    if is_class(obj):
        doc = entry.doc if entry.forms else entry.doc or clean_docstring(subject.doc)
        opaque = not (entry.forms or is_enum(obj) or lacks_constructor(obj))
        exception = BaseException in mro_of(obj)
        info = replace(entry.snapshot, is_exception=exception, is_opaque=opaque)
        return replace(entry, bases=bases, doc=doc, snapshot=info)
    if not entry.forms and issubclass(type(obj), SLOTS):
        return replace(entry, doc="", notes="")  # CPython's words, the same for every class.
    return entry
