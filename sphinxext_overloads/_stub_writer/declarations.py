"""The records of what a stub declares.

The types in these records are *resolved*: each name is written as ``module:qualname``, as in
``builtins:list``, and is certain to exist. ``spelling.py`` shortens the names for each file.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from .._model import Kind, Overload
from .._signatures.types import Annotation, Type, display, union_of

ANY = Type("typing:Any")
OBJECT = Type("builtins:object")
#: The base of a class that can be subscripted, as in ``Box[int]``, with any number of types.
ANY_GENERIC = Type("typing:Generic", (Type("*_Types"),))
#: NumPy's name for whatever it can convert to an array.
ARRAY_LIKE = Type("numpy.typing:ArrayLike")
#: The name of a protocol that every type checker has. Unlike ``Sequence``, it fits NumPy's arrays.
INDEXABLE = "_typeshed:SupportsLenAndGetItem"


@dataclass(frozen=True, slots=True)
class Function:
    """A function or method. Each of its forms is valid Python, and has every type."""

    kind: Kind
    forms: tuple[Overload, ...]
    #: The name of a method's first parameter if that may take any value, and not only an instance.
    untyped_receiver: str = ""


@dataclass(frozen=True, slots=True)
class Property:
    """A property of the instances of a class."""

    type: Type
    #: The type that the setter takes, or ``None`` if the property is read-only.
    setter: Type | None
    doc: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Variable:
    """A constant, or any other member of which only the type is known."""

    type: Type
    doc: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class EnumValue:
    """A member of a subclass of ``enum.Enum``, with its value as a literal or as ``...``."""

    value: str
    doc: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Reexport:
    """A module's name for a class, function or module that is declared elsewhere."""

    module: str
    #: The name within that module. It is empty if the module itself is meant.
    qualname: str = ""


@dataclass(eq=False, slots=True)
class Class:
    """A class, with the members that its own body declares."""

    cls: type
    bases: tuple[Type, ...]
    doc: str
    members: dict[str, Declaration]


Declaration: TypeAlias = Function | Property | Variable | EnumValue | Reexport | Class


def as_annotation(tree: Type) -> Annotation:
    """Return a resolved type in the shape in which a form holds it."""
    return Annotation.of(tree, display(tree))


def tree_of(annotation: str | None) -> Type:
    """Return the resolved type of a parameter or a result in a ``Function``."""
    assert isinstance(annotation, Annotation)
    return annotation.type


def either(types: Iterable[Type]) -> Type:
    """Return the union of the types, which is ``Any`` or ``object`` if one of them is."""
    union = union_of(types)
    for widest in (ANY, OBJECT):
        if widest in union.alternatives:
            return widest
    return union
