"""Turn the paths and dotted names on the command line into files and objects.

Bad input raises an ``OverloadsError`` whose message tells the user what is wrong.
"""

import argparse
import difflib
import os
import pkgutil
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from .._model import OverloadsError, Problem
from .._model.loaded import MISSING
from .._objects.importing import WATCHER, FatalImportError
from .._objects.locate import import_name, try_import
from .._objects.submodules import FailedImport
from .._registry.lookup import look_up
from .._registry.registry import Registry
from .._registry.unimported import member_names
from ..sources._files import matching_files
from .terminal import print_diagnostic


class SourcePaths(NamedTuple):
    """The absolute paths of the files that ``--schema`` names, and the folders of ``--stubs``."""

    schemas: list[str]
    stubs: list[str]


def add_source_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the options ``--schema`` and ``--stubs`` to the parser of a subcommand."""
    parser.add_argument(
        "--schema",
        action="append",
        default=[],
        metavar="FILE",
        help="a schema file or glob; may be repeated",
    )
    parser.add_argument(
        "--stubs",
        action="append",
        default=[],
        metavar="DIR",
        help="a folder of stubs; may be repeated",
    )


def resolve_source_paths(options: argparse.Namespace) -> SourcePaths:
    """Return the paths that ``--schema`` and ``--stubs`` name, or raise if one does not exist."""
    schemas = resolve_schema_paths(options.schema)
    stubs = []
    for folder in options.stubs:
        if not os.path.isdir(folder):
            raise OverloadsError(f"--stubs {folder} is not a folder")
        stubs.append(os.path.abspath(folder))
    return SourcePaths(schemas, stubs)


def resolve_schema_paths(patterns: Sequence[str]) -> list[str]:
    """Return the files that the values of ``--schema`` name, or raise if one matches no file."""
    schemas = []
    for pattern in patterns:
        files = matching_files(pattern, os.getcwd())
        if not files:
            raise OverloadsError(f"--schema {pattern} matches no file")
        schemas += files
    return schemas


def find_object(
    registry: Registry, name: str, on_failure: Callable[[FailedImport], None] | None = None
) -> Any:
    """Import and return the object at a dotted name.

    Return ``MISSING`` if it cannot be imported but a schema or a stub describes it. If its
    import raised an error, *on_failure* is then told of that. Raise ``OverloadsError`` if nothing
    knows the name.
    """
    import_failure = None
    try:
        with WATCHER.importing(name):
            obj = import_name(name)
    except FatalImportError:
        raise
    except (Exception, SystemExit) as error:
        obj = MISSING
        import_failure = f"{name} cannot be imported: {type(error).__name__}: {error}"
    if obj is not MISSING:
        return obj

    entry = look_up(registry, name, MISSING).entry
    if entry.forms or entry.attribute or member_names(registry, name):
        if import_failure and on_failure:
            on_failure(FailedImport(name, Problem(import_failure)))
        return MISSING
    # A fault in a schema or stub may be the reason why the name is unknown.
    for problem in (*registry.user_schema.problems, *entry.problems):
        print_diagnostic(f"warning: {problem}")
    if import_failure:
        raise OverloadsError(import_failure)
    message = f"there is no {name}"
    corrections = _find_corrections(registry, name)
    if corrections:
        message += f"; did you mean {' or '.join(corrections)}?"
    raise OverloadsError(message)


def _find_corrections(registry: Registry, name: str) -> list[str]:
    """Return up to three names that a misspelt dotted name may have been meant to be.

    Only the first part that does not exist is corrected: ``geo.shaeps.area`` gives
    ``geo.shapes.area``.
    """
    parts = name.split(".")
    # Look for the longest prefix that exists. The part after it is the misspelt one.
    for index in reversed(range(len(parts))):
        choices = _list_names_under(registry, ".".join(parts[:index]))
        if choices:
            misspelt = parts[index]
            matches = difflib.get_close_matches(misspelt, sorted(choices - {misspelt}), n=3)
            return [".".join([*parts[:index], match, *parts[index + 1 :]]) for match in matches]
    return []


def _list_names_under(registry: Registry, parent: str) -> set[str]:
    """Return the names of the members of *parent*, or of all top-level modules if it is empty."""
    if not parent:
        return {module.name for module in pkgutil.iter_modules()}
    obj = try_import(parent)
    names = set(member_names(registry, parent))
    if obj is not MISSING:
        names.update(dir(obj))
    return names
