"""PyTorch's own functions, whose docstrings are written by hand whatever they look like."""

from __future__ import annotations

from ..._objects.subject import Subject
from .._torch.recognise import is_pytorchs
from .base import HandWritten


class PyTorch(HandWritten):
    def made(self, subject: Subject) -> bool:
        return is_pytorchs(subject.obj)


BINDER = PyTorch()
