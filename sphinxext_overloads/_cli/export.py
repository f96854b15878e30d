"""Write a snapshot, from which the docs build without the library."""

import argparse
from collections.abc import Iterable, Iterator

from .._display.snapshot_entries import snapshot_of
from .._model import Api, Entry, OverloadsError, limits
from .._model.loaded import MISSING
from .._objects.walk import Walk
from .._registry.contents import ListedEntry, list_contents
from .._registry.registry import Registry
from ..sources._schema.writer import snapshot_text
from . import terminal
from .inputs import find, source_paths, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the snapshot to write"
    )


def run(options: argparse.Namespace) -> int:
    registry = Registry(*source_paths(options), python=False)
    live: list[ListedEntry] = []
    kept: list[Entry] = []
    with terminal.Progress() as progress:
        walk = Walk(submodules=True, on_module=progress.step)
        for name in options.names:
            obj = find(registry, name)
            items = list_contents(registry, walk, name, obj)
            if obj is MISSING:
                kept += _unimported(registry, name, items)
            for item in items:
                progress.step(item.entry.name)
                live.append(item)
    faults = [
        problem for entry in (*kept, *(item.entry for item in live)) for problem in entry.problems
    ]
    for problem in dict.fromkeys((*walk.problems, *registry.user_schema.problems, *faults)):
        terminal.complain(f"warning: {problem}")
    kept = list(Api([*kept, *snapshot_of(live).values()]).values())
    if any(schema.problems for name in options.names for schema in registry.schemas(name)):
        raise OverloadsError(f"a schema has faults, so {options.output} is left as it was")
    if not any(entry.forms or entry.attribute for entry in kept):
        raise OverloadsError(f"no forms are known, so {options.output} is left as it was")
    text = snapshot_text(Api(kept))
    if len(text.encode()) > limits.FILE_BYTES:
        limit = f"the limit of {limits.FILE_BYTES >> 20} MiB"
        raise OverloadsError(
            f"the snapshot would pass {limit}; export its submodules to a file each"
        )
    write_atomically(options.output, text)
    callables = terminal.counted(sum(bool(entry.forms) for entry in kept), "callable")
    forms = terminal.counted(sum(len(entry.forms) for entry in kept), "form")
    print(f"Wrote {callables} with {forms} to {options.output}")
    return 0


def _unimported(registry: Registry, name: str, items: Iterable[ListedEntry]) -> Iterator[Entry]:
    """A snapshot's entries as they are, and what other schemas and stubs know."""
    schemas = registry.schemas(name)
    for entry, _ in items:
        listed = next((schema[entry.name] for schema in schemas if entry.name in schema), None)
        if listed and listed.is_final:
            yield listed
        elif entry.forms or entry.attribute or entry.kind in ("class", "module"):
            yield entry
