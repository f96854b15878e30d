"""List the names that one stub file defines and imports.

A stub is read once into a table of names for the module and a table for each class. An import is
only recorded here, as the dotted name that it refers to. ``resolver.py`` follows it when needed.
"""

from __future__ import annotations

import ast
import itertools
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from .._files import InputError, pause_garbage_collector, read_text
from .branches import evaluate_condition
from .statements import (
    Assignment,
    Function,
    FunctionNode,
    Variable,
    declares_type_variable,
    dotted_name,
    has_decorator,
    is_annotated_as_alias,
    read_base_names,
    read_dataclass_options,
    read_decorators,
    read_names_added_to_all,
    summarise_function,
    summarise_variable,
)
from .syntax import Fault, ParsedPiece, has_generator_header, parse_pieces


@dataclass
class Scope:
    """The body of a module or of a class in a stub."""

    stub: StubModule
    #: The name of the class, or "" for a module.
    name: str = ""
    #: What each name is bound to: its ``def`` statements, a class, a variable, or a string. The
    #: string is the full dotted name that an import or an alias refers to.
    names: dict[str, list[Function] | Scope | Variable | str] = field(default_factory=dict)
    #: The dotted names of a class's bases, as the stub spells them.
    bases: list[str] = field(default_factory=list)
    doc: str = ""
    line: int | None = None
    #: Whether the class is only for type checkers, as a protocol is, so the binary may lack it.
    typing_only: bool = False
    #: The options of the class's ``@dataclass`` that are true, or ``None`` if it is no dataclass.
    dataclass_options: frozenset[str] | None = None

    @property
    def is_module(self) -> bool:
        return self is self.stub.scope

    def runtime_line(self, name: str) -> int | None:
        """Return the line that defines *name*, if the binary is expected to have that name too.

        The result is ``None`` for an import, for a definition that is only for type checkers, and
        for a definition under a condition that cannot be evaluated.
        """
        definition = self.names[name]
        if isinstance(definition, str):
            return None
        if isinstance(definition, Scope | Variable):
            if definition.typing_only:
                return None
            return definition.line
        function = definition[0]
        if has_decorator(function.decorators, "type_check_only") or not function.is_certain:
            return None
        return function.line

    def is_data(self, name: str) -> bool:
        """Return whether *name* is a variable or a property."""
        definition = self.names[name]
        if isinstance(definition, list):
            return has_decorator(definition[0].decorators, "property")
        return isinstance(definition, Variable)


class StubModule:
    """The contents of one stub file. A file that cannot be read has a fault and no names."""

    def __init__(self, name: str, path: str) -> None:
        self.name = name
        self.path = path
        #: False for a package's ``__init__.py``, which is read only to follow its imports.
        self.is_stub = path.endswith(".pyi")
        #: Whether the file's header says that a tool wrote it.
        self.is_generated = False
        self.scope = Scope(self)
        #: The modules that the file imports with ``from module import *``.
        self.star_imports: list[str] = []
        #: The names in ``__all__``, or ``None`` if the file has no ``__all__``.
        self.names_in_all: set[str] | None = None
        #: The names that the stub imports for its own use, and does not export again.
        self.private_imports: set[str] = set()
        self.type_variables: set[str] = set()
        self.faults: list[Fault] = []
        try:
            with pause_garbage_collector():
                self._read(read_text(path))
        except InputError as error:
            # The whole file is given up, so forget the names that were read before the error.
            self.scope = Scope(self)
            self.star_imports = []
            self.faults = [Fault(None, error)]

    def full_name(self, name: str) -> str:
        """Return a dotted name from this file with its import resolved.

        After ``import numpy as np``, the full name of ``np.ndarray`` is ``numpy.ndarray``.
        """
        first_part, dot, rest = name.partition(".")
        definition = self.scope.names.get(first_part)
        if isinstance(definition, str):
            return definition + dot + rest
        if definition is None and name == "TYPE_CHECKING":
            # Some stubs get this name through ``from typing import *``, or forget to import it.
            return "typing.TYPE_CHECKING"
        return name

    def exports(self, name: str) -> bool:
        """Return whether ``from ... import *`` would take *name*, assuming the module has it."""
        if self.names_in_all is not None:
            return name in self.names_in_all
        return not name.startswith("_") and name not in self.private_imports

    def _read(self, text: str) -> None:
        self.is_generated = has_generator_header(text)
        for piece in parse_pieces(text):
            self.faults += piece.faults
            if piece.first_line == 1:
                self.scope.doc = ast.get_docstring(ast.Module(piece.body[:1], [])) or ""
            self.type_variables.update(piece.type_variables)
            _PieceReader(self, piece).read_body(self.scope, piece.body)
            # Free this piece's syntax tree and text before the next piece is parsed.
            piece.body.clear()
            piece.lines.clear()


class _Statement(NamedTuple):
    """A statement of a stub, with the context that is needed to record it."""

    node: ast.stmt
    #: The next statement in the same block. After a variable, that may be its docstring.
    next_node: ast.stmt | None
    #: False if the statement is under an ``if`` whose condition cannot be evaluated.
    is_certain: bool


class _PieceReader:
    """Adds the statements of one parsed piece of a stub file to the stub's tables of names."""

    def __init__(self, stub: StubModule, piece: ParsedPiece) -> None:
        self._stub = stub
        self._piece = piece

    def read_body(self, scope: Scope, body: list[ast.stmt]) -> None:
        """Record in *scope* the names that the body of a module or class binds."""
        for statement in self._flatten(body, is_certain=True):
            node = statement.node
            # Only Python 3.12 and later have ``type_params``, for ``def first[T](...)``.
            for type_parameter in getattr(node, "type_params", ()):
                self._stub.type_variables.add(type_parameter.name)
            if isinstance(node, FunctionNode):
                function = summarise_function(
                    node, self._piece.lines, is_certain=statement.is_certain
                )
                earlier_definition = scope.names.get(node.name)
                if isinstance(earlier_definition, list):
                    earlier_definition.append(function)
                else:
                    scope.names[node.name] = [function]
            elif isinstance(node, ast.ClassDef):
                if statement.is_certain:
                    self._add_class(scope, node)
            elif isinstance(node, ast.Import):
                for alias in node.names:
                    if alias.asname:
                        scope.names[alias.asname] = alias.name
                    else:
                        # ``import os.path`` binds only the name ``os``.
                        package = alias.name.partition(".")[0]
                        scope.names[package] = package
            elif isinstance(node, ast.ImportFrom):
                self._add_import_from(scope, node)
            else:
                self._add_assignment(scope, statement)

    def _flatten(self, body: list[ast.stmt], *, is_certain: bool) -> Iterator[_Statement]:
        """Yield the statements of a block, with each ``if`` and ``try`` replaced by its contents.

        This must stay lazy, because a condition may use a name that an earlier statement imports.
        """
        for node, next_node in itertools.zip_longest(body, body[1:]):
            if isinstance(node, ast.Try):
                yield from self._flatten(node.body, is_certain=is_certain)
            elif isinstance(node, ast.If):
                outcome = evaluate_condition(node.test, self._stub.full_name)
                if outcome is None:
                    # Either branch may apply. The ``if`` branch is read last, so that its
                    # imports replace those of the ``else`` branch.
                    yield from self._flatten(node.orelse, is_certain=False)
                    yield from self._flatten(node.body, is_certain=False)
                elif outcome:
                    yield from self._flatten(node.body, is_certain=is_certain)
                else:
                    yield from self._flatten(node.orelse, is_certain=is_certain)
            else:
                yield _Statement(node, next_node, is_certain)

    def _add_class(self, scope: Scope, node: ast.ClassDef) -> None:
        if node.lineno < self._piece.first_line:
            # The file was cut inside this class, and this piece repeats the ``class`` line.
            # Continue the scope that an earlier piece began.
            unfinished_class = scope.names.get(node.name)
            if isinstance(unfinished_class, Scope):
                self.read_body(unfinished_class, node.body)
            return

        bases = read_base_names(node)
        has_typing_base = any(base.endswith(("Protocol", "TypedDict")) for base in bases)
        class_scope = Scope(
            self._stub,
            node.name,
            bases=bases,
            doc=ast.get_docstring(node) or "",
            line=node.lineno,
            typing_only=has_typing_base or has_decorator(read_decorators(node), "type_check_only"),
            dataclass_options=read_dataclass_options(node),
        )
        self.read_body(class_scope, node.body)
        scope.names[node.name] = class_scope

    def _add_import_from(self, scope: Scope, node: ast.ImportFrom) -> None:
        parts = []
        if node.level:
            # A relative import such as ``from .b`` in ``pkg/a.pyi`` means the module ``pkg.b``.
            parts = self._stub.name.split(".")
            levels_up = node.level
            if os.path.basename(self._stub.path).startswith("__init__."):
                # In a package's own file, the first dot means the package and not its parent.
                levels_up -= 1
            parts = parts[: max(len(parts) - levels_up, 0)]
        if node.module:
            parts.append(node.module)
        module = ".".join(parts)

        for alias in node.names:
            if alias.name == "*":
                self._stub.star_imports.append(module)
                continue
            local_name = alias.asname or alias.name
            scope.names[local_name] = f"{module}.{alias.name}"
            # By PEP 484, a stub exports an imported name only if it says ``import f as f``.
            if self._stub.is_stub and alias.asname != alias.name:
                self._stub.private_imports.add(local_name)

    def _add_assignment(self, scope: Scope, statement: _Statement) -> None:
        """Record a change to ``__all__`` or an assignment to one name. Ignore anything else."""
        exported_names = read_names_added_to_all(statement.node)
        if exported_names is not None:
            if self._stub.names_in_all is None:
                self._stub.names_in_all = set()
            self._stub.names_in_all.update(exported_names)
            return
        match statement.node:
            case (
                ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name))
            ) as node:
                if declares_type_variable(node):
                    self._stub.type_variables.add(name)
                alias_target = self._find_alias_target(scope, node)
                if alias_target is not None:
                    scope.names[name] = alias_target
                elif self._stub.is_stub:
                    scope.names[name] = summarise_variable(
                        node,
                        statement.next_node,
                        is_certain=statement.is_certain,
                        in_module=scope.is_module,
                    )

    def _find_alias_target(
        self, scope: Scope, node: Assignment
    ) -> list[Function] | Scope | Variable | str | None:
        """Return what an assignment like ``mix = blend`` gives a second name to.

        The result is the definition itself if ``blend`` is defined in the same scope, and otherwise
        its full dotted name. It is ``None`` if the assignment makes an ordinary variable.
        """
        if node.value is None:
            return None
        target_name = dotted_name(node.value)
        if not target_name:
            return None
        local_definition = scope.names.get(target_name)
        if local_definition is not None and not isinstance(local_definition, str):
            return local_definition
        if isinstance(node, ast.AnnAssign) and not is_annotated_as_alias(node):
            # ``DEFAULT: Color = Color.RED`` is a variable with a value, and not an alias.
            return None

        first_part = target_name.partition(".")[0]
        module_level_definition = self._stub.scope.names.get(first_part)
        if module_level_definition is None:
            return None
        if isinstance(module_level_definition, str):
            return self._stub.full_name(target_name)
        return f"{self._stub.name}.{target_name}"
