"""Whether a parameter still takes a value of some type. In doubt, it does."""

from collections.abc import Collection, Iterable

from .._model import Api, Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY
from .._signatures.calls import Takes, failing_call, types_of
from .._signatures.types import OBJECT, UNREADABLE, Type

_NUMBERS = ("bool", "int", "float", "complex")
#: The types whose conversions are known, each with those that some binder lets it pass for.
_PASSES_FOR = {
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
#: Of those, the ones that an instance of a library's class cannot pass for.
_CLOSED = ("None", "str", "bytes", "slice")
_PROTOCOLS = ("Supports", "Number", "Real", "Integral", "Hashable", "Sized", "Collection")


class Classes:
    """The classes of one release, by the last part of any of their names."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._named: dict[str, list[str]] = {}
        for name in (*api, *api.aliases):
            if api[name].kind in ("class", "python"):
                self._named.setdefault(name.rpartition(".")[2], []).append(api[name].name)

    def takes_after(self, earlier: Iterable[Overload]) -> Takes:
        """The judge for the forms that follow the *earlier* ones of a callable.

        A type that those had beside another did not stand for it, so only a type that is new
        may be an alias or a conversion in disguise.
        """
        familiar = {t.name for form in earlier for p in form.parameters for t in types_of(p)}

        def takes(types: frozenset[Type], value: Type) -> bool:
            return any(self._passes(value, each, familiar, takes) for each in types)

        return takes

    def _passes(self, value: Type, target: Type, familiar: Collection[str], takes: Takes) -> bool:
        if target == OBJECT or UNREADABLE in (value.name, target.name):
            return True
        if value.name == target.name:
            return _arguments_pass(value, target, takes)
        if value.name[0] in "'\"":  # One value of a ``Literal``.
            return False
        if value.name in _PASSES_FOR and target.name in _PASSES_FOR:
            return target.name in _PASSES_FOR[value.name]
        if value == OBJECT:
            return target.name not in self._named
        ours, theirs = self._named.get(value.name, []), self._named.get(target.name, [])
        lineage = {base for cls in ours for base in self._api.lineage(cls)}
        if lineage.intersection(theirs) or target.name in (n.rpartition(".")[2] for n in lineage):
            return True
        if ours and target.name in _PASSES_FOR:
            return target.name not in _CLOSED and (
                target.name not in _NUMBERS or any(map(self._is_number, ours))
            )
        known = [
            bool(each.name in _PASSES_FOR or self._named.get(each.name)) for each in (value, target)
        ]
        if target.name.startswith(_PROTOCOLS) or not any(known):
            return True
        if target.name in familiar:
            return False
        return not all(known) or any(self._converts(cls, value) for cls in theirs)

    def _is_number(self, cls: str) -> bool:
        methods = ("__index__", "__int__", "__float__", "__complex__", "__bool__")
        return self._api.is_enum(cls) or any(self._api.find(f"{cls}.{m}") for m in methods)

    def _converts(self, cls: str, value: Type) -> bool:
        """A binder may call a constructor of one argument unasked, or look an ``enum.Enum`` up."""
        entry = self._api[cls]
        if self._api.is_enum(cls) and entry.bases and value.name in ("int", "str"):
            return True
        call = Overload((Parameter("arg", POSITIONAL_ONLY, str(value)),))
        unknown = entry.kind == "python" or entry.opaque
        return unknown or failing_call(call, entry.forms, takes_surely) is None


def takes_surely(types: frozenset[Type], value: Type) -> bool:
    """Whether the types name that of the value, as far as they can be read."""
    return any(
        each == OBJECT
        or UNREADABLE in (value.name, each.name)
        or (each.name == value.name and _arguments_pass(value, each, takes_surely))
        for each in types
    )


def _arguments_pass(value: Type, target: Type, takes: Takes) -> bool:
    if not (value.arguments and target.arguments):
        return True
    if len(value.arguments) != len(target.arguments):  # Only ``tuple[int, ...]`` may take both.
        return any(Type(UNREADABLE) in each for each in (*value.arguments, *target.arguments))
    pairs = zip(value.arguments, target.arguments, strict=True)
    return all(takes(theirs, each) for ours, theirs in pairs for each in ours)
