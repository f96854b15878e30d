"""Everything that a module or class offers: its callables, its attributes and its Python code."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._docstrings.prose import clean_docstring
from .._model import Entry
from .._model.loaded import MISSING, is_module
from .._objects.attribute_subject import attribute_at, is_inherited_from_stdlib
from .._objects.identity import get_text_attribute
from .._objects.namespace import Namespace
from .._objects.subject import Subject
from .._objects.walk import Walk
from .lookup import Result, look_up
from .registry import CallableResult, Registry
from .unimported import unimported_names


class ListedEntry(NamedTuple):
    entry: Entry
    #: Only a callable has one.
    subject: Subject | None = None


def list_contents(registry: Registry, walk: Walk, name: str, obj: Any) -> Iterator[ListedEntry]:
    """Yield *name* and all beneath it. *obj* is ``MISSING`` if only schemas or stubs know it."""
    if obj is MISSING:
        for each in unimported_names(registry, name):
            yield _item(look_up(registry, each, MISSING))
        return
    if attribute_at(name):
        yield _item(look_up(registry, name, obj))
        return
    entered_before = set(walk.namespaces)
    for subject in walk.subjects(name, obj):
        yield _item(registry.callable(subject))
    for namespace in list(walk.namespaces.values()):
        if namespace.name not in entered_before:
            yield from map(ListedEntry, _data_entries(registry, namespace))


def _item(result: Result) -> ListedEntry:
    if isinstance(result, CallableResult):
        return ListedEntry(result.entry, result.subject)
    return ListedEntry(result.entry)


def _data_entries(registry: Registry, namespace: Namespace) -> Iterator[Entry]:
    """Yield the entry of a module itself, and one for each member that is not callable."""
    holder = namespace.obj
    if is_module(holder):
        yield Entry(
            namespace.name, "module", doc=clean_docstring(get_text_attribute(holder, "__doc__"))
        )
    for last in namespace.data_names():
        name = f"{namespace.name}.{last}"
        if member := attribute_at(name):
            yield registry.attribute(member).entry
        elif is_module(holder) or not is_inherited_from_stdlib(holder, last):
            yield Entry(name, "python")
