"""The record of how one binder converts arguments.

A binder accepts more than its signatures say. pybind11 writes ``str`` for ``std::string``, but
takes ``bytes`` too. Each binder's file states these facts once, for the commands that need them.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

#: Among the values of ``Conversions.also_takes``, this stands for every type.
ANY_VALUE = "*"
#: The ``stub_types`` of a binder that converts any object with ``__index__`` or ``__float__``,
#: such as one of NumPy's scalars.
NUMBER_PROTOCOLS = {
    "int": ("typing.SupportsIndex",),
    "float": ("typing.SupportsFloat", "typing.SupportsIndex"),
    "complex": ("typing.SupportsComplex", "typing.SupportsFloat", "typing.SupportsIndex"),
}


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
    #: Maps a parameter's type to the union that a stub writes: ``{"str": ("str", "bytes")}``.
    stub_types: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: Whether ``list[int]`` and ``tuple[int, int]`` take any object with a length and items.
    takes_any_sequence: bool = False
    #: The containers that take any iterable of their items: ``set[int]`` takes ``[1, 2]``.
    iterable_types: tuple[str, ...] = ()
    #: Whether ``Callable[[int], int]`` takes ``None``, which gives an empty function.
    callback_takes_none: bool = False
    #: Whether a parameter of an enum also takes the number of a member.
    enum_takes_int: bool = False
    #: A parameter of a class also takes an iterable or a mapping, if the class has all the members
    #: of one of these groups as compiled functions.
    container_marks: tuple[tuple[str, ...], ...] = ()
    #: A result of a class with one of these members may arrive as a tuple or a dictionary instead.
    copied_container_marks: tuple[str, ...] = ()
    #: Matches the recorded type of a parameter of a library's class, if it also takes ``None``.
    nullable_type: re.Pattern[str] | None = None
    #: Whether forms may come from a list in the binary, which snapshots before format 4 lack.
    lists_forms_in_binary: bool = False
    #: Whether the binder writes a class without its module, even if it is from another module.
    writes_bare_names: bool = False
