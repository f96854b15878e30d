"""The tree of a type, and the text that is shown for it.

Binders and stubs spell one type in many ways. ``type_parser`` reads each spelling into a ``Type``,
``display`` writes the text for a reader, and ``relation`` compares two trees.
"""

from __future__ import annotations

import enum
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace


class TypeKind(enum.Enum):
    #: A class, with or without arguments: ``geo.Point``, ``dict[str, int]``.
    NAMED = enum.auto()
    UNION = enum.auto()
    #: ``Literal['a', 'b']``. Its values are in ``details``.
    LITERAL = enum.auto()
    #: Text that is no Python type, such as ``geo::Door``. The text is in ``name``.
    UNREADABLE = enum.auto()


@dataclass(frozen=True, slots=True)
class Type:
    #: The dotted name. It is empty for a union, and for the brackets in ``Callable[[int], str]``.
    name: str
    #: The type arguments, or the alternatives of a union.
    arguments: tuple[Type, ...] = ()
    kind: TypeKind = TypeKind.NAMED
    #: What the brackets hold besides types: an array's dtype and shape, or a list's fixed size.
    details: tuple[str, ...] = ()
    #: The text that this node was read from, such as ``typing.SupportsInt`` for ``int``.
    recorded: str = field(default="", compare=False)

    @property
    def alternatives(self) -> tuple[Type, ...]:
        """Return the members of a union, or else the type itself."""
        return self.arguments if self.kind is TypeKind.UNION else (self,)

    @property
    def short_name(self) -> str:
        """Return the name without its module."""
        if self.kind is TypeKind.UNREADABLE:
            return self.name
        return self.name.rpartition(".")[2]


NONE = Type("None", recorded="None")
#: The type of a parameter that has no annotation.
UNSTATED = Type("?", kind=TypeKind.UNREADABLE, recorded="?")


class Annotation(str):
    """The display text of a type, which also carries the tree that it was written from.

    The public records hold types as text. Because the tree travels inside that text, it cannot
    get out of step with it: any edit of the text gives a plain ``str``, which is parsed anew.
    """

    type: Type

    @classmethod
    def of(cls, tree: Type, text: str) -> Annotation:
        annotation = cls(text)
        annotation.type = tree
        return annotation


def unreadable(text: str) -> Type:
    return Type(text, kind=TypeKind.UNREADABLE, recorded=text)


def union_of(types: Iterable[Type], recorded: str = "") -> Type:
    """Return one flat union of the types, with each alternative once and ``None`` last."""
    distinct = dict.fromkeys(each for member in types for each in member.alternatives)
    alternatives = sorted(distinct, key=lambda each: each == NONE)
    if len(alternatives) == 1:
        return replace(alternatives[0], recorded=recorded or alternatives[0].recorded)
    return Type("", tuple(alternatives), TypeKind.UNION, recorded=recorded)


def display(tree: Type) -> str:
    """Return the text for a reader, such as ``ndarray[float32, (m, 3)] | None``."""
    if tree.kind is TypeKind.UNION:
        return " | ".join(map(display, tree.arguments))
    inside = [*map(display, tree.arguments), *tree.details]
    if tree.name and not inside:
        return tree.name
    return f"{tree.name}[{', '.join(inside)}]"


def with_full_names(tree: Type, full_names: Mapping[str, str]) -> Type:
    """Return the tree with each name replaced that *full_names* has."""
    arguments = tuple(with_full_names(argument, full_names) for argument in tree.arguments)
    name = full_names.get(tree.name, tree.name)
    if name == tree.name and arguments == tree.arguments:
        return tree
    return replace(tree, name=name, arguments=arguments)
