"""The signatures that PyTorch's argument parser is compiled with, read from its binary as text."""

import mmap
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..._model import DEPRECATED, Origin, Overload, limits
from ..._objects.packages import package_folders
from ..._signatures.scan import SignatureError
from . import python_types
from .grammar import OperatorSchema, parse_schema

_STRING = re.compile(rb"([ -~]+\))(?:\|(deprecated|hidden))?\0")
#: The start of one that the compiler has stored in pieces: a type, a name and more to come.
_CUT_SHORT = re.compile(rb"[\w:*?\[\]]+ \w+[,=]")
#: The parser's strings have no arguments, or a type and a name. ``tensor(float)`` has neither.
_DECLARES = re.compile(r"\(\)|[\w*?\]>] \w")
#: The parser's names for types, as the schema spells them.
_TYPES = {
    **dict.fromkeys(("std::string_view", "c10::string_view", "std::string"), "str"),
    **dict.fromkeys(("IntArrayRef", "SymIntArrayRef"), "int[]"),
    "int64_t": "int",
    "double": "float",
    "PyObject*": "Any",
    "TensorList": "Tensor[]",
    "DimnameList": "Dimname[]",
}
_TYPE = re.compile(r"(?<=[( ])([\w:]+\*?)(\[\d+\])?(?=\?? \w)")


class ParserString(NamedTuple):
    schema: OperatorSchema
    #: "deprecated", "hidden" or nothing.
    mark: str

    @property
    def first(self) -> str:
        """The type and name of its first positional argument."""
        return " ".join(self.schema.positional[0][:2]) if self.schema.positional else ""

    def form(self) -> Overload:
        parameters = python_types.parameters(self.schema)
        # ``PyObject*`` takes anything, and leaves the rest to the function.
        anything = ("Any", "Any | None")
        positional = self.schema.positional
        return Overload(
            tuple(
                replace(p, annotation=None) if p.annotation in anything else p for p in parameters
            ),
            deprecated=DEPRECATED if self.mark == "deprecated" else None,
            origin=Origin("PyTorch"),
            spread=len(positional) == 1
            and bool(python_types.INT_LIST.fullmatch(positional[0].type)),
            links=python_types.links(p.annotation for p in parameters),
        )


def library_path() -> str | None:
    folders = (Path(folder, "lib") for folder in package_folders("torch"))
    found = (path for folder in folders for path in sorted(folder.glob("*torch_python.*")))
    return next((str(path) for path in found if path.suffix in (".so", ".dylib", ".dll")), None)


def parser_strings(path: str, name: str) -> list[ParserString] | None:
    """Those that bear *name*, whoever they belong to; ``None`` if one of them cannot be read."""
    start, found = b"\0" + name.encode() + b"(", {}
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        at = -1
        while (at := data.find(start, at + 1)) >= 0:
            if match := _STRING.match(data[at + 1 : at + limits.SIGNATURE_LENGTH]):
                found[match[1].decode()] = (match[2] or b"").decode()
            elif _CUT_SHORT.match(data[at + len(start) : at + limits.SIGNATURE_LENGTH]):
                return None
    # An error message such as "new(): expected (size)" has a bracket that closes early.
    listed = {
        text: mark
        for text, mark in found.items()
        if text.count(")") == 1 and _DECLARES.search(text)
    }
    try:
        return [
            ParserString(parse_schema(f"{_as_schema(text)} -> ()"), mark)
            for text, mark in listed.items()
        ]
    except SignatureError:
        return None


def _as_schema(text: str) -> str:
    def spelt(match: re.Match[str]) -> str:
        name = _TYPES.get(match[1], match[1])
        return name.removesuffix("[]") + match[2] if match[2] else name

    # An optional number's -1 only marks it as left out, and is refused if it is passed.
    return re.sub(r"(int\? \w+=)-1\b", r"\1None", _TYPE.sub(spelt, text)).replace("=torch.", "=")
