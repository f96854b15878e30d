"""Find and import the public submodules of a package."""

import contextlib
import importlib
import os
import pkgutil
import re
import sys
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from .._model import Problem
from .._model.loaded import find_loaded, is_module
from .identity import get_text_attribute
from .packages import package_folders

#: Submodules that run a program or a test suite when they are imported.
_NOT_API = {"conftest", "examples", "setup", "test", "testing", "tests"}
_TEST_FILE = re.compile(r"tests?_\w+|\w+_tests?")
#: Importing every module of a larger package takes minutes, and finds only Python.
_SMALL_PACKAGE = 200


def with_submodules(name: str, module: Any) -> Iterator[tuple[str, Any] | Problem]:
    """The module and those beneath it by name, and a problem for each that fails to import."""
    return _descend(name, module, _leading_to_binaries(name.partition(".")[0]))


def _descend(
    name: str, module: Any, wanted: set[str] | None
) -> Iterator[tuple[str, Any] | Problem]:
    yield name, module
    members = tuple(vars(module).items())
    children = {key for key, value in members if is_module(value) and _is_child(value, name, key)}
    for info in pkgutil.iter_modules(list(vars(module).get("__path__") or ())):
        if _TEST_FILE.fullmatch(info.name):
            continue
        if (
            wanted is None
            or f"{name}.{info.name}" in wanted
            or f"{name}.{info.name}" in sys.modules
        ):
            children.add(info.name)
    for child in sorted(children - _NOT_API):
        if not child.isidentifier() or child.startswith("_"):
            continue
        try:
            imported = _import(f"{name}.{child}")
        except (Exception, SystemExit) as error:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            yield Problem(f"{name}.{child} cannot be imported: {cause}")
        else:
            yield from _descend(f"{name}.{child}", imported, wanted)


def _import(name: str) -> Any:
    if is_module(known := sys.modules.get(name, find_loaded(name))):
        return known
    with contextlib.redirect_stdout(sys.stderr):  # What it prints is not our output.
        return importlib.import_module(name)


def _leading_to_binaries(package: str) -> set[str] | None:
    """In a large package, the modules that are, hold or wrap a binary; in a small one, ``None``."""
    count = 0
    wanted: set[str] = set()
    for root in package_folders(package):
        for folder, _, files in os.walk(root):
            parts = [package, *Path(folder).relative_to(root).parts]
            count += sum(file.endswith(".py") for file in files)
            for file in files:
                if file.endswith(tuple(EXTENSION_SUFFIXES)):
                    names = [*parts, file.partition(".")[0].lstrip("_")]
                    wanted.update(".".join(names[:end]) for end in range(2, len(names) + 1))
    return wanted if count > _SMALL_PACKAGE else None


def _is_child(module: Any, parent: str, name: str) -> bool:
    """Whether a module is a submodule, which a binary may make without any file."""
    own = get_text_attribute(module, "__name__")
    return own == f"{parent}.{name}" or (
        "__file__" not in vars(module)
        and own.endswith(f".{name}")
        and own.startswith(f"{parent}._")
    )
