"""Find the stub of a module, and follow a dotted name through imports and base classes."""

import os
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..._objects.native import in_standard_library
from ..._objects.packages import install_roots
from .module import Function, Scope, StubModule

_MOST_STEPS = 40


class Functions(NamedTuple):
    scope: Scope
    nodes: list[Function]


class Library:
    """The stub files in reach, each parsed once."""

    def __init__(self, folders: Sequence[str], installed: bool = True) -> None:
        self._folders = folders
        self._installed = installed
        self._roots: dict[str, list[tuple[str, str]]] = {}
        self._modules: dict[str, tuple[StubModule | None, list[str]]] = {}

    def module(self, name: str) -> tuple[StubModule | None, list[str]]:
        """A module's stub, and the paths that were tried for it."""
        if name not in self._modules:
            tried = []
            for path in self._candidates(name):
                tried.append(path)
                if os.path.isfile(path):
                    self._modules[name] = StubModule(name, path), tried
                    break
            else:
                self._modules[name] = None, tried
        return self._modules[name]

    def is_given(self, path: str) -> bool:
        """Whether a stub is in one of the user's own folders."""
        return any(path.startswith(os.path.join(folder, "")) for folder in self._folders)

    def _candidates(self, name: str) -> Iterator[str]:
        top, *parts = name.split(".")
        if top not in self._roots:
            self._roots[top] = list(self._find_roots(top))
        for root, package in self._roots[top]:
            base = os.path.join(root, package, *parts)
            yield base + ".pyi"
            yield os.path.join(base, "__init__.pyi")
        # A typed package passes on names from its stubs in plain ``__init__.py`` files.
        for root, package in self._roots[top]:
            if os.path.isfile(os.path.join(root, package, "py.typed")):
                yield os.path.join(root, package, *parts, "__init__.py")

    def _find_roots(self, top: str) -> Iterator[tuple[str, str]]:
        """In the order of PEP 561: the user's folders, ``-stubs`` packages, the package itself."""
        installed = self._installed and top and not in_standard_library(top)
        for folder in [*self._folders, *(map(os.path.abspath, sys.path) if installed else ())]:
            if os.path.isdir(os.path.join(folder, f"{top}-stubs")):
                yield folder, f"{top}-stubs"
        for folder in [*self._folders, *(install_roots(top) if installed else ())]:
            yield folder, top


class Search:
    """One look-up. It remembers what it touched, and so does not go round in circles."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self.files: dict[str, None] = {}
        self.stubs: dict[str, StubModule] = {}
        self._seen: dict[tuple[int, str], Functions | Scope | None] = {}

    def find(self, module: str, qualname: str, depth: int = 0) -> Functions | Scope | None:
        stub, tried = self._library.module(module)
        self.files.update(dict.fromkeys(tried))
        if stub is None:
            return None
        self.stubs[stub.path] = stub
        return self.member(stub.scope, qualname, depth) if qualname else stub.scope

    def find_dotted(self, name: str, depth: int = 0) -> Functions | Scope | None:
        parts = name.split(".")
        for cut in range(len(parts), 0, -1):
            if found := self.find(".".join(parts[:cut]), ".".join(parts[cut:]), depth):
                return found
        return None

    def member(self, scope: Scope, path: str, depth: int = 0) -> Functions | Scope | None:
        key = id(scope), path
        if key not in self._seen and depth < _MOST_STEPS:
            self._seen[key] = None
            self._seen[key] = self._member(scope, path, depth + 1)
        return self._seen.get(key)

    def bases(self, scope: Scope, depth: int = 0) -> Iterator[Scope]:
        for name in scope.bases:
            stub = scope.stub
            base = self.member(stub.scope, name, depth) or self.find_dotted(name, depth)
            if isinstance(base, Scope) and base is not scope:
                yield base

    def _member(self, scope: Scope, path: str, depth: int) -> Functions | Scope | None:
        name, dot, rest = path.partition(".")
        stub, value = scope.stub, scope.names.get(name)
        if isinstance(value, str):
            return self.find_dotted(value + dot + rest, depth)
        if value is not None and not stub.is_stub:
            return None
        if isinstance(value, Scope):
            return self.member(value, rest, depth) if rest else value
        if value is not None:
            return None if rest else Functions(scope, value)
        if scope is stub.scope:
            stars = () if name.startswith("_") else reversed(stub.stars)
            found = (self.find(module, path, depth) for module in stars)
        elif name in ("__init__", "__new__"):
            return None  # A binding that declares no constructor has none, whatever its bases have.
        else:
            found = (self.member(base, path, depth) for base in self.bases(scope, depth))
        return next(filter(None, found), None)
