"""Real builtin functions and methods with any docstring, made without a compiler."""

import ctypes
import sys
from importlib.machinery import EXTENSION_SUFFIXES

_Body = ctypes.PYFUNCTYPE(ctypes.py_object, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_void_p)
#: The C calling conventions.
VARARGS, KEYWORDS, NOARGS, ONE = 1, 3, 4, 8


class _MethodDef(ctypes.Structure):
    _fields_ = (
        ("name", ctypes.c_char_p),
        ("body", _Body),
        ("flags", ctypes.c_int),
        ("doc", ctypes.c_char_p),
    )


#: Whatever was called. The product must leave it empty.
calls = []
_body = _Body(lambda *arguments: calls.append(arguments))
_kept = []


def _definition(name, doc, flags):
    encoded = None if doc is None else doc.encode()
    _kept.append(_MethodDef(name.encode(), _body, flags, encoded))
    return ctypes.byref(_kept[-1])


def function(name, doc=None, module=None, flags=KEYWORDS):
    """A builtin function of *module*, which is by default the module that asks."""
    module = module or sys._getframe(1).f_globals["__name__"]
    new = ctypes.pythonapi.PyCFunction_NewEx
    new.restype = ctypes.py_object
    return new(
        _definition(name, doc, flags),
        ctypes.py_object(sys.modules.get(module)),
        ctypes.py_object(module),
    )


def compiled_class(name, doc=None, bases=(), module=None, flags=KEYWORDS, **methods):
    """A class whose methods are method descriptors, each with the docstring given."""
    module = module or sys._getframe(1).f_globals["__name__"]
    cls = type(name, bases, {"__doc__": doc, "__module__": module})
    new, wrap = ctypes.pythonapi.PyDescr_NewMethod, ctypes.pythonapi.PyInstanceMethod_New
    new.restype = wrap.restype = ctypes.py_object
    for method, text in (methods or {"_native": None}).items():
        if method == "__init__":  # As pybind11 has it; no real class has a descriptor there.
            made = wrap(ctypes.py_object(function(method, text, module)))
        else:
            made = new(ctypes.py_object(cls), _definition(method, text, flags))
        setattr(cls, method, made)
    return cls


def nanobind_function(name, *records, module=None, kind="nb_func"):
    """An object like nanobind's: each record is a signature, its prose and its defaults."""
    module = module or sys._getframe(1).f_globals["__name__"]
    members = {"__call__": function("__call__"), "__module__": "nanobind"}
    if kind == "nb_method":
        members["__get__"] = staticmethod(lambda *given: made)
    made = type(kind, (), members)()
    doc = "\n".join(text.removeprefix("def ") for text, _, _ in records)
    vars(made).update(__name__=name, __module__=module, __doc__=doc, __nb_signature__=records)
    return made


def native_property(returns, takes=None, doc=None):
    """A property like pybind11's, whose getter and setter have their signatures as docstrings."""
    getter = function("", f"(self: object) -> {returns}\n")
    setter = takes and function("", f"(self: object, arg0: {takes}) -> None\n")
    return property(getter, setter, doc=doc)


def pose_as_binary():
    """Make the module that asks pass for a shared library."""
    namespace = sys._getframe(1).f_globals
    namespace["__file__"] = namespace["__file__"].removesuffix(".py") + EXTENSION_SUFFIXES[0]
