"""What ``inspect`` says of a callable without our help."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .._model import Overload, Parameter
from .._objects.identity import read_signature
from .._signatures.receiver import without_receiver


class _State(threading.local):
    #: While set, the hook in ``inspect`` passes every question on untouched.
    aside = False


state = _State()


@contextmanager
def standing_aside() -> Iterator[None]:
    before, state.aside = state.aside, True
    try:
        yield
    finally:
        state.aside = before


def stock_signature(obj: Any, **options: Any) -> inspect.Signature:
    with standing_aside():
        return read_signature(obj, **options)


def is_placeholder(signature: inspect.Signature) -> bool:
    """Whether this is ``(*args)`` or ``(*args, **kwargs)``, perhaps after ``self``."""
    form = Overload(tuple(Parameter(p.name, p.kind) for p in signature.parameters.values()))
    has_receiver = any(p.name in ("self", "cls", "type") for p in form.parameters[:1])
    return (without_receiver(form) if has_receiver else form).placeholder
