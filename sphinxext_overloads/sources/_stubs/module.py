"""The names that one stub file defines and imports."""

from __future__ import annotations

import ast
import itertools
import os
from dataclasses import dataclass, field
from typing import NamedTuple

from .._files import InputError, collector_paused, read_text
from .branches import holds
from .syntax import Fault, is_generated, parse_pieces


class Function(NamedTuple):
    """A ``def``, kept as text: the trees of a large stub would fill tens of megabytes."""

    line: int
    source: str
    #: Each decorator's name as it is written, with its first argument if that is text.
    decorators: tuple[tuple[str, str], ...]
    has_doc: bool
    #: It stands under no condition that we cannot decide.
    certain: bool


class Variable(NamedTuple):
    """An assignment or an annotation, kept as text."""

    line: int
    annotation: str | None
    value: str | None
    #: The string that follows it.
    doc: str
    #: A type alias or the like, or under a condition that we cannot decide.
    typing_only: bool
    #: It is certain that the name is a second name for the type in ``value``.
    is_alias: bool


@dataclass
class Scope:
    """A module or a class. A name is ``def`` statements, a class, a variable or a dotted name."""

    stub: StubModule
    name: str = ""
    names: dict[str, list[Function] | Scope | Variable | str] = field(default_factory=dict)
    bases: list[str] = field(default_factory=list)
    doc: str = ""
    line: int | None = None
    #: A protocol or the like, which need not exist in the binary.
    typing_only: bool = False

    def runtime_line(self, name: str) -> int | None:
        """The line of what the binary should have too, and is not for type checkers alone."""
        value = self.names[name]
        if isinstance(value, Scope | Variable):
            return None if value.typing_only else value.line
        if isinstance(value, str) or _has(value[0].decorators, "type_check_only"):
            return None
        return value[0].line if value[0].certain else None

    def is_data(self, name: str) -> bool:
        """Whether a name is that of a variable or a property."""
        value = self.names[name]
        return isinstance(value, Variable) or (
            isinstance(value, list) and _has(value[0].decorators, "property")
        )


class StubModule:
    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.path = path
        #: A ``.py`` file is read only for the names that it passes on from stubs.
        self.is_stub = path.endswith(".pyi")
        self.scope = Scope(self)
        #: The modules of its ``from x import *`` statements.
        self.stars: list[str] = []
        #: Its ``__all__``, and the names that it imports only for its own use.
        self._all: set[str] | None = None
        self._unexported: set[str] = set()
        self.faults: list[Fault] = []
        self.type_variables: set[str] = set()
        self.generated = False
        try:
            with collector_paused():
                self._read(read_text(path))
        except InputError as error:
            self.scope, self.stars, self.faults = Scope(self), [], [Fault(None, error)]

    def full_name(self, name: str) -> str:
        """A dotted name as it is written in this file, with its import spelt out."""
        head, dot, rest = name.partition(".")
        target = self.scope.names.get(head)
        if isinstance(target, str):
            return target + dot + rest
        # Stubs take these from ``typing`` with a star, or forget to import them.
        return f"typing.{name}" if target is None and name == "TYPE_CHECKING" else name

    def exports(self, name: str) -> bool:
        """Whether ``from ... import *`` would take *name* from this module, if it has it."""
        if self._all is not None:
            return name in self._all
        return not name.startswith("_") and name not in self._unexported

    def _read(self, text: str) -> None:
        self.generated = is_generated(text)
        for body, self._lines, faults, variables, self._first_line in parse_pieces(text):
            self.faults += faults
            self.type_variables |= variables
            self._fill(self.scope, body, certain=True)
            body.clear()
            self._lines.clear()

    def _fill(self, scope: Scope, body: list[ast.stmt], certain: bool) -> None:
        for node, following in itertools.zip_longest(body, body[1:]):
            match node:
                case ast.FunctionDef() | ast.AsyncFunctionDef():
                    source = "\n".join(self._lines[node.lineno - 1 : node.end_lineno])
                    has_doc = bool(ast.get_docstring(node, clean=False))
                    function = Function(node.lineno, source, _decorators(node), has_doc, certain)
                    earlier = scope.names.get(node.name)
                    if isinstance(earlier, list):
                        earlier.append(function)
                    else:
                        scope.names[node.name] = [function]
                case ast.ClassDef() if node.lineno < self._first_line:
                    if certain and isinstance(begun := scope.names.get(node.name), Scope):
                        self._fill(begun, node.body, certain)
                case ast.ClassDef() if certain:
                    bases = [b.value if isinstance(b, ast.Subscript) else b for b in node.bases]
                    inner = Scope(
                        self, node.name, doc=ast.get_docstring(node) or "", line=node.lineno
                    )
                    inner.bases = [name for base in bases if (name := dotted(base))]
                    inner.typing_only = _has(_decorators(node), "type_check_only") or any(
                        base.endswith(("Protocol", "TypedDict")) for base in inner.bases
                    )
                    self._fill(inner, node.body, certain)
                    scope.names[node.name] = inner
                case ast.If():
                    verdict = holds(node.test, self.full_name)
                    for branch, taken in ((node.orelse, False), (node.body, True)):
                        if verdict in (None, taken):
                            self._fill(scope, branch, certain and verdict is not None)
                case ast.Try():
                    self._fill(scope, node.body, certain)
                case ast.Import():
                    for alias in node.names:
                        top = alias.name.partition(".")[0]
                        scope.names[alias.asname or top] = alias.name if alias.asname else top
                case ast.ImportFrom():
                    self._import_from(scope, node)
                case (
                    ast.Assign(targets=[ast.Name(id="__all__")], value=value)
                    | ast.AnnAssign(target=ast.Name(id="__all__"), value=ast.expr() as value)
                    | ast.AugAssign(target=ast.Name(id="__all__"), value=value)
                    | ast.Expr(
                        value=ast.Call(
                            func=ast.Attribute(
                                value=ast.Name(id="__all__"), attr="append" | "extend"
                            ),
                            args=[value],
                        )
                    )
                ):
                    texts = (
                        part.value for part in ast.walk(value) if isinstance(part, ast.Constant)
                    )
                    self._all = {*(self._all or ()), *map(str, texts)}
                case (
                    ast.Assign(targets=[ast.Name(id=name)])
                    | ast.AnnAssign(target=ast.Name(id=name))
                ):
                    if not self._alias(scope, name, node) and self.is_stub:
                        scope.names[name] = _variable(node, following, certain, scope is self.scope)

    def _import_from(self, scope: Scope, node: ast.ImportFrom) -> None:
        parts = self.name.split(".")
        is_package = os.path.basename(self.path).startswith("__init__.")
        base = parts[: max(len(parts) + is_package - node.level, 0)] if node.level else []
        module = ".".join([*base, *filter(None, [node.module])])
        for alias in node.names:
            if alias.name == "*":
                self.stars.append(module)
            else:
                scope.names[alias.asname or alias.name] = f"{module}.{alias.name}"
                if self.is_stub and alias.asname != alias.name:
                    self._unexported.add(alias.asname or alias.name)

    def _alias(self, scope: Scope, name: str, node: ast.Assign | ast.AnnAssign) -> bool:
        """Note a second name for something, or a type variable; say whether it was the former."""
        value = node.value
        if isinstance(value, ast.Call):
            if (dotted(value.func) or "").endswith(("TypeVar", "TypeVarTuple", "ParamSpec")):
                self.type_variables.add(name)
            return False
        if not (target := value and dotted(value)):
            return False
        local, head = scope.names.get(target), target.partition(".")[0]
        if local is not None and not isinstance(local, str):
            scope.names[name] = local
        elif isinstance(node, ast.AnnAssign) and not _is_type_alias(node):
            return False
        elif isinstance(self.scope.names.get(head), str):
            scope.names[name] = self.full_name(target)
        elif head in self.scope.names:
            scope.names[name] = f"{self.name}.{target}"
        else:
            return False
        return True


def _is_type_alias(node: ast.AnnAssign) -> bool:
    return (dotted(node.annotation) or "").endswith("TypeAlias")


def _variable(
    node: ast.Assign | ast.AnnAssign, following: ast.stmt | None, certain: bool, in_module: bool
) -> Variable:
    match following:
        case ast.Expr(value=ast.Constant(value=str(doc))):
            pass
        case _:
            doc = ""
    if isinstance(node, ast.AnnAssign):
        annotation, is_alias = _short_text(node.annotation), _is_type_alias(node)
    else:
        annotation, is_alias = None, in_module and not isinstance(node.value, ast.Constant)
    value = _short_text(node.value) if node.value else None
    return Variable(
        node.lineno, annotation, value, doc, is_alias or not certain, is_alias and certain
    )


def _short_text(node: ast.expr) -> str | None:
    """``None`` for what goes on for lines: no page would show it, and it is slow to print."""
    try:
        long = (node.end_lineno or 0) - node.lineno > 20
        return None if long else dotted(node) or ast.unparse(node)
    except (RecursionError, ValueError):
        return None


def _decorators(
    node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef,
) -> tuple[tuple[str, str], ...]:
    found = []
    for decorator in node.decorator_list:
        match decorator:
            case ast.Call(func=func, args=[ast.Constant(value=str(text)), *_]):
                found.append((dotted(func) or "", text))
            case ast.Call(func=func) | func:
                found.append((dotted(func) or "", ""))
    return tuple(found)


def _has(decorators: tuple[tuple[str, str], ...], *names: str) -> bool:
    return any(name.endswith(names) for name, _ in decorators)


def dotted(node: ast.expr) -> str | None:
    parts = []
    while isinstance(node, ast.Attribute):
        parts.append(node.attr)
        node = node.value
    return ".".join([node.id, *reversed(parts)]) if isinstance(node, ast.Name) else None
