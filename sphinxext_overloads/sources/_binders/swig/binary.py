"""Read what SWIG's error messages, which are strings in the binary, say about its functions.

Whatever its options, SWIG compiles messages such as these into a library::

    Wrong number or type of arguments for overloaded function 'Gate_open'.
      Possible C/C++ prototypes are:
        Gate::open(double)
        Gate::open(std::string const &,bool)

    in method 'Gate_open', argument 2 of type 'double'

It also stores the names that one type has through ``typedef``, as in ``Angle *|double *``.
"""

import functools
import os
import re
import sys
import types
from collections.abc import Iterator
from typing import Any

from ...._model.loaded import is_class
from ...._objects.identity import class_dict, module_of, unwrap_method
from ...._objects.native import binary_of, has_builtin_classes, proxy_module
from ...._objects.subject import Subject
from ...._signatures.scan import parse_bracketed
from ..._binary_strings import read_strings

#: These find four kinds of string in a binary. A mark leaves out the first letters of a word, so
#: that it starts with a character that is rare in machine code and the search is fast.
_MARKS = [
    re.compile(mark)
    for mark in (
        # The two messages above: "arguments for overloaded" and "argument 2 of type".
        rb"gument(?:s for overloaded | \d+ of type ')",
        # The names of a type, or a parser format with optional arguments, such as "O|O:open".
        rb"\|(?:(?<= \*\|)|O+:\w)",
        # CPython's ``PyList_Append``, with which SWIG adds an output parameter to a result.
        rb"yList_Append",
        # A type that an output parameter may have: a pointer such as "_p_int", or a NumPy array.
        rb"_(?:p_(?:unsigned_)?(?:bool|short|int|long|float|double|std__string)|ARRAY_API)\0",
    )
]
_OVERLOAD_LIST = re.compile(
    r"^Wrong number or type of arguments for overloaded function '(\w+)'\.\n"
    r"  Possible C/C\+\+ prototypes are:\n((?:    .+\n)+)\Z"
)
_ARGUMENT_MESSAGE = re.compile(r"in method '(\w+)', argument (\d+) of type '(.+)'$")
#: Matches what makes no difference to the class that a type is about.
_DECORATION = re.compile(r"^(?:const|struct|class|enum) |(?: ?(?:\bconst|[*&]))+$")


class SwigBinary:
    """The messages of one compiled module. Each kind is parsed when it is first needed."""

    def __init__(self, module: types.ModuleType, path: str) -> None:
        self.module = module
        messages, types_and_formats, appends, output_types = read_strings(path, _MARKS)
        self._messages = b"\0".join(messages).decode(errors="replace")
        self._types_and_formats = b"\0".join(types_and_formats).decode(errors="replace")
        #: Whether some function may return more than its C++ result. With ``int *OUTPUT``, SWIG
        #: hides the parameter and appends its value to a list. Nothing shows which function does.
        self.has_outputs = bool(appends and output_types)

    @functools.cached_property
    def prototypes(self) -> dict[str, list[str]]:
        """The C++ declarations of each overloaded function, such as ``Gate_open``."""
        lists = map(_OVERLOAD_LIST.match, self._messages.split("\0"))
        return {each[1]: list(map(str.strip, each[2].splitlines())) for each in lists if each}

    @functools.cached_property
    def arguments(self) -> dict[str, set[tuple[int, str]]]:
        """The number and the type of each argument that a function converts in the usual way.

        The numbers start at 1, which is ``self`` in a method. An argument that a library converts
        with a typemap of its own, or hides, is missing.
        """
        arguments: dict[str, set[tuple[int, str]]] = {}
        for match in filter(None, map(_ARGUMENT_MESSAGE.search, self._messages.split("\0"))):
            arguments.setdefault(match[1], set()).add((int(match[2]), match[3]))
        return arguments

    @functools.cached_property
    def hides_defaults(self) -> bool:
        """Whether the lists may show parameters as required although they have a default.

        SWIG usually lists ``f(int, int = 1)`` as two prototypes. With the option ``-keyword`` or
        the feature ``compactdefaultargs``, it lists only the longer one. That shows in the
        functions that have defaults but no other overloads, because none of those then has a list.
        """
        with_defaults = set(re.findall(r"\|O+:(\w+)", self._types_and_formats))
        proxies = vars(proxy_module(self.module.__name__) or self.module).values()
        for value in list(proxies):
            for member in class_dict(value).values() if is_class(value) else [value]:
                proxy = unwrap_method(member)
                if type(proxy) is types.FunctionType and proxy.__defaults__:
                    with_defaults.update({compiled_name(proxy)} & set(proxy.__code__.co_names))
        # SWIG's own iterator is declared before any feature of the library can apply.
        with_defaults -= {"SwigPyIterator_incr", "SwigPyIterator_decr"}
        return bool(with_defaults) and with_defaults.isdisjoint(self.prototypes)

    @functools.cached_property
    def synonyms(self) -> dict[str, list[str]]:
        """All the names of a type, for each of those names."""
        groups = [
            [core_type(name) for name in string.split("|")]
            for string in self._types_and_formats.split("\0")
            # A name such as ``IntPointer|int *`` hides a star, and so is no name of ``int``.
            if all(re.search(r"[\w>] \*$", name) for name in string.split("|"))
        ]
        return {name: group for group in groups for name in group}

    @functools.cached_property
    def classes(self) -> dict[str, type]:
        """The Python class that wraps each C++ class of this module."""
        proxies = proxy_module(self.module.__name__) or self.module
        classes: dict[str, type] = {}
        for name, cls in list(vars(proxies).items()):
            if is_class(cls) and cls.__name__ == name:
                methods = (
                    f"{name}_{method}"
                    for method, value in class_dict(cls).items()
                    if not isinstance(value, staticmethod | classmethod)
                    and type(value) is not types.BuiltinFunctionType
                )
                for function in (f"delete_{name}", *methods):
                    receivers = self.types_at(function, 1)
                    if len(receivers) == 1:
                        classes.setdefault(receivers.pop(), cls)
                        break
        return classes

    def types_at(self, function: str, number: int) -> set[str]:
        """Return the types that the overloads of a function convert one argument to."""
        return {
            core_type(text) for each, text in self.arguments.get(function, ()) if each == number
        }

    def find_class(self, cxx_name: str) -> type | None:
        """Return the Python class of a C++ class, which another module of the package may wrap."""
        names = self.synonyms.get(cxx_name, [cxx_name])
        own = [self.classes[name] for name in (cxx_name, *names) if name in self.classes]
        found = own or {
            other.classes[name]
            for other in self._imported_binaries
            for name in names
            if name in other.classes
        }
        return next(iter(found)) if own or len(found) == 1 else None

    @functools.cached_property
    def _imported_binaries(self) -> list["SwigBinary"]:
        """The modules that the interface names with ``%import``, which the proxies then import."""
        proxies = proxy_module(self.module.__name__)
        path = proxies and vars(proxies).get("__file__")
        if not path or not path.endswith(".py"):
            return []
        package = self.module.__name__.rpartition(".")[0]
        with open(path, encoding="utf-8", errors="replace") as file:
            names = re.findall(r"^ *(?:from \. )?import ([\w.]+)$", file.read(), re.MULTILINE)
        binaries = (
            _read_beside(name)
            for short_name in dict.fromkeys(names)
            for name in (short_name, f"{package}.{short_name}")
        )
        return [binary for binary in binaries if binary and binary is not self]


def compiled_name(proxy: types.FunctionType) -> str:
    """Return the name of the compiled function behind a proxy: ``Gate_open`` or ``new_Gate``."""
    qualname = proxy.__code__.co_qualname
    class_name, _, method = qualname.rpartition(".")
    return f"new_{class_name}" if method == "__init__" else qualname.replace(".", "_")


def find_binary(subject: Subject) -> SwigBinary | None:
    """Return the binary that does the work of one of SWIG's functions or methods."""
    function = unwrap_method(subject.obj)
    if type(function) is types.FunctionType:
        modules: Iterator[Any] = map(function.__globals__.get, function.__code__.co_names)
        return next(filter(None, map(_read, modules)), None)
    if subject.owner is None:
        return _read(sys.modules.get(module_of(function)))
    # With ``-builtin``, a class reports its module without the package.
    return _read_beside(module_of(subject.owner)) or _read_beside(subject.module)


def _read_beside(name: str) -> SwigBinary | None:
    """Return the binary ``pkg._gate``, given that name or the name ``pkg.gate`` of its proxies."""
    package, dot, short_name = name.rpartition(".")
    module = sys.modules.get(f"{package}{dot}_{short_name.removeprefix('_')}")
    if module is None or not (proxy_module(module.__name__) or has_builtin_classes(module)):
        return None
    return _read(module)


def _read(module: Any) -> SwigBinary | None:
    path = binary_of(module)
    return _read_file(module, path) if path else None


@functools.cache  # A binary cannot be loaded a second time, so its module always has the same code.
def _read_file(module: types.ModuleType, path: str) -> SwigBinary | None:
    return SwigBinary(module, path) if os.path.isfile(path) else None


@functools.lru_cache(maxsize=4096)
def core_type(text: str) -> str:
    """Return a C++ type without its qualifiers and usual template arguments, in one spelling.

    ``std::vector< int,std::allocator< int > > const &`` gives ``std::vector<int>``.
    """
    return _shorten_template(_DECORATION.sub("", text.strip()))


def _shorten_template(text: str) -> str:
    outer, separator, member = text.rpartition(">::")
    if separator and member.isidentifier():
        return f"{_shorten_template(outer + '>')}::{member}"
    template = parse_bracketed(text, "<")
    if template is None:
        return text
    name, arguments = template
    usual = ("std::allocator<", "std::less<", "std::hash<", "std::equal_to<")
    kept = [_shorten_template(each) for each in arguments if not each.startswith(usual)]
    return f"{name}<{', '.join(kept)}>"
