"""Write a snapshot, from which the docs build without the library."""

import argparse
from dataclasses import replace

from .._display.worth import is_left_out
from .._docstrings.prose import clean
from .._model import Api, Entry, OverloadsError, limits
from .._model.loaded import is_class
from .._objects.members import Walk, public_bases
from .._objects.subject import Subject
from .._registry.registry import Registry
from ..sources._schema.snapshot import snapshot_text
from . import terminal
from .inputs import source_paths, subjects, write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument(
        "-o", "--output", required=True, metavar="FILE", help="the snapshot to write"
    )


def run(options: argparse.Namespace) -> int:
    registry = Registry(*source_paths(options), python=False)
    entries: dict[str, Entry] = {}
    with terminal.Progress() as progress:
        walk = Walk(submodules=True, on_module=progress.step)
        for name in options.names:
            for subject in subjects(registry, walk, name):
                progress.step(subject.name)
                entries[subject.name] = _entry(registry, subject)
    faults = dict.fromkeys(
        [*registry.user_schema.problems, *(p for e in entries.values() for p in e.problems)]
    )
    for problem in (*walk.problems, *faults):
        terminal.complain(f"warning: {problem}")
    # A class without a constructor of its own stays for the sake of its members.
    needed = {entry.name for entry in entries.values() if entry.forms}
    needed |= {name.rsplit(".", cut)[0] for name in needed for cut in range(name.count("."))}
    kept = [
        entry
        for entry in entries.values()
        if entry.forms
        or (entry.kind == "class" and not needed.isdisjoint((entry.name, *entry.bases)))
    ]
    if registry.user_schema.problems:
        raise OverloadsError(f"a schema has faults, so {options.output} is left as it was")
    if not kept:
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


def _entry(registry: Registry, subject: Subject) -> Entry:
    entry = registry.lookup(subject)
    if subject.obj is None:
        return entry
    if is_left_out(entry, subject):
        entry = replace(entry, forms=())
    if is_class(subject.obj):
        doc = entry.doc if entry.forms else entry.doc or clean(subject.doc)
        entry = replace(entry, bases=public_bases(subject.obj), doc=doc)
    return entry
