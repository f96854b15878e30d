"""Write a snapshot, from which the docs build without the library.

A snapshot is a schema file with the entries of a whole library. ``diff`` compares two of them.

The command must not destroy what its output file holds. The file may be something else altogether,
such as ``conf.py``. Or it may be a good snapshot, while a failed import has left the new one short:
the next ``diff`` would then miss every change in the missing modules.
"""

import argparse
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._display.snapshot_entries import snapshot_of
from .._model import Api, Entry, OverloadsError, limits
from .._model.loaded import MISSING
from .._objects.importing import WATCHER
from .._objects.packages import is_within
from .._objects.submodules import FailedImport
from .._objects.walk import Walk
from .._registry.contents import ListedEntry, list_contents
from .._registry.registry import Registry
from ..sources._files import InputError, read_text
from ..sources._schema.document import read_schema
from ..sources._schema.writer import format_snapshot
from . import terminal
from .atomic_write import reporting_failure, write_atomically
from .inputs import find_object, resolve_source_paths
from .shortfall import print_shortfall

#: The paths that stand for standard output.
_STANDARD_OUTPUT = ("-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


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

    if any(schema.problems for name in options.names for schema in registry.schemas(name)):
        raise OverloadsError(f"a schema has faults, so {options.output} is left as it was")
    if not any(entry.forms or entry.attribute for entry in snapshot.values()):
        raise OverloadsError(f"no forms are known, so {options.output} is left as it was")
    text = format_snapshot(snapshot)
    if len(text.encode()) > limits.FILE_BYTES:
        # This package could not read such a file back.
        mebibytes = limits.FILE_BYTES // 2**20
        raise OverloadsError(
            f"the snapshot would pass the limit of {mebibytes} MiB; "
            "export its submodules to a file each"
        )

    if options.output in _STANDARD_OUTPUT:
        # A snapshot has the same bytes on every system, whatever the terminal's encoding is.
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8", newline="\n")
        print(text, end="")
        return 0
    if _is_stream(options.output):
        with reporting_failure(options.output), open(options.output, "ab") as stream:
            stream.write(text.encode())
        return 0
    _refuse_to_replace_other_file(options.output)
    failed_modules = [failure.name for failure in contents.failed_imports]
    _refuse_to_lose_entries(options.output, snapshot, failed_modules, contents.failed_binaries)
    write_atomically(options.output, text)

    form_counts = [len(entry.forms) for entry in snapshot.values() if entry.forms]
    callables = terminal.format_count(len(form_counts), "callable")
    forms = terminal.format_count(sum(form_counts), "form")
    print(f"Wrote {callables} with {forms} to {options.output}")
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
        schema_entry = next(
            (schema[entry.name] for schema in schemas if entry.name in schema), None
        )
        if schema_entry and schema_entry.provenance.is_final:
            yield schema_entry
        elif entry.forms or entry.attribute or entry.kind in ("class", "module"):
            yield entry


def _print_warnings(registry: Registry, contents: _Contents) -> None:
    """Print each problem that was met while the contents were collected."""
    entries = contents.unimported + [listed.entry for listed in contents.imported]
    problems = [failure.problem for failure in contents.failed_imports]
    problems += registry.user_schema.problems
    for entry in entries:
        problems.extend(entry.problems)
    for problem in dict.fromkeys(problems):
        terminal.print_diagnostic(f"warning: {problem}")


def _is_stream(path: str) -> bool:
    """Return whether a path is a pipe, a device or an open descriptor, which cannot be replaced."""
    if re.fullmatch(r"/dev/stderr|/dev/fd/\d+|/proc/\w+/fd/\d+", path):
        return True
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _refuse_to_replace_other_file(path: str) -> None:
    """Raise ``OverloadsError`` if a file at *path* is neither empty nor a snapshot."""
    if not os.path.isfile(path):
        return
    try:
        text = read_text(path)
    except InputError as error:
        raise OverloadsError(f"{error.as_problem(path)}; the file is left as it was") from None
    if text.strip() and not re.search(r"^snapshot: true\b", text, re.MULTILINE):
        raise OverloadsError(
            f"{path} is not a snapshot, so it is left as it was. Delete it, or choose another file"
        )


def _refuse_to_lose_entries(
    path: str, snapshot: Api, failed_modules: Sequence[str], failed_binaries: Sequence[str]
) -> None:
    """Raise ``OverloadsError`` if the file at *path* has entries from a module that failed.

    The entries of a public module stand under its own name. Those of a private binary, such as
    ``geo._core``, stand under the package that imports them, so any loss in that package counts.
    """
    if not (failed_modules or failed_binaries) or not os.path.isfile(path):
        return
    old_snapshot = read_schema(path)
    old_names = [name for name, entry in old_snapshot.items() if not entry.snapshot.is_reference]
    old_names += old_snapshot.aliases
    for module in failed_modules:
        # Whatever the new snapshot has under this module is only from stubs and schemas.
        _refuse_if_any(path, module, [name for name in old_names if is_within(name, module)])
    missing_names = [name for name in old_names if snapshot.find(name) is None]
    for binary in failed_binaries:
        # This gives ``geo.io`` for ``geo.io._reader``, and ``geo`` for the top-level ``_geo``.
        package = binary.lstrip("_").partition("._")[0]
        _refuse_if_any(path, binary, [name for name in missing_names if is_within(name, package)])


def _refuse_if_any(path: str, module: str, lost_names: Sequence[str]) -> None:
    if lost_names:
        count = terminal.format_count(len(lost_names), "name")
        raise OverloadsError(
            f"{module} cannot be imported, so {path} would lose {count}, such as {lost_names[-1]};"
            " the file is left as it was. Mend the import, or delete the file to accept the loss"
        )
