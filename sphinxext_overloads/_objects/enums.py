"""Enumerations: Python's own, and the classes that pybind11 makes in their likeness."""

import enum

from .._model.loaded import is_class
from .identity import bases_of, members_of


def is_enum(obj: object) -> bool:
    if not is_class(obj):
        return False
    assert isinstance(obj, type)
    return enum.Enum in bases_of(obj) or type(members_of(obj).get("__entries")) is dict
