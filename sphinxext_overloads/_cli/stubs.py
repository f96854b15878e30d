"""Write the stubs of compiled modules, so that editors and type checkers know every form.

Only files that start with this command's header are ever replaced or removed.
"""

import argparse
import glob
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from .._model import OverloadsError
from .._model.loaded import MISSING, find_loaded, is_module
from .._objects.packages import is_within, name_and_parents, package_folders
from .._registry.registry import Registry
from .._stub_writer.library import make_stubs
from .._stub_writer.modules import CompiledModules
from .._stub_writer.text import HEADER
from . import terminal
from .atomic_write import write_all_atomically
from .inputs import find_object, resolve_source_paths
from .shortfall import print_shortfall


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="+", metavar="NAME", help="a compiled module, or a package that has some"
    )
    parser.add_argument(
        "-o",
        "--output",
        required=True,
        metavar="DIR",
        help="the folder that holds, or stands for, the top-level package",
    )
    parser.add_argument(
        "--check",
        action="store_true",
        help="write nothing, and exit with 1 if the stubs are out of date",
    )


def run(options: argparse.Namespace) -> int:
    """Write or check the stubs, or raise ``OverloadsError`` and leave the files as they were."""
    if options.stubs:
        raise OverloadsError("--stubs does not apply, because existing stubs are never read")
    folder = Path(options.output)
    registry = Registry(
        resolve_source_paths(options).schemas, read_stubs=False, trusts_snapshots=False
    )
    modules = _import_modules(registry, options.names)
    with terminal.Progress() as progress:
        stubs = make_stubs(registry, modules, progress.step)
    import_problems = [failure.problem for failure in modules.failed_imports]
    for problem in dict.fromkeys(
        [*import_problems, *registry.user_schema.problems, *stubs.problems]
    ):
        terminal.print_diagnostic(f"warning: {problem}")
    if any(schema.problems for name in modules.found for schema in registry.schemas(name)):
        raise OverloadsError(f"a schema has faults, so {folder} is left as it was")

    texts = {folder / path: text for path, text in stubs.texts.items()}
    old_stubs = dict(_find_generated_stubs(folder, options.names))
    _refuse_after_failed_import(modules, old_stubs)
    changed = {path: text for path, text in texts.items() if _read(path) != text}
    _refuse_to_replace_other_files(changed)
    obsolete = []
    for path, name in old_stubs.items():
        if path in texts:
            continue
        # The stub of a module moves into a folder once the module has submodules.
        has_moved = name in modules.found
        if has_moved or (_is_gone(name, path, modules) and not _is_backup(path, old_stubs)):
            obsolete.append(path)
    if options.check:
        return _report_differences(list(changed), obsolete, len(texts))

    write_all_atomically({str(path): text for path, text in changed.items()})
    for path in obsolete:
        try:
            path.unlink()
        except OSError as error:
            raise OverloadsError(f"cannot remove {path}: {error.strerror}") from None
        print(f"Removed {path}, which is no longer needed")
    print(f"Wrote {terminal.format_count(len(texts), 'stub')} to {folder}")
    print_shortfall(stubs.callables)
    return 0


def _is_gone(name: str, stub: Path, modules: CompiledModules) -> bool:
    """Return whether it is certain that the module of a stub no longer exists.

    Its binary may be for another Python or platform, or in a folder that this run has skipped.
    """
    if is_module(find_loaded(name)):
        return False
    package, *_ = parts = name.split(".")
    stub_root = stub.parents[len(parts) - (stub.name != "__init__.pyi")]
    roots = [stub_root, *(Path(folder).parent for folder in package_folders(package))]
    for each in name_and_parents(name):
        if each in modules.found:
            continue
        # A binary that was not imported may create this module in memory.
        suffixes = (".so", ".pyd", ".py") if each == name else (".so", ".pyd")
        for root in roots:
            place = glob.escape(str(root.joinpath(*each.split("."))))
            files = glob.glob(f"{place}.*") + glob.glob(f"{place}/__init__.*")
            if any(file.endswith(suffixes) for file in files):
                return False
    return True


def _import_modules(registry: Registry, names: Sequence[str]) -> CompiledModules:
    modules = CompiledModules()
    for name in names:
        failure_count = len(modules.failed_imports)
        obj = find_object(registry, name, on_failure=modules.failed_imports.append)
        if len(modules.failed_imports) > failure_count:
            raise OverloadsError(modules.failed_imports[-1].problem.message)
        if obj is MISSING:
            raise OverloadsError(f"{name} is not a module that can be imported")
        if not is_module(obj):
            raise OverloadsError(f"{name} is not a module; its type is {type(obj).__name__!r}")
        modules.add(name, obj)
    if not modules.found:
        raise OverloadsError(modules.failed_imports[0].problem.message)
    return modules


def _find_generated_stubs(folder: Path, names: Sequence[str]) -> Iterator[tuple[Path, str]]:
    """Yield the stubs that an earlier run wrote for the names, each with its module's name."""
    for name in names:
        place = folder.joinpath(*name.split("."))
        for path in [place.with_suffix(".pyi"), *sorted(place.rglob("*.pyi"))]:
            parts = path.relative_to(folder).with_suffix("").parts
            if all(map(str.isidentifier, parts)) and _is_generated(_read(path)):
                yield path, ".".join(parts).removesuffix(".__init__")


def _is_backup(path: Path, old_stubs: Iterable[Path]) -> bool:
    """Return whether a stub, such as ``_core_old.pyi``, declares mostly what another one does."""

    def list_names(stub: Path) -> set[str]:
        return set(re.findall(r"^(?:def |class )?(\w+)[(:]", _read(stub) or "", re.MULTILINE))

    names = list_names(path)
    shared_counts = (len(names & list_names(other)) for other in old_stubs if other != path)
    return any(2 * count > len(names) for count in shared_counts)


def _refuse_after_failed_import(modules: CompiledModules, old_stubs: Mapping[Path, str]) -> None:
    """Raise if a module that has a stub fails to import. The other stubs would lose its types."""
    for failure in modules.failed_imports:
        for path, name in old_stubs.items():
            if is_within(name, failure.name):
                raise OverloadsError(
                    f"{failure.name} cannot be imported, so the stubs are left as they were."
                    f" Mend the import, or delete {path} to accept the loss"
                )


def _refuse_to_replace_other_files(texts: Mapping[Path, str]) -> None:
    """Raise if a stub would replace a file that we did not write, or would hide such a file."""
    for path in texts:
        # A type checker prefers ``geo/__init__.pyi`` to ``geo.pyi``.
        hidden = [path.parent.with_suffix(".pyi")] if path.name == "__init__.pyi" else []
        for other in (path, *hidden):
            text = _read(other)
            if text is not None and not _is_generated(text):
                raise OverloadsError(
                    f"{other} was not written by this command, so the stubs are left as they"
                    " were. Delete that file, or choose another folder"
                )


def _report_differences(changed: Sequence[Path], obsolete: Sequence[Path], count: int) -> int:
    for path in changed:
        print(f"{path} is {'out of date' if path.exists() else 'missing'}")
    for path in obsolete:
        print(f"{path} is no longer needed")
    if changed or obsolete:
        return 1
    print(f"Checked {terminal.format_count(count, 'stub')}: up to date")
    return 0


def _is_generated(text: str | None) -> bool:
    return text is not None and text.startswith(f"{HEADER}\n")


def _read(path: Path) -> str | None:
    """Return the text of a file, whichever line ends it has, or ``None`` if there is no file."""
    try:
        if not path.is_file():
            return None
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError as error:
        raise OverloadsError(f"cannot read {path}: {error.strerror}") from None
