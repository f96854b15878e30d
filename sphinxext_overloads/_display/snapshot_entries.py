"""Choose what the ``export`` command stores in a snapshot of a library.

A snapshot lets a site be built where the library cannot be imported. It must therefore hold all
that a page shows, including facts that are otherwise read from the live objects. An object that has
several names is stored once, with the other names as its aliases.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from .._docstrings.prose import clean_docstring
from .._model import Api, Entry, Origin, SnapshotInfo
from .._model.loaded import is_class
from .._objects.constructors import lacks_constructor
from .._objects.enums import is_compiled_class, is_enum
from .._objects.identity import class_dict, find_in_mro, mro_of, unwrap_method
from .._objects.namespace import find_standard_class, is_listed_member, public_bases
from .._objects.native import SLOT_WRAPPER_TYPES
from .._objects.native_types import is_binder_base
from .._objects.public_names import public_name
from .._objects.subject import Subject
from .._registry.contents import ListedEntry, preference_order
from .benefit import is_left_out

#: Matches an absolute path or an address in the text of a value.
_PATH_OR_ADDRESS = re.compile(
    r"(?<![\w/.<])(?<!\w:)/[^\s/'\"]+/[^\s/]"  # ``'/opt/geo/data'``, but not a web address
    r"|(?<!\w)[A-Za-z]:(?:\\\\|/)\w"  # ``'C:\\geo'``
    r"|\b0x[0-9a-fA-F]{9,12}\b"  # ``'Handle(0x7f3a5c0012a0)'``
)
#: A 64-bit Linux puts programs, the heap and libraries at these addresses.
_ADDRESS_RANGE = range(0x5500_0000_0000, 0x7FFF_FFFF_F000)


def snapshot_of(items: Iterable[ListedEntry]) -> Api:
    """Return the snapshot of a library, given the entries of its imported objects."""
    entries: dict[str, Entry] = {}
    callables: dict[str, object] = {}
    for entry, subject in items:
        if subject is None:
            if entry.kind:
                entries.setdefault(entry.name, _without_local_value(entry))
        # An enum's special methods come and go with releases of Python and of the binder.
        elif not (subject.attribute.startswith("__") and is_enum(subject.owner)):
            entries[entry.name] = _prepare_callable_entry(entry, subject)
            callables[entry.name] = unwrap_method(subject.obj)
    snapshot = Api(_merge_aliases(entries, callables))
    return Api(
        _with_foreign_members(entry, callables.get(entry.name), snapshot)
        for entry in snapshot.values()
    )


def _with_foreign_members(entry: Entry, cls: Any, snapshot: Api) -> Entry:
    """Return a class's entry with the members that it may inherit from another library's class.

    ``diff`` needs them to tell a method that is gone from an override that was dropped. They are
    stored only with the first class in the snapshot that has such a base.
    """
    covered = {each for base in entry.bases if base in snapshot for each in snapshot[base].bases}
    foreign = {
        base
        for base in entry.bases
        if not (
            base in snapshot or base in covered or is_binder_base(base) or find_standard_class(base)
        )
    }
    if not (foreign and is_class(cls)):
        return entry
    bases = [base for base in mro_of(cls) if public_name(base) in foreign]
    names = {name for base in bases for each in mro_of(base)[:-1] for name in class_dict(each)}
    # The list is never empty, so that its absence marks a snapshot from before format 4.
    members = ["__doc__", *sorted(filter(is_listed_member, names))]
    return replace(entry, snapshot=replace(entry.snapshot, foreign_members=tuple(members)))


def _without_local_value(entry: Entry) -> Entry:
    """Return the entry, without a constant's value if that may differ on another machine."""
    attribute = entry.attribute
    if entry.kind != "constant" or attribute is None or entry.provenance.is_in_schema:
        return entry
    value = attribute.value or ""
    is_address = value.isdecimal() and int(value) in _ADDRESS_RANGE
    if is_address or _PATH_OR_ADDRESS.search(value):
        return replace(entry, attribute=replace(attribute, value=None))
    return entry


def _prepare_callable_entry(entry: Entry, subject: Subject) -> Entry:
    """Return the entry of a function or a class as a snapshot stores it."""
    bases = public_bases(subject.obj) if subject.kind == "class" else ()
    if is_left_out(entry, subject):
        entry = replace(entry, forms=(), snapshot=SnapshotInfo())
    # Of plain Python code, a snapshot stores only the name and the base classes.
    if not (
        entry.forms
        or subject.native
        or entry.provenance.is_snapshot
        or is_compiled_class(subject.obj)
    ):
        return Entry(entry.name, "python", bases=bases)
    if is_class(subject.obj):
        return _with_class_facts(replace(entry, bases=bases), subject)
    # A slot wrapper such as ``__len__`` has CPython's docstring, which is the same in every class.
    if not entry.forms and issubclass(type(subject.obj), SLOT_WRAPPER_TYPES):
        return replace(entry, doc="", notes="")
    return entry


def _with_class_facts(entry: Entry, subject: Subject) -> Entry:
    """Return the entry of a class with the facts that only the live class can tell."""
    cls = subject.obj
    if not entry.forms and not entry.doc:
        entry = replace(entry, doc=clean_docstring(subject.doc))
    # A class is opaque if it may have a constructor, but no source knows the forms of that.
    is_opaque = not (entry.forms or is_enum(cls) or lacks_constructor(cls))
    is_exception = BaseException in mro_of(cls)
    is_integer = is_enum(cls) and any(
        find_in_mro(cls, method)[0] is not None for method in ("__int__", "__index__")
    )
    info = replace(
        entry.snapshot, is_exception=is_exception, is_opaque=is_opaque, is_integer=is_integer
    )
    return replace(entry, snapshot=info)


def _merge_aliases(entries: Mapping[str, Entry], callables: Mapping[str, object]) -> list[Entry]:
    """Return the entries, with each callable stored under one name and its others as aliases.

    *callables* has the object behind each entry that is a function or a class.
    """
    kept = dict(entries)
    dropped_names: set[str] = set()
    kept_names_by_object_id: dict[int, list[str]] = {}
    for name in sorted(entries, key=lambda name: preference_order(name, callables.get(name))):
        parent_name = name.rpartition(".")[0]
        # If a class is an alias, its members are stored only under the name that the class keeps.
        if parent_name in dropped_names:
            dropped_names.add(name)
            continue
        if name not in callables:
            continue
        kept_names = kept_names_by_object_id.setdefault(id(callables[name]), [])
        for kept_name in kept_names:
            if _can_share_entry(kept[kept_name], kept[name]):
                entry = kept[kept_name]
                aliases = tuple(sorted({*entry.snapshot.aliases, name}))
                kept[kept_name] = replace(entry, snapshot=replace(entry.snapshot, aliases=aliases))
                dropped_names.add(name)
                break
        else:
            kept_names.append(name)
    return [entry for name, entry in kept.items() if name not in dropped_names]


def _can_share_entry(first: Entry, second: Entry) -> bool:
    """Return whether the entries for two names of one object can be stored as one.

    Two names of a class or of Python code always can. Two names of a compiled function cannot if a
    schema or a stub describes them differently.
    """
    if first.kind in ("class", "python") and first.kind == second.kind:
        return True
    return _without_names_and_origins(first) == _without_names_and_origins(second)


def _without_names_and_origins(entry: Entry) -> Entry:
    """Return an entry without the fields that may differ between two names of one object."""
    forms = tuple(replace(form, origin=Origin()) for form in entry.forms)
    return replace(entry, name="", forms=forms, snapshot=replace(entry.snapshot, aliases=()))
