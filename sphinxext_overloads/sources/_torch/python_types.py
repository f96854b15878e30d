"""A schema's types and defaults, as Python takes and prints them."""

import functools
import re
from collections.abc import Iterable

from ..._model import UNKNOWN, Parameter, ParameterKind
from ..._model.parameters import KEYWORD_ONLY, POSITIONAL_OR_KEYWORD, VAR_POSITIONAL
from ..._signatures.scan import join_union, parse_bracketed
from .grammar import OperatorSchema, SchemaArgument

_TYPES = {
    **dict.fromkeys(("SymInt", "DeviceIndex"), "int"),
    **dict.fromkeys(("Scalar", "number"), "Number"),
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
_LINKS = {
    "Generator": "torch.Generator",
    "Number": "numbers.Number",
    "Storage": "torch.Storage",
    "Stream": "torch.Stream",
    "Tensor": "torch.Tensor",
}
#: ``torch.ops`` prints these defaults as the number of the enumerator.
_ENUMERATORS = {
    "ScalarType": "uint8 int8 int16 int32 int64 float16 float32 float64 complex32 complex64"
    " complex128 bool qint8 quint8 qint32 bfloat16 quint4x2 quint2x4 bits1x8 bits2x4"
    " bits4x2 bits8 bits16 float8_e5m2 float8_e4m3fn float8_e5m2fnuz float8_e4m3fnuz uint16"
    " uint32 uint64".split(),
    "Layout": "strided sparse_coo sparse_csr _mkldnn sparse_csc sparse_bsr sparse_bsc".split(),
    "MemoryFormat": ["contiguous_format", "preserve_format", "channels_last", "channels_last_3d"],
}
_REDUCTIONS = {"Mean": "1", "Sum": "2"}
#: How C++ prints a float: ``2.`` and ``1.0000000000000001e-05``.
_PRINTED_FLOAT = re.compile(r"-?\d+\.(?:\d{15,}(?:e[-+]\d+)?)?")
_LIST = re.compile(r"(.+)\[(\d*)\]")
#: The lists that may be spread. The argument parser refuses that for one with a size.
INT_LIST = re.compile(r"(?:int|SymInt)\[\]\??")


@functools.lru_cache(maxsize=4096)
def parameter(argument: SchemaArgument, kind: ParameterKind) -> Parameter:
    if argument.type == "...":
        return Parameter("args", VAR_POSITIONAL)
    annotation = python_type(argument.type)
    default = argument.default and _default(argument.type.rstrip("?"), argument.default)
    if default == "None":
        annotation = join_union([annotation, "None"])
    return Parameter(argument.name, kind, annotation, default)


def parameters(schema: OperatorSchema) -> tuple[Parameter, ...]:
    """Its arguments just as they are written."""
    return (
        *(parameter(argument, POSITIONAL_OR_KEYWORD) for argument in schema.positional),
        *(parameter(argument, KEYWORD_ONLY) for argument in schema.keywords),
    )


@functools.lru_cache(maxsize=512)
def returned(returns: tuple[SchemaArgument, ...], sequence: str) -> str:
    """*sequence* is how a list comes back, such as ``"list[{}]"``."""
    types = [python_type(argument.type, sequence) for argument in returns]
    return f"tuple[{', '.join(types)}]" if len(types) > 1 else types[0] if types else "None"


def links(annotations: Iterable[str | None]) -> tuple[tuple[str, str], ...]:
    return _links_in(" ".join(filter(None, annotations)))


@functools.lru_cache(maxsize=1024)
def _links_in(text: str) -> tuple[tuple[str, str], ...]:
    return tuple([link for link in _LINKS.items() if link[0] in text])


def python_type(text: str, result: str | None = None) -> str:
    """The type of an argument or, given how *result* lists are spelt, of a result."""
    if text.endswith("?"):
        return join_union([python_type(text.rstrip("?"), result), "None"])
    if listed := _LIST.fullmatch(text, 0, 200):
        item = python_type(listed[1], result)
        if result:
            return result.format(item)
        # A list of ints or names with a size also takes one, which stands for that many.
        single = listed[2] and (item == "int" or listed[1] == "Dimname")
        return f"{item} | Sequence[{item}]" if single else f"Sequence[{item}]"
    if generic := parse_bracketed(text, "("):
        items = [python_type(item, result) for item in generic[1]]
        if generic[0] == "Union":
            return join_union(items)
        head = {"": "tuple", "Dict": "dict"}.get(generic[0], generic[0])
        return f"{head}[{', '.join(items)}]"
    if text == "Device" and not result:
        return "torch.device | str | int"
    return _TYPES.get(text, text.removeprefix("__torch__."))


def _default(type_name: str, text: str) -> str:
    if text == "None":
        return text
    if type_name in _ENUMERATORS:
        names = _ENUMERATORS[type_name]
        if not text.isdecimal():
            return "torch." + {"long": "int64", "float": "float32"}.get(text, text)
        return f"torch.{names[int(text)]}" if int(text[:3]) < len(names) else UNKNOWN
    if text[0] in "\"'":
        return f"'{text[1:-1]}'" if "'" not in text[1:-1] else text
    if (listed := parse_bracketed(text, "[")) and not listed[0]:
        return (
            f"({', '.join(_default('', item) for item in listed[1])}{',' * (len(listed[1]) == 1)})"
        )
    if type_name == "Device":
        return repr(text)
    if _PRINTED_FLOAT.fullmatch(text):
        return repr(float(text))
    return _REDUCTIONS.get(text, text)
