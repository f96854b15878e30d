"""Decide whether a type in a stub agrees with the type that the binary has.

Comparing the text is not enough. A stub may write ``Sequence[int]`` where the binder recorded
``list[int]``, and any name in a stub may be an alias or a protocol. So two types agree unless it
is certain that they differ.

A binder's conversions count too. pybind11 records ``str`` for a parameter that takes ``bytes`` as
well, so a stub is right to say ``str | bytes``. Under a binder without that conversion, the same
stub is wrong.
"""

import builtins
from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._model import Conversions
from .._model.values import WELL_KNOWN
from .._objects.enums import is_enum
from .._objects.identity import find_in_mro, module_of, mro_of
from .._objects.native import is_container, is_standard_class
from .._objects.type_names import find_class
from .._signatures.relation import Classes, Verdict, family, includes, with_int_for_float
from .._signatures.scan import private_names
from .._signatures.type_parser import type_of
from .._signatures.types import Annotation, Type, TypeKind, display, union_of

#: These types never disagree with another. A stub may be more precise than ``object``, and may
#: write ``Never`` or ``NoReturn`` for a call that always raises.
_FITS_ANYTHING = {"object", "Never", "NoReturn"}
#: These names mean the same in every library, so they cannot be a stub's own aliases.
_STANDARD_NAMES = vars(builtins).keys() | WELL_KNOWN.keys() | {"PathLike"}


class TypeComparer:
    """Compares the stub's types with the true types, for one callable or attribute."""

    def __init__(self, places: Iterable[tuple[str, str]], conversions: Conversions) -> None:
        """*places* has each ``(module, qualname)`` under which the callable or attribute exists."""
        self._conversions = conversions
        #: The names under which a short name in a type is looked for.
        self._scopes = [f"{module}.{qualname}" for module, qualname in places]

    def agrees(self, stub_annotation: str | None, true_annotation: str | None) -> bool:
        """Return whether the stub is right about a value that is passed or assigned.

        The stub may add what the binder converts, such as ``bytes`` beside ``str``. A missing type
        agrees with any other.
        """
        if self._compare(stub_annotation, true_annotation, may_be_wider=False):
            return True
        narrowed = _without_conversions(type_of(stub_annotation), self._conversions, self._scopes)
        narrowed_annotation = Annotation.of(narrowed, display(narrowed))
        return self._compare(narrowed_annotation, true_annotation, may_be_wider=False)

    def agrees_on_result(self, stub_annotation: str | None, true_annotation: str | None) -> bool:
        """Return whether the stub is right about a value that is returned or read.

        A stub may promise less than the binary gives, such as ``Iterable[int]`` for ``list[int]``.
        """
        return self._compare(stub_annotation, true_annotation, may_be_wider=True)

    def _compare(
        self, stub_annotation: str | None, true_annotation: str | None, *, may_be_wider: bool
    ) -> bool:
        if type_of(stub_annotation) == type_of(true_annotation):
            return True
        # A private class is often a bound C++ container, which converts from and to others.
        if private_names(stub_annotation) or private_names(true_annotation):
            return True
        stub_type = with_int_for_float(type_of(stub_annotation))
        true_type = with_int_for_float(type_of(true_annotation))
        classes = _ImportedClasses(self._scopes, true_type, may_be_wider=may_be_wider)
        # ``includes`` returns ``None`` if it cannot tell, and that counts as agreement.
        stub_includes_true = includes(stub_type, true_type, classes)
        true_includes_stub = includes(true_type, stub_type, classes)
        return stub_includes_true is not False and true_includes_stub is not False


class _ImportedClasses(Classes):
    """Tells ``includes`` which names are real classes, by looking in the imported modules."""

    def __init__(self, scopes: list[str], true_type: Type, *, may_be_wider: bool) -> None:
        self._scopes = scopes
        self._may_be_wider = may_be_wider
        #: A binder writes no aliases, so each name in the true type is a real class.
        self._names_in_true_type = _collect_names(true_type)

    def is_known(self, tree: Type) -> bool:
        """Return whether the name is certain to be a class, and not an alias or a protocol."""
        if family(tree) in _FITS_ANYTHING:
            return False
        if family(tree) in _STANDARD_NAMES or tree.name in self._names_in_true_type:
            return True
        cls = find_class(tree.name, self._scopes)
        if cls is None:
            return False
        is_alias = tree.short_name != cls.__name__
        # A metaclass may count the instances of other classes as this one's, as a protocol does.
        instance_test_owner, _ = find_in_mro(type(cls), "__instancecheck__")
        has_own_instance_test = module_of(instance_test_owner) not in ("builtins", "abc")
        return not (is_alias or has_own_instance_test or vars(cls).get("_is_protocol"))

    def are_same(self, one: Type, other: Type) -> Verdict:
        """Return whether two names mean one class. If both are imported, compare the classes."""
        first, second = (
            find_class(each.name) if "." in each.name else None for each in (one, other)
        )
        if first is not None and second is not None:
            return first is second
        return super().are_same(one, other)

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        """Return true for a class of the stub and a true class that inheritance relates.

        A binder knows only the C++ base class of an object, so a stub may name the subclass. A
        stub may name a base class only if *may_be_wider* is set.
        """
        stub_type, true_type = value, target
        if value.name in self._names_in_true_type and target.name not in self._names_in_true_type:
            stub_type, true_type = target, value
        stub_class = find_class(stub_type.name, self._scopes)
        true_class = find_class(true_type.name, self._scopes)
        if (
            stub_class is not None
            and true_class is not None
            and self._are_related(stub_class, true_class)
        ):
            # The items must still agree, as those of ``Iterable[int]`` and ``list[int]`` do.
            pairs = zip(target.arguments[:1], value.arguments[:1], strict=False)
            return all(includes(*pair, self) is not False for pair in pairs)
        return super().is_accepted_for(value, target)

    def _are_related(self, stub_class: type, true_class: type) -> bool:
        if true_class in mro_of(stub_class):
            return True
        if not self._may_be_wider:
            return False
        if stub_class is int and is_enum(true_class):
            owner, _ = find_in_mro(true_class, "__index__")
            return owner is not None
        if module_of(stub_class) == "collections.abc":
            return issubclass(true_class, stub_class)
        # A stub that says ``int`` for ``bool`` has the wrong type, although it is a base class.
        return true_class is not bool and stub_class in mro_of(true_class)


def _collect_names(tree: Type) -> set[str]:
    """Return every name in a type: ``dict``, ``str`` and ``Point`` for ``dict[str, Point]``."""
    names = {tree.name}
    for argument in tree.arguments:
        names |= _collect_names(argument)
    return names


def _without_conversions(tree: Type, conversions: Conversions, scopes: Sequence[str]) -> Type:
    """Return a stub's type without the alternatives that only a conversion accepts."""
    arguments = tree.arguments
    if tree.kind is TypeKind.UNION:
        converted_names = {"None"} if conversions.nullable_type else set()
        for each in arguments:
            converted_names |= _names_converted_to(each, find_class(each.name, scopes), conversions)
        arguments = (
            tuple(each for each in arguments if each.name not in converted_names) or arguments
        )
    arguments = tuple(_without_conversions(each, conversions, scopes) for each in arguments)
    if tree.kind is TypeKind.UNION:
        return union_of(arguments)
    if tree.name == "Iterable" and conversions.iterable_types:
        return Type(conversions.iterable_types[0], arguments)
    return replace(tree, arguments=arguments)


def _names_converted_to(tree: Type, cls: type | None, conversions: Conversions) -> set[str]:
    """Return the other types that the binder takes for a type: ``{"bytes"}`` for ``str``."""
    if tree.name == "tuple" and tree.arguments and conversions.takes_any_sequence:
        return {"list"}
    if tree.name == "Callable" and conversions.callback_takes_none:
        return {"None"}
    if cls is not None and conversions.enum_takes_int and is_enum(cls):
        return {"int"}
    if cls is not None and not is_standard_class(cls) and is_container(cls, conversions):
        return {"Iterable", "Sequence", "Mapping"}
    accepted_names = {type_of(name).name for name in conversions.stub_types.get(tree.name, ())}
    if tree.name not in accepted_names:
        return set()
    return accepted_names - {tree.name}
