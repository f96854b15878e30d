"""Find the stub file of a module, where a type checker would look for it (PEP 561).

Each path that was tried is remembered, whether or not it exists. A page must be rebuilt when a
stub appears at one of those paths, just as when the stub that was found changes.
"""

import functools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..._objects.native import in_standard_library
from ..._objects.packages import install_roots
from .module import StubModule


class ModuleLookup(NamedTuple):
    """The outcome of looking for the stub of one module."""

    stub: StubModule | None
    tried_paths: list[str]


class Library:
    """The stub files that can be found, each of which is parsed at most once."""

    def __init__(self, user_folders: Sequence[str], *, searches_installed: bool) -> None:
        """Search *user_folders*, and the installed packages too if *searches_installed* is true."""
        self._user_folders = user_folders
        self._searches_installed = searches_installed
        self._package_paths: dict[str, list[str]] = {}
        self._missing_packages: dict[str, list[str]] = {}
        self._lookups: dict[str, ModuleLookup] = {}
        # Most names that are tried as modules are classes, which a folder's listing rules out.
        self._list_folder = functools.cache(_list_folder)
        #: The time of change and the size that each file had when it was read.
        self.stamps: dict[str, tuple[int, int] | None] = {}

    def find_module(self, name: str) -> ModuleLookup:
        """Return a module's stub, if it has one, and the paths that were tried."""
        if name not in self._lookups:
            self._lookups[name] = self._load_module(name)
        return self._lookups[name]

    def is_in_user_folder(self, path: str) -> bool:
        # Joining "" adds a separator, so that the folder ``stubs`` does not match ``stubs2/a.pyi``.
        return any(path.startswith(os.path.join(folder, "")) for folder in self._user_folders)

    def _load_module(self, name: str) -> ModuleLookup:
        # A stub package that is installed later takes precedence over the stub that is found now.
        tried_paths = list(self._find_missing_stub_packages(name.partition(".")[0]))
        for path in self._candidate_paths(name):
            tried_paths.append(path)
            if self._has_exact_case(path) and os.path.isfile(path):
                self.stamps[path] = read_stamp(path)
                return ModuleLookup(StubModule(name, path), tried_paths)
        return ModuleLookup(None, tried_paths)

    def _has_exact_case(self, path: str) -> bool:
        """Return whether the module's name in *path* is on disk, and has the same case there.

        On a file system that ignores case, ``Point.pyi`` opens ``point.pyi``. The class
        ``pkg.Point`` would then be mistaken for the module ``pkg.point``.
        """
        folder, name = os.path.split(path)
        if name.startswith("__init__."):
            folder, name = os.path.split(folder)
        return name in self._list_folder(folder)

    def _find_missing_stub_packages(self, package: str) -> list[str]:
        """Return the places at which ``<package>-stubs`` is looked for in vain."""
        if package not in self._missing_packages:
            folders = list(self._user_folders)
            if self._searches_installed and package and not in_standard_library(package):
                folders += filter(os.path.isdir, map(os.path.abspath, sys.path))
            paths = (os.path.join(folder, f"{package}-stubs") for folder in folders)
            self._missing_packages[package] = [path for path in paths if not os.path.exists(path)]
        return self._missing_packages[package]

    def _candidate_paths(self, name: str) -> Iterator[str]:
        """Yield each path at which the stub of a module may lie, the preferred path first."""
        package, *submodules = name.split(".")
        if package not in self._package_paths:
            self._package_paths[package] = list(self._find_package_paths(package))
        package_paths = self._package_paths[package]

        for package_path in package_paths:
            module_path = os.path.join(package_path, *submodules)
            yield os.path.join(module_path, "__init__.pyi")
            yield module_path + ".pyi"
        # A package with a ``py.typed`` marker may have stubs only for its compiled modules, and
        # import their names in a plain ``__init__.py``.
        for package_path in package_paths:
            if "py.typed" in self._list_folder(package_path):
                yield os.path.join(package_path, *submodules, "__init__.py")

    def _find_package_paths(self, package: str) -> Iterator[str]:
        """Yield the paths under which a top-level package may have stubs.

        The user's folders come before the installed ones. Within each of these two groups, a
        ``<package>-stubs`` folder comes before the package itself.
        """
        yield from _find_stub_packages(package, self._user_folders)
        for folder in self._user_folders:
            yield os.path.join(folder, package)
        if self._searches_installed and package and not in_standard_library(package):
            yield from _find_stub_packages(package, map(os.path.abspath, sys.path))
            for root in install_roots(package):
                yield os.path.join(root, package)


def _find_stub_packages(package: str, folders: Iterable[str]) -> Iterator[str]:
    """Yield the path of ``<package>-stubs`` in each of the *folders* that has one."""
    for folder in folders:
        stub_package = os.path.join(folder, f"{package}-stubs")
        if os.path.isdir(stub_package):
            yield stub_package


def read_stamp(path: str) -> tuple[int, int] | None:
    """Return the time at which a file was changed and its size, or ``None`` if it is gone."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def _list_folder(folder: str) -> set[str]:
    try:
        return set(os.listdir(folder))
    except (OSError, ValueError):
        return set()
