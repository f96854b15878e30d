"""Get the *stock* signature of a callable: the one that ``inspect`` gives without the hook.

A look-up of forms calls ``inspect`` itself, and must not get its own results back through the hook.
This module lets one thread bypass the hook for a while, without affecting other threads.
"""

from __future__ import annotations

import inspect
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._model import Overload, Parameter
from .._objects.identity import read_signature
from .._signatures.receiver import without_receiver


class _HookState(threading.local):
    """The state of the hook in ``inspect``. Each thread has its own copy."""

    #: While this is true, the hook gives only the answers that ``inspect`` gives without it.
    is_bypassed = False


hook_state = _HookState()


@contextmanager
def bypassing_inspect_hook() -> Iterator[None]:
    """Turn off the hook in ``inspect`` for the current thread, inside a ``with`` block."""
    was_bypassed = hook_state.is_bypassed
    hook_state.is_bypassed = True
    try:
        yield
    finally:
        hook_state.is_bypassed = was_bypassed


def stock_signature(obj: Any, **options: Any) -> inspect.Signature:
    """Return the signature that ``inspect`` gives for *obj* without the hook."""
    with bypassing_inspect_hook():
        return read_signature(obj, **options)


def is_placeholder(signature: inspect.Signature) -> bool:
    """Return whether a signature is just ``(*args)`` or ``(*args, **kwargs)``, apart from ``self``.

    Such a signature says nothing about the real parameters. CPython gives
    ``(self, /, *args, **kwargs)`` to the ``__init__`` of a C type, for example.
    """
    parameters = tuple(
        Parameter(parameter.name, parameter.kind) for parameter in signature.parameters.values()
    )
    form = Overload(parameters)
    if parameters and parameters[0].name in ("self", "cls", "type"):
        form = without_receiver(form)
    return form.placeholder
