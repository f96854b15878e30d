"""Recognise which of PyTorch's native callables an object is.

The name that an object was found under proves nothing. ``torch.linalg.det`` is the operator
``linalg_det``, a library may export it under any other name, and PyTorch replaces some operators
with Python wrappers. So this module looks at the object itself.
"""

import types
from typing import Any, NamedTuple

from ..._model.loaded import find_loaded, is_module
from ..._objects.identity import class_dict, module_of, same_callable, unwrap_method
from ..._objects.subject import Subject

#: The location of the methods of ``torch.Tensor``.
METHOD = "method"
#: The location of the functions that are directly in ``torch``.
FUNCTION = "function"
#: The public module for each value of ``python_module`` in ``native_functions.yaml``.
PUBLIC_MODULES = {
    "nn": "torch.nn.functional",
    "fft": "torch.fft",
    "linalg": "torch.linalg",
    "special": "torch.special",
    "sparse": "torch.sparse",
    "nested": "torch.nested",
}


class BoundName(NamedTuple):
    """The identity of a PyTorch callable: ``("linalg", "linalg_det")`` for ``torch.linalg.det``."""

    #: Where Python exposes the callable. This is ``METHOD``, ``FUNCTION``, a ``python_module``
    #: such as "linalg", "ops.mylib" for ``torch.ops.mylib``, or "" for anywhere else.
    location: str
    #: The name that PyTorch uses internally: in ``native_functions.yaml``, and in the signatures
    #: with which its C++ code parses the arguments of a call.
    name: str


def identify(subject: Subject) -> BoundName | None:
    """Return the location and the name of a native tensor method or PyTorch function.

    The result is ``None`` for any other object, and for a subject that is not imported.
    """
    obj = subject.obj
    if type(obj) is types.MethodDescriptorType:
        cls = obj.__objclass__
        # The name of the compiled base class of ``torch.Tensor`` depends on the release.
        if cls.__name__ in ("TensorBase", "_TensorBase") and module_of(cls) == "torch._C":
            return BoundName(METHOD, obj.__name__)
    if type(obj) is not types.BuiltinFunctionType:
        return None
    name = obj.__name__
    if is_module(obj.__self__):
        # The functions of ``torch.linalg`` are defined in ``torch._C._linalg``, and so on.
        module_name = vars(obj.__self__).get("__name__", "")
        package, _, location = module_name.partition("._C._")
        if package == "torch" and location in PUBLIC_MODULES:
            return BoundName(location, name)
    elif obj.__qualname__.startswith("_VariableFunctionsClass."):
        # Any library could have a class of that name, so check that PyTorch holds this object.
        static_method = class_dict(torch_functions_class()).get(name)
        if unwrap_method(static_method) is obj:
            return BoundName(FUNCTION, name)
    return None


def torch_functions_class() -> type:
    """Return the class whose static methods are ``torch.add`` and the other ``torch`` functions."""
    return type(find_loaded("torch._C._VariableFunctions"))


def is_pytorch_c_function(obj: Any) -> bool:
    """Return whether an object is a function or method that PyTorch made with Python's C API.

    The functions that PyTorch makes with pybind11 do not count.
    """
    if type(obj) is types.MethodDescriptorType:
        return module_of(obj.__objclass__) == "torch._C"
    if type(obj) is not types.BuiltinFunctionType:
        return False
    if obj.__self__ is not None and not is_module(obj.__self__):
        # A pybind11 function has pybind11's record of its overloads as its ``__self__``.
        return False
    return module_of(obj).partition(".")[0] == "torch"


def other_names_of(function: Any) -> list[str]:
    """Return the other names that ``torch`` has for the same C function, as ``mm`` for ``spmm``."""
    return [
        name
        for name, static_method in class_dict(torch_functions_class()).items()
        if name != function.__name__ and same_callable(static_method, function)
    ]
