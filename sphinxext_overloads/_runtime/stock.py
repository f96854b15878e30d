"""What ``inspect`` says of a callable without our help."""

from __future__ import annotations

import inspect
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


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


def stock_signature(obj: Any) -> inspect.Signature:
    with standing_aside():
        return inspect.signature(obj)


def is_placeholder(signature: inspect.Signature) -> bool:
    """Whether this is ``(*args)`` or ``(*args, **kwargs)``, perhaps after ``self``."""
    parameters = list(signature.parameters.values())
    if parameters and parameters[0].name in ("self", "cls", "type"):
        del parameters[0]
    return bool(parameters) and all(
        p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD) and p.name in ("args", "kwargs", "kwds")
        for p in parameters
    )
