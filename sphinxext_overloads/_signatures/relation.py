"""Compare two types. The merge, ``check``, ``diff`` and the links all use this one relation.

The structure of a type is compared here: its unions, arguments and literals. Whether one class
stands for another depends on the library, so the caller may pass a ``Classes`` that knows more.
"""

import builtins
import enum
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from .types import Type, TypeKind

#: ``None`` means that the answer is not known.
Verdict: TypeAlias = bool | None

#: What one release of a binder, or one stub generator, writes for what another spells otherwise.
_SYNONYMS = {
    **dict.fromkeys(("Sequence", "MutableSequence", "sequence"), "list"),
    **dict.fromkeys(("Mapping", "MutableMapping"), "dict"),
    **dict.fromkeys(("Set", "AbstractSet", "MutableSet"), "set"),
    **dict.fromkeys(("NDArray", "ArrayLike"), "ndarray"),
    **dict.fromkeys(("function", "callable"), "Callable"),
    **dict.fromkeys(("capsule", "PyCapsule"), "CapsuleType"),
    **dict.fromkeys(("TypeGuard", "TypeIs"), "bool"),
    **dict.fromkeys(("ellipsis", "Ellipsis"), "EllipsisType"),
    "SupportsIndex": "int",
    "handle": "object",
    "Path": "PathLike",
    "buffer": "Buffer",
    "iterable": "Iterable",
    "iterator": "Iterator",
}
#: These say nothing of a value, or nothing that can be known without its class.
_SILENT = ("Any", "Self")
#: The arguments of these are spelt in too many ways to prove that two of them differ.
_LOOSELY_SPELT = ("ndarray", "Callable", "PathLike", "type")


class Relation(enum.Enum):
    """How the first of two types stands to the second."""

    SAME = enum.auto()
    WIDER = enum.auto()
    NARROWER = enum.auto()
    #: They have no alternative in common.
    DISJOINT = enum.auto()
    #: They overlap in part, or one of them cannot be read.
    UNKNOWN = enum.auto()


class Classes:
    """What is known of the classes behind the names. This base class knows only the builtins."""

    def is_known(self, tree: Type) -> bool:
        """Return whether the name is certain to be a class, and not an alias or a protocol."""
        return tree.name in vars(builtins)

    def are_same(self, one: Type, other: Type) -> Verdict:
        """Return whether two names that end alike, such as ``Point`` and ``geo.Point``, are one."""
        shorter, longer = sorted((_public_path(one), _public_path(other)), key=len)
        return True if set(shorter) <= set(longer) else None

    def stands_for(self, value: Type, target: Type) -> Verdict:
        """Return whether a value of one class does for a *target* of another."""
        return False if self.is_known(value) and self.is_known(target) else None


BUILTINS = Classes()


def relation(one: Type, other: Type, classes: Classes = BUILTINS) -> Relation:
    is_wider = includes(one, other, classes)
    is_narrower = includes(other, one, classes)
    if is_wider and is_narrower:
        return Relation.SAME
    if is_wider:
        return Relation.WIDER
    if is_narrower:
        return Relation.NARROWER
    pairs = [(a, b) for a in simple_types(one) for b in simple_types(other)]
    both_ways = [*pairs, *((b, a) for a, b in pairs)]
    if all(_includes_simple(a, b, classes) is False for a, b in both_ways):
        return Relation.DISJOINT
    return Relation.UNKNOWN


def is_same(one: Type, other: Type) -> bool:
    """Return whether the relation is ``SAME``, without working out what else it is."""
    return bool(includes(one, other) and includes(other, one))


def includes(target: Type, value: Type, classes: Classes = BUILTINS) -> Verdict:
    """Return whether every value of the type *value* is one of the type *target*."""
    targets = simple_types(target)
    return _all(
        _any(_includes_simple(each, one_value, classes) for each in targets)
        for one_value in simple_types(value)
    )


def shared_alternatives(one: Type, other: Type) -> list[Type]:
    """Return the alternatives of *one* that are certain to be alternatives of *other* too."""
    return [
        ours
        for ours in one.alternatives
        if any(is_same(ours, theirs) for theirs in other.alternatives)
    ]


def simple_types(tree: Type) -> list[Type]:
    """Return the alternatives of a type, with each value of a ``Literal`` by itself."""
    found = [each for alternative in tree.alternatives for each in _split_literal(alternative)]
    everything = [each for each in found if family(each) == "object"]
    return everything[:1] or found


def family(tree: Type) -> str:
    """Return the one name of all the spellings of a class, such as ``list`` for ``Sequence``."""
    if tree.kind is TypeKind.LITERAL:
        return "str"
    return _SYNONYMS.get(tree.short_name, tree.short_name)


def is_uninformative(tree: Type) -> bool:
    """Return whether nothing can be said of the values of a type."""
    return tree.kind is TypeKind.UNREADABLE or tree.name in _SILENT


def _split_literal(tree: Type) -> Iterator[Type]:
    """Yield a literal for each string. Any other value is known only by its class, if at all."""
    if tree.kind is not TypeKind.LITERAL:
        yield tree
        return
    for value in tree.details:
        recorded = f"Literal[{value}]"
        if value[0] in "'\"":
            yield Type("Literal", (), TypeKind.LITERAL, (f"'{value[1:-1]}'",), recorded)
        elif value in ("True", "False"):
            yield Type("bool", recorded=recorded)
        else:
            yield Type(recorded, kind=TypeKind.UNREADABLE, recorded=recorded)


def _includes_simple(target: Type, value: Type, classes: Classes) -> Verdict:
    if target == value:
        return True
    if is_uninformative(target) or is_uninformative(value):
        return None
    if family(target) == "object":
        return True
    # A binder that takes paths has always taken their text too.
    if family(target) == "PathLike" and family(value) in ("str", "bytes"):
        return True
    if family(target) != family(value):
        return classes.stands_for(value, target)
    if target.kind is TypeKind.LITERAL:
        # A binder may not check the value, so a plain ``str`` is not known to be refused.
        return False if value.kind is TypeKind.LITERAL else None
    same_class = classes.are_same(target, value) if target.short_name == value.short_name else True
    if same_class is False:
        return classes.stands_for(value, target)
    return _all([same_class, _includes_contents(target, value, classes)])


def _includes_contents(target: Type, value: Type, classes: Classes) -> Verdict:
    """Compare what the brackets of two types of one class hold."""
    if target.name and not (target.arguments or target.details):
        return True
    verdict = _includes_arguments(target, value, classes)
    if family(target) in _LOOSELY_SPELT and not verdict:
        return None
    details_match = target.details in ((), value.details)
    return _all([verdict, details_match or None])


def _includes_arguments(target: Type, value: Type, classes: Classes) -> Verdict:
    if len(target.arguments) == len(value.arguments):
        pairs = zip(target.arguments, value.arguments, strict=True)
        return _all(includes(ours, theirs, classes) for ours, theirs in pairs)
    # A bare ``tuple`` or a ``tuple[int, ...]`` may have any length.
    if not value.arguments or any(map(is_uninformative, (*target.arguments, *value.arguments))):
        return None
    return False


def _public_path(tree: Type) -> list[str]:
    """Return a name's public modules. ``geo`` mostly offers the classes of ``geo._core``."""
    return [part for part in tree.name.split(".")[:-1] if not part.startswith("_")]


def _all(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    if False in found:
        return False
    return None if None in found else True


def _any(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    if True in found:
        return True
    return None if None in found else False
