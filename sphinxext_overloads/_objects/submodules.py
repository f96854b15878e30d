"""Find and import the public submodules of a package.

Commands such as ``export`` and ``check`` need every module that may contain compiled code. Simply
importing everything would run test suites and scripts, and would take minutes in a large package.
"""

import contextlib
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
from .packages import package_folders

#: The submodules that are skipped because importing them may run a program or a test suite.
_SKIPPED_SUBMODULES = {"conftest", "examples", "setup", "test", "testing", "tests"}
#: The name of a module of tests, such as ``test_shapes`` or ``shapes_tests``.
_TEST_MODULE = re.compile(r"tests?_\w+|\w+_tests?")
#: A package with up to this many Python files is imported in full. In a larger package, only the
#: modules that lead to a binary are imported.
_MOST_FILES_TO_IMPORT = 200


class NamedModule(NamedTuple):
    """An imported module, with the dotted name that it was found under."""

    name: str
    module: Any


def with_submodules(name: str, module: Any) -> Iterator[NamedModule | Problem]:
    """Yield a module and then, depth first, its public submodules, importing them on the way.

    A ``Problem`` is yielded in place of each submodule that fails to import.
    """
    worth_importing = _find_modules_worth_importing(name.partition(".")[0])
    return _walk_modules(name, module, worth_importing)


def _walk_modules(
    name: str, module: Any, worth_importing: set[str] | None
) -> Iterator[NamedModule | Problem]:
    yield NamedModule(name, module)
    child_names = _children_in_dictionary(name, module)
    child_names.update(_children_on_disk(name, module, worth_importing))
    for child_name in sorted(child_names - _SKIPPED_SUBMODULES):
        if not child_name.isidentifier() or child_name.startswith("_"):
            continue
        full_name = f"{name}.{child_name}"
        try:
            child = _import_submodule(full_name)
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            yield Problem(f"{full_name} cannot be imported: {cause}")
        else:
            yield from _walk_modules(full_name, child, worth_importing)


def _children_in_dictionary(name: str, module: Any) -> set[str]:
    """Return the short names of the submodules that are already attributes of *module*."""
    return {
        child_name
        for child_name, value in tuple(vars(module).items())
        if is_module(value) and _is_submodule(value, name, child_name)
    }


def _is_submodule(module: Any, parent_name: str, child_name: str) -> bool:
    """Return whether ``parent_name.child_name`` is a submodule, and not an unrelated import."""
    reported_name = get_text_attribute(module, "__name__")
    if reported_name == f"{parent_name}.{child_name}":
        return True
    # The private binary ``geo._core`` may create a module ``geo._core.io``, which has no file.
    # If ``geo`` imports that module as ``io``, it counts as the submodule ``geo.io``.
    return (
        "__file__" not in vars(module)
        and reported_name.startswith(f"{parent_name}._")
        and reported_name.endswith(f".{child_name}")
    )


def _children_on_disk(name: str, module: Any, worth_importing: set[str] | None) -> Iterator[str]:
    """Yield the short names of the modules in the folders of a package, except for tests.

    Unless *worth_importing* is ``None``, a module must be in that set or be imported already.
    """
    folders = list(vars(module).get("__path__") or ())
    for child in pkgutil.iter_modules(folders):
        if _TEST_MODULE.fullmatch(child.name):
            continue
        full_name = f"{name}.{child.name}"
        if worth_importing is None or full_name in worth_importing or full_name in sys.modules:
            yield child.name


def _import_submodule(name: str) -> Any:
    """Return the module at a dotted name, and import it if it is not loaded yet."""
    module = sys.modules.get(name, find_loaded(name))
    if is_module(module):
        return module
    # Whatever a module prints while it is imported must not end up in the command's output.
    with contextlib.redirect_stdout(sys.stderr):
        return importlib.import_module(name)


def _find_modules_worth_importing(package: str) -> set[str] | None:
    """Return the modules of a large package that lead to a binary, or ``None`` if it is small.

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
    if python_file_count <= _MOST_FILES_TO_IMPORT:
        return None
    return module_names
