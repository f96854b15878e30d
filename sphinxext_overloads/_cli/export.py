"""Write a snapshot, from which the docs build without the library.

A snapshot is a schema file with the entries of a whole library. ``diff`` compares two of them.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._display.snapshot_entries import snapshot_of
from .._model import Api, Entry, OverloadsError, limits
from .._model.loaded import MISSING
from .._objects.importing import WATCHER
from .._objects.submodules import FailedImport
from .._objects.walk import Walk
from .._registry.contents import ListedEntry, list_contents
from .._registry.registry import Registry
from ..sources._schema.writer import format_snapshot
from . import terminal
from .atomic_write import reporting_failure, write_atomically
from .export_target import (
    STANDARD_OUTPUT,
    is_stream,
    refuse_to_lose_entries,
    refuse_to_replace_other_file,
)
from .inputs import find_object, resolve_source_paths
from .shortfall import print_shortfall


class _Contents(NamedTuple):
    """Everything that was found beneath the names on the command line."""

    imported: list[ListedEntry]
    #: The entries for names that cannot be imported, and that only schemas or stubs know.
    unimported: list[Entry]
    failed_imports: list[FailedImport]
    #: The compiled modules that failed to import, even if the library has hidden the failure.
    failed_binaries: list[str]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="FILE",
        help="the snapshot to write, or - to print it",
    )


def run(options: argparse.Namespace) -> int:
    """Write the snapshot and return 0, or raise ``OverloadsError`` and leave the file as it was."""
    paths = resolve_source_paths(options)
    # A snapshot keeps only the names of Python code, so its ``typing.overload`` forms are not read.
    registry = Registry(paths.schemas, paths.stubs, python=False, trusts_snapshots=False)
    contents = _collect_contents(registry, options.names)
    _print_warnings(registry, contents)
    snapshot = Api([*contents.unimported, *snapshot_of(contents.imported).values()])

    if _has_faulty_schema(registry, options.names):
        raise OverloadsError(f"a schema has faults, so {options.output} is left as it was")
    if not any(entry.forms or entry.attribute for entry in snapshot.values()):
        raise OverloadsError(f"no forms are known, so {options.output} is left as it was")
    text = _format_within_limit(snapshot)
    if options.output in STANDARD_OUTPUT:
        # A snapshot has the same bytes on every system, whatever the terminal's encoding is.
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        print(text, end="")
        return 0
    if is_stream(options.output):
        with reporting_failure(options.output), open(options.output, "ab") as stream:
            stream.write(text.encode())
        return 0
    refuse_to_replace_other_file(options.output)
    failed_modules = [failure.name for failure in contents.failed_imports]
    refuse_to_lose_entries(options.output, snapshot, failed_modules, contents.failed_binaries)
    write_atomically(options.output, text)
    _print_summary(snapshot, options.output)
    print_shortfall(contents.imported)
    return 0


def _collect_contents(registry: Registry, names: Sequence[str]) -> _Contents:
    """Return the entries at and beneath each name, including those of its submodules."""
    imported = []
    unimported: list[Entry] = []
    with terminal.Progress() as progress:
        walk = Walk(submodules=True, on_module=progress.step)
        for name in names:
            obj = find_object(registry, name, on_failure=walk.failed_imports.append)
            listed_entries = list_contents(registry, walk, name, obj, lists_classes_once=True)
            if obj is MISSING:
                unimported.extend(_select_unimported_entries(registry, name, listed_entries))
                continue
            for listed in listed_entries:
                progress.step(listed.entry.name)
                imported.append(listed)
    return _Contents(imported, unimported, walk.failed_imports, WATCHER.take_failed_binaries())


def _select_unimported_entries(
    registry: Registry, name: str, listed_entries: Iterable[ListedEntry]
) -> Iterator[Entry]:
    """Yield the entries to export for a name that only schemas or stubs know.

    An entry that comes from another snapshot is copied unchanged. Any other entry is exported if
    it says something, or if it is a class or module that holds other entries.
    """
    schemas = registry.schemas(name)
    for listed in listed_entries:
        entry = listed.entry
        schema_entry = _find_in_schemas(schemas, entry.name)
        if schema_entry and schema_entry.provenance.is_final:
            yield schema_entry
        elif entry.forms or entry.attribute or entry.kind in ("class", "module"):
            yield entry


def _find_in_schemas(schemas: Sequence[Api], name: str) -> Entry | None:
    """Return the entry of the first schema that has the name."""
    for schema in schemas:
        if name in schema:
            return schema[name]
    return None


def _print_warnings(registry: Registry, contents: _Contents) -> None:
    """Print each problem that was met while the contents were collected."""
    entries = contents.unimported + [listed.entry for listed in contents.imported]
    problems = [failure.problem for failure in contents.failed_imports]
    problems += registry.user_schema.problems
    for entry in entries:
        problems.extend(entry.problems)
    for problem in dict.fromkeys(problems):
        terminal.print_diagnostic(f"warning: {problem}")


def _has_faulty_schema(registry: Registry, names: Sequence[str]) -> bool:
    return any(schema.problems for name in names for schema in registry.schemas(name))


def _format_within_limit(snapshot: Api) -> str:
    """Return the snapshot's text, unless it would be too large for this package to read back."""
    text = format_snapshot(snapshot)
    if len(text.encode()) > limits.FILE_BYTES:
        mebibytes = limits.FILE_BYTES // 2**20
        raise OverloadsError(
            f"the snapshot would pass the limit of {mebibytes} MiB; "
            "export its submodules to a file each"
        )
    return text


def _print_summary(snapshot: Api, path: str) -> None:
    form_counts = [len(entry.forms) for entry in snapshot.values() if entry.forms]
    callables = terminal.format_count(len(form_counts), "callable")
    forms = terminal.format_count(sum(form_counts), "form")
    print(f"Wrote {callables} with {forms} to {path}")
