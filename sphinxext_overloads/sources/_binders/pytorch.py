"""PyTorch's own functions, whose docstrings are written by hand whatever they look like."""

from __future__ import annotations

import types

from ..._model.loaded import is_module
from ..._objects.identity import module_of
from ..._objects.subject import Subject
from .base import ByHand


class PyTorch(ByHand):
    def made(self, subject: Subject) -> bool:
        obj = subject.obj
        if type(obj) is types.MethodDescriptorType:
            return module_of(obj.__objclass__) == "torch._C"
        # What it binds with pybind11 has a record as its ``__self__``.
        plain = type(obj) is types.BuiltinFunctionType and (
            obj.__self__ is None or is_module(obj.__self__)
        )
        return plain and module_of(obj).partition(".")[0] == "torch"
