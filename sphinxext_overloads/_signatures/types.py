"""Compare types that are text, whichever way a binder or a stub spells them."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

from .scan import bracketed, members
from .tidy import tidy_type

#: What one release of a binder, or one stub generator, writes for what another spells otherwise.
_SYNONYMS = {
    **dict.fromkeys(("Any", "handle"), "object"),
    **dict.fromkeys(("Sequence", "MutableSequence", "sequence"), "list"),
    **dict.fromkeys(("Mapping", "MutableMapping"), "dict"),
    **dict.fromkeys(("Set", "AbstractSet", "MutableSet"), "set"),
    **dict.fromkeys(("NDArray", "ArrayLike"), "ndarray"),
    **dict.fromkeys(("function", "callable"), "Callable"),
    **dict.fromkeys(("capsule", "PyCapsule"), "CapsuleType"),
    **dict.fromkeys(("SupportsIndex", "SupportsInt"), "int"),
    **dict.fromkeys(("TypeGuard", "TypeIs"), "bool"),
    **dict.fromkeys(("ellipsis", "Ellipsis"), "EllipsisType"),
    "Path": "PathLike",
    "buffer": "Buffer",
    "iterable": "Iterable",
    "iterator": "Iterator",
}
#: Their arguments are spelt in too many ways to compare.
_OPAQUE = ("ndarray", "Callable", "PathLike", "type")
_VAGUE = "object Any list dict tuple set Sequence Iterable Iterator Callable".split()
#: The name of a type of which nothing can be said, such as a C++ name.
UNREADABLE = "?"


class Type(NamedTuple):
    """One alternative of a union, without its module."""

    name: str
    arguments: tuple[frozenset["Type"], ...] = ()

    def __str__(self) -> str:
        arguments = ", ".join(" | ".join(sorted(map(str, each))) for each in self.arguments)
        if self.name == "str" and arguments:
            return f"Literal[{arguments}]"
        return f"{self.name}[{arguments}]" if arguments else self.name


OBJECT = Type("object")


def is_cxx(annotation: str | None) -> bool:
    return "::" in (annotation or "")


@functools.lru_cache(maxsize=8192)
def read_type(annotation: str | None) -> frozenset[Type]:
    """The alternatives of a type in one spelling. No annotation is an unreadable type."""
    found = {each for member in members(tidy_type(annotation or "?")) for each in _member(member)}
    if Type("PathLike") in found:  # A binder that takes paths has always taken these too.
        found -= {Type("str"), Type("bytes")}
    return frozenset([OBJECT] if OBJECT in found else found)


def _member(text: str) -> list[Type]:
    head, arguments = bracketed(text, "[") or (text, [])
    if not re.fullmatch(r"[^\W\d][\w.]*", head):
        return [Type(UNREADABLE)]
    name = head.rpartition(".")[2]
    if name == "Literal":
        return list(map(_literal_type, arguments))
    name = _SYNONYMS.get(name, name)
    if name == "list":
        arguments = arguments[:1]  # The rest is a size.
    return [Type(name, () if name in _OPAQUE else tuple(map(read_type, arguments)))]


def _literal_type(value: str) -> Type:
    """A string is a ``str`` whose one argument is named like the value."""
    if value[0] in "'\"":
        return Type("str", (frozenset([Type(f"'{value[1:-1]}'")]),))
    return Type("bool" if value in ("True", "False") else UNREADABLE)


def states(
    stated: frozenset[Type], true: frozenset[Type], is_known: Callable[[str], bool] = bool
) -> bool:
    """Whether a stub's type may be the binary's, or a refinement of ``object`` or a bare container.

    A name that is not known, such as an alias, may stand for anything.
    """

    def same(one: Type, other: Type) -> bool:
        if one.name != other.name:
            return False
        if not (one.arguments and other.arguments):
            return True
        if len(one.arguments) != len(other.arguments):
            return any(Type(UNREADABLE) in each for each in (*one.arguments, *other.arguments))
        return all(
            states(a, b, is_known) for a, b in zip(one.arguments, other.arguments, strict=True)
        )

    if OBJECT in true or OBJECT in stated or any(t.name == UNREADABLE for t in stated | true):
        return True
    if not all(is_known(t.name) for t in stated):
        return True
    return all(any(same(a, b) for b in true) for a in stated) and all(
        any(same(a, b) for a in stated) for b in true
    )


def is_vague(annotation: str) -> bool:
    """Whether it is ``object`` or a bare container, which a stub may refine."""
    return annotation in _VAGUE
