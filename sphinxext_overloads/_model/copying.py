"""Copy a record with some changes."""

import dataclasses
import functools
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

_Record = TypeVar("_Record")


def copy_with(record: _Record, **changes: Any) -> _Record:
    """Do what ``dataclasses.replace`` does, in half the time. Every look-up calls it often."""
    cls: Any = type(record)
    names, values_of = _fields(cls)
    values = list(map(changes.pop, names, values_of(record)))
    if changes:
        raise TypeError(f"{cls.__name__} has no field {next(iter(changes))!r}")
    copy: _Record = cls(*values)
    return copy


@functools.cache
def _fields(cls: Any) -> tuple[list[str], Callable[[Any], Any]]:
    names = [field.name for field in dataclasses.fields(cls) if field.init]
    return names, attrgetter(*names)
