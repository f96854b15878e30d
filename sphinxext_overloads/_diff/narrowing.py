"""Decide whether a parameter whose type changed still takes the values that it took.

The declared types do not settle this, because binders convert arguments. A parameter that changed
from ``int`` to ``float`` still takes an ``int``. One that changed from ``str`` to ``Color`` may
still take a string, if ``Color`` has a constructor for it. A false alarm would fail a user's
build, so a type counts as narrowed only where that is certain.
"""

from collections.abc import Collection, Iterable

from .._model import Overload, Parameter
from .._model.conversions import ANY_VALUE
from .._model.parameters import POSITIONAL_ONLY
from .._signatures.call_search import find_refused_call
from .._signatures.relation import Classes, Verdict, family, includes, simple_types
from .._signatures.type_parser import accepted_type
from .._signatures.types import NONE, Annotation, Type
from .declared_types import BinderPair, ReleaseClasses, forms_to_compare
from .type_details import callback_arity, is_concrete_for_abstract, is_shape_refused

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
#: A binder takes any object that has the right methods for one of these types.
_STRUCTURAL_TYPES = ("Iterable", "list", "ndarray", "Buffer", "Callable", "PathLike")
_NUMBERS = ("bool", "int", "float", "complex")
#: A binder may take an instance as a number if its class has one of these methods.
_NUMBER_METHODS = ("__index__", "__int__", "__float__", "__complex__", "__bool__")


class ConvertedTypes(Classes):
    """Compares types, and lets one class stand for another wherever a binder may convert it.

    In each method, *value* is the type of an argument, and *target* is the parameter's type.
    """

    def __init__(
        self, classes: ReleaseClasses, old_forms: Iterable[Overload], binders: BinderPair
    ) -> None:
        """*old_forms* are the forms of the callable in the earlier release."""
        self._classes = classes
        self._snapshot = classes.snapshot
        self._binders = binders
        #: The names of all the types that the callable took in the earlier release.
        self._old_type_names: set[str] = set()
        for form in old_forms:
            for parameter in form.parameters:
                self._old_type_names.update(map(family, simple_types(accepted_type(parameter))))

    def takes(self, target: Type, value: Type) -> bool:
        """Return true unless a parameter of type *target* is certain to refuse the value."""
        return includes(target, value, self) is not False

    def are_same(self, one: Type, other: Type) -> Verdict:
        return self._classes.are_same(one, other)

    def is_known(self, tree: Type) -> bool:
        """Return whether the type is a standard type or one of the library's own classes."""
        return family(tree) in _CONVERTS_TO or bool(self._classes.find_classes(tree))

    def includes_details(self, target: Type, value: Type) -> Verdict:
        """Return false if a shape, a callback or a concrete container is certain to refuse."""
        arities = {callback_arity(target), callback_arity(value)}
        if None not in arities and len(arities) > 1:
            return False
        if is_shape_refused(target, value, any_shape_was_taken=self._binders.are_known):
            return False
        if is_concrete_for_abstract(target, value) and family(target) != "ndarray":
            # A binder writes a bare ``list`` only for a parameter that needs a real list.
            binder = self._binders.new
            return not (binder.has_strict_containers or (binder.binder and not target.arguments))
        return True

    def index_keys(self, target: Type) -> Collection[str] | None:
        """Return the class names under which ``FormIndex`` lists a parameter of type *target*.

        The index finds the forms that may take an argument, without trying every form. The result
        is ``None`` if the parameter may also take other values than instances of those classes, so
        that its form is always tried.
        """
        class_names = self._classes.find_classes(target)
        if not class_names or family(target) in _CONVERTS_TO:
            return None
        if family(target).startswith(_PROTOCOL_PREFIXES):
            return None
        # If the old forms listed this class beside other types, the binder does not convert those
        # types to it. Otherwise there was no need to list them.
        if family(target) in self._old_type_names:
            return class_names
        # A binder may turn another value into an enum, or into a class that has a constructor.
        for class_name in class_names:
            entry = self._snapshot[class_name]
            may_have_constructor = entry.kind == "python" or entry.snapshot.is_opaque
            if entry.forms or may_have_constructor or self._snapshot.is_enum(entry.name):
                return None
        return class_names

    def search_keys(self, value: Type) -> Collection[str] | None:
        """Return the class names under which ``FormIndex`` looks for forms that take *value*.

        These are a library's class and its bases. Any other type gives ``None``, for all forms.
        """
        lineage = []
        for class_name in self._classes.find_classes(value):
            lineage += self._snapshot.class_and_bases(class_name)
        return lineage or None

    def _is_converted_by_binder(self, value: Type, target: Type) -> bool:
        """Return whether the new release's binder has its own rule that accepts the value."""
        binder = self._binders.new
        other_types = binder.also_takes.get(family(target), ())
        if family(value) in other_types or ANY_VALUE in other_types:
            return True
        is_enum = any(map(self._snapshot.is_enum, self._classes.find_classes(target)))
        if is_enum and binder.enum_takes_int and family(value) in binder.also_takes.get("int", ()):
            return True
        is_class = family(target) not in _CONVERTS_TO
        return value == NONE and is_class and binder.class_takes_none

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        """Return whether a value can be passed for another type, or ``None`` if that is unknown."""
        if self._is_converted_by_binder(value, target):
            return True
        value_name = family(value)
        target_name = family(target)
        if value_name in _CONVERTS_TO and target_name in _CONVERTS_TO:
            return target_name in _CONVERTS_TO[value_name]
        if value_name == "object":
            # A compiled class cannot take every object, but any other name may be an alias.
            entries = [self._snapshot[name] for name in self._classes.find_classes(target)]
            return not any(entry.kind == "class" for entry in entries)

        value_classes = self._classes.find_classes(value)
        if self._derives_from(value_classes, target):
            return True
        if value_classes and target_name in _NUMBERS:
            for class_name in value_classes:
                methods = (self._snapshot.find(f"{class_name}.{name}") for name in _NUMBER_METHODS)
                if any(methods) or self._snapshot.is_enum(class_name):
                    return True
            return False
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
        # A class that the snapshot does not list, such as a private one, may be iterable.
        if not is_value_known and target_name in _STRUCTURAL_TYPES:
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

    def _may_construct(self, class_name: str, value: Type) -> bool:
        """Return whether a binder may implicitly make an instance of the class from the value.

        It may look up the member of an ``enum.Enum``, or call a constructor with one argument.
        """
        entry = self._snapshot[class_name]
        # An enum that is made with Python's ``enum`` module has bases. A binder's own has none.
        is_python_enum = self._snapshot.is_enum(class_name) and bool(entry.bases)
        if is_python_enum and family(value) in ("bool", "int", "str"):
            return True
        has_unknown_constructor = entry.kind == "python" or entry.snapshot.is_opaque
        if has_unknown_constructor:
            return True
        argument = Parameter("arg", POSITIONAL_ONLY, Annotation.of(value, value.recorded))
        call = Overload((argument,))
        # A constructor of a container, such as ``(arg: Iterable[float])``, takes a list too.
        takes = _StandardConversions().takes
        return find_refused_call(call, forms_to_compare(entry), takes) is None


class _StandardConversions(Classes):
    """Allows the conversions between standard types, but calls no further constructor."""

    def takes(self, target: Type, value: Type) -> bool:
        return includes(target, value, self) is not False

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        return family(target) in _CONVERTS_TO.get(family(value), ())
