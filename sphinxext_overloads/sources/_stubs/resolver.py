"""Find the stub of a module, and follow a dotted name through imports and base classes."""

import os
import sys
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..._objects.constructors import CONSTRUCTORS
from ..._objects.native import in_standard_library
from ..._objects.packages import install_roots
from .module import Function, Scope, StubModule, Variable

_MOST_STEPS = 40


class StubFunctions(NamedTuple):
    scope: Scope
    nodes: list[Function]


class StubVariable(NamedTuple):
    scope: Scope
    variable: Variable


StubDefinition: TypeAlias = StubFunctions | StubVariable | Scope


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
                if os.path.isfile(path) and _has_its_case(path):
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
            yield os.path.join(base, "__init__.pyi")
            yield base + ".pyi"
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


def _has_its_case(path: str) -> bool:
    """Where the file system ignores case, ``point.pyi`` would pass for the class ``Point``."""
    folder, name = os.path.split(path)
    if name.startswith("__init__."):
        folder, name = os.path.split(folder)
    return name in os.listdir(folder)


class Search:
    """One look-up. It remembers what it touched, and so does not go round in circles."""

    def __init__(self, library: Library, real_bases: Collection[str] | None = None) -> None:
        """*real_bases* are the names of the classes that a live subject's class derives from."""
        self._library, self._real_bases = library, real_bases
        self.files: dict[str, None] = {}
        self.stubs: dict[str, StubModule] = {}
        self._orders: dict[int, list[Scope]] = {}
        self._seen: dict[tuple[int, str], StubDefinition | None] = {}

    def find(self, module: str, qualname: str, depth: int = 0) -> StubDefinition | None:
        stub, tried = self._library.module(module)
        self.files.update(dict.fromkeys(tried))
        if stub is None:
            return None
        self.stubs[stub.path] = stub
        return self.member(stub.scope, qualname, depth) if qualname else stub.scope

    def find_dotted(self, name: str, depth: int = 0) -> StubDefinition | None:
        parts = name.split(".")
        # What a package binds to a name hides its submodule of that name.
        for cut in filter(None, (len(parts) - 1, len(parts), *range(len(parts) - 2, 0, -1))):
            if found := self.find(".".join(parts[:cut]), ".".join(parts[cut:]), depth):
                return found
        return None

    def member(self, scope: Scope, path: str, depth: int = 0) -> StubDefinition | None:
        key = id(scope), path
        if key not in self._seen and depth < _MOST_STEPS:
            self._seen[key] = None
            self._seen[key] = self._member(scope, path, depth + 1)
        return self._seen.get(key)

    def _ancestors(self, scope: Scope, depth: int) -> list[Scope]:
        """A class and its bases, in Python's order of method resolution."""
        if id(scope) not in self._orders and depth < _MOST_STEPS:
            self._orders[id(scope)] = [scope]  # For a class that derives from itself.
            named = (
                self.member(scope.stub.scope, name, depth) or self.find_dotted(name, depth)
                for name in scope.bases
            )
            bases = [base for base in named if isinstance(base, Scope) and base is not scope]
            orders = [self._ancestors(base, depth + 1) for base in bases]
            self._orders[id(scope)] = [scope, *_merged([*orders, bases])]
        return self._orders.get(id(scope), [scope])

    def _starred(self, stub: StubModule, path: str, depth: int) -> Iterator[StubDefinition | None]:
        for module in reversed(stub.stars):
            source = self.find(module, "")
            if isinstance(source, Scope) and source.stub.exports(path.partition(".")[0]):
                yield self.member(source, path, depth)

    def _lends_constructor(self, base: Scope) -> bool:
        """A binding that declares no constructor has none, whatever its real bases have."""
        return (
            not base.stub.generated
            if self._real_bases is None
            else base.name not in self._real_bases
        )

    def _member(self, scope: Scope, path: str, depth: int) -> StubDefinition | None:
        name, dot, rest = path.partition(".")
        stub, value = scope.stub, scope.names.get(name)
        if isinstance(value, str):
            return self.find_dotted(value + dot + rest, depth)
        if value is not None and not stub.is_stub:
            return None
        if isinstance(value, Scope):
            return self.member(value, rest, depth) if rest else value
        if isinstance(value, Variable):
            return None if rest else StubVariable(scope, value)
        if value is not None:
            return None if rest else StubFunctions(scope, value)
        if scope is stub.scope:
            return next(filter(None, self._starred(stub, path, depth)), None)
        for base in self._ancestors(scope, depth)[1:]:
            if name in CONSTRUCTORS and not self._lends_constructor(base):
                break
            if name in base.names:
                return self.member(base, path, depth)
        return None


def _merged(orders: list[list[Scope]]) -> Iterator[Scope]:
    """The C3 merge. Where Python would refuse the bases, the first of them comes first."""
    while orders := [order for order in orders if order]:
        later = {id(scope) for order in orders for scope in order[1:]}
        head = next((order[0] for order in orders if id(order[0]) not in later), orders[0][0])
        yield head
        orders = [[scope for scope in order if scope is not head] for order in orders]
