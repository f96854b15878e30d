"""Which of PyTorch's bindings an object is, whatever name it was found under."""

import types
from typing import Any

from ..._model.loaded import find_loaded, is_module
from ..._objects.identity import class_dict, module_of, same_callable, unwrap_method
from ..._objects.subject import Subject

#: Where a name lives ("method", "function" or a ``python_module``) and its schema name.
Key = tuple[str, str]
MODULES = {
    "nn": "torch.nn.functional",
    **{name: f"torch.{name}" for name in ("fft", "linalg", "special", "sparse", "nested")},
}


def identify(subject: Subject) -> Key | None:
    """``None`` for what is no method of tensors and no function of the schema's modules."""
    obj = subject.obj
    if type(obj) is types.MethodDescriptorType:
        cls = obj.__objclass__
        if cls.__name__ in ("TensorBase", "_TensorBase") and module_of(cls) == "torch._C":
            return "method", obj.__name__
    elif type(obj) is types.BuiltinFunctionType:
        if is_module(obj.__self__):
            package, _, place = vars(obj.__self__).get("__name__", "").partition("._C._")
            return (place, obj.__name__) if package == "torch" and place in MODULES else None
        if obj.__qualname__.startswith("_VariableFunctionsClass."):
            raw = class_dict(type(find_loaded("torch._C._VariableFunctions"))).get(obj.__name__)
            return ("function", obj.__name__) if unwrap_method(raw) is obj else None
    return None


def is_pytorchs(obj: Any) -> bool:
    """Whether PyTorch made it with the C API."""
    if type(obj) is types.MethodDescriptorType:
        return module_of(obj.__objclass__) == "torch._C"
    # What it binds with pybind11 has a record as its ``__self__``.
    plain = type(obj) is types.BuiltinFunctionType and (
        obj.__self__ is None or is_module(obj.__self__)
    )
    return plain and module_of(obj).partition(".")[0] == "torch"


def other_names_of(function: Any) -> list[str]:
    """The other names of the same C function in ``torch``: ``spmm`` is ``mm``."""
    members = class_dict(type(find_loaded("torch._C._VariableFunctions"))).items()
    return [
        name for name, raw in members if name != function.__name__ and same_callable(raw, function)
    ]
