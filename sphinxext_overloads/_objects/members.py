"""Every public member of a module or class, for the commands that take a whole package."""

from collections.abc import Callable, Iterator
from typing import Any

from .._model import Problem
from .._model.loaded import attribute, class_attribute, is_class, is_module, loaded
from .enums import enum_members, is_enum
from .identity import bases_of, definer, function_in, module_of, text_attribute
from .locate import from_standard_library, member_subject, subject_at
from .names import public_name
from .native import DESCRIPTORS, binary_of, in_standard_library, is_native_function
from .subject import Subject
from .submodules import with_submodules

#: Special methods that every class has, or that only Python and the binder call.
_PLUMBING = frozenset(
    "__class__ __class_getitem__ __del__ __delattr__ __dir__ __format__ __getattribute__"
    " __getstate__ __init__ __init_subclass__ __new__ __reduce__ __reduce_ex__ __setattr__"
    " __setstate__ __sizeof__ __subclasshook__ __swig_destroy__ __getattr__"
    " __reduce_cython__ __setstate_cython__".split()
)


class Walk:
    def __init__(
        self,
        submodules: bool,
        on_module: Callable[[str], None] = lambda name: None,
        deep: bool = True,
    ) -> None:
        """*on_module* hears the name of each module. Unless *deep*, it enters no inner class."""
        self._deep = deep
        self._submodules = submodules
        self._on_module = on_module
        #: Submodules that failed to import.
        self.problems: list[Problem] = []
        #: The modules and classes that were gone through.
        self.namespaces: dict[str, Any] = {}
        #: The classes that are listed with all that they inherit.
        self._whole: set[str] = set()

    def subjects(self, name: str, obj: Any) -> Iterator[Subject]:
        """*obj* itself if it is callable, then what is in it. An alias comes under each name."""
        if not is_module(obj):
            subject = subject_at(name, obj)
            yield subject
            if subject.kind == "class":
                yield from self._members(subject, all_inherited=self._deep)
            return
        for found in with_submodules(name, obj) if self._submodules else [(name, obj)]:
            if isinstance(found, Problem):
                self.problems.append(found)
            else:
                self._on_module(found[0])
                yield from self._contents(*found)

    def data_names(self, name: str) -> list[str]:
        """The full names of the data in a module or class that the walk has gone through."""
        return [f"{name}.{each}" for each in data_names(self.namespaces[name], name in self._whole)]

    def _contents(self, name: str, module: Any) -> Iterator[Subject]:
        self.namespaces[name] = module
        exported = vars(module).get("__all__")
        exported = exported if type(exported) in (list, tuple) else ()
        # A compiled module may make its classes only when they are asked for.
        for member in sorted(dir(module) if binary_of(module) else tuple(vars(module))):
            obj = attribute(module, member) if not member.startswith("_") else None
            if not (is_class(obj) or callable(obj)) or not member.isidentifier():
                continue
            if member in exported or _belongs(obj, name, member):
                subject = subject_at(f"{name}.{member}", obj)
                borrowed = from_standard_library(subject) and not in_standard_library(name)
                if borrowed and not is_class(obj):
                    continue
                yield subject
                if subject.kind == "class" and self._deep:
                    yield from self._members(subject, all_inherited=False)

    def _members(self, outer: Subject, all_inherited: bool) -> Iterator[Subject]:
        cls = outer.obj
        self.namespaces[outer.name] = cls
        self._whole.update([outer.name] if all_inherited else ())
        bases = bases_of(cls)
        for name in sorted(_own_names(cls, all_inherited) - _PLUMBING):
            special = name.startswith("__") and name.endswith("__")
            owner, raw = definer(cls, name)
            if (name.startswith("_") and not special) or not name.isidentifier():
                continue
            if not _may_be_method(raw, bases):
                continue
            obj = class_attribute(cls, name)
            nested = is_class(obj) and text_attribute(obj, "__qualname__").endswith(
                f"{cls.__name__}.{name}"
            )
            if not callable(obj) or (is_class(obj) and not nested):
                continue
            subject = member_subject(outer.module, f"{outer.qualname}.{name}", cls, obj)
            if owner is cls or not from_standard_library(subject):
                yield subject
                if nested and self._deep and outer.qualname.count(".") < 4:
                    yield from self._members(subject, all_inherited)


def data_names(holder: Any, all_inherited: bool = False) -> list[str]:
    """The public names in a module or class that are not those of callables or modules."""
    if is_module(holder):
        found = dict(vars(holder))
        if type(exported := found.get("__all__")) in (list, tuple):
            found = {name: found[name] for name in exported or () if name in found}
    else:
        found = {name: definer(holder, name)[1] for name in _own_names(holder, all_inherited)}
        found |= dict.fromkeys(enum_members(holder) if is_enum(holder) else ())
    return sorted(
        name
        for name, raw in found.items()
        if name.isidentifier() and not name.startswith("_")
        if not (callable(function_in(raw)) or is_module(raw))
    )


def _own_names(cls: type, all_inherited: bool) -> set[str]:
    """What a class inherits through a public base is listed under that base."""
    bases = bases_of(cls)[:-1]
    reach = (i for i in range(1, len(bases)) if not all_inherited and _stands_alone(bases[i]))
    own = bases[: next(reach, len(bases))]
    return {name for base in own for name in tuple(vars(base)) if type(name) is str}


def public_bases(cls: type) -> tuple[str, ...]:
    """The bases whose members a walk does not list under the class itself."""
    return tuple(public_name(base) for base in bases_of(cls)[1:-1] if _stands_alone(base))


def _may_be_method(raw: Any, bases: tuple[type, ...]) -> bool:
    """Not data, and not a method that was copied from an unrelated class."""
    if issubclass(type(raw), DESCRIPTORS):
        return raw.__objclass__ in bases
    return callable(raw) or hasattr(type(raw), "__get__")


def _stands_alone(cls: type) -> bool:
    name = public_name(cls)
    return "._" not in name and loaded(name) is cls


def _belongs(obj: Any, module: str, name: str) -> bool:
    """Whether an object is offered by *module*, rather than just imported for its own use."""
    home = module_of(obj)
    if home == module or home.startswith(module + "."):
        return True
    if not is_class(obj):
        package = module.partition(".")[0]
        return is_native_function(obj) and home.partition(".")[0].lstrip("_") in (package, "")
    if home == "builtins":  # What a compiled class says if it names no module.
        return obj.__name__ == name and loaded(f"builtins.{name}") is not obj
    # A class of a private module is offered by the module that gives it its public name.
    return public_name(obj, module).rpartition(".")[0] == module
