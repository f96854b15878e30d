"""Decide whether the type that a stub states is the binary's."""

import builtins
from collections.abc import Callable, Iterable

from .._model.loaded import find_loaded, is_class
from .._model.values import WELL_KNOWN
from .._objects.packages import name_and_parents
from .._signatures.relation import Classes, Verdict, family, includes
from .._signatures.type_parser import type_of
from .._signatures.types import Type

#: A stub may refine ``object``, and the bottom types fit anywhere.
_FITS_ANYTHING = {"object", "Never", "NoReturn"}
_ALWAYS_KNOWN = vars(builtins).keys() | WELL_KNOWN.keys() | {"PathLike"}

#: Takes the stub's type and the binary's, and says whether they may be the same.
Agrees = Callable[[str | None, str | None], bool]


def type_judge(names: Iterable[str]) -> Agrees:
    """Return the comparison for the types of a member that has these dotted names."""
    scopes = {"", *(f"{scope}." for name in names for scope in name_and_parents(name))}

    def agrees(stated: str | None, true: str | None) -> bool:
        stated_type, true_type = type_of(stated), type_of(true)
        classes = _ImportedClasses(scopes, true_type)
        verdicts = (
            includes(stated_type, true_type, classes),
            includes(true_type, stated_type, classes),
        )
        return False not in verdicts

    return agrees


class _ImportedClasses(Classes):
    """Knows the classes that are imported. Any other name in a stub may be an alias."""

    def __init__(self, scopes: set[str], true_type: Type) -> None:
        self._scopes = scopes
        #: A binder writes no aliases, so each name in its type is a class.
        self._recorded_names = _names_in(true_type)

    def is_known(self, tree: Type) -> bool:
        if family(tree) in _FITS_ANYTHING:
            return False
        if family(tree) in _ALWAYS_KNOWN or tree.name in self._recorded_names:
            return True
        return any(_is_own_name(scope + tree.name) for scope in self._scopes)

    def are_same(self, one: Type, other: Type) -> Verdict:
        first, second = find_loaded(one.name), find_loaded(other.name)
        if is_class(first) and is_class(second):
            return first is second
        return super().are_same(one, other)


def _names_in(tree: Type) -> set[str]:
    return {tree.name}.union(*map(_names_in, tree.arguments))


def _is_own_name(name: str) -> bool:
    """Return whether a class has this name itself, and is no protocol."""
    cls = find_loaded(name)
    return is_class(cls) and name.endswith(f".{cls.__name__}") and not vars(cls).get("_is_protocol")
