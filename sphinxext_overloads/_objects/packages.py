"""Where a package and its binaries are installed, found without importing anything."""

import functools
import importlib.util
import os
import sys
from collections.abc import Iterator
from importlib.machinery import PathFinder
from typing import Any

from .._model.loaded import find_loaded, is_module, safe_getattr
from .identity import module_of
from .native import binary_of, in_standard_library, is_compiled_module
from .subject import Subject

SHIPPED_NAME = "overloads.yaml"


def package_folders(name: str) -> list[str]:
    """The folders of a top-level package, found without importing it."""
    return _locate(name)[0]


def shipped_schema_paths(package: str) -> tuple[str, ...]:
    """Where a package would have its own schema."""
    top, *parts = package.split(".")
    tops = [] if in_standard_library(top) else package_folders(top)
    folders = filter(os.path.isdir, (os.path.join(folder, *parts) for folder in tops))
    return tuple(os.path.join(folder, SHIPPED_NAME) for folder in folders)


def shipped_schemas_above(name: str) -> list[str]:
    """Return each place where a package's own schema could speak of a dotted name."""
    return [path for package in name_and_parents(name) for path in shipped_schema_paths(package)]


def name_and_parents(name: str) -> Iterator[str]:
    """A dotted name, and each one above it."""
    while name:
        yield name
        name = name.rpartition(".")[0]


def install_roots(name: str) -> list[str]:
    """The folders that hold a top-level package or module."""
    folders, file = _locate(name)
    return [os.path.dirname(path) for path in folders or ([file] if file else [])]


def _locate(name: str) -> tuple[list[str], str | None]:
    try:
        if is_module(module := sys.modules.get(name)):
            folders, file = vars(module).get("__path__"), vars(module).get("__file__")
        elif name and (spec := importlib.util.find_spec(name)):
            folders, file = spec.submodule_search_locations, spec.has_location and spec.origin
        else:
            return [], None
        return [os.fspath(folder) for folder in folders or ()], file if type(file) is str else None
    except (ImportError, TypeError, ValueError):
        return [], None


def is_module_name(name: str) -> bool:
    """Also for a module that is not imported, so that the order of imports changes no page."""
    top, *parts = name.split(".")
    if is_module(find_loaded(name)):
        return True
    if not parts:
        return bool(install_roots(top))
    folders = [os.path.join(folder, *parts[:-1]) for folder in package_folders(top)]
    return PathFinder.find_spec(parts[-1], folders) is not None


def binaries_of(subject: Subject) -> tuple[str, ...]:
    homes = [
        safe_getattr(subject.obj, "__self__"),
        sys.modules.get(module_of(subject.owner or subject.obj)),
        sys.modules.get(subject.module),
    ]
    if own := next(filter(None, map(binary_of, homes)), None):
        return (own,)
    # It names a Python module as its home, so any library of its package may hold it.
    modules = compiled_modules(subject.module.partition(".")[0], len(sys.modules))
    return tuple(filter(None, map(binary_of, modules)))


@functools.lru_cache(maxsize=16)
def compiled_modules(package: str, module_count: int) -> tuple[Any, ...]:
    """*module_count* is only there to tell the cache when more has been imported."""
    names = [
        name for name in tuple(sys.modules) if name.partition(".")[0] in (package, f"_{package}")
    ]
    return tuple(filter(is_compiled_module, map(sys.modules.get, names)))
