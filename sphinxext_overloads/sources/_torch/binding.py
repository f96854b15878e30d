"""The forms that PyTorch's code generator makes of the declarations of one name."""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._model import DEPRECATED, Origin, Overload, Parameter, ParameterKind
from ..._model.parameters import KEYWORD_ONLY, POSITIONAL_OR_KEYWORD
from ..._signatures.scan import parse_bracketed
from . import python_types
from .grammar import OperatorSchema, SchemaArgument, parse_schema

#: NumPy's names, which the argument parser takes as well.
SYNONYMS = {"dim": ("axis",), "keepdim": ("keepdims",), "input": ("x", "a", "x1"), "other": ("x2",)}
#: The argument parser lets these, and their in-place twins, take a number for a tensor.
TAKE_NUMBERS = frozenset(
    "add sub subtract mul multiply div divide true_divide floor_divide _conj".split()
)

_OPTIONS = (
    SchemaArgument("ScalarType?", "dtype", "None", False),
    SchemaArgument("Layout?", "layout", "None", False),
    SchemaArgument("Device?", "device", "None", False),
    SchemaArgument("bool?", "pin_memory", "False", False),
    SchemaArgument("bool?", "requires_grad", "False", False),
)
_OPTION_NAMES = ["dtype", "layout", "device", "pin_memory"]
_OPTION_PARAMETERS = [python_types.parameter(option, KEYWORD_ONLY) for option in _OPTIONS]


_Inputs = tuple[tuple[SchemaArgument, ParameterKind], ...]


class Declaration(NamedTuple):
    """One entry of ``native_functions.yaml`` or ``deprecated.yaml``."""

    text: str
    origin: Origin
    variants: str = "function"
    module: str | None = None
    category: str | None = None
    #: The generator adds an ``out`` variant, and binds it.
    generated_out: bool = False
    deprecated: bool = False
    #: The call that a deprecated one stands for, such as ``add(self, other, alpha)``.
    replacement: str = ""


def bound_forms(declarations: Iterable[Declaration], method: bool) -> tuple[Overload, ...]:
    """Each ``out`` variant is folded into the form that it otherwise equals."""
    plain: list[tuple[Declaration, OperatorSchema, _Inputs]] = []
    outputs: dict[tuple[_Inputs, bool], Parameter] = {}
    for declaration in declarations:
        schema = parse_schema(declaration.text)
        numbers = schema.name.removesuffix("_") in TAKE_NUMBERS
        inputs = _inputs(schema.positional, schema.keywords, method, numbers)
        if written := schema.outputs:
            outputs[inputs, declaration.deprecated] = _output(written)
        else:
            plain.append((declaration, schema, inputs))
    forms = []
    for declaration, schema, inputs in plain:
        parameters = [python_types.parameter(*each) for each in inputs]
        if outputs and (output := outputs.get((inputs, declaration.deprecated))):
            parameters.append(output)
        elif declaration.generated_out and not method:
            parameters.append(_output([r._replace(name="out") for r in schema.returns]))
        if _has_options(schema, declaration.category):
            parameters += _OPTION_PARAMETERS
        returns = _returns(schema)
        positional = [a for a, kind in inputs if kind is POSITIONAL_OR_KEYWORD]
        advice = None
        if declaration.deprecated:
            advice = _advice(declaration, [s for d, s, _ in plain if not d.deprecated], method)
        forms.append(
            Overload(
                tuple(parameters),
                returns,
                deprecated=advice,
                origin=declaration.origin,
                kind="method" if method else "function",
                spread=len(positional) == 1
                and bool(python_types.INT_LIST.fullmatch(positional[0].type)),
                links=python_types.links([returns, *(p.annotation for p in parameters)]),
            )
        )
    return tuple(_tensors_first(forms) if len(forms) > 1 else forms)


def _advice(old: Declaration, current: Sequence[OperatorSchema], method: bool) -> str:
    """What to call in place of a deprecated form, with that form's own names."""
    schema = parse_schema(old.text)
    types = {argument.name: argument.type for argument in schema.positional + schema.keywords}
    name, given = parse_bracketed(old.replacement, "(") or ("", [])
    for new in current:
        arguments = new.positional + new.keywords
        if new.name != name or len(arguments) != len(given):
            continue
        pairs = list(zip(arguments, given, strict=True))
        if all(types.get(value, argument.type) == argument.type for argument, value in pairs):
            words = [
                f"{argument.name}={value}"
                if argument in new.keywords
                else "input"
                if value == "self"
                else value
                for argument, value in pairs
                if not (method and value == "self")
                and not (argument in new.keywords and value == argument.default)
            ]
            return f"Call {name}({', '.join(words)}) instead."
    return DEPRECATED


def _tensors_first(forms: list[Overload]) -> list[Overload]:
    """Of forms with the same names, the argument parser tries those with tensors first."""
    groups: dict[tuple[str, ...], list[Overload]] = {}
    for form in forms:
        groups.setdefault(tuple(p.name for p in form.positional), []).append(form)
    ordered = []
    for group in groups.values():
        if len(group) > 1:
            group.sort(key=_takes_numbers)
        ordered += group
    return ordered


def _takes_numbers(form: Overload) -> list[bool]:
    return [parameter.annotation == "Number" for parameter in form.positional]


@functools.lru_cache(maxsize=2048)
def _inputs(
    positional: Sequence[SchemaArgument],
    named: Sequence[SchemaArgument],
    method: bool,
    numbers: bool,
) -> _Inputs:
    """The arguments that a caller gives, with the names and types that Python knows them by."""
    keywords = [argument for argument in named if not argument.mutable]
    names = [argument.name for argument in keywords]
    if "dtype" in names and names[(at := names.index("dtype")) : at + 4] == _OPTION_NAMES:
        del keywords[at : at + 4]
    parameters: list[tuple[SchemaArgument, ParameterKind]] = []
    for arguments, kind in ((positional, POSITIONAL_OR_KEYWORD), (keywords, KEYWORD_ONLY)):
        for type_name, name, default, _ in arguments:
            if name == "self" and method:
                continue
            if name == "self" and type_name == "Tensor":
                name = "input"
            if numbers and type_name == "Tensor":
                type_name = "Union(Tensor, Scalar)"
            if type_name == "Tensor?[]":  # The argument parser refuses ``None`` among them.
                type_name = "Tensor[]"
            if default == "[]":
                default = "None"
            parameters.append((SchemaArgument(type_name, name, default, False), kind))
    return tuple(parameters)


def _output(written: Sequence[SchemaArgument]) -> Parameter:
    if len(written) == 1:
        type_name, name = written[0].type, written[0].name
    else:
        type_name, name = f"({', '.join(['Tensor'] * len(written))})", "out"
    return python_types.parameter(SchemaArgument(type_name, name, "None", False), KEYWORD_ONLY)


def _has_options(schema: OperatorSchema, category: str | None) -> bool:
    if category:
        return category != "dummy"
    if schema.name.startswith("new_") or schema.name.endswith("_like"):
        return True
    # A factory makes a tensor out of none.
    for argument in schema.positional + schema.keywords:
        if argument.type.startswith("Tensor"):
            return False
    return any(result.type.startswith("Tensor") for result in schema.returns)


def _returns(schema: OperatorSchema) -> str:
    if len(schema.returns) > 1 and all(result.name for result in schema.returns):
        return f"torch.return_types.{schema.name}"
    return python_types.returned(schema.returns, "tuple[{}, ...]")
