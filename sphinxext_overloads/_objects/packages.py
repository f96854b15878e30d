"""Where a package is installed, found without importing it."""

from __future__ import annotations

import importlib.util
import os
import sys
from importlib.machinery import PathFinder

from .._model.loaded import is_module, loaded


def package_folders(name: str) -> list[str]:
    """The folders of a top-level package, found without importing it."""
    return _locate(name)[0]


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
    if is_module(loaded(name)):
        return True
    if not parts:
        return bool(install_roots(top))
    folders = [os.path.join(folder, *parts[:-1]) for folder in package_folders(top)]
    return PathFinder.find_spec(parts[-1], folders) is not None
