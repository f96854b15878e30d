"""Decide whether a parameter still takes a value of some type. In doubt, it does."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from .._model import Api, Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY
from .._signatures.call_search import TypeTest, find_refused_call
from .._signatures.relation import Classes, Verdict, family, includes, simple_types
from .._signatures.type_parser import accepted_type, type_of
from .._signatures.types import Annotation, Type

_NUMBERS = ("bool", "int", "float", "complex")
#: The types whose conversions are known, each with the types that some binder converts it to.
_CONVERTS_TO = {
    "None": (),
    "bool": ("int", "float", "complex", "ndarray"),
    "int": ("bool", "float", "complex", "ndarray"),
    "float": ("complex", "ndarray"),
    "complex": ("ndarray",),
    "str": ("Iterable", "PathLike"),
    "bytes": ("Iterable", "PathLike", "Buffer", "ndarray"),
    "list": ("Iterable", "tuple", "ndarray"),
    "tuple": ("Iterable", "list", "ndarray"),
    "set": ("Iterable", "list"),
    "dict": ("Iterable",),
    "ndarray": ("Iterable", "list", "tuple", "Buffer"),
    "Buffer": ("ndarray",),
    "Iterator": ("Iterable",),
    **dict.fromkeys(("Iterable", "PathLike", "Callable", "slice", "object"), ()),
}
#: No binder converts an instance of a library's class to one of these.
_CLOSED = ("None", "str", "bytes", "slice")
_PROTOCOLS = ("Supports", "Number", "Real", "Integral", "Hashable", "Sized", "Collection")
_NUMBER_METHODS = ("__index__", "__int__", "__float__", "__complex__", "__bool__")


class ReleaseClasses(Classes):
    """The classes in the snapshot of one release. No class stands for another."""

    def __init__(self, api: Api) -> None:
        self.api = api
        self._by_short_name: dict[str, list[str]] = {}
        for name in (*api, *api.aliases):
            if api[name].kind in ("class", "python"):
                self._by_short_name.setdefault(name.rpartition(".")[2], []).append(api[name].name)

    def named(self, tree: Type) -> list[str]:
        """Return the classes that a name may mean. A class may have moved to another module."""
        candidates = self._by_short_name.get(tree.short_name, [])
        own_name = self.api.canonical(tree.name)
        return [own_name] if own_name in candidates else candidates

    def are_same(self, one: Type, other: Type) -> Verdict:
        ours, theirs = self.named(one), self.named(other)
        return not (ours and theirs and set(ours).isdisjoint(theirs))

    def stands_for(self, value: Type, target: Type) -> Verdict:
        return False

    def takes_as_declared(self, target: Type, value: Type) -> bool:
        """Return whether *target* names the type of the value, as far as both can be read."""
        return includes(target, value, self) is not False

    def differ(self, old: Type, new: Type) -> bool:
        """Return whether it is certain that two types are not the same."""
        return not (self.takes_as_declared(old, new) and self.takes_as_declared(new, old))

    def takes_after(self, earlier: Iterable[Overload]) -> TypeTest:
        """Return the test of what a parameter takes, for the successors of the *earlier* forms."""
        types = (accepted_type(parameter) for form in earlier for parameter in form.parameters)
        familiar = {family(each) for tree in types for each in simple_types(tree)}
        conversions = _Conversions(self, familiar)
        return lambda target, value: includes(target, value, conversions) is not False


class _Conversions(Classes):
    """Lets one class stand for another wherever a binder may convert it.

    *familiar* are the types that the old forms took. If they took both ``A`` and ``B``, then
    ``B`` is not an alias of ``A`` and does not convert from it.
    """

    def __init__(self, release: ReleaseClasses, familiar: Collection[str]) -> None:
        self._release = release
        self._api = release.api
        self._familiar = familiar

    def are_same(self, one: Type, other: Type) -> Verdict:
        return self._release.are_same(one, other)

    def is_known(self, tree: Type) -> bool:
        return family(tree) in _CONVERTS_TO or bool(self._release.named(tree))

    def stands_for(self, value: Type, target: Type) -> Verdict:
        value_classes, target_classes = self._release.named(value), self._release.named(target)
        if family(value) in _CONVERTS_TO and family(target) in _CONVERTS_TO:
            return family(target) in _CONVERTS_TO[family(value)]
        if family(value) == "object":
            return not target_classes
        if self._derives_from(value_classes, target):
            return True
        if value_classes and family(target) in _NUMBERS:
            return any(map(self._is_number, value_classes))
        if value_classes and family(target) in _CONVERTS_TO:
            return family(target) not in _CLOSED
        is_known = [self.is_known(value), self.is_known(target)]
        if family(target).startswith(_PROTOCOLS) or not any(is_known):
            return None
        if family(target) in self._familiar and family(target) != family(value):
            return False
        return not all(is_known) or any(self._converts(value, cls) for cls in target_classes)

    def _derives_from(self, classes: list[str], target: Type) -> bool:
        lineage = {base for cls in classes for base in self._api.class_and_bases(cls)}
        if target_classes := self._release.named(target):
            return not lineage.isdisjoint(target_classes)
        return any(base.rpartition(".")[2] == family(target) for base in lineage)

    def _is_number(self, cls: str) -> bool:
        has_method = any(self._api.find(f"{cls}.{method}") for method in _NUMBER_METHODS)
        return has_method or self._api.is_enum(cls)

    def _converts(self, value: Type, cls: str) -> bool:
        """Return whether a binder may make an instance of *cls* from the value, unasked.

        It may call a constructor of one argument, or look up a member of an ``enum.Enum``.
        """
        entry = self._api[cls]
        if self._api.is_enum(cls) and entry.bases and family(value) in ("int", "str"):
            return True
        if entry.kind == "python" or entry.snapshot.is_opaque:
            return True
        call = Overload((Parameter("arg", POSITIONAL_ONLY, Annotation.of(value, value.recorded)),))
        constructors = list(map(with_linked_types, entry.forms))
        return find_refused_call(call, constructors, self._release.takes_as_declared) is None


def with_linked_types(form: Overload) -> Overload:
    """Return the form with the same text, whose types know the full names of their classes."""

    def linked(text: str | None) -> str | None:
        return text and Annotation.of(type_of(text, form.links), text)

    parameters = tuple(replace(p, annotation=linked(p.annotation)) for p in form.parameters)
    return replace(form, parameters=parameters, returns=linked(form.returns))
