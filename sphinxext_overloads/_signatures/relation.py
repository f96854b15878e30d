"""Decide whether one type is the same as another, wider, narrower or disjoint.

The merge, ``check``, ``diff``, ``stubs`` and the links to overloads all compare types here, so that
they agree. Types come from text and cannot always be understood, so a comparison has three
outcomes: yes, no and not known.

This module compares the structure of types: their unions, arguments and literals. Whether an
instance of one class is accepted for another depends on the library, so the caller may pass a
subclass of ``Classes`` that knows the library.
"""

import builtins
import enum
import itertools
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from .types import Type, TypeKind, union_of

#: The answer to a question about types. ``None`` means that the answer is not known.
Verdict: TypeAlias = bool | None

#: Maps the spellings of a type to one name. Binders, their releases and stub generators spell the
#: same parameter differently: one writes ``list[int]`` where another writes ``Sequence[int]``.
_FAMILIES = {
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
#: ``Any`` says nothing about a value, and ``Self`` says nothing unless the class is known.
_UNINFORMATIVE_NAMES = ("Any", "Self")
#: The arguments of these types are spelt in so many ways that a difference proves nothing.
_LOOSELY_SPELT_FAMILIES = ("ndarray", "Callable", "PathLike", "type")


class Relation(enum.Enum):
    """How the first of two types relates to the second."""

    #: Each type includes all the values of the other.
    SAME = enum.auto()
    #: The first type includes the second, as ``int | str`` includes ``int``.
    WIDER = enum.auto()
    #: The second type includes the first.
    NARROWER = enum.auto()
    #: The types have no alternative in common, like ``int`` and ``str | None``.
    DISJOINT = enum.auto()
    #: The types overlap only in part, or too little is known about one of them.
    UNKNOWN = enum.auto()


class Classes:
    """Knowledge about the classes that the names in a type refer to.

    This base class knows only the builtins. ``check``, ``diff`` and ``stubs`` have subclasses that
    also know the classes of the library.
    """

    def is_known(self, tree: Type) -> bool:
        """Return whether a type is certain to name a class, and not an alias or a protocol."""
        return tree.name in vars(builtins)

    def says_nothing(self, tree: Type) -> bool:
        """Return whether no comparison with a type can have a certain result."""
        return is_uninformative(tree)

    def are_same(self, one: Type, other: Type) -> Verdict:
        """Return whether two names with the same last part refer to the same class.

        ``Point`` and ``geo.Point`` do, because one name only leaves out modules that the other
        has. For ``geo.flat.Point`` and ``geo.solid.Point``, the answer is not known.
        """
        shorter, longer = sorted((_public_modules(one), _public_modules(other)), key=len)
        if set(shorter) <= set(longer):
            return True
        return None

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        """Return whether an instance of *value* is accepted where another class is expected.

        A subclass may answer yes because of inheritance or an implicit conversion to *target*.
        """
        if self.is_known(value) and self.is_known(target):
            return False
        return None

    def includes_details(self, target: Type, value: Type) -> Verdict:
        """Return whether a difference that this module ignores leaves *value* within *target*.

        Both types are of one ``family``. A subclass may compare their shapes, for example, or tell
        ``list`` from ``Sequence``.
        """
        return True


BUILTINS = Classes()


def relation(one: Type, other: Type, classes: Classes = BUILTINS) -> Relation:
    """Return how *one* relates to *other*. For example, ``int | str`` is wider than ``int``."""
    is_wider = includes(one, other, classes)
    is_narrower = includes(other, one, classes)
    if is_wider and is_narrower:
        return Relation.SAME
    if is_wider:
        return Relation.WIDER
    if is_narrower:
        return Relation.NARROWER
    if _excludes_all(one, other, classes) and _excludes_all(other, one, classes):
        return Relation.DISJOINT
    return Relation.UNKNOWN


def is_same(one: Type, other: Type) -> bool:
    """Return whether two types are certain to be the same. This is faster than ``relation``."""
    return bool(includes(one, other) and includes(other, one))


def includes(target: Type, value: Type, classes: Classes = BUILTINS) -> Verdict:
    """Return whether every value of the type *value* also belongs to the type *target*.

    That is so if each alternative of *value* is included in some alternative of *target*.
    """
    # The alternative of a wide union that has the same name spares the search through the others.
    if any(each == value for each in target.alternatives if each.name == value.name):
        return True
    target_types = simple_types(target)
    value_types = simple_types(value)
    if len(value_types) > 1:
        shared = set(target_types)
        value_types = [each for each in value_types if each not in shared]
    return _all_hold(
        _any_holds(_includes_simple(each, value_type, classes) for each in target_types)
        for value_type in value_types
    )


def with_int_for_float(tree: Type) -> Type:
    """Return a type as a type checker reads it, with ``int`` beside each ``float``."""
    if tree.kind is TypeKind.UNION:
        return union_of(map(with_int_for_float, tree.arguments))
    if tree.arguments:
        return replace(tree, arguments=tuple(map(with_int_for_float, tree.arguments)))
    return union_of([tree, Type("int")]) if tree.name == "float" else tree


def shared_alternatives(one: Type, other: Type) -> list[Type]:
    """Return the alternatives of *one* that are certain to be alternatives of *other* too."""
    return [
        alternative
        for alternative in one.alternatives
        if any(is_same(alternative, candidate) for candidate in other.alternatives)
    ]


def simple_types(tree: Type) -> list[Type]:
    """Return the alternatives of a type, with a separate one for each value of a ``Literal``.

    ``int | Literal['a', 'b']`` gives ``int``, ``Literal['a']`` and ``Literal['b']``. If one
    alternative is ``object``, only that one is returned, because it includes the others.
    """
    if tree.name and not tree.details:
        return [tree]  # It is neither a union nor a ``Literal``.
    types: list[Type] = []
    for alternative in tree.alternatives:
        types += _split_literal(alternative)
    for simple_type in types:
        if family(simple_type) == "object":
            return [simple_type]
    return types


def family(tree: Type) -> str:
    """Return the name that all spellings of a class share, such as ``list`` for ``Sequence``."""
    # After ``simple_types``, the only literals that remain are strings.
    if tree.details and tree.kind is TypeKind.LITERAL:
        return "str"
    return _FAMILIES.get(tree.short_name, tree.short_name)


def is_uninformative(tree: Type) -> bool:
    """Return whether a type says nothing about its values, like ``Any`` or unreadable text."""
    return tree.kind is TypeKind.UNREADABLE or tree.name in _UNINFORMATIVE_NAMES


def _split_literal(tree: Type) -> Iterator[Type]:
    """Yield one type for each value of a ``Literal``. Yield any other type unchanged.

    Only strings are compared by value. ``True`` and ``False`` become ``bool``, and any other
    value, such as a number or an enum member, becomes an unreadable type.
    """
    if tree.kind is not TypeKind.LITERAL:
        yield tree
        return
    for value in tree.details:
        recorded = f"Literal[{value}]"
        if value[0] in "'\"":
            # Use one style of quotes, so that ``"a"`` and ``'a'`` are equal.
            quoted = f"'{value[1:-1]}'"
            yield Type("Literal", kind=TypeKind.LITERAL, details=(quoted,), recorded=recorded)
        elif value in ("True", "False"):
            yield Type("bool", recorded=recorded)
        else:
            yield Type(recorded, kind=TypeKind.UNREADABLE, recorded=recorded)


def _excludes_all(target: Type, value: Type, classes: Classes) -> bool:
    """Return whether it is certain that no alternative of *target* includes one of *value*."""
    pairs = itertools.product(simple_types(target), simple_types(value))
    return all(
        _includes_simple(target_type, value_type, classes) is False
        for target_type, value_type in pairs
    )


def _includes_simple(target: Type, value: Type, classes: Classes) -> Verdict:
    """Return whether *target* includes *value*, where both are results of ``simple_types``."""
    if target == value:
        return True
    if classes.says_nothing(target) or classes.says_nothing(value):
        return None
    target_family, value_family = family(target), family(value)
    if target_family == "object":
        return True
    # A binder that accepts a path object also accepts the path as a string.
    if target_family == "PathLike" and value_family in ("str", "bytes"):
        return True
    if target_family != value_family:
        return classes.is_accepted_for(value, target)
    return _includes_within_family(target, value, classes)


def _includes_within_family(target: Type, value: Type, classes: Classes) -> Verdict:
    """Return whether *target* includes *value*, for two unequal types with the same ``family``."""
    if target.kind is TypeKind.LITERAL:
        if value.kind is TypeKind.LITERAL:
            return False
        # A binder may not enforce the literal's value, so a plain ``str`` may be accepted.
        return None

    # Both types are in one family, as ``list`` and ``Sequence`` are, so by default they count as
    # the same class. If their short names match, check further, because ``flat.Point`` and
    # ``solid.Point`` may be unrelated.
    is_same_class: Verdict = True
    if target.short_name == value.short_name:
        is_same_class = classes.are_same(target, value)
    if is_same_class is False:
        return classes.is_accepted_for(value, target)
    details_verdict = classes.includes_details(target, value)
    return _all_hold([is_same_class, details_verdict, _includes_contents(target, value, classes)])


def _includes_contents(target: Type, value: Type, classes: Classes) -> Verdict:
    """Return whether *target* includes *value*, judging only by what is in their brackets."""
    # A bare ``list`` includes ``list[int]``. A type without a name is the parameter list of a
    # ``Callable``, where empty brackets mean that there are no parameters.
    if target.name and not (target.arguments or target.details):
        return True
    arguments_verdict = _includes_arguments(target, value, classes)
    if family(target) in _LOOSELY_SPELT_FAMILIES and not arguments_verdict:
        return None
    # A dtype or a shape is only text, so a difference in those leaves the answer unknown.
    details_verdict: Verdict = True
    if target.details and target.details != value.details:
        details_verdict = None
    return _all_hold([arguments_verdict, details_verdict])


def _includes_arguments(target: Type, value: Type, classes: Classes) -> Verdict:
    """Return whether each type argument of *target* includes the matching one of *value*."""
    if len(target.arguments) == len(value.arguments):
        pairs = zip(target.arguments, value.arguments, strict=True)
        return _all_hold(
            includes(target_argument, value_argument, classes)
            for target_argument, value_argument in pairs
        )
    # The counts differ, but a bare ``tuple`` or a ``tuple[int, ...]`` may have any length.
    if not value.arguments or any(map(is_uninformative, (*target.arguments, *value.arguments))):
        return None
    return False


def _public_modules(tree: Type) -> list[str]:
    """Return the public parts of a type's module path, such as ``["geo"]`` for ``geo._core.Point``.

    Private modules are skipped because a package usually re-exports their classes.
    """
    return [part for part in tree.name.split(".")[:-1] if not part.startswith("_")]


def _all_hold(verdicts: Iterable[Verdict]) -> Verdict:
    """Return false if any verdict is false, else unknown if any is unknown, and else true."""
    result: Verdict = True
    for verdict in verdicts:
        if verdict is False:
            return False
        result = result and verdict
    return result


def _any_holds(verdicts: Iterable[Verdict]) -> Verdict:
    """Return true if any verdict is true, else unknown if any is unknown, and else false."""
    result: Verdict = False
    for verdict in verdicts:
        if verdict:
            return True
        if verdict is None:
            result = None
    return result
