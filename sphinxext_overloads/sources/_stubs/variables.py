"""The properties and variables of a stub."""

import ast

from ..._docstrings import prose
from ..._model import UNKNOWN, Access, Attribute, AttributeKind, Entry, Origin, Rank
from ..._signatures.scan import parse_bracketed
from ..._signatures.tidy import tidy_type
from .functions import SOURCE, decorators_of, read_annotation
from .module import StubModule
from .resolver import StubDefinition, StubFunctions, StubVariable
from .syntax import parse_definition


def read_attribute(name: str, target: StubDefinition | None) -> Entry | None:
    if isinstance(target, StubVariable) and not target.variable.typing_only:
        return _variable(name, target)
    if isinstance(target, StubFunctions) and all(node.certain for node in target.nodes):
        return _property(name, target)
    return None


def _property(name: str, target: StubFunctions) -> Entry | None:
    stub = target.scope.stub
    by_role = {role: node for node in target.nodes for role in decorators_of(stub, node)}
    if not (first := by_role.get("property") or by_role.get("cached_property")):
        return None
    getter, taken = parse_definition(first.source), None
    if "setter" in by_role:
        arguments = parse_definition(by_role["setter"].source).args
        taken = next((a.annotation for a in (arguments.posonlyargs + arguments.args)[1:]), None)
    access: Access = "read-write" if {"setter", "cached_property"} & by_role.keys() else "read-only"
    origin = Origin(SOURCE, stub.path, first.line)
    found = Attribute(_type(stub, getter.returns), None, access, _type(stub, taken), origin=origin)
    return Entry(
        name, "property", doc=ast.get_docstring(getter) or "", rank=Rank.STUB, attribute=found
    )


def _variable(name: str, target: StubVariable) -> Entry:
    scope, (line, written, value, doc, *_) = target
    annotation = _type(scope.stub, ast.Constant(written)) if written else None
    qualifiers = set()
    while annotation and (head := annotation.partition("[")[0]) in ("Final", "ClassVar"):
        qualifiers.add(head)
        annotation = next(iter((parse_bracketed(annotation, "[") or ("", []))[1]), None)
    kind: AttributeKind = "constant"
    access: Access | None = "read-only" if "Final" in qualifiers else None
    if scope is not scope.stub.scope:
        if any(base.endswith(("Enum", "Flag")) for base in scope.bases) and not name.endswith(
            (".name", ".value")
        ):
            kind, annotation = "enum-member", None
        elif not qualifiers and value is None:
            kind, access = "property", "read-write"
    origin = Origin(SOURCE, scope.stub.path, line)
    found = Attribute(
        annotation, None if value == UNKNOWN else value, access, field=True, origin=origin
    )
    return Entry(name, kind, doc=prose.clean_docstring(doc), rank=Rank.STUB, attribute=found)


def _type(stub: StubModule, node: ast.expr | None) -> str | None:
    text = tidy_type(read_annotation(stub, node)) if node else None
    return None if text == UNKNOWN else text  # What a generator writes for a C++ name.
