"""The ``def`` statements of a stub as forms."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from ..._model import (
    DEPRECATED,
    Answer,
    Found,
    Kind,
    Origin,
    Overload,
    Parameter,
    ParameterKind,
    Rank,
    StubStyle,
    limits,
)
from ..._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from ..._model.values import WELL_KNOWN
from ..._signatures.receiver import without_def_receiver
from ..._signatures.scan import SignatureError, dotted_names, replace_names, split_outside_brackets
from ..._signatures.tidy import tidy_form, tidy_type
from .module import Function, Scope, StubModule, dotted
from .syntax import as_module, parse_definition

SOURCE = "stub"
_NOT_CALLED = {"property", "cached_property", "setter", "getter", "deleter"}


def read_functions(stub: StubModule, nodes: list[Function], member: bool) -> Answer:
    decorated = [(node, decorators_of(stub, node)) for node in nodes]
    # With one overload under a condition that cannot be decided, the others may not be all.
    if any(_NOT_CALLED & decorators.keys() or not node.certain for node, decorators in decorated):
        return Answer(Rank.STUB)
    # Without ``@overload`` the last definition stands; with it, the implementation is no form.
    variants = [pair for pair in decorated if "overload" in pair[1]] or decorated[-1:]
    forms, generic = [], False
    has_typed_self = False
    for function, decorators in variants:
        node = parse_definition(function.source)
        kind: Kind = "function"
        if member:
            kind = "classmethod" if "classmethod" in decorators else "method"
            kind = "static" if "staticmethod" in decorators and node.name != "__new__" else kind
        written = Overload(
            tuple(_parameters(stub, node.args, function.source)),
            read_annotation(stub, node.returns) if node.returns else None,
            ast.get_docstring(node) or "",
            _notice(decorators["deprecated"]) if "deprecated" in decorators else None,
            Origin(SOURCE, stub.path, function.line),
            kind,
            asynchronous=isinstance(node, ast.AsyncFunctionDef),
        )
        form = without_def_receiver(written, kind)
        type_of_self = written.parameters[0].annotation if form is not written else None
        has_typed_self |= type_of_self is not None
        generic |= "[" in (type_of_self or "")
        generic |= bool(getattr(node, "type_params", None)) or _has_variable(stub, form)
        forms.append(tidy_form(form))
    if has_typed_self:
        forms = _one_for_each_call(forms)
    implemented = nodes[-1] is not variants[-1][0]
    doc = ast.get_docstring(parse_definition(nodes[-1].source)) if implemented else None
    found = Found(tuple(forms), doc or "")
    style = StubStyle.HAND_WRITTEN
    if stub.generated:
        style = StubStyle.GENERATED
    elif generic:
        style = StubStyle.GENERIC
    return Answer(Rank.STUB, found, forms[0].kind, stub_style=style)


def _one_for_each_call(forms: list[Overload]) -> list[Overload]:
    """Join the overloads that differ only in the type of ``self``, which no caller chooses."""
    calls: dict[object, Overload] = {}
    for form in forms:
        # The name of a positional-only parameter is no part of a call.
        parameters = (
            parameter if parameter.by_keyword else replace(parameter, name="")
            for parameter in form.parameters
        )
        call = form.kind, form.deprecated, *parameters
        first = calls.setdefault(call, form)
        returns = first.returns if first.returns == form.returns else None
        calls[call] = replace(first, returns=returns, doc=first.doc or form.doc)
    return list(calls.values())


def is_described(stub: StubModule, nodes: list[Function]) -> bool:
    return any(node.has_doc or "deprecated" in decorators_of(stub, node) for node in nodes)


def decorators_of(stub: StubModule, node: Function) -> dict[str, str]:
    """Each decorator under the last part of its real name, whatever it was imported as."""
    return {stub.full_name(name).rpartition(".")[2]: text for name, text in node.decorators}


def _notice(text: str) -> str:
    return " ".join(text.split()) or DEPRECATED


def _parameters(stub: StubModule, arguments: ast.arguments, source: str) -> Iterator[Parameter]:
    def parameter(node: ast.arg, kind: ParameterKind, default: ast.expr | None = None) -> Parameter:
        annotation = read_annotation(stub, node.annotation) if node.annotation else None
        return Parameter(node.arg, kind, annotation, _default(default, source) if default else None)

    positional = arguments.posonlyargs + arguments.args
    defaults = [None] * (len(positional) - len(arguments.defaults)) + [*arguments.defaults]
    # Before ``/`` existed, stubs marked such a parameter with two leading underscores.
    marked = [i + 1 for i, a in enumerate(positional) if a.arg[:2] == "__" and a.arg[-2:] != "__"]
    closed = max([len(arguments.posonlyargs), *marked])
    for index, (node, default) in enumerate(zip(positional, defaults, strict=True)):
        made = parameter(
            node, POSITIONAL_ONLY if index < closed else POSITIONAL_OR_KEYWORD, default
        )
        yield replace(made, name=made.name[2:]) if index + 1 in marked else made
    if arguments.vararg:
        yield parameter(arguments.vararg, VAR_POSITIONAL)
    for node, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True):
        yield parameter(node, KEYWORD_ONLY, default)
    if arguments.kwarg:
        yield parameter(arguments.kwarg, VAR_KEYWORD)


def _default(node: ast.expr, source: str) -> str:
    """A number keeps its spelling, such as ``0o755``; anything else gets Python's."""
    number = node.operand if isinstance(node, ast.UnaryOp) else node
    is_number = isinstance(number, ast.BinOp) or (
        isinstance(number, ast.Constant) and type(number.value) in (int, float)
    )
    if is_number and node.lineno == node.end_lineno:
        return ast.get_source_segment(as_module(source), node) or ast.unparse(node)
    return ast.unparse(node)


def _full_name(stub: StubModule, name: str) -> str:
    """With its module also for a class of the stub's own that would pass for ``typing``'s."""
    taken = name in WELL_KNOWN or tidy_type(name) != name
    return (
        f"{stub.name}.{name}"
        if taken and isinstance(stub.scope.names.get(name), Scope)
        else stub.full_name(name)
    )


def read_annotation(stub: StubModule, node: ast.expr) -> str:
    match node:
        case ast.Constant(value=str(text)):
            pass
        case _:
            text = dotted(node) or ast.unparse(node)
    if text.count("[") > limits.NESTING:
        split_outside_brackets(text, ",")  # Raises past the limit on nesting.
    if len(text) > limits.SIGNATURE_LENGTH:
        raise SignatureError(f"a type is longer than the limit of {limits.SIGNATURE_LENGTH:,}")
    return replace_names(
        text, {match[1]: _full_name(stub, match[1]) for match in dotted_names(text)}
    )


def _has_variable(stub: StubModule, form: Overload) -> bool:
    text = " ".join(filter(None, [form.returns, *(p.annotation for p in form.parameters)]))
    return bool(stub.type_variables) and any(
        m[1] in stub.type_variables for m in dotted_names(text)
    )
