"""List the binders, with the types and marks by which their objects can be recognised.

This is the only table that knows the binders by name. Everything else about a binder is in its
module in ``sources/_binders``. Types are listed by their ``__name__`` and cannot be imported,
because a binder compiles a separate copy of them into each library.
"""

import itertools
import string
from typing import NamedTuple


class NativeTypes(NamedTuple):
    """The names by which the objects of one binder can be recognised."""

    #: The name of the binder's module in ``sources/_binders``.
    binder: str
    #: The compiled types that the binder defines for its functions and methods.
    functions: tuple[str, ...] = ()
    #: The text that the binder puts before the name in the ``__name__`` of a function. An object
    #: that has one of the types in ``functions``, but lacks this prefix, is no function.
    name_prefix: str = ""
    #: The binder's function types that are written in Python, as ``(type, package)`` pairs.
    python_functions: tuple[tuple[str, str], ...] = ()
    #: The binder's method types. A class that has a member of such a type is a compiled class.
    methods: tuple[str, ...] = ()
    #: The types of the binder's bound methods, which keep the unbound function in ``__func__``.
    bound_methods: tuple[str, ...] = ()
    #: The types of the binder's signals, which Qt's module ``QtCore`` defines.
    signals: tuple[str, ...] = ()
    #: The binder's function types that have the memory layout of a builtin function, but bind to
    #: an instance as a Python function does.
    binding_builtins: tuple[str, ...] = ()
    #: A binder may store an internal record as the ``__self__`` of a plain function, which makes
    #: the function look like a bound method. The record's module name contains one of these words.
    record_modules: tuple[str, ...] = ()
    #: The name prefixes of the binder's metaclasses, if its classes refuse to be called unless
    #: the author has bound a constructor.
    strict_metaclasses: tuple[str, ...] = ()
    #: The attributes that the binder adds to each subclass of ``enum.Enum`` that it creates.
    enum_marks: tuple[str, ...] = ()
    #: The class attributes in which the binder's own kind of enum, which is not an ``enum.Enum``,
    #: keeps its members as ``{name: (member, docstring)}``.
    enum_tables: tuple[str, ...] = ()
    #: The base classes, named as in ``base_classes``, of the binder's own kind of enum that keeps
    #: its members in two public dictionaries: ``names`` by name, and ``values`` by number.
    enum_bases: tuple[str, ...] = ()
    #: The global names that identify a Python module which the binder has generated, and whose
    #: functions forward their calls to the binary.
    proxy_marks: tuple[str, ...] = ()
    #: The metaclasses of the binder's compiled classes, where a generated Python module only
    #: imports those from the binary.
    builtin_metaclasses: tuple[str, ...] = ()
    #: The packages whose code must get from ``inspect`` what it gives without ``install()``.
    needs_stock_inspect: tuple[str, ...] = ()
    #: The members that the binder adds to classes for its own use, and users never call.
    plumbing: tuple[str, ...] = ()
    #: The last two parts of the dotted names of the classes that the binder derives all its
    #: classes from. They are no part of a library's API.
    base_classes: tuple[str, ...] = ()


_TORCH_OPERATORS = ("OpOverloadPacket", "OpOverload", "CustomOpDef")
_CYTHON_FUNCTIONS = ("cython_function_or_method", "fused_cython_function")

#: The order of the rows matters: a callable belongs to the first binder that recognises it.
NATIVE_TYPES = (
    NativeTypes(
        "pytorch",
        python_functions=tuple((name, "torch") for name in _TORCH_OPERATORS),
        # PyTorch compares the signatures of builtins with those of its own substitutes for them.
        # If they differ, ``import torch`` and ``torch.compile`` fail.
        needs_stock_inspect=("torch",),
    ),
    NativeTypes(
        "pybind11",
        methods=("instancemethod",),
        record_modules=("pybind11",),
        strict_metaclasses=("pybind11_type",),
        enum_marks=("__pybind11_native_enum__",),
        enum_tables=("__entries",),
        base_classes=("pybind11_builtins.pybind11_object",),
    ),
    NativeTypes(
        "nanobind",
        functions=("nb_func", "nb_method", "nb_bound_method"),
        methods=("nb_method",),
        bound_methods=("nb_bound_method",),
        strict_metaclasses=("nb_type",),
        enum_marks=("__nb_enum__",),
    ),
    NativeTypes(
        "boost",
        functions=("function",),
        enum_bases=("Python.enum",),
        base_classes=("Python.instance", "Python.enum"),
    ),
    NativeTypes(
        "swig",
        proxy_marks=("_swig_repr",),
        builtin_metaclasses=("SwigPyObjectType",),
        plumbing=("__swig_destroy__", "thisown"),
        base_classes=("builtins.SwigPyObject", "swig_runtime_data.SwigPyObject"),
    ),
    NativeTypes(
        "cython",
        functions=_CYTHON_FUNCTIONS,
        binding_builtins=_CYTHON_FUNCTIONS,
        plumbing=("__reduce_cython__", "__setstate_cython__"),
    ),
    NativeTypes(
        "sip",
        functions=("methoddescriptor",),
        methods=("methoddescriptor",),
        signals=("pyqtSignal",),
        base_classes=("sip.wrapper", "sip.simplewrapper"),
    ),
    NativeTypes("shiboken", signals=("Signal",), base_classes=("Shiboken.Object",)),
    NativeTypes("vtk", functions=("method_descriptor",)),
    NativeTypes("f2py", functions=("fortran",), name_prefix="function "),
    NativeTypes("opencv"),
)


def _collect_column(field: str) -> tuple[str, ...]:
    """Return the names that all the binders list in one field of ``NativeTypes``."""
    return tuple(itertools.chain.from_iterable(getattr(row, field) for row in NATIVE_TYPES))


# Each constant below joins one field of all the rows. ``NativeTypes`` explains the fields.
FUNCTION_TYPES = frozenset(_collect_column("functions"))
NAME_PREFIXES = {name: row.name_prefix for row in NATIVE_TYPES for name in row.functions}
PYTHON_FUNCTION_TYPES = dict(pair for row in NATIVE_TYPES for pair in row.python_functions)
METHOD_TYPES = _collect_column("methods")
BOUND_METHOD_TYPES = _collect_column("bound_methods")
_SIGNAL_TYPES = _collect_column("signals")
BINDING_BUILTIN_TYPES = _collect_column("binding_builtins")
RECORD_MODULES = _collect_column("record_modules")
STRICT_METACLASSES = _collect_column("strict_metaclasses")
ENUM_MARKS = _collect_column("enum_marks")
ENUM_TABLES = _collect_column("enum_tables")
_ENUM_BASES = frozenset(_collect_column("enum_bases"))
PROXY_MARKS = frozenset(_collect_column("proxy_marks"))
BUILTIN_METACLASSES = _collect_column("builtin_metaclasses")
PACKAGES_NEEDING_STOCK = _collect_column("needs_stock_inspect")
BINDER_PLUMBING = frozenset(_collect_column("plumbing"))
_BASE_CLASSES = frozenset(_collect_column("base_classes"))


def is_binder_base(class_name: str) -> bool:
    """Return whether a dotted name, such as ``PyQt6.sip.wrapper``, is a binder's own base class."""
    return _last_two_parts(class_name) in _BASE_CLASSES


def is_enum_base(class_name: str) -> bool:
    """Return whether a dotted name is that of a class in some binder's ``enum_bases``."""
    return _last_two_parts(class_name) in _ENUM_BASES


def is_signal_type(module: str, class_name: str) -> bool:
    """Return whether the class with that module and name is a binder's type of signal."""
    return class_name in _SIGNAL_TYPES and module.endswith(".QtCore")


def _last_two_parts(dotted_name: str) -> str:
    """Return the module and the class, without a version such as that in ``runtime5.Base``."""
    module, _, name = dotted_name.rpartition(".")
    return f"{module.rpartition('.')[2].rstrip(string.digits)}.{name}"
