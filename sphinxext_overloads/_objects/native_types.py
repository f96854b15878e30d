"""The list of binders, with the types and marks by which their objects can be recognised.

This is the only table that knows the binders by name. Everything else about a binder is in the
file of ``sources/_binders`` that its row names. Types are listed by ``__name__``, because a
binder compiles its own copy of them into each library.
"""

import itertools
from typing import NamedTuple


class NativeTypes(NamedTuple):
    #: The name of the binder's file.
    binder: str
    #: The types of its functions and methods, if ``inspect`` does not know them as such.
    functions: tuple[str, ...] = ()
    #: Those of its function types that are written in Python, each with its package.
    python_functions: tuple[tuple[str, str], ...] = ()
    #: The types whose presence in a class shows that the class is compiled.
    methods: tuple[str, ...] = ()
    #: The types of its bound methods, which have a ``__func__``.
    bound_methods: tuple[str, ...] = ()
    #: The function types that bind as Python's do, and have the memory layout of a builtin.
    binding_builtins: tuple[str, ...] = ()
    #: Its functions have a record as their ``__self__``, whose module has this in its name.
    record_modules: tuple[str, ...] = ()
    #: How its metaclasses' names start, if a class without a bound constructor refuses calls.
    strict_metaclasses: tuple[str, ...] = ()
    #: What it leaves in the dictionary of an ``enum.Enum`` that it has made.
    enum_marks: tuple[str, ...] = ()
    #: Where its own kind of enum class keeps each member's name, object and docstring.
    enum_tables: tuple[str, ...] = ()
    #: A global of the Python module that it writes, whose functions forward to the binary.
    proxy_marks: tuple[str, ...] = ()
    #: The special methods that it adds for its own use.
    plumbing: tuple[str, ...] = ()


_TORCH_OPERATORS = ("OpOverloadPacket", "OpOverload", "CustomOpDef")
_CYTHON_FUNCTIONS = ("cython_function_or_method", "fused_cython_function")

#: A callable belongs to the first binder that recognises it.
NATIVE_TYPES = (
    NativeTypes("pytorch", python_functions=tuple((name, "torch") for name in _TORCH_OPERATORS)),
    NativeTypes(
        "pybind11",
        methods=("instancemethod",),
        record_modules=("pybind11",),
        strict_metaclasses=("pybind11_type",),
        enum_marks=("__pybind11_native_enum__",),
        enum_tables=("__entries",),
    ),
    NativeTypes(
        "nanobind",
        functions=("nb_func", "nb_method", "nb_bound_method"),
        methods=("nb_method",),
        bound_methods=("nb_bound_method",),
        strict_metaclasses=("nb_type",),
        enum_marks=("__nb_enum__",),
    ),
    NativeTypes("boost", functions=("function",)),
    NativeTypes("swig", proxy_marks=("_swig_repr",), plumbing=("__swig_destroy__",)),
    NativeTypes(
        "cython",
        functions=_CYTHON_FUNCTIONS,
        binding_builtins=_CYTHON_FUNCTIONS,
        plumbing=("__reduce_cython__", "__setstate_cython__"),
    ),
    NativeTypes("sip", functions=("methoddescriptor",), methods=("methoddescriptor",)),
    NativeTypes("shiboken"),
    NativeTypes("vtk", functions=("method_descriptor",)),
    NativeTypes("opencv"),
)


def _of_all_binders(field: str) -> tuple[str, ...]:
    return tuple(itertools.chain.from_iterable(getattr(row, field) for row in NATIVE_TYPES))


FUNCTION_TYPES = frozenset(_of_all_binders("functions"))
PYTHON_FUNCTION_TYPES = dict(pair for row in NATIVE_TYPES for pair in row.python_functions)
METHOD_TYPES = _of_all_binders("methods")
BOUND_METHOD_TYPES = _of_all_binders("bound_methods")
BINDING_BUILTIN_TYPES = _of_all_binders("binding_builtins")
RECORD_MODULES = _of_all_binders("record_modules")
STRICT_METACLASSES = _of_all_binders("strict_metaclasses")
ENUM_MARKS = _of_all_binders("enum_marks")
ENUM_TABLES = _of_all_binders("enum_tables")
PROXY_MARKS = frozenset(_of_all_binders("proxy_marks"))
BINDER_PLUMBING = frozenset(_of_all_binders("plumbing"))
