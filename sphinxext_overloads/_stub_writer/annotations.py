"""Turn a recorded type into one that is valid in a stub, and that refuses no working call.

A type that was tidied for a page is too narrow for a type checker: a parameter that is shown as
``list[int]`` takes a tuple too. A name that does not lead to a class becomes ``Any``.
"""

import builtins
import enum
import importlib
import re
from collections.abc import Iterable, Mapping, Sequence, Set
from typing import NamedTuple

from .._model import Conversions
from .._model.loaded import MISSING, find_loaded
from .._model.values import WELL_KNOWN, full_name, literal_value
from .._objects.identity import class_dict, find_in_mro, mro_of
from .._objects.locate import try_import
from .._objects.native import is_container
from .._objects.type_names import find_class
from .._signatures.type_parser import type_of
from .._signatures.types import NONE, Type, TypeKind, union_of
from .catalogue import Catalogue
from .declarations import ANY, ARRAY_LIKE, INDEXABLE, OBJECT, either

_ELLIPSIS = Type("...")
_TUPLE = "builtins:tuple"
_CALLABLE = "collections.abc:Callable"
#: The number of type arguments of each generic class. Any other class is written without them.
_ARGUMENT_COUNTS = {
    **{f"builtins:{name}": 1 for name in ("list", "set", "frozenset", "type")},
    **{
        f"collections.abc:{name}": 1
        for name in "Awaitable Collection Container Iterable Iterator KeysView MutableSequence"
        " MutableSet Sequence Set ValuesView AsyncIterable AsyncIterator".split()
    },
    **{f"collections.abc:{name}": 2 for name in ("Mapping", "MutableMapping", "ItemsView")},
    "builtins:dict": 2,
    "collections.abc:Generator": 3,
    "os:PathLike": 1,
}
#: A type checker refuses a ``list[bool]`` for a ``list[int]``, but not for a ``Sequence[int]``.
_READ_ONLY_CONTAINERS = {"builtins:list": Sequence, "builtins:set": Set, "builtins:dict": Mapping}
#: The first argument of these classes must match exactly, so widening it would refuse calls.
_INVARIANT = re.compile(r".*:(?:Mapping|Mutable\w+)")
#: Matches the name of one of NumPy's scalar types, such as ``uint8``.
_DTYPE = re.compile(r"u?int(?:8|16|32|64)|float(?:16|32|64)|complex(?:64|128)")


class Context(NamedTuple):
    """What is needed to understand the types of one form."""

    #: The modules in which a short name is looked up.
    scopes: tuple[str, ...]
    conversions: Conversions = Conversions()
    links: tuple[tuple[str, str], ...] = ()
    #: Whether a parameter of type ``bool`` is widened as the binder's conversions say.
    widens_bool: bool = True
    #: Whether the form belongs to a container, whose methods return that class and not a copy.
    is_in_container: bool = False


class Annotator:
    """Resolves and widens types.

    In each method, *is_input* is true for a value that the caller passes to the library.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        # A binder imports these only when it converts a value, but names their classes at once.
        for module in ("datetime", "decimal", "fractions", "pathlib", "uuid"):
            importlib.import_module(module)
        self._cache: dict[tuple[object, ...], Type] = {}

    def parameter(self, annotation: str | None, context: Context) -> Type:
        """Return the type of everything that a parameter with this annotation takes."""
        return self._convert_cached(annotation, context, is_input=True)

    def result(self, annotation: str | None, context: Context) -> Type:
        """Return the type of a value that is returned or read."""
        return self._convert_cached(annotation, context, is_input=False)

    def instance(self, cls: type) -> Type:
        """Return the type of the instances of a class, such as ``list[Any]`` for ``list``."""
        name = self._catalogue.name_of(cls)
        if name is None or name == ANY.name:
            return ANY
        if name == _TUPLE:
            return Type(name, (ANY, _ELLIPSIS))
        if name == _CALLABLE:
            return Type(name, (_ELLIPSIS, ANY))
        return Type(name, (ANY,) * _ARGUMENT_COUNTS.get(name, 0))

    def _convert_cached(self, annotation: str | None, context: Context, *, is_input: bool) -> Type:
        """Convert each type once, because a library uses the same few in thousands of forms."""
        if not annotation:
            return ANY
        tree = type_of(annotation)
        links = tuple(link for link in context.links if link[0] in annotation)
        flags = (context.widens_bool, context.is_in_container)
        surroundings = (context.scopes, context.conversions.binder, flags, links)
        key = (annotation, tree.recorded, is_input, surroundings)
        if key not in self._cache:
            self._cache[key] = self._convert(tree, context, is_input=is_input)
        return self._cache[key]

    def _convert(self, tree: Type, context: Context, *, is_input: bool) -> Type:
        if tree.kind is TypeKind.UNREADABLE:
            return ANY
        if tree.kind is TypeKind.UNION:
            return either(self._convert_all(tree.arguments, context, is_input=is_input))
        if tree.kind is TypeKind.LITERAL:
            if all(type(literal_value(value)) in (str, bytes, int, bool) for value in tree.details):
                return Type("typing:Literal", kind=TypeKind.LITERAL, details=tree.details)
            return ANY
        if tree.name == "None":
            return NONE
        if tree.name == "bool" and not context.widens_bool:
            return self.instance(bool)

        wider_names = context.conversions.stub_types.get(tree.name)
        if is_input and wider_names and not tree.arguments:
            # The binder lists all the types that it takes for this one.
            alternatives = []
            for name in wider_names:
                if name.startswith("typing.Supports"):
                    alternatives.append(self.instance(find_loaded(name)))
                else:
                    alternatives.append(self.parameter(name, Context(())))
            return either(alternatives)

        if tree.name in ("ndarray", "NDArray", "ArrayLike"):
            return self._convert_array(tree, is_input=is_input)
        cls = self._find_class(tree, context)
        if cls is None:
            return ANY
        return self._convert_class(cls, tree, context, is_input=is_input)

    def _convert_all(
        self, trees: Iterable[Type], context: Context, *, is_input: bool
    ) -> tuple[Type, ...]:
        return tuple(self._convert(tree, context, is_input=is_input) for tree in trees)

    def _convert_class(self, cls: type, tree: Type, context: Context, *, is_input: bool) -> Type:
        bare = self.instance(cls)
        if bare == OBJECT and not is_input:
            return ANY  # A type checker would allow nothing to be done with an ``object``.
        if bare.arguments and tree.arguments:
            generic = self._convert_generic(bare, tree.arguments, context, is_input=is_input)
            return self._widen_generic(generic, tree, context.conversions) if is_input else generic
        if is_input and cls is Sequence and context.conversions.takes_any_sequence:
            return Type(INDEXABLE, (ANY,))
        if bare.name.partition(":")[0] not in self._catalogue.modules:
            return bare
        if is_input:
            return self._widen_library_class(cls, tree, context.conversions)
        if context.is_in_container or not is_copied_container(cls, context.conversions):
            return bare
        # The binder copies a sequence into a tuple. A map may arrive as a dict or as it is.
        return ANY if find_in_mro(cls, "keys")[0] else self.instance(tuple)

    def _widen_library_class(self, cls: type, tree: Type, conversions: Conversions) -> Type:
        """Return a class together with the other values that the binder takes in its place."""
        members = class_dict(cls)
        if members.get("_is_protocol") or "__total__" in members:
            return ANY  # Unrelated values fit a ``Protocol`` or a ``TypedDict``.
        alternatives = [self.instance(cls)]
        if is_container(cls, conversions):
            alternatives.append(self.instance(Mapping if find_in_mro(cls, "keys")[0] else Iterable))
        if conversions.enum_takes_int and enum.Enum in mro_of(cls):
            alternatives.append(self.instance(int))
        if conversions.nullable_type and conversions.nullable_type.search(tree.recorded):
            alternatives.append(NONE)
        return union_of(alternatives)

    def _widen_generic(self, generic: Type, recorded: Type, conversions: Conversions) -> Type:
        """Return a container or a callback, with the other values that the binder takes for it."""
        if recorded.name in conversions.iterable_types:
            return Type(self.instance(Iterable).name, generic.arguments)
        if generic.name == _CALLABLE and conversions.callback_takes_none:
            return union_of([generic, NONE])
        if not conversions.takes_any_sequence:
            return generic
        if generic.name == _TUPLE:
            return union_of([generic, self.instance(list)])
        if _is_sequence_of_numbers(recorded):
            return union_of([generic, Type(INDEXABLE, generic.arguments)])
        return generic

    def _convert_generic(
        self, bare: Type, arguments: tuple[Type, ...], context: Context, *, is_input: bool
    ) -> Type:
        """Return a generic class with its arguments, or *bare* if their number is wrong."""
        if bare.name == _TUPLE:
            return self._convert_tuple(arguments, context, is_input=is_input)
        if len(arguments) != len(bare.arguments):
            return bare
        if bare.name == _CALLABLE:
            return self._convert_callable(arguments, context, is_input=is_input)
        if bare.name in ("os:PathLike", "builtins:type"):
            # Drop the argument, which may be invalid: ``PathLike`` allows only str and bytes.
            return bare
        converted = self._convert_all(arguments, context, is_input=is_input)
        if not is_input:
            return Type(bare.name, converted)
        name = bare.name
        if name in _READ_ONLY_CONTAINERS:
            name = self.instance(_READ_ONLY_CONTAINERS[name]).name
        if _INVARIANT.fullmatch(name):
            key = self.instance(str) if arguments[0].name == "str" else ANY
            converted = (key, *converted[1:])
        return Type(name, converted)

    def _convert_tuple(self, items: tuple[Type, ...], context: Context, *, is_input: bool) -> Type:
        converted = self._convert_all(items, context, is_input=is_input)
        item_names = [item.name for item in items]
        if item_names[1:] == ["..."]:
            return Type(_TUPLE, (converted[0], _ELLIPSIS))
        if any(name in ("...", "()") or name.startswith("*") for name in item_names):
            return self.instance(tuple)
        return Type(_TUPLE, converted)

    def _convert_callable(
        self, arguments: tuple[Type, ...], context: Context, *, is_input: bool
    ) -> Type:
        """Return a ``Callable``. The arguments of a callback flow out of the library."""
        parameters, result = arguments
        converted_result = self._convert(result, context, is_input=is_input)
        if is_input and converted_result == NONE:
            converted_result = ANY  # The library ignores whatever the callback returns.
        if parameters.name or parameters.kind is not TypeKind.NAMED:
            return Type(_CALLABLE, (_ELLIPSIS, converted_result))
        converted = self._convert_all(parameters.arguments, context, is_input=not is_input)
        return Type(_CALLABLE, (Type("", converted), converted_result))

    def _convert_array(self, tree: Type, *, is_input: bool) -> Type:
        """Return a NumPy type. A parameter gets no dtype, because arrays are often converted."""
        is_numpy = tree.name != "ndarray" or "numpy" in tree.recorded
        if not is_numpy or try_import("numpy") is MISSING:
            return ANY
        if tree.name == "ArrayLike":
            return ARRAY_LIKE if is_input else ANY
        dtype = ANY
        if tree.details and _DTYPE.fullmatch(tree.details[0]) and not is_input:
            dtype = self.instance(find_loaded(f"numpy.{tree.details[0]}"))
        self._catalogue.classes["numpy.typing:NDArray"] = find_loaded("numpy.ndarray")
        return Type("numpy.typing:NDArray", (dtype,))

    def _find_class(self, tree: Type, context: Context) -> type | None:
        """Return the class that a name means, or ``None`` if that is not certain."""
        name = tree.name
        if name in WELL_KNOWN:
            # A bare ``Sequence`` may be the library's own class of that name.
            is_bare = "." not in tree.recorded and not tree.arguments
            may_be_own = is_bare and self._catalogue.has_class_called(name)
            # Few of the objects that work as files derive from ``IO``.
            return None if may_be_own or name in ("IO", "Annotated", "Buffer") else find_class(name)
        scopes = () if name in vars(builtins) else context.scopes
        cls = find_class(full_name(name, dict(context.links)), scopes)
        # Some binders write the bare name of a class, even if it is in another module.
        if cls is None and context.conversions.writes_bare_names:
            return self._catalogue.only_class_called(name)
        return cls


def _is_sequence_of_numbers(tree: Type) -> bool:
    """Return true for a type such as ``list[float]`` or ``Sequence[Sequence[int]]``."""
    if tree.name not in ("list", "Sequence") or len(tree.arguments) != 1:
        return False
    (item,) = tree.arguments
    return item.name in ("int", "float", "complex") or _is_sequence_of_numbers(item)


def is_copied_container(cls: type, conversions: Conversions) -> bool:
    """Return whether the binder copies a result of this class into one of Python's containers."""
    return any(find_in_mro(cls, name)[0] for name in conversions.copied_container_marks)
