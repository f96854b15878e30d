"""Which callables ``help()`` and IPython get a listing for."""

import types
from typing import Any

from .._display.benefit import adds_to_help
from .._display.safety import find_harm_to_callable
from .._model import Entry
from .._model.loaded import is_class, safe_getattr
from .._objects.locate import subject_in_class
from .._registry.registry import DEFAULT
from .._registry.unwrap import resolve_callable
from .stock import standing_aside

WIDTH = 100


def entry_for(obj: Any, name: str | None = None, cls: Any = None) -> Entry | None:
    """The entry of *obj*, a member of *cls* if that is given; ``None`` if it adds nothing."""
    if not callable(obj):
        return None
    with standing_aside():
        if name and is_class(cls) and safe_getattr(cls, name) is not None:
            entry, subject, _ = DEFAULT.callable(subject_in_class(cls, name, obj))
        elif type(obj) is types.FunctionType and safe_getattr(obj, "__wrapped__") is not None:
            return None  # Its docstring may be its own; the signature comes through ``inspect``.
        else:
            call = resolve_callable(DEFAULT, obj)
            if call.subject.attribute == "__call__" != safe_getattr(obj, "__name__"):
                return None  # A callable instance, whose docstring is about its class.
            entry, subject = call.entry, call.subject
        if not adds_to_help(entry):
            return None
        # A wrapper, such as a partial, may rightly leave out the text of some forms.
        is_wrapped = subject.obj is not obj
        if not is_wrapped and find_harm_to_callable(entry, subject, entry.prose, "class"):
            return None
    return entry
