"""Read the signatures that PyTorch's argument parser is compiled with from PyTorch's binary.

The C++ code of each binding declares its signatures as string literals, which this package calls
*parser strings*. They end up as plain text in ``libtorch_python``, for example::

    copy_(Tensor other, bool non_blocking=False)
    copy_(Tensor other, bool async=False)|deprecated

Their notation is close to that of schemas, so they are rewritten and then parsed as schemas.
"""

import functools
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..._model import DEPRECATED, Origin, Overload, limits
from ..._objects.packages import package_folders
from ..._signatures.scan import SignatureError
from .._binary_strings import read_strings
from . import python_types
from .grammar import OperatorSchema, parse_schema

#: Matches a bracket after a name, if text follows it.
_OPENING_BRACKET = re.compile(rb"\((?<=\w\()(?:\)|[ -~]{4})")
#: Matches a whole C string of printable characters that ends in ``)``, or in ``)`` and a mark.
_WHOLE_STRING = re.compile(rb"(?P<signature>[ -~]+\))(?:\|(?P<mark>deprecated|hidden))?")
#: Matches a first argument that has more after it, such as ``Tensor data,`` or ``bool copy=``.
_FIRST_ARGUMENT = re.compile(rb"[\w:*?\[\]]+ \w+[,=]")
#: Matches a string that is cut short, up to the end of its last whole argument.
_WHOLE_ARGUMENTS = re.compile(rb"[ -~]+\w(?=, )")
CUT_SHORT = "cut short"
#: Matches ``()``, or a type followed by a name. A parser string has one of the two, and other
#: text such as ``tensor(float)`` has neither.
_EMPTY_OR_TYPED_ARGUMENTS = re.compile(r"\(\)|[\w*?\]>] \w")
#: Matches the type of an argument, with any size: ``IntArrayRef[2]`` in ``f(IntArrayRef[2] size)``.
_ARGUMENT_TYPE = re.compile(r"(?<=[( ])(?P<name>[\w:]+\*?)(?P<size>\[\d+\])?(?=\?? \w)")
#: Matches an optional integer whose default is -1, such as ``int? index=-1``.
_MINUS_ONE_DEFAULT = re.compile(r"(?P<argument>int\? \w+=)-1\b")
#: The schema's name for each type that parser strings name differently.
_SCHEMA_TYPES = {
    "std::string_view": "str",
    "c10::string_view": "str",
    "std::string": "str",
    "IntArrayRef": "int[]",
    "SymIntArrayRef": "int[]",
    "int64_t": "int",
    "double": "float",
    "PyObject*": "Any",
    "TensorList": "Tensor[]",
    "DimnameList": "Dimname[]",
}


class ParserString(NamedTuple):
    """One signature that PyTorch's argument parser accepts. It has no owner and no result type."""

    schema: OperatorSchema
    #: The word after ``|`` at the end of the string: "deprecated", "hidden", or "" if it has none.
    #: It is ``CUT_SHORT`` if the string's end is missing, and so is its last argument or more.
    mark: str

    @property
    def first_argument(self) -> str:
        """The type and name of the first positional argument, such as "Tensor input", or ""."""
        if not self.schema.positional:
            return ""
        argument = self.schema.positional[0]
        return f"{argument.type} {argument.name}"

    def to_form(self) -> Overload:
        parameters = python_types.make_parameters(self.schema.positional, self.schema.keywords)
        shown_parameters = []
        for parameter in parameters:
            # The parser lets any object through for ``PyObject*``, but the function then checks
            # it. So ``Any`` would promise too much.
            if parameter.annotation in ("Any", "Any | None"):
                parameter = replace(parameter, annotation=None)
            shown_parameters.append(parameter)
        notice = None
        if self.mark == "deprecated":
            notice = DEPRECATED
        return Overload(
            tuple(shown_parameters),
            deprecated=notice,
            origin=Origin("PyTorch"),
            spread=python_types.can_spread(self.schema.positional),
            links=python_types.find_links(parameters),
        )


def find_library_path() -> str | None:
    """Return the path of the installed ``libtorch_python``, whatever the platform calls it."""
    for folder in package_folders("torch"):
        for path in sorted(Path(folder, "lib").glob("*torch_python.*")):
            if path.suffix in (".so", ".dylib", ".dll"):
                return str(path)
    return None


def read_parser_strings(library_path: str, name: str) -> list[ParserString] | None:
    """Return the parser strings of all the callables that are called *name*.

    The result is ``None`` if one of the strings cannot be read, as the rest would be incomplete.
    """
    marks_by_text = _search_library(library_path, name)
    if marks_by_text is None:
        return None
    strings = []
    for text, mark in marks_by_text.items():
        # An error message may start like a signature. One such as "new(): expected (size)" closes
        # a bracket before its end.
        if text.count(")") != 1 or not _EMPTY_OR_TYPED_ARGUMENTS.search(text):
            continue
        try:
            schema = parse_schema(_rewrite_as_schema(text))
        except SignatureError:
            return None
        strings.append(ParserString(schema, mark))
    return strings


def _search_library(library_path: str, name: str) -> dict[str, str] | None:
    """Return each C string of the shape ``name(...)`` in the binary, mapped to its mark.

    A compiler may store a string in several pieces. The result is ``None`` if a string is cut
    short within its first argument.
    """
    marks_by_text = {}
    strings = _index_calls(library_path, os.stat(library_path).st_mtime_ns)
    for string in strings.get(name.encode(), ()):
        if match := _WHOLE_STRING.fullmatch(string):
            mark = match["mark"] or b""
            marks_by_text[match["signature"].decode()] = mark.decode()
        elif _FIRST_ARGUMENT.match(string.partition(b"(")[2]):
            start = _WHOLE_ARGUMENTS.match(string)
            if start is None:
                return None
            marks_by_text[f"{start[0].decode()})"] = CUT_SHORT
    return marks_by_text


@functools.lru_cache(maxsize=1)
def _index_calls(library_path: str, modified: int) -> dict[bytes, list[bytes]]:
    """Return the binary's strings that look like a call, by the text before their bracket.

    The time at which the file was *modified* is only a part of the cache's key.
    """
    strings_by_name: dict[bytes, list[bytes]] = {}
    (strings,) = read_strings(library_path, [_OPENING_BRACKET])
    for string in strings:
        name = string.partition(b"(")[0]
        if len(string) < limits.SIGNATURE_LENGTH and name.replace(b"_", b"").isalnum():
            strings_by_name.setdefault(name, []).append(string)
    return strings_by_name


def _rewrite_as_schema(parser_string: str) -> str:
    """Return a parser string in the notation of schemas.

    ``device(std::string_view type, int64_t? index=-1)`` becomes
    ``device(str type, int? index=None) -> ()``.
    """
    text = _ARGUMENT_TYPE.sub(_rewrite_type, parser_string)
    # This -1 only marks the argument as omitted. PyTorch refuses it if a caller passes it.
    text = _MINUS_ONE_DEFAULT.sub(r"\g<argument>None", text)
    # A schema writes the default ``torch.strided`` as ``strided``.
    text = text.replace("=torch.", "=")
    return f"{text} -> ()"


def _rewrite_type(match: re.Match[str]) -> str:
    """Return a matched type in the notation of schemas: ``int[2]`` for ``IntArrayRef[2]``."""
    schema_type = _SCHEMA_TYPES.get(match["name"], match["name"])
    if match["size"]:
        return schema_type.removesuffix("[]") + match["size"]
    return schema_type
