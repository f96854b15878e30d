"""Turn the schemas of one PyTorch operator into the forms that Python code can call.

A schema describes the C++ operator, and PyTorch's generator changes it in several ways when it
writes the Python binding. This module applies the same rules. For example, the two schemas ::

    neg(Tensor self) -> Tensor
    neg.out(Tensor self, *, Tensor(a!) out) -> Tensor(a!)

become the single form ``(input: Tensor, *, out: Tensor | None = None) -> Tensor``.
"""

import functools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..._model import Origin, Overload, Parameter
from ..._model.parameters import KEYWORD_ONLY
from . import python_types
from .advice import advise_replacement_call
from .grammar import OperatorSchema, SchemaArgument, parse_schema

#: PyTorch's argument parser also accepts NumPy's names for these parameters.
SYNONYMS = {"dim": ("axis",), "keepdim": ("keepdims",), "input": ("x", "a", "x1"), "other": ("x2",)}
#: These operators, and their in-place versions such as ``add_``, take a number for any tensor.
_NUMBER_OPERATORS = frozenset(
    "add sub subtract mul multiply div divide true_divide floor_divide _conj".split()
)

#: The *tensor options* say what kind of tensor to create. A schema lists these four in a row.
_SCHEMA_OPTION_NAMES = ["dtype", "layout", "device", "pin_memory"]
#: In Python, the tensor options come last, have these defaults, and include ``requires_grad``.
_OPTION_PARAMETERS = [
    python_types.make_parameter(option, KEYWORD_ONLY)
    for option in (
        SchemaArgument("ScalarType?", "dtype", "None"),
        SchemaArgument("Layout?", "layout", "None"),
        SchemaArgument("Device?", "device", "None"),
        SchemaArgument("bool?", "pin_memory", "False"),
        SchemaArgument("bool?", "requires_grad", "False"),
    )
]


class Declaration(NamedTuple):
    """One entry of ``native_functions.yaml`` or ``deprecated.yaml``."""

    #: The schema, which is not parsed until its forms are needed.
    text: str
    origin: Origin
    #: Contains "function" if ``torch.name`` exists, and "method" if ``Tensor.name`` exists.
    variants: str = "function"
    #: The entry's ``python_module``, such as "linalg" for a function in ``torch.linalg``.
    module: str | None = None
    #: The entry's ``category_override``, which overrules whether it takes the tensor options.
    category: str | None = None
    #: Whether the function takes ``out`` although the file lists no schema with that argument.
    has_generated_out: bool = False
    is_deprecated: bool = False
    #: The call that a deprecated entry stands for, such as ``add(self, other, alpha)``.
    replacement: str = ""


class _Inputs(NamedTuple):
    """The arguments of a schema as Python sees them, apart from outputs and tensor options."""

    positional: tuple[SchemaArgument, ...]
    keywords: tuple[SchemaArgument, ...]


class _Signature(NamedTuple):
    """A declaration together with its parsed schema."""

    declaration: Declaration
    schema: OperatorSchema
    inputs: _Inputs


def make_forms(declarations: Iterable[Declaration], *, is_method: bool) -> tuple[Overload, ...]:
    """Return the forms of the function, or of the tensor method, that has these declarations.

    An *out variant* is a schema that writes its results to arguments. It gives no form of its own,
    but adds an ``out`` parameter to the form that has the same inputs.
    """
    signatures = []
    # The key is the inputs and whether the declaration is deprecated. Both must match a form's.
    out_parameters: dict[tuple[_Inputs, bool], Parameter] = {}
    for declaration in declarations:
        schema = parse_schema(declaration.text)
        takes_numbers = schema.name.removesuffix("_") in _NUMBER_OPERATORS
        inputs = _find_inputs(
            schema.positional, schema.keywords, is_method=is_method, takes_numbers=takes_numbers
        )
        if schema.outputs:
            out_parameters[inputs, declaration.is_deprecated] = _make_out_parameter(schema.outputs)
        else:
            signatures.append(_Signature(declaration, schema, inputs))

    forms = []
    for signature in signatures:
        declaration, schema, inputs = signature
        out_parameter = out_parameters.get((inputs, declaration.is_deprecated))
        notice = None
        if declaration.is_deprecated:
            current_schemas = [
                other.schema for other in signatures if not other.declaration.is_deprecated
            ]
            notice = advise_replacement_call(
                schema, declaration.replacement, current_schemas, is_method=is_method
            )
        forms.append(_make_form(signature, out_parameter, notice, is_method=is_method))
    return _sort_tensors_before_numbers(forms)


def _make_form(
    signature: _Signature, out_parameter: Parameter | None, notice: str | None, *, is_method: bool
) -> Overload:
    """Return one form. Its parameters are the inputs, then ``out``, then the tensor options."""
    declaration, schema, inputs = signature
    parameters = python_types.make_parameters(inputs.positional, inputs.keywords)
    if out_parameter is not None:
        parameters.append(out_parameter)
    elif declaration.has_generated_out and not is_method:
        outputs = [result._replace(name="out") for result in schema.returns]
        parameters.append(_make_out_parameter(outputs))
    if _takes_tensor_options(schema, declaration.category):
        parameters += _OPTION_PARAMETERS
    if len(schema.returns) > 1 and all(result.name for result in schema.returns):
        # Named results, like ``(Tensor values, Tensor indices)`` of ``max``, make a named tuple.
        returns = f"torch.return_types.{schema.name}"
    else:
        returns = python_types.return_type(schema.returns, python_types.LIST_AS_TUPLE)
    return Overload(
        tuple(parameters),
        returns,
        deprecated=notice,
        origin=declaration.origin,
        kind="method" if is_method else "function",
        spread=python_types.can_spread(inputs.positional),
        links=python_types.find_links(parameters, returns),
    )


@functools.lru_cache(maxsize=2048)
def _find_inputs(
    positional: tuple[SchemaArgument, ...],
    keywords: tuple[SchemaArgument, ...],
    *,
    is_method: bool,
    takes_numbers: bool,
) -> _Inputs:
    """Return a schema's inputs, with the names, types and defaults that they have in Python.

    The result is cached because many operators, such as ``sin`` and ``cos``, have equal arguments.
    """

    def adapt(arguments: Iterable[SchemaArgument]) -> tuple[SchemaArgument, ...]:
        adapted = []
        for argument in arguments:
            is_receiver = is_method and argument.name == "self"
            if not is_receiver:
                adapted.append(_adapt_argument(argument, takes_numbers=takes_numbers))
        return tuple(adapted)

    input_keywords = [argument for argument in keywords if not argument.mutable]
    return _Inputs(adapt(positional), adapt(_without_tensor_options(input_keywords)))


def _adapt_argument(argument: SchemaArgument, *, takes_numbers: bool) -> SchemaArgument:
    """Return an argument with the name, type and default that the Python binding gives it."""
    type_name, name, default, _ = argument
    # Only a tensor is renamed. The keyword for a ``Scalar self`` really is ``self``.
    if name == "self" and type_name == "Tensor":
        name = "input"
    if takes_numbers and type_name == "Tensor":
        type_name = "Union(Tensor, Scalar)"
    if type_name == "Tensor?[]":
        # The schema allows ``None`` in this list, but the argument parser refuses it.
        type_name = "Tensor[]"
    if default == "[]":
        default = "None"
    return SchemaArgument(type_name, name, default)


def _without_tensor_options(keywords: list[SchemaArgument]) -> list[SchemaArgument]:
    """Return the keywords without the run ``dtype, layout, device, pin_memory``.

    A ``dtype`` without the other three, as in ``sum``, is an ordinary argument and stays.
    """
    names = [argument.name for argument in keywords]
    if "dtype" not in names:
        return keywords
    start = names.index("dtype")
    end = start + len(_SCHEMA_OPTION_NAMES)
    if names[start:end] != _SCHEMA_OPTION_NAMES:
        return keywords
    return keywords[:start] + keywords[end:]


def _make_out_parameter(outputs: Sequence[SchemaArgument]) -> Parameter:
    """Return the optional parameter through which a caller passes the tensors to write to.

    A single output keeps its name. Several outputs become one tuple that is named ``out``.
    """
    if len(outputs) == 1:
        argument = SchemaArgument(outputs[0].type, outputs[0].name, "None")
    else:
        tensors = ", ".join(["Tensor"] * len(outputs))
        argument = SchemaArgument(f"({tensors})", "out", "None")
    return python_types.make_parameter(argument, KEYWORD_ONLY)


def _takes_tensor_options(schema: OperatorSchema, category: str | None) -> bool:
    """Return whether the generator adds ``dtype``, ``device`` and the other tensor options.

    It adds them to the operators that create a tensor, such as ``zeros``, ``new_zeros`` and
    ``zeros_like``.
    """
    if category:
        # Each category but "dummy" is a kind of operator that creates a tensor.
        return category != "dummy"
    if schema.name.startswith("new_") or schema.name.endswith("_like"):
        return True
    # Any other operator counts only if it takes no tensor and returns one.
    for argument in schema.arguments:
        if argument.type.startswith("Tensor"):
            return False
    return any(result.type.startswith("Tensor") for result in schema.returns)


def _sort_tensors_before_numbers(forms: list[Overload]) -> tuple[Overload, ...]:
    """Return the forms with those that have the same positional names next to each other.

    Within such a group, ``eq(input, other: Tensor)`` comes before ``eq(input, other: Number)``,
    because PyTorch's argument parser tries them in that order. But a function that creates a
    tensor, such as ``linspace``, is mostly called with numbers, so those lead there.
    """
    if len(forms) < 2:  # Most operators have one form, and skip the grouping.
        return tuple(forms)
    forms_by_names: dict[tuple[str, ...], list[Overload]] = {}
    for form in forms:
        names = tuple(parameter.name for parameter in form.positional)
        forms_by_names.setdefault(names, []).append(form)
    ordered = []
    for group in forms_by_names.values():
        ordered += sorted(group, key=_flag_number_parameters)
    return tuple(ordered)


def _flag_number_parameters(form: Overload) -> list[bool]:
    """Return a sort key that says whether each positional parameter takes the rarer type."""
    is_factory = form.parameters[-1:] == (_OPTION_PARAMETERS[-1],)
    return [(parameter.annotation == "Number") != is_factory for parameter in form.positional]
