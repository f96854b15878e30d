"""Predict how a type checker compares resolved types and forms.

In doubt, these functions say that one overload does hide or overlap another. A needless "yes" only
costs a little precision, while a wrong "no" makes the type checker report an error in the stub.
"""

from collections.abc import Iterable, Mapping

from .._model import Overload, Parameter
from .._model.parameters import VAR_KEYWORD, VAR_POSITIONAL
from .._model.values import literal_value
from .._objects.identity import find_in_mro, module_of, mro_of
from .._signatures.call_search import parameter_for_position
from .._signatures.relation import Classes, Verdict, includes, simple_types
from .._signatures.types import NONE, Type, TypeKind
from .declarations import ANY, ARRAY_LIKE, INDEXABLE, OBJECT, tree_of

#: A parameter of one of these types may take a value of any other.
TAKES_ANYTHING = (ANY, OBJECT, ARRAY_LIKE, Type("collections.abc:Hashable"))
#: Maps a number type to the others that a type checker accepts for it, as ``int`` for ``float``.
_PROMOTIONS: dict[type, tuple[type, ...]] = {float: (int,), complex: (int, float)}
#: The type of the items of each class that is a sequence without being generic.
_ITEM_TYPES = {"builtins:str": Type("builtins:str"), "builtins:bytes": Type("builtins:int")}


class Subtypes(Classes):
    """Compares types by the live classes behind their names."""

    def __init__(self, classes: Mapping[str, type]) -> None:
        """*classes* has the class behind each resolved name, and may grow later."""
        self._classes = classes

    def includes(self, wide: Type, narrow: Type) -> bool:
        """Return whether every value of *narrow* may count as a value of *wide*."""
        return bool(includes(wide, narrow, self))

    def says_nothing(self, tree: Type) -> bool:
        return False

    def are_same(self, one: Type, other: Type) -> Verdict:
        return False  # Resolved names are exact, so ``is_accepted_for`` judges all that differ.

    def is_accepted_for(self, value: Type, target: Type) -> Verdict:
        if target in TAKES_ANYTHING:
            return True
        if value.recorded.startswith("Literal["):
            return self.takes_value(target, literal_value(value.recorded[len("Literal[") : -1]))
        return self._derives_from(value.name, target.name) and self._includes_arguments(
            target, value
        )

    def takes_value(self, wide: Type, value: object) -> bool:
        """Return whether a literal, such as the default ``0``, is certain to fit a type."""
        for target in wide.alternatives:
            if target in (ANY, OBJECT) or (value is None and target == NONE):
                return True
            if target.kind is TypeKind.LITERAL and repr(value) in target.details:
                return True
            cls = self._classes.get(target.name)
            if cls and not target.arguments and _is_subclass(type(value), cls):
                return True
        return False

    def covers(self, wide: Overload, narrow: Overload) -> bool:
        """Return whether *wide* takes every call that *narrow* takes."""
        pairs = pair_parameters(narrow, wide)
        for parameter, target in pairs:
            if target is None or not _is_passed_alike(parameter, target, wide):
                return False
            if not self.includes(tree_of(target.annotation), tree_of(parameter.annotation)):
                return False
        filled = {target.name for _, target in pairs if target}
        return all(target.name in filled for target in wide.parameters if target.required)

    def may_overlap(self, one: Overload, other: Overload) -> bool:
        """Return whether some call may fit both forms."""
        return self._may_take_required(one, other) and self._may_take_required(other, one)

    def _may_take_required(self, form: Overload, other: Overload) -> bool:
        """Return whether *other* may take the arguments that every call of *form* has."""
        for parameter, target in pair_parameters(form, other):
            if not parameter.required:
                continue
            targets = [target, _find_keyword_target(parameter, other)]
            if not any(each and self._share_values(parameter, each) for each in targets):
                return False
        return True

    def _share_values(self, one: Parameter, other: Parameter) -> bool:
        """Return whether two parameters' types may overlap, whatever their type arguments are."""
        for first in _list_simple_types(one):
            for second in _list_simple_types(other):
                if self.includes(first, second) or self.includes(second, first):
                    return True
        return False

    def _derives_from(self, name: str, base_name: str) -> bool:
        if name == base_name:
            return True
        cls = type(None) if name == NONE.name else self._classes.get(name)
        if cls is None:
            return False
        if base_name == INDEXABLE:
            return all(find_in_mro(cls, method)[0] for method in ("__len__", "__getitem__"))
        base = self._classes.get(base_name)
        return base is not None and _is_subclass(cls, base)

    def _includes_arguments(self, wide: Type, narrow: Type) -> bool:
        """Compare the type arguments of two related classes, as far as they correspond."""
        if wide.name == "collections.abc:Callable":
            return True
        if wide.arguments and narrow.name in _ITEM_TYPES:
            return self.includes(wide.arguments[0], _ITEM_TYPES[narrow.name])
        has_fixed_length = wide.name == "builtins:tuple" and Type("...") not in wide.arguments
        if has_fixed_length and len(wide.arguments) != len(narrow.arguments):
            return False
        pairs = zip(wide.arguments, narrow.arguments, strict=False)
        return all(
            "..." in (one.name, other.name) or self.includes(one, other) for one, other in pairs
        )


def pair_parameters(form: Overload, other: Overload) -> list[tuple[Parameter, Parameter | None]]:
    """Pair each parameter of *form* with the one of *other* that would get its argument."""
    pairs = []
    for index, parameter in enumerate(form.parameters):
        target = None
        if parameter.stars:
            target = next((each for each in other.parameters if each.kind is parameter.kind), None)
        elif parameter.by_position:
            target = parameter_for_position(other, index)
        else:
            target = _find_keyword_target(parameter, other)
        pairs.append((parameter, target))
    return pairs


def _find_keyword_target(parameter: Parameter, form: Overload) -> Parameter | None:
    """Return the parameter of *form* that takes the keyword of *parameter*, if it has a keyword."""
    if not parameter.by_keyword:
        return None
    for target in form.parameters:
        if target.kind is VAR_KEYWORD or (target.by_keyword and target.name == parameter.name):
            return target
    return None


def _is_passed_alike(parameter: Parameter, target: Parameter, form: Overload) -> bool:
    """Return whether *target*, a parameter of *form*, allows all that *parameter* does.

    It must be optional if *parameter* is, and must take the same keyword if *parameter* has one.
    """
    if target.required and not parameter.required:
        return False
    if not parameter.by_keyword:
        return True
    keyword_target = _find_keyword_target(parameter, form)
    if target.kind is VAR_POSITIONAL or not target.required:
        return keyword_target is not None and (
            keyword_target is target or bool(keyword_target.stars)
        )
    return keyword_target is target


def _list_simple_types(parameter: Parameter) -> list[Type]:
    """Return the alternatives of a parameter's type, with a bare ``list`` for ``list[int]``."""
    trees = simple_types(tree_of(parameter.annotation))
    return [Type(tree.name) if tree.arguments else tree for tree in trees]


def _is_subclass(cls: type, base: type) -> bool:
    """Return whether a type checker takes a class for a subclass, by descent or by its methods."""
    ancestors = mro_of(cls)
    if any(each in ancestors for each in (base, *_PROMOTIONS.get(base, ()))):
        return True
    if base is Iterable and find_in_mro(cls, "__getitem__")[0]:
        return True  # The stub adds an ``__iter__`` to such a class.
    # Only these modules are asked, because ``issubclass`` may run the code of a metaclass.
    if module_of(base) not in ("collections.abc", "typing", "os"):
        return False
    try:
        return issubclass(cls, base)
    except TypeError:
        return False
