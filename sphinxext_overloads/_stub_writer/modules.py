"""Find and import the compiled modules at or beneath a dotted name.

A stub stands for the module that holds the code, so private binaries such as ``geo._core`` count
too. A Python module needs no stub, unless a binder has generated it to wrap a binary.
"""

import importlib
import importlib.util
import os
import re
import sys
from collections.abc import Iterator
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path, PurePosixPath
from types import ModuleType

from .._model import OverloadsError, Problem
from .._model.loaded import is_module
from .._objects.enums import is_compiled_class
from .._objects.identity import get_text_attribute, module_of
from .._objects.importing import WATCHER, FatalImportError, describe_failure
from .._objects.native import (
    binary_of,
    has_builtin_classes,
    is_compiled_module,
    is_native_function,
    is_proxy_namespace,
    proxy_module,
)
from .._objects.packages import is_within
from .._objects.submodules import FailedImport
from .spelling import is_valid_name
from .text import HEADER

#: The binaries in these folders are no part of a library's API.
_SKIPPED_FOLDERS = ("examples", "test", "tests")


class CompiledModules:
    """The modules that get a stub, and those that would have got one but failed to import."""

    def __init__(self) -> None:
        #: The modules by the dotted name that leads to them.
        self.found: dict[str, ModuleType] = {}
        self.failed_imports: list[FailedImport] = []

    def add(self, name: str, module: ModuleType) -> None:
        """Add a module if it is compiled, and the compiled modules in it if it is a package."""
        package, dot, short_name = name.rpartition(".")
        is_generated = is_proxy_namespace(vars(module)) or has_builtin_classes(
            sys.modules.get(f"{package}{dot}_{short_name}")
        )
        if is_generated or is_compiled_module(module):
            self._add_with_inner_modules(name, module)
        for binary_name in sorted(set(_find_binaries(name, module))):
            self._add_binary(binary_name)
        for binary_name, binary in list(self.found.items()):
            parent_name = binary_name.rpartition(".")[0]
            parent = sys.modules.get(parent_name)
            if parent and is_within(parent_name, name) and _is_filled_by(binary, parent):
                self._add_with_inner_modules(parent_name, parent)
        names = [*self.found, *(failure.name for failure in self.failed_imports)]
        if not any(is_within(other, name) for other in names):
            raise OverloadsError(f"{name} is not a compiled module, and has none in it")

    def path_of(self, name: str) -> PurePosixPath:
        """Return the place of a module's stub in the output folder.

        A module with submodules needs a folder, even if one binary holds them all.
        """
        path = PurePosixPath(*name.split("."))
        has_submodules = any(other.startswith(f"{name}.") for other in self.found)
        if has_submodules or "__path__" in vars(self.found[name]):
            return path / "__init__.pyi"
        return path.with_suffix(".pyi")

    def _add_binary(self, name: str) -> None:
        """Import and add a binary. If SWIG wraps ``_geo`` in ``geo.py``, add that instead."""
        module = self._import(name)
        if module is None or not binary_of(module):
            return
        package, dot, short_name = name.rpartition(".")
        proxy_name = package + dot + short_name.removeprefix("_")
        is_builtin = has_builtin_classes(module) and importlib.util.find_spec(proxy_name)
        if proxy_name not in sys.modules and (is_builtin or _may_be_proxy(proxy_name, short_name)):
            self._import(proxy_name)
        if proxy := sys.modules.get(proxy_name) if is_builtin else proxy_module(name):
            self._add_with_inner_modules(proxy_name, proxy)
        else:
            self._add_with_inner_modules(name, module)

    def _import(self, name: str) -> ModuleType | None:
        try:
            with WATCHER.importing(name):
                return importlib.import_module(name)
        except FatalImportError:
            raise
        except (Exception, SystemExit) as error:
            self.failed_imports.append(FailedImport(name, Problem(describe_failure(name, error))))
            return None

    def _add_with_inner_modules(self, name: str, module: ModuleType) -> None:
        if any(module is other for other in self.found.values()):
            return
        self.found[name] = module
        for short_name, value in list(vars(module).items()):
            if is_valid_name(short_name) and _was_made_by(value, module):
                self._add_with_inner_modules(f"{name}.{short_name}", value)


def _is_filled_by(binary: ModuleType, package: ModuleType) -> bool:
    """Return whether a package gets compiled members in a way that a type checker cannot see.

    The binary may define them in the package, or the package may copy them when it is imported.
    """
    own = {name: value for name, value in vars(binary).items() if callable(value)}
    if not own:
        members = [each for each in vars(package).values() if module_of(each) == package.__name__]
        return any(is_native_function(each) or is_compiled_class(each) for each in members)
    init = Path(get_text_attribute(package, "__file__") or "__init__")
    stub = init.with_name("__init__.pyi")
    if init.suffix != ".py" or (stub.is_file() and HEADER.encode() not in stub.read_bytes()):
        return False  # The author's own stub of the package is there to explain such names.
    source = init.read_text(encoding="utf-8", errors="replace")
    copied = {name for name, value in own.items() if vars(package).get(name) is value}
    unexplained = copied - set(re.findall(r"\w+", source))
    return 2 * len(unexplained) > len(own) and not re.search(r"import\s+\*", source)


def _find_binaries(name: str, package: ModuleType) -> Iterator[str]:
    """Yield the dotted name of each binary in the folders of a package."""
    for root in vars(package).get("__path__") or ():
        for folder, subfolders, files in os.walk(root):
            subfolders[:] = [
                sub for sub in subfolders if is_valid_name(sub) and sub not in _SKIPPED_FOLDERS
            ]
            prefix = ".".join([name, *Path(folder).relative_to(root).parts])
            for file in files:
                stem, dot, suffix = file.partition(".")
                if stem.startswith("lib") and suffix == "so":
                    continue  # ``libgeo.so`` is an ordinary shared library.
                if is_valid_name(stem) and dot + suffix in EXTENSION_SUFFIXES:
                    yield f"{prefix}.{stem}".removesuffix(".__init__")


def _may_be_proxy(name: str, binary_name: str) -> bool:
    """Return whether a module exists and mentions the binary, so that it is worth importing."""
    spec = importlib.util.find_spec(name)
    if spec is None or not spec.origin or not spec.origin.endswith(".py"):
        return False
    source = Path(spec.origin).read_text(encoding="utf-8", errors="replace")
    words = dict.fromkeys(source.replace("(", " ").split())
    return binary_name in words and is_proxy_namespace(words)


def _was_made_by(value: object, binary: ModuleType) -> bool:
    """Return whether a value is a submodule that the binary has created in memory.

    Only the import system gives a module a spec. The module's name is a weak clue, because a
    binary may name it after the package: ``geo._core`` may call its submodule ``geo.io``.
    """
    if not is_module(value) or vars(value).get("__spec__") is not None:
        return False
    name = get_text_attribute(value, "__name__")
    parent = sys.modules.get(name.rpartition(".")[0])
    return name != "__main__" and (parent is binary or not binary_of(parent))
