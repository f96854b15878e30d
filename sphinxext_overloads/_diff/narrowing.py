"""Decide whether a parameter whose type changed still takes the values that it took.

The declared types do not settle this, because binders convert arguments. A parameter that changed
from ``int`` to ``float`` still takes an ``int``. One that changed from ``str`` to ``Color`` may
still take a string, if ``Color`` has a constructor for it. A false alarm would fail a user's
build, so a type counts as narrowed only where that is certain.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace

from .._model import Api, Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY
from .._signatures.call_search import TypeTest, find_refused_call
from .._signatures.relation import Classes, Verdict, family, includes, simple_types
from .._signatures.type_parser import accepted_type, type_of
from .._signatures.types import Annotation, Type

#: The standard types whose conversions are known. Each maps to the other parameter types for
#: which at least one binder takes a value of that type.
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
    "Iterable": (),
    "PathLike": (),
    "Callable": (),
    "slice": (),
    "object": (),
}
#: No binder converts an instance of a library's own class to one of these types.
_NEVER_FROM_LIBRARY_CLASS = ("None", "str", "bytes", "slice")
#: A type whose name starts with one of these is a protocol, which any class may satisfy.
_PROTOCOL_PREFIXES = ("Supports", "Number", "Real", "Integral", "Hashable", "Sized", "Collection")
_NUMBERS = ("bool", "int", "float", "complex")
#: A binder may take an instance as a number if its class has one of these methods.
_NUMBER_METHODS = ("__index__", "__int__", "__float__", "__complex__", "__bool__")


class ReleaseClasses(Classes):
    """Compares types as they are declared, knowing the classes in one release's snapshot.

    This comparison allows for no conversions or subclasses. ``make_conversion_test`` does.
    """

    def __init__(self, snapshot: Api) -> None:
        self.snapshot = snapshot
        #: The full names of the classes, by the last part of each of their names and aliases.
        self._classes_by_short_name: dict[str, list[str]] = {}
        for name in (*snapshot, *snapshot.aliases):
            entry = snapshot[name]
            # A snapshot does not say what a Python member is, so each of them may be a class.
            if entry.kind in ("class", "python"):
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
        """Return false, because no class is taken for another when types are read as declared."""
        return False

    def takes_as_declared(self, target: Type, value: Type) -> bool:
        """Return whether the type *target* includes the type *value*, or may do so."""
        return includes(target, value, self) is not False

    def types_differ(self, old: Type, new: Type) -> bool:
        """Return whether it is certain that two types are not the same."""
        return not (self.takes_as_declared(old, new) and self.takes_as_declared(new, old))

    def make_conversion_test(self, old_forms: Iterable[Overload]) -> TypeTest:
        """Return a test of whether a parameter's type may take a value, if need be by conversion.

        *old_forms* are the forms of the callable in the earlier release.
        """
        old_type_names: set[str] = set()
        for form in old_forms:
            for parameter in form.parameters:
                alternatives = simple_types(accepted_type(parameter))
                old_type_names.update(family(alternative) for alternative in alternatives)
        return _Conversions(self, old_type_names).takes


class _Conversions(Classes):
    """Compares types, and lets one class stand for another wherever a binder may convert it.

    In each method, *value* is the type of an argument, and *target* is the parameter's type.
    """

    def __init__(self, classes: ReleaseClasses, old_type_names: Collection[str]) -> None:
        self._classes = classes
        self._snapshot = classes.snapshot
        #: The names of all the types that the callable took in the earlier release.
        self._old_type_names = old_type_names

    def takes(self, target: Type, value: Type) -> bool:
        """Return true unless a parameter of type *target* is certain to refuse the value."""
        return includes(target, value, self) is not False

    def are_same(self, one: Type, other: Type) -> Verdict:
        return self._classes.are_same(one, other)

    def is_known(self, tree: Type) -> bool:
        """Return whether the type is a standard type or one of the library's own classes."""
        return family(tree) in _CONVERTS_TO or bool(self._classes.find_classes(tree))

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        """Return whether a value can be passed for another type, or ``None`` if that is unknown."""
        value_name = family(value)
        target_name = family(target)
        if value_name in _CONVERTS_TO and target_name in _CONVERTS_TO:
            return target_name in _CONVERTS_TO[value_name]
        if value_name == "object":
            # A library's class cannot take every object, but an unknown name may be an alias.
            return not self._classes.find_classes(target)

        value_classes = self._classes.find_classes(value)
        if self._derives_from(value_classes, target):
            return True
        if value_classes and target_name in _NUMBERS:
            return any(self._is_number(class_name) for class_name in value_classes)
        if value_classes and target_name in _CONVERTS_TO:
            return target_name not in _NEVER_FROM_LIBRARY_CLASS
        return self._may_convert(value, target)

    def _may_convert(self, value: Type, target: Type) -> Verdict:
        """Return the verdict where the target is a library's class, or either type is unknown."""
        is_value_known = self.is_known(value)
        is_target_known = self.is_known(target)
        target_name = family(target)
        if target_name.startswith(_PROTOCOL_PREFIXES) or not (is_value_known or is_target_known):
            return None
        # If the old forms took both ``A`` and ``B``, then ``B`` is not an alias of ``A``, and the
        # binder does not convert ``A`` to ``B``. Otherwise there was no need to list both.
        if target_name in self._old_type_names and target_name != family(value):
            return False
        # A name that is not known may be an alias of the other type.
        if not is_value_known or not is_target_known:
            return True
        target_classes = self._classes.find_classes(target)
        return any(self._may_construct(class_name, value) for class_name in target_classes)

    def _derives_from(self, class_names: list[str], target: Type) -> bool:
        """Return whether one of the classes is the target, or is a subclass of it."""
        lineage = set()
        for class_name in class_names:
            lineage.update(self._snapshot.class_and_bases(class_name))
        target_classes = self._classes.find_classes(target)
        if target_classes:
            return not lineage.isdisjoint(target_classes)
        # A base from outside the library, such as ``builtins.dict``, is matched by its last part.
        return any(base.rpartition(".")[2] == family(target) for base in lineage)

    def _is_number(self, class_name: str) -> bool:
        """Return whether a binder may take an instance of the class as a number."""
        if any(self._snapshot.find(f"{class_name}.{method}") for method in _NUMBER_METHODS):
            return True
        return self._snapshot.is_enum(class_name)

    def _may_construct(self, class_name: str, value: Type) -> bool:
        """Return whether a binder may implicitly make an instance of the class from the value.

        It may look up the member of an ``enum.Enum``, or call a constructor with one argument.
        """
        entry = self._snapshot[class_name]
        # An enum that is made with Python's ``enum`` module has bases. A binder's own has none.
        is_python_enum = self._snapshot.is_enum(class_name) and bool(entry.bases)
        if is_python_enum and family(value) in ("int", "str"):
            return True
        has_unknown_constructor = entry.kind == "python" or entry.snapshot.is_opaque
        if has_unknown_constructor:
            return True
        argument = Parameter("arg", POSITIONAL_ONLY, Annotation.of(value, value.recorded))
        call = Overload((argument,))
        constructors = [with_linked_types(form) for form in entry.forms]
        return find_refused_call(call, constructors, self._classes.takes_as_declared) is None


def with_linked_types(form: Overload) -> Overload:
    """Return a copy of the form whose types carry the full names of their classes.

    A snapshot writes ``Point`` in the signature, and keeps ``geo.Point`` in the form's ``links``.
    The copy prints the same, but its ``Point`` can be told apart from another module's ``Point``.
    """

    def link(annotation: str | None) -> str | None:
        if not annotation:
            return annotation
        return Annotation.of(type_of(annotation, form.links), annotation)

    parameters = tuple(
        replace(parameter, annotation=link(parameter.annotation)) for parameter in form.parameters
    )
    return replace(form, parameters=parameters, returns=link(form.returns))
