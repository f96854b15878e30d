"""Read properties, enum members and constants from a stub.

A stub declares an attribute either as a ``def`` under ``@property``, or as a variable such as
``radius: float``. Which kind of attribute a variable is depends on where and how it is declared.
"""

import ast
import re

from ..._docstrings import prose
from ..._model import UNKNOWN, Access, Attribute, AttributeKind, Entry, Origin
from ..._model.provenance import STUB
from ..._signatures.scan import parse_bracketed
from ..._signatures.tidy import tidy_type
from .._binders.base import split_accessor_line
from .._binders.source import without_boilerplate
from .annotations import qualify_names, read_annotation
from .functions import SOURCE, decorators_of
from .module import StubModule
from .resolver import StubFunctions, StubVariable
from .syntax import parse_definition


def read_attribute(name: str, definition: StubFunctions | StubVariable) -> Entry | None:
    """Return the entry of the attribute with the full dotted *name*.

    The result is ``None`` for an ordinary function, and for a name that may not exist at run time.
    """
    if isinstance(definition, StubVariable):
        if definition.variable.typing_only:
            return None
        return _read_variable(name, definition)
    if all(function.is_certain for function in definition.nodes):
        return _read_property(name, definition)
    return None


def _read_property(name: str, definition: StubFunctions) -> Entry | None:
    """Return the entry of a property, or ``None`` if no ``def`` is a property's getter."""
    stub = definition.scope.stub
    by_decorator = {}
    for function in definition.nodes:
        for decorator in decorators_of(stub, function):
            by_decorator[decorator] = function
    getter = by_decorator.get("property") or by_decorator.get("cached_property")
    if getter is None:
        return None

    getter_node = parse_definition(getter.source)
    setter_annotation = None
    if "setter" in by_decorator:
        arguments = parse_definition(by_decorator["setter"].source).args
        positional = arguments.posonlyargs + arguments.args
        if len(positional) >= 2:  # The value is the parameter after ``self``.
            setter_annotation = positional[1].annotation
    access: Access = "read-only"
    if "setter" in by_decorator or "cached_property" in by_decorator:
        access = "read-write"
    getter_type = _read_type(stub, getter_node.returns)
    attribute = Attribute(
        # These say only that the getter is of no use, or that the stub's author did not care.
        type=None if getter_type in ("Never", "NoReturn", "None") else getter_type,
        access=access,
        setter=_read_type(stub, setter_annotation),
        origin=Origin(SOURCE, stub.path, getter.line),
    )
    doc = _read_prose(ast.get_docstring(getter_node) or "")
    return Entry(name, "property", doc=doc, provenance=STUB, attribute=attribute)


def _read_prose(doc: str) -> str:
    """Return a docstring without the getter's signature or type, which a generator may add."""
    doc = re.sub(r"^ *:type: .*\s*\Z", "", doc, flags=re.MULTILINE)
    accessor_line, rest = split_accessor_line(doc)
    return prose.clean_docstring(without_boilerplate(rest) if accessor_line else doc)


def _read_variable(name: str, definition: StubVariable) -> Entry:
    scope, variable = definition
    annotation = None
    if variable.annotation:
        annotation = _tidy_unless_unknown(qualify_names(scope.stub, variable.annotation))
    annotation, qualifiers = _split_qualifiers(annotation)

    kind: AttributeKind = "constant"
    access: Access | None = None
    if "Final" in qualifiers:
        access = "read-only"
    is_in_enum = any(base.endswith(("Enum", "Flag")) for base in scope.bases)
    # The stub of an enum may also declare ``name`` and ``value``, which every member has.
    if is_in_enum and not name.endswith((".name", ".value")):
        kind = "enum-member"
        annotation = None
    elif not scope.is_module and not qualifiers and variable.value is None:
        # A bare ``radius: float`` in a class declares a field of each instance.
        kind = "property"
        access = "read-only" if "frozen" in (scope.dataclass_options or ()) else "read-write"

    value = variable.value
    if value == UNKNOWN:  # The stub says ``LIMIT: int = ...``.
        value = None
    origin = Origin(SOURCE, scope.stub.path, variable.line)
    attribute = Attribute(annotation, value, access, field=True, origin=origin)
    doc = _read_prose(variable.doc)
    return Entry(name, kind, doc=doc, provenance=STUB, attribute=attribute)


def _split_qualifiers(annotation: str | None) -> tuple[str | None, set[str]]:
    """Return the type inside any ``Final`` and ``ClassVar``, and which of those two were present.

    ``ClassVar[int]`` gives ``("int", {"ClassVar"})``, and ``Final`` gives ``(None, {"Final"})``.
    """
    qualifiers = set()
    while annotation:
        outer_name = annotation.partition("[")[0]
        if outer_name not in ("Final", "ClassVar"):
            break
        qualifiers.add(outer_name)
        _, arguments = parse_bracketed(annotation, "[") or ("", [])
        annotation = arguments[0] if arguments else None
    return annotation, qualifiers


def _read_type(stub: StubModule, annotation: ast.expr | None) -> str | None:
    """Return the display text of an annotation, or ``None`` if it is absent or says nothing."""
    if annotation is None:
        return None
    return _tidy_unless_unknown(read_annotation(stub, annotation))


def _tidy_unless_unknown(type_text: str) -> str | None:
    """Return the display text of a type, or ``None`` if the type is ``...``.

    A stub generator writes ``...`` in place of a C++ type that it cannot translate.
    """
    display_text = tidy_type(type_text)
    if display_text == UNKNOWN:
        return None
    return display_text
