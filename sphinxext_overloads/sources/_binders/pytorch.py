"""Treat the docstrings of PyTorch's own functions as hand-written.

PyTorch binds most of its functions with the C API, and people write their docstrings::

    sum(input, *, dtype=None) -> Tensor

    Returns the sum of all elements in the :attr:`input` tensor.

This binder is tried first, for two reasons. A hand-written docstring can resemble another binder's
by chance, and trying every binder on each of PyTorch's many functions is slow. The exact forms of
these functions come from ``sources/_torch``.
"""

from __future__ import annotations

from ..._objects.subject import Subject
from .._torch.recognise import is_pytorch_c_function
from .base import HandWritten


class PyTorch(HandWritten):
    """Reads the functions and methods that PyTorch binds with the C API."""

    def recognises(self, subject: Subject) -> bool:
        return is_pytorch_c_function(subject.obj)


BINDER = PyTorch()
