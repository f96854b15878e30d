"""A faster ``dataclasses.replace``.

The records are frozen, so every step of a look-up copies them to change a field. That happens
often enough to matter for a library as large as PyTorch.
"""

import dataclasses
import functools
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

_Record = TypeVar("_Record")


def copy_with(record: _Record, **changes: Any) -> _Record:
    """Return a copy of a dataclass instance with some fields changed.

    This takes about half the time of ``dataclasses.replace``. The class must have at least two
    fields, and its constructor must accept them all by position.
    """
    cls: Any = type(record)
    names, get_values = _field_names_and_getter(cls)
    # For each field, this calls ``changes.pop(name, current_value)``. Any key that is left in
    # ``changes`` afterwards is not the name of a field.
    values = list(map(changes.pop, names, get_values(record)))
    if changes:
        unknown_name = next(iter(changes))
        raise TypeError(f"{cls.__name__} has no field {unknown_name!r}")
    copy: _Record = cls(*values)
    return copy


@functools.cache
def _field_names_and_getter(cls: Any) -> tuple[list[str], Callable[[Any], Any]]:
    """Return the fields that a dataclass's constructor takes, and a function to read them all."""
    names = [field.name for field in dataclasses.fields(cls) if field.init]
    return names, attrgetter(*names)
