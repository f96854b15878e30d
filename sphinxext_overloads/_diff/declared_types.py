"""Compare the types of two releases as they are written, without allowing for conversions.

A difference that is found here is reported, but is not breaking by itself. ``narrowing.py`` decides
whether the new release is certain to refuse a value.
"""

from __future__ import annotations

import builtins
from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from .._model import Api, Conversions, Entry, Overload
from .._model.values import WELL_KNOWN
from .._signatures.relation import Classes, Verdict, family, includes, is_uninformative
from .._signatures.type_parser import type_of
from .._signatures.types import UNSTATED, Annotation, Type, TypeKind
from ..sources._binders.source import conversions_of, has_exact_types
from .type_details import callback_arity, dtypes_differ, is_concrete_for_abstract, shapes_differ

_STANDARD_NAMES = vars(builtins).keys() | WELL_KNOWN.keys()
#: ``FormIndex`` lists every class, and every unresolved name, under one of these further keys.
_ANY_CLASS = "<class>"
_ANY_UNRESOLVED_NAME = "<unresolved>"


class BinderPair(NamedTuple):
    """The conversions of the binder that made a member, in the old and in the new release."""

    old: Conversions
    new: Conversions

    @classmethod
    def of(cls, old: Entry, new: Entry) -> BinderPair:
        return cls(conversions_of(old.snapshot.binder), conversions_of(new.snapshot.binder))

    @property
    def are_known(self) -> bool:
        """Whether both snapshots name the binder, so that the types are not just a stub's."""
        return bool(self.old.binder and self.new.binder)


class ReleaseClasses(Classes):
    """Compares types as they are declared, knowing the classes in one release's snapshot.

    This comparison allows for no conversions or subclasses. ``narrowing.py`` does.
    """

    def __init__(self, snapshot: Api) -> None:
        self.snapshot = snapshot
        #: The full names of the classes, by the last part of each of their names and aliases.
        self._classes_by_short_name: dict[str, list[str]] = {}
        for name in (*snapshot, *snapshot.aliases):
            entry = snapshot[name]
            # A snapshot does not say what a Python member is, so each of them may be a class.
            if entry.kind in ("class", "python") and not entry.snapshot.is_reference:
                _, _, short_name = name.rpartition(".")
                self._classes_by_short_name.setdefault(short_name, []).append(entry.name)

    def find_classes(self, tree: Type) -> list[str]:
        """Return the full names of the classes in this release that a type may refer to.

        If the release has no ``geo.Point``, then each class called ``Point`` is a candidate,
        because the class may have moved to another module.
        """
        candidates = self._classes_by_short_name.get(tree.short_name, [])
        full_name = self.snapshot.canonical(tree.name)
        if full_name in candidates:
            return [full_name]
        return candidates

    def are_same(self, one: Type, other: Type) -> Verdict:
        """Return true unless two types with the same short name are known to be two classes."""
        first_classes = self.find_classes(one)
        second_classes = self.find_classes(other)
        if not first_classes or not second_classes:
            return True
        return not set(first_classes).isdisjoint(second_classes)

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        """Return false for two classes, or ``None`` if they may be two spellings of one.

        pybind11 writes the C++ name ``QPDFPageObjectHelper`` for ``Page`` if that class is bound
        after the function. A private name may be another name of any type.
        """
        for first, second in ((value, target), (target, value)):
            if first.short_name.startswith("_"):
                return None
            if self.is_unresolved(first) and self.find_classes(second):
                return None
        return False

    def is_unresolved(self, tree: Type) -> bool:
        """Return whether a type is a bare name of neither a standard class nor the library's."""
        if tree.kind is not TypeKind.NAMED or not tree.name or "." in tree.name:
            return False
        is_standard = tree.name in _STANDARD_NAMES or family(tree) in _STANDARD_NAMES
        return not is_standard and not self.find_classes(tree)

    def includes_details(self, target: Type, value: Type) -> Verdict:
        """Return false if both types have a dtype, a shape or a callback, and those differ."""
        if family(target) != "Callable":
            return not (dtypes_differ(target, value) or shapes_differ(target, value))
        if callback_arity(target) is None or callback_arity(value) is None:
            return True
        if callback_arity(target) != callback_arity(value):
            return False
        pairs = zip(target.arguments, value.arguments, strict=True)
        return not any(self.types_differ(one, other) for one, other in pairs)

    def takes(self, target: Type, value: Type) -> bool:
        """Return whether the type *target* includes the type *value*, or may do so."""
        return includes(target, value, self) is not False

    def types_differ(self, old: Type, new: Type) -> bool:
        """Return whether it is certain that two types are not the same."""
        return not (self.takes(old, new) and self.takes(new, old))

    def index_keys(self, target: Type) -> Collection[str] | None:
        """Return the keys under which ``FormIndex`` lists a parameter's type.

        The result is ``None`` for a type that may take anything, which is then always tried.
        """
        if _may_be_any_type(target) or family(target) in ("object", "PathLike"):
            return None
        if self.find_classes(target):
            return [family(target), _ANY_CLASS]
        if self.is_unresolved(target):
            return [family(target), _ANY_UNRESOLVED_NAME]
        return [family(target)]

    def search_keys(self, value: Type) -> Collection[str] | None:
        """Return the keys under which ``FormIndex`` looks for parameters that may take a value.

        An unresolved name may stand for any class. So a class also finds the parameters that have
        an unresolved name, and an unresolved name also finds those that have a class.
        """
        if _may_be_any_type(value):
            return None
        if self.find_classes(value):
            return [family(value), _ANY_UNRESOLVED_NAME]
        if self.is_unresolved(value):
            return [family(value), _ANY_CLASS]
        return [family(value)]


def _may_be_any_type(tree: Type) -> bool:
    """Return true for ``Any``, and for a private name, which may be an alias of any type."""
    return is_uninformative(tree) or tree.short_name.startswith("_")


class DeclaredTypes(Classes):
    """Decides whether a parameter's new type, as it is written, covers all that the old one did.

    This is stricter than ``ReleaseClasses``, and works in one direction. A change from ``list`` to
    ``Sequence`` is only a binder's new spelling, but the opposite change may refuse a tuple.

    In each method, *target* is the new type and *value* is the old one.
    """

    def __init__(self, classes: ReleaseClasses, binders: BinderPair) -> None:
        self._classes = classes
        self._binders = binders

    def takes(self, target: Type, value: Type) -> bool:
        """Return true unless the new type is certain to leave out something of the old type."""
        if value == UNSTATED and self._binders.are_known:
            # The old parameter took anything, so the new type must do so too.
            return self._classes.index_keys(target) is None
        return includes(target, value, self) is not False

    def differ(self, old: Type, new: Type) -> bool:
        """Return whether the type of a parameter has changed in either direction."""
        return self._classes.types_differ(old, new) or not self.takes(new, old)

    def are_same(self, one: Type, other: Type) -> Verdict:
        return self._classes.are_same(one, other)

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        # A binder such as SWIG writes typedefs, which are real types and not other spellings.
        if self._binders.old.binder and not has_exact_types(self._binders.old.binder):
            return False
        return self._classes.is_accepted_for(value, target)

    def includes_details(self, target: Type, value: Type) -> Verdict:
        if is_concrete_for_abstract(target, value):
            return False
        # The next two differences matter only in a binder's types. A stub may just be more precise.
        if self._binders.are_known:
            # ``ndarray[float64]`` takes fewer arrays than ``ndarray``.
            if len(target.details) > len(value.details):
                return False
            # A binder converts any sequence for ``tuple[int, int]``, but needs a real tuple for a
            # bare ``tuple``. So adding or dropping the type arguments is a change.
            if bool(target.arguments) != bool(value.arguments):
                return False
        return self._classes.includes_details(target, value)

    def index_keys(self, target: Type) -> Collection[str] | None:
        return self._classes.index_keys(target)

    def search_keys(self, value: Type) -> Collection[str] | None:
        return self._classes.search_keys(value)


def forms_to_compare(entry: Entry) -> list[Overload]:
    """Return the forms of an entry, with a full name attached to each type.

    A snapshot writes ``Point`` in the signature, and keeps ``geo.Point`` in the form's ``links``.
    That type still prints as ``Point``, but can now be told apart from another module's ``Point``.
    A type that a stub has refined is compared as the binder recorded it, because only the binder
    decides which calls work.
    """
    recorded_types = dict(entry.snapshot.recorded_types)
    return [
        _with_full_types(form, form_number, recorded_types)
        for form_number, form in enumerate(entry.forms, start=1)
    ]


def _with_full_types(form: Overload, form_number: int, recorded_types: dict[str, str]) -> Overload:
    def full_type(name: str, annotation: str | None) -> str | None:
        if not annotation:
            return annotation
        recorded = recorded_types.get(f"{name}.{form_number}") or recorded_types.get(name)
        return Annotation.of(type_of(recorded or annotation, form.links), annotation)

    parameters = tuple(
        replace(parameter, annotation=full_type(parameter.name, parameter.annotation))
        for parameter in form.parameters
    )
    return replace(form, parameters=parameters, returns=full_type("return", form.returns))
