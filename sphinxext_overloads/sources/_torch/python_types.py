"""Translate the types and defaults of PyTorch's schemas into those that Python code uses.

For example, the schema argument ``ScalarType? dtype=long`` becomes the parameter
``dtype: torch.dtype | None = torch.int64``. The same few hundred arguments recur throughout
PyTorch, so the translations are cached.
"""

import functools
import re
from collections.abc import Iterable, Sequence

from ..._model import UNKNOWN, Parameter, ParameterKind
from ..._model.parameters import KEYWORD_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL
from ..._model.values import literal_value
from ..._signatures.scan import join_union, parse_bracketed
from .grammar import SchemaArgument

#: Templates for the type of a returned list. ``torch.split`` and the other generated functions
#: return ``Tensor[]`` as a tuple, while the operators in ``torch.ops`` return it as a list.
LIST_AS_TUPLE = "tuple[{}, ...]"
LIST_AS_LIST = "list[{}]"

#: The Python name of each type that schemas name differently.
_PYTHON_TYPES = {
    "SymInt": "int",
    "DeviceIndex": "int",
    "Scalar": "Number",
    "number": "Number",
    "SymFloat": "float",
    "SymBool": "bool",
    "Dimname": "str",
    "NoneType": "None",
    "ScalarType": "torch.dtype",
    "Layout": "torch.layout",
    "Device": "torch.device",
    "MemoryFormat": "torch.memory_format",
    "QScheme": "torch.qscheme",
}
#: The Python name of each generic type. A schema writes a tuple with no name: ``(int, str)``.
_PYTHON_GENERICS = {"": "tuple", "Dict": "dict"}
#: The full name to link to, for each type that is shown under a short name.
_LINKS = {
    "Generator": "torch.Generator",
    "Number": "numbers.Number",
    "Storage": "torch.Storage",
    "Stream": "torch.Stream",
    "Tensor": "torch.Tensor",
}
#: The members of PyTorch's C++ enums, in order. A schema from ``torch.ops`` gives such a default
#: as an index, so ``ScalarType dtype=4`` means ``torch.int64``.
_ENUM_MEMBERS = {
    "ScalarType": "uint8 int8 int16 int32 int64 float16 float32 float64 complex32 complex64"
    " complex128 bool qint8 quint8 qint32 bfloat16 quint4x2 quint2x4 bits1x8 bits2x4"
    " bits4x2 bits8 bits16 float8_e5m2 float8_e4m3fn float8_e5m2fnuz float8_e4m3fnuz uint16"
    " uint32 uint64".split(),
    "Layout": "strided sparse_coo sparse_csr _mkldnn sparse_csc sparse_bsr sparse_bsc".split(),
    "MemoryFormat": ["contiguous_format", "preserve_format", "channels_last", "channels_last_3d"],
}
#: Python prints ``torch.long`` as ``torch.int64``, and ``torch.float`` as ``torch.float32``.
_PRINTED_DTYPES = {"long": "int64", "float": "float32"}
_TYPES_OF_LITERALS: dict[type, set[str]] = {
    bool: {"bool"},
    int: {"int", "float", "Number"},
    float: {"float", "Number"},
    str: {"str"},
}
#: The loss functions declare ``int reduction=Mean``. Python code passes the constant's number.
_REDUCTIONS = {"Mean": "1", "Sum": "2"}
#: Matches a float that C++ prints differently from Python: ``2.`` or ``1.0000000000000001e-05``.
_CPP_FLOAT = re.compile(r"-?\d+\.(?:\d{15,}(?:e[-+]\d+)?)?")
#: Matches a list type, with or without a size: ``Tensor[]`` or ``int[2]``.
_LIST_TYPE = re.compile(r"(?P<item>.+)\[(?P<size>\d*)\]")
#: Only this much of a type is matched as a list, which bounds the recursion on ``int[][][]...``.
_MAX_LIST_TYPE_LENGTH = 200
#: Matches a list of integers that has no size, and may be optional: ``int[]`` or ``SymInt[]?``.
_UNSIZED_INT_LIST = re.compile(r"(?:int|SymInt)\[\]\??")


@functools.lru_cache(maxsize=4096)
def make_parameter(argument: SchemaArgument, kind: ParameterKind) -> Parameter:
    """Return the Python parameter for a schema's argument. The argument ``...`` gives ``*args``."""
    if argument.type == "...":
        return Parameter("args", VAR_POSITIONAL)
    annotation = _translate_type(argument.type)
    default = None
    if argument.default:
        default = _translate_default(argument.type.rstrip("?"), argument.default)
    if default == "None":
        annotation = join_union([annotation, "None"])
    return Parameter(argument.name, kind, annotation, default)


def make_parameters(
    positional: Iterable[SchemaArgument], keywords: Iterable[SchemaArgument]
) -> list[Parameter]:
    """Return the Python parameters for a schema's positional and keyword-only arguments."""
    parameters = [make_parameter(argument, POSITIONAL_OR_KEYWORD) for argument in positional]
    for argument in keywords:
        parameters.append(make_parameter(argument, KEYWORD_ONLY))
    return parameters


@functools.lru_cache(maxsize=512)
def return_type(results: tuple[SchemaArgument, ...], list_template: str) -> str:
    """Return the Python type of a schema's results. Several results make a tuple.

    *list_template* is ``LIST_AS_TUPLE`` or ``LIST_AS_LIST``.
    """
    types = [_translate_type(result.type, list_template) for result in results]
    if not types:
        return "None"
    if len(types) == 1:
        return types[0]
    return f"tuple[{', '.join(types)}]"


def types_of_value(text: str) -> set[str]:
    """Return the types for which the parser takes a value: ``{"float", "Number"}`` for ``0.5``."""
    name = text.removeprefix("torch.")
    for schema_type, members in _ENUM_MEMBERS.items():
        if name != text and _PRINTED_DTYPES.get(name, name) in members:
            return {_PYTHON_TYPES[schema_type]}
    return _TYPES_OF_LITERALS.get(type(literal_value(text)), set())


def can_spread(positional: Sequence[SchemaArgument]) -> bool:
    """Return whether a caller may write ``view(4, 1)`` in place of ``view((4, 1))``.

    PyTorch's argument parser allows that if the only positional argument is a list of integers,
    unless the list has a size, as ``int[2]`` has.
    """
    return len(positional) == 1 and bool(_UNSIZED_INT_LIST.fullmatch(positional[0].type))


def find_links(
    parameters: Iterable[Parameter], returns: str | None = None
) -> tuple[tuple[str, str], ...]:
    """Return a pair such as ``("Tensor", "torch.Tensor")`` for each short type name in a form."""
    annotations = [parameter.annotation for parameter in parameters if parameter.annotation]
    if returns:
        annotations.append(returns)
    return _find_links_in_text(" ".join(annotations))


@functools.lru_cache(maxsize=1024)
def _find_links_in_text(text: str) -> tuple[tuple[str, str], ...]:
    return tuple((name, full_name) for name, full_name in _LINKS.items() if name in text)


def _translate_type(schema_type: str, result_template: str | None = None) -> str:
    """Return the Python type for a schema's type: ``Sequence[int] | None`` for ``SymInt[]?``.

    Pass *result_template* for the type of a result, to say how a returned list is spelt. Without
    it, the type is that of an argument, which is wider because PyTorch converts what it is given.
    """
    if schema_type.endswith("?"):
        required_type = _translate_type(schema_type.rstrip("?"), result_template)
        return join_union([required_type, "None"])
    if match := _LIST_TYPE.fullmatch(schema_type, 0, _MAX_LIST_TYPE_LENGTH):
        return _translate_list_type(match["item"], match["size"], result_template)
    if generic := parse_bracketed(schema_type, "("):
        name, arguments = generic
        argument_types = [_translate_type(argument, result_template) for argument in arguments]
        if name == "Union":
            return join_union(argument_types)
        return f"{_PYTHON_GENERICS.get(name, name)}[{', '.join(argument_types)}]"
    if schema_type == "Device" and result_template is None:
        return "torch.device | str | int"
    # TorchScript puts ``__torch__.`` before the name of a class that a library registers.
    return _PYTHON_TYPES.get(schema_type, schema_type.removeprefix("__torch__."))


def _translate_list_type(schema_item_type: str, size: str, result_template: str | None) -> str:
    """Return the Python type for the schema type ``item[size]``, where *size* may be ""."""
    item_type = _translate_type(schema_item_type, result_template)
    if result_template is not None:
        return result_template.format(item_type)
    # A sized list of integers or of dimension names also takes a single item, which PyTorch
    # repeats. For ``int[2] stride``, the value ``3`` means ``(3, 3)``.
    if size and (item_type == "int" or schema_item_type == "Dimname"):
        return f"{item_type} | Sequence[{item_type}]"
    return f"Sequence[{item_type}]"


def _translate_default(schema_type: str, default: str) -> str:
    """Return a schema's default as Python would print the value."""
    if default == "None":
        return default
    if schema_type in _ENUM_MEMBERS:
        return _translate_enum_default(_ENUM_MEMBERS[schema_type], default)
    if default[0] in "\"'":
        # Python prints a string in single quotes, unless it contains one.
        contents = default[1:-1]
        return default if "'" in contents else f"'{contents}'"
    if bracketed := parse_bracketed(default, "["):
        text_before_bracket, items = bracketed
        if not text_before_bracket:
            # A list is shown as a tuple: ``(1, 1)`` for ``[1,1]``, and ``(0,)`` for ``[0]``.
            values = [_translate_default("", item) for item in items]
            if len(values) == 1:
                return f"({values[0]},)"
            return f"({', '.join(values)})"
    if schema_type == "Device":  # A schema writes the device 'cpu' without quotes.
        return repr(default)
    if _CPP_FLOAT.fullmatch(default):
        return repr(float(default))
    return _REDUCTIONS.get(default, default)


def _translate_enum_default(members: list[str], default: str) -> str:
    """Return the member that a name or an index means: ``torch.int64`` for ``long`` or ``4``."""
    if not default.isdecimal():
        return "torch." + _PRINTED_DTYPES.get(default, default)
    # Three digits are enough to see that an index is too large, and ``int`` refuses huge numbers.
    if int(default[:3]) >= len(members):
        return UNKNOWN
    return f"torch.{members[int(default)]}"
