"""Find and import the public submodules of a package.

Commands such as ``export`` and ``check`` need every module that may contain compiled code. Simply
importing everything would run test suites and scripts, and would take minutes in a large package.
"""

import importlib
import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any, NamedTuple

from .._model import Problem
from .._model.loaded import find_loaded, is_module
from .identity import get_text_attribute
from .importing import WATCHER, FatalImportError, describe_failure
from .namespace import is_inner_module
from .packages import is_part_of, package_folders

#: The submodules that are skipped because importing them may run a program or a test suite.
_SKIPPED_SUBMODULES = {"conftest", "examples", "setup", "test", "testenv", "testing", "tests"}
#: The name of a module of tests, such as ``test_shapes`` or ``shapes_tests``.
_TEST_MODULE = re.compile(r"tests?_\w+|\w+_tests?")
#: A package with up to this many Python files is imported in full. In a larger package, only the
#: modules that lead to a binary are imported.
_MOST_FILES_TO_IMPORT = 200


class NamedModule(NamedTuple):
    """An imported module, with the dotted name that it was found under."""

    name: str
    module: Any


class FailedImport(NamedTuple):
    """A submodule that could not be imported."""

    name: str
    problem: Problem
    #: Whether it is Python code that only lacks another library, such as a plotting module.
    is_optional: bool = False


def with_submodules(name: str, module: Any) -> Iterator[NamedModule | FailedImport]:
    """Yield a module and then, depth first, its public submodules, importing them on the way.

    A ``FailedImport`` is yielded in place of each submodule that fails to import.
    """
    python_file_count, near_binaries = _survey_package(name.partition(".")[0])
    worth_importing = near_binaries if python_file_count > _MOST_FILES_TO_IMPORT else None
    return _walk_modules(name, module, near_binaries, worth_importing, ancestors=())


def _walk_modules(
    name: str,
    module: Any,
    near_binaries: set[str],
    worth_importing: set[str] | None,
    ancestors: tuple[Any, ...],
) -> Iterator[NamedModule | FailedImport]:
    """Yield the module and its submodules. *ancestors* are the modules that lead to it."""
    # A module that a binary has made may refer back to its parent.
    if any(module is ancestor for ancestor in ancestors):
        return
    yield NamedModule(name, module)
    child_names = _children_in_dictionary(name, module)
    child_names.update(_children_on_disk(name, module, worth_importing))
    for child_name in sorted(child_names):
        if not child_name.isidentifier() or child_name.startswith("_"):
            continue
        full_name = f"{name}.{child_name}"
        try:
            child = sys.modules.get(full_name, find_loaded(full_name))
            if not is_module(child):
                with WATCHER.importing(full_name):
                    child = importlib.import_module(full_name)
        except FatalImportError:
            raise
        except (Exception, SystemExit) as error:
            problem = Problem(describe_failure(full_name, error))
            is_optional = full_name not in near_binaries and _lacks_other_library(full_name, error)
            yield FailedImport(full_name, problem, is_optional)
        else:
            yield from _walk_modules(
                full_name, child, near_binaries, worth_importing, (*ancestors, module)
            )


def _lacks_other_library(name: str, error: BaseException) -> bool:
    """Return whether a module failed for want of another package."""
    package = name.partition(".")[0]
    missing = error.name if isinstance(error, ModuleNotFoundError) else None
    if not missing:
        return False
    return not is_part_of(missing, package)


def _children_in_dictionary(name: str, module: Any) -> set[str]:
    """Return the short names of the submodules that are already attributes of *module*."""
    names = set()
    for child_name, value in tuple(vars(module).items()):
        if not is_module(value):
            continue
        is_named_as_child = get_text_attribute(value, "__name__") == f"{name}.{child_name}"
        is_skipped = child_name in _SKIPPED_SUBMODULES
        if is_inner_module(value, module) or (is_named_as_child and not is_skipped):
            names.add(child_name)
    return names


def _children_on_disk(name: str, module: Any, worth_importing: set[str] | None) -> Iterator[str]:
    """Yield the short names of the modules in the folders of a package, except for tests.

    Unless *worth_importing* is ``None``, a module must be in that set or be imported already.
    """
    folders = list(vars(module).get("__path__") or ())
    for child in pkgutil.iter_modules(folders):
        if child.name in _SKIPPED_SUBMODULES or _TEST_MODULE.fullmatch(child.name):
            continue
        folder = getattr(child.module_finder, "path", "")
        if child.name.startswith("lib") and os.path.isfile(f"{folder}/{child.name}.so"):
            continue  # ``libgeo.so`` is an ordinary shared library, and no module.
        full_name = f"{name}.{child.name}"
        if worth_importing is None or full_name in worth_importing or full_name in sys.modules:
            yield child.name


def _survey_package(package: str) -> tuple[int, set[str]]:
    """Return how many Python files a package has, and which of its modules lead to a binary.

    The binary ``geo/mesh/_io.so`` gives ``geo.mesh``, which contains it, and ``geo.mesh.io``,
    which is the usual name of the Python module that wraps it.
    """
    python_file_count = 0
    module_names: set[str] = set()
    for root in package_folders(package):
        for folder, _, files in os.walk(root):
            folder_parts = [package, *Path(folder).relative_to(root).parts]
            for file in files:
                if file.endswith(".py"):
                    python_file_count += 1
                elif file.endswith(tuple(EXTENSION_SUFFIXES)):
                    parts = [*folder_parts, file.partition(".")[0].lstrip("_")]
                    module_names.update(".".join(parts[:end]) for end in range(2, len(parts) + 1))
    return python_file_count, module_names
