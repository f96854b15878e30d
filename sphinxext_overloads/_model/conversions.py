"""The record of how one binder converts arguments.

A binder accepts more than its signatures say. pybind11 writes ``str`` for ``std::string``, but
takes ``bytes`` too. Each binder's file states these facts once, for the commands that need them.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

#: Among the values of ``Conversions.also_takes``, this stands for every type.
ANY_VALUE = "*"


@dataclass(frozen=True, slots=True)
class Conversions:
    """What a binder may accept beyond the types that it records. The defaults claim nothing."""

    #: The name under which snapshots record the binder. It must never change.
    binder: str = ""
    #: Maps a parameter's type to other types that it may take: ``{"str": ("bytes",)}``.
    also_takes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: Whether a parameter of a library's class may take ``None`` without saying so, because the
    #: binder writes a pointer and a reference in the same way.
    class_takes_none: bool = False
    #: Whether a parameter of type ``object`` takes ``None``.
    object_takes_none: bool = True
    #: Whether ``list[int]`` takes only a real list. Some binders write that for any sequence.
    has_strict_containers: bool = False
