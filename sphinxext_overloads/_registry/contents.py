"""List the entries of a module or class and of everything beneath it.

Commands such as ``show`` and ``export`` work on a whole library. They need an entry for each
callable and attribute in it, and at least the name of each member that is written in Python.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._docstrings.prose import clean_docstring
from .._model import Entry, SnapshotInfo
from .._model.loaded import MISSING, is_module
from .._objects.attribute_subject import attribute_at, is_inherited_from_stdlib
from .._objects.identity import get_text_attribute, name_of
from .._objects.namespace import Namespace
from .._objects.native import is_compiled_module
from .._objects.subject import Subject
from .._objects.walk import Walk
from .lookup import Result, look_up
from .recorded_facts import with_recorded_facts
from .registry import CallableResult, Registry
from .unimported import unimported_names


class ListedEntry(NamedTuple):
    """One entry of a library, as ``list_contents`` yields it."""

    entry: Entry
    #: The callable that the entry describes, or ``None`` if the entry is not that of a callable.
    subject: Subject | None = None


def list_contents(
    registry: Registry, walk: Walk, name: str, obj: Any, *, lists_classes_once: bool = False
) -> Iterator[ListedEntry]:
    """Yield the entry of *name*, and the entries of everything beneath it.

    *obj* is the object that has the name. If it is ``MISSING``, because it cannot be imported, the
    entries come from schemas and stubs alone. With *lists_classes_once*, the members of a class
    are not listed again under a name that ``preference_order`` puts after an earlier one.
    """
    if obj is MISSING:
        for dotted_name in unimported_names(registry, name):
            yield _as_listed_entry(look_up(registry, dotted_name, MISSING))
        return
    if attribute_at(name):
        yield _as_listed_entry(look_up(registry, name, obj))
        return
    # The caller may use one walk for several names. Each call lists the data of only those modules
    # and classes that the walk had not entered before.
    entered_before = set(walk.namespaces)
    listed_names = set()
    aliases: set[str] = set()
    best_orders: dict[int, tuple[int, bool, str]] = {}
    for subject in walk.subjects(name, obj):
        listed_names.add(subject.name)
        is_in_alias = subject.name.rpartition(".")[0] in aliases
        if lists_classes_once and subject.kind == "class":
            order = preference_order(subject.name, subject.obj)
            if is_in_alias or best_orders.get(id(subject.obj), order) < order:
                aliases.add(subject.name)
            else:
                best_orders[id(subject.obj)] = order
        if not is_in_alias:
            yield _as_listed_entry(registry.callable(subject))
    skipped = entered_before | aliases
    namespaces = [item for key, item in walk.namespaces.items() if key not in skipped]
    listed_names.update(walk.namespaces)
    for namespace in namespaces:
        for entry in _list_data_entries(registry, namespace):
            listed_names.add(entry.name)
            yield ListedEntry(entry)
    # A module that failed to import must count as missing, so it gets no entry.
    listed_names.update(failure.name for failure in walk.failed_imports)
    for namespace in namespaces:
        for short_name in namespace.reachable_names():
            if f"{namespace.name}.{short_name}" not in listed_names:
                yield ListedEntry(_make_reference(namespace, short_name))


def preference_order(name: str, obj: Any) -> tuple[int, bool, str]:
    """Return a sort key that puts first the name under which an object should be stored.

    Names with fewer dots come first, which also puts each class before its members. Among names
    with equally many dots, one that ends in the object's ``__name__`` comes first.
    """
    is_renamed = name.rpartition(".")[2] != name_of(obj)
    return name.count("."), is_renamed, name


def _make_reference(namespace: Namespace, short_name: str) -> Entry:
    """Return the entry for a name that a module or class has, but that is not described."""
    if is_module(namespace.obj) and not is_compiled_module(namespace.obj):
        info = SnapshotInfo(is_reference=True, is_unexported=True)
    else:
        info = SnapshotInfo(is_reference=True, is_import=namespace.is_import(short_name))
    return Entry(f"{namespace.name}.{short_name}", "python", snapshot=info)


def _as_listed_entry(result: Result) -> ListedEntry:
    if isinstance(result, CallableResult):
        return ListedEntry(with_recorded_facts(result), result.subject)
    return ListedEntry(with_recorded_facts(result))


def _list_data_entries(registry: Registry, namespace: Namespace) -> Iterator[Entry]:
    """Yield an entry for each member of a module or class that is not callable.

    A module also gets an entry of its own, which holds its docstring. A member that does not come
    from compiled code gets an entry of the kind "python", which holds only its name.
    """
    parent = namespace.obj
    if is_module(parent):
        doc = clean_docstring(get_text_attribute(parent, "__doc__"))
        is_inner = vars(parent).get("__spec__") is None and "." in namespace.name
        facts = SnapshotInfo(is_inner_module=is_inner)
        yield Entry(namespace.name, "module", doc=doc, snapshot=facts)
    for short_name in namespace.data_names():
        name = f"{namespace.name}.{short_name}"
        subject = attribute_at(name)
        if subject:
            yield with_recorded_facts(registry.attribute(subject))
        elif namespace.is_import(short_name) and not namespace.lists_in_all(short_name):
            yield _make_reference(namespace, short_name)
        elif is_module(parent) or not is_inherited_from_stdlib(parent, short_name):
            yield Entry(name, "python")
