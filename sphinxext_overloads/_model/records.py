"""Copy a record with some changes."""

import dataclasses
import functools
from collections.abc import Callable
from operator import attrgetter
from typing import Any, TypeVar

_Record = TypeVar("_Record")


def changed(record: _Record, **changes: Any) -> _Record:
    """``dataclasses.replace`` for the steps that every look-up takes, where that is too slow."""
    cls: Any = type(record)
    names, values = _fields(cls)
    made: _Record = cls(*map(changes.get, names, values(record)))
    return made


@functools.cache
def _fields(cls: Any) -> tuple[list[str], Callable[[Any], Any]]:
    names = [field.name for field in dataclasses.fields(cls) if field.init]
    return names, attrgetter(*names)
