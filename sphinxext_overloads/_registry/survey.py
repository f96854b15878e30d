"""Everything that a module or class offers: its callables, its attributes and its Python code."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from .._docstrings.prose import clean
from .._model import Entry
from .._model.loaded import MISSING, is_module
from .._objects.attributes import Member, is_borrowed_member, member_at
from .._objects.identity import text_attribute
from .._objects.members import Walk
from .._objects.subject import Subject
from .registry import Registry
from .unimported import unimported_subjects


class Item(NamedTuple):
    entry: Entry
    #: For a callable.
    subject: Subject | None = None


def survey(registry: Registry, walk: Walk, name: str, obj: Any) -> Iterator[Item]:
    """*name* and all beneath it. *obj* is ``MISSING`` for what only schemas or stubs know."""
    if obj is MISSING:
        for subject in unimported_subjects(registry, name):
            entry = unimported_entry(registry, subject)
            yield Item(entry, None if entry.attribute else subject)
        return
    if member := member_at(name):
        yield Item(registry.attribute(member))
        return
    earlier = set(walk.namespaces)
    for subject in walk.subjects(name, obj):
        yield Item(registry.lookup(subject), subject)
    for holder in [each for each in walk.namespaces if each not in earlier]:
        if is_module(module := walk.namespaces[holder]):
            yield Item(Entry(holder, "module", doc=clean(text_attribute(module, "__doc__"))))
        for each in walk.data_names(holder):
            if member := member_at(each):
                yield Item(registry.attribute(member))
            elif is_module(module) or not is_borrowed_member(module, each.rpartition(".")[2]):
                yield Item(Entry(each, "python"))


def unimported_entry(registry: Registry, subject: Subject) -> Entry:
    """The entry of any kind for a name that is not imported."""
    for schema in registry.schemas(subject.name):
        if (entry := schema.find(subject.name)) and entry.kind in ("module", "python"):
            return Entry(subject.name, entry.kind, doc=entry.doc, bases=entry.bases)
    entry = registry.lookup(subject)
    if entry.forms or entry.problems:
        return entry
    data = registry.attribute(Member(subject.name, mocked=subject.mocked))
    return data if data.attribute else entry
