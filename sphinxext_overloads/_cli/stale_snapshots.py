"""Report a snapshot that no longer describes its library.

A package may ship its snapshot as ``overloads.yaml``. Pages and ``help()`` then trust it over the
binary, so it must be exported again whenever a signature changes.
"""

from collections.abc import Iterator
from typing import Any

from .._check import Finding
from .._diff.comparison import changes_between
from .._display.snapshot_entries import snapshot_of
from .._model import Api
from .._objects.packages import is_within
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry


def check_snapshots(registry: Registry, name: str, obj: Any) -> Iterator[Finding]:
    """Yield a finding for each name at or beneath *name* that has changed since a snapshot."""
    for schema in registry.schemas(name):
        entries = [entry for entry in schema.values() if entry.provenance.is_snapshot]
        stored = Api(entries, format=schema.format)
        if not (name in stored or stored.children(name)):
            continue
        walk = Walk(submodules=True)
        current = snapshot_of(list_contents(registry, walk, name, obj, lists_classes_once=True))
        for change in changes_between(stored, current):
            entry = stored.get(change.name) or stored.get(change.name.rpartition(".")[0])
            # A snapshot need not hold every module, and a name that is gone has its own code.
            is_module = change.name in current and current[change.name].kind == "module"
            is_gone = change.name not in current
            if entry and is_within(change.name, name) and not (is_module or is_gone):
                message = f"the snapshot is out of date, because {change.message}"
                file, line = entry.origin.file, entry.origin.line
                yield Finding("stale-snapshot", change.name, message, file, line)
