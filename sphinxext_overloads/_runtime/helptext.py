"""Decide for which callables ``help()`` and IPython's ``?`` list the forms.

The list of forms replaces the callable's docstring. It is therefore used only if it tells the
reader more than the docstring does, and loses none of the docstring's text.
"""

import types
from typing import Any

from .._display.benefit import adds_to_help
from .._display.listing import format_listing
from .._display.safety import find_harm_to_callable
from .._model import Entry
from .._model.loaded import is_class, safe_getattr
from .._objects.locate import subject_in_class
from .._objects.subject import Subject
from .._registry.registry import DEFAULT
from .._registry.unwrap import resolve_callable
from .stock import bypassing_inspect_hook

#: A signature with more characters than this is broken into one parameter a line.
LINE_WIDTH = 100


def find_help_entry(obj: Any, name: str | None = None, cls: Any = None) -> Entry | None:
    """Return the entry to show as the help for *obj*, or ``None`` to keep the usual help.

    If *obj* is being shown as a member of a class, pass its *name* and that class as *cls*.
    """
    if not callable(obj):
        return None
    with bypassing_inspect_hook():
        if name and is_class(cls) and safe_getattr(cls, name) is not None:
            result = DEFAULT.callable(subject_in_class(cls, name, obj))
            return _entry_if_better(result.entry, result.subject, obj)
        if type(obj) is types.FunctionType and safe_getattr(obj, "__wrapped__") is not None:
            # A wrapper, as from ``functools.wraps``, may have a docstring of its own, which must
            # stay. The hook in ``inspect`` still gives it the signature of the wrapped function.
            return None
        call = resolve_callable(DEFAULT, obj)
        if call.subject.attribute == "__call__" and safe_getattr(obj, "__name__") != "__call__":
            # The help for a callable instance describes its class, and not just its ``__call__``.
            return None
        return _entry_if_better(call.entry, call.subject, obj)


def format_help(entry: Entry) -> str:
    """Return the entry's forms and their prose as plain text, under the entry's short name."""
    short_name = entry.name.rpartition(".")[2]
    return format_listing(entry, short_name, LINE_WIDTH)


def _entry_if_better(entry: Entry, subject: Subject, obj: Any) -> Entry | None:
    """Return the entry if it adds to the usual help for *obj* and loses no text, else ``None``."""
    if not adds_to_help(entry):
        return None
    if subject.obj is not obj:
        # *obj* wraps the subject, as a partial does. A partial rules out some forms, so it is
        # right that their text is missing.
        return entry
    # "class" compares a class with its own docstring only, and not with that of its ``__init__``.
    if find_harm_to_callable(entry, subject, entry.prose, "class"):
        return None
    return entry
