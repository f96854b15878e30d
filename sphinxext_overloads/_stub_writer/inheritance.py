"""Find the members whose true signatures break a type checker's rules for classes.

C++ lets a subclass hide a method with one of another signature, and puts no rules on operators.
The stub keeps the true signature, and marks or rephrases the member so that it is not reported.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from .._model import Parameter
from .._objects.identity import class_dict, mro_of
from .._objects.native import is_standard_class
from .._signatures.types import Type
from .catalogue import Catalogue
from .declarations import ANY, Class, Declaration, Function, Property, Variable, tree_of

_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor".split()
#: Maps each in-place operator to the operator that Python falls back on.
_IN_PLACE = {f"__i{name}__": f"__{name}__" for name in _ARITHMETIC}
#: Maps each reflected operator to the operator of the other operand that Python tries first.
_REFLECTED = {
    **{f"__r{name}__": f"__{name}__" for name in _ARITHMETIC},
    **{"__lt__": "__gt__", "__gt__": "__lt__", "__le__": "__ge__", "__ge__": "__le__"},
}
#: The result of each method of ``object`` that a stub may declare again.
_RESULTS_IN_OBJECT = {
    **dict.fromkeys(("__eq__", "__ne__"), Type("builtins:bool")),
    **dict.fromkeys(("__str__", "__repr__"), Type("builtins:str")),
    "__hash__": Type("builtins:int"),
}


class Hierarchy:
    """The declared classes, for comparing each with its ancestors."""

    def __init__(self, classes: Sequence[Class], catalogue: Catalogue) -> None:
        self._declarations = {id(declaration.cls): declaration for declaration in classes}
        self._catalogue = catalogue

    def mark_conflicts(self) -> None:
        """Fill in ``ignored_errors`` and ``indirect_operators`` of every class."""
        # A base has a shorter list of ancestors than its subclasses, and so comes before them.
        for declaration in sorted(self._declarations.values(), key=_count_ancestors):
            self._repeat_disputed_members(declaration)
            for name, member in declaration.members.items():
                if isinstance(member, Function) and self._breaks_operator_rule(declaration, name):
                    declaration.indirect_operators.add(name)
                codes = set()
                for other in self._find_inherited(declaration.cls, name):
                    if not self._may_override(name, member, other):
                        codes.update(_predict_error_codes(declaration, name, other))
                if codes:
                    declaration.ignored_errors[name] = ", ".join(sorted(codes))

    def _find_inherited(self, cls: type, name: str) -> Iterator[Declaration | type]:
        """Yield each ancestor's declaration of a name, or the ancestor if it gets no stub."""
        for base in mro_of(cls)[1:]:
            declaration = self._declarations.get(id(base))
            if declaration is not None:
                if name in declaration.members:
                    yield declaration.members[name]
            elif _may_declare(base, name) and self._is_known_to_checkers(base):
                yield base

    def _is_known_to_checkers(self, cls: type) -> bool:
        return is_standard_class(cls) or self._catalogue.name_of(cls) is not None

    def _repeat_disputed_members(self, declaration: Class) -> None:
        """Copy into a class each member that two bases declare differently. The first wins."""
        if len(declaration.bases) < 2:
            return
        ancestors = [self._declarations.get(id(base)) for base in mro_of(declaration.cls)[1:]]
        names = {name for ancestor in ancestors if ancestor for name in ancestor.members}
        for name in sorted(names - declaration.members.keys()):
            first, *others = self._find_inherited(declaration.cls, name)
            if isinstance(first, (type, Class)):
                continue
            if not all(self._may_override(name, first, other) for other in others):
                declaration.members[name] = first

    def _may_override(self, name: str, member: Declaration, other: Declaration | type) -> bool:
        """Return whether a type checker is certain to accept *member* in place of *other*."""
        if name in ("__init__", "__new__"):
            return True
        if other is object:
            return _fits_object(name, member)
        if isinstance(member, Function) and isinstance(other, Function):
            return self._has_same_calls(member, other)
        if isinstance(member, Property) and isinstance(other, Property) and not other.setter:
            return self._is_as_precise(member.type, other.type)
        return member == other

    def _has_same_calls(self, function: Function, other: Function) -> bool:
        if function.kind != other.kind or len(function.forms) != len(other.forms):
            return False
        return all(
            form.parameters == other_form.parameters
            and form.asynchronous == other_form.asynchronous
            and self._is_as_precise(tree_of(form.returns), tree_of(other_form.returns))
            for form, other_form in zip(function.forms, other.forms, strict=True)
        )

    def _is_as_precise(self, result: Type, inherited: Type) -> bool:
        if result == inherited or ANY in (result, inherited):
            return True
        cls = self._catalogue.classes.get(result.name)
        if cls is None or inherited.arguments:
            return False
        return self._catalogue.classes.get(inherited.name) in mro_of(cls)

    def _breaks_operator_rule(self, declaration: Class, name: str) -> bool:
        """Return whether a type checker may object to an operator because of its counterpart.

        It wants ``+=`` to take the same operands as ``+``. It also wants ``a.__radd__(b)`` to have
        the same result as ``b.__add__(a)``. Neither rule applies to a method that is assigned.
        """
        function = declaration.members[name]
        assert isinstance(function, Function)
        if name in _IN_PLACE:
            plain = self._find_member(declaration.cls, _IN_PLACE[name])
            return plain is not None and _list_operands(plain) != _list_operands(function)
        if name in _REFLECTED:
            return self._may_clash_with_operand(declaration.cls, function, _REFLECTED[name])
        return False

    def _may_clash_with_operand(self, cls: type, function: Function, counterpart: str) -> bool:
        """Return whether an operand's *counterpart* method may have another result type."""
        has_standard_base = any(map(is_standard_class, mro_of(cls)[:-1]))
        for form in function.forms:
            if len(form.parameters) != 1:
                return not form.placeholder
            for operand in tree_of(form.parameters[0].annotation).alternatives:
                operand_class = self._catalogue.classes.get(operand.name, object)
                # The operators of a class such as ``float`` take no class of the library.
                if is_standard_class(operand_class) and not has_standard_base:
                    continue
                other = self._find_member(operand_class, counterpart)
                if other is not None and _list_results(other) != {tree_of(form.returns)}:
                    return True
        return False

    def _find_member(self, cls: type, name: str) -> Declaration | type | None:
        declaration = self._declarations.get(id(cls))
        if declaration is not None and name in declaration.members:
            return declaration.members[name]
        if declaration is None and name in class_dict(cls):
            return cls
        return next(self._find_inherited(cls, name), None)


def _predict_error_codes(declaration: Class, name: str, other: Declaration | type) -> list[str]:
    """Return the codes under which mypy reports a member that does not fit an inherited one."""
    member = declaration.members[name]
    if isinstance(member, Property) and member.setter is None and _is_writable(other):
        return ["misc", "override"]
    if isinstance(member, (Function, Property)) and name not in declaration.indirect_operators:
        return ["override"]
    if isinstance(member, Variable) and name != "__hash__" and _may_differ_in_scope(member, other):
        return ["assignment", "misc"]
    return ["assignment"]


def _is_writable(member: Declaration | type) -> bool:
    return isinstance(member, Property) and member.setter is not None


def _may_differ_in_scope(variable: Variable, other: Declaration | type) -> bool:
    """Return whether one of the two members may be a ``ClassVar`` while the other is not.

    A stub declares each variable in a class as a ``ClassVar``, unless its type is ``Any``.
    """
    if isinstance(other, Variable):
        return (variable.type == ANY) != (other.type == ANY)
    return isinstance(other, (Property, type))


def _count_ancestors(declaration: Class) -> int:
    return len(mro_of(declaration.cls))


def _may_declare(base: type, name: str) -> bool:
    """Return whether the stub of a class from another library may declare a name."""
    members: Mapping[str, object] = class_dict(base)
    return name in members and (base is not object or name in _RESULTS_IN_OBJECT)


def _fits_object(name: str, member: Declaration) -> bool:
    """Return whether a method such as ``__eq__`` has the result type of ``object``'s own method."""
    if not isinstance(member, Function) or member.kind != "method":
        return False
    return _list_results(member) <= {_RESULTS_IN_OBJECT[name], ANY}


def _list_operands(member: Declaration | type) -> list[list[Parameter]]:
    """Return the parameters of each form of an operator, without their names."""
    if not isinstance(member, Function):
        return []
    return [[replace(each, name="") for each in form.parameters] for form in member.forms]


def _list_results(member: Declaration | type) -> set[Type]:
    if not isinstance(member, Function):
        return set()
    return {tree_of(form.returns) for form in member.forms}
