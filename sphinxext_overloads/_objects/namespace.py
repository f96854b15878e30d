"""The public members of one module or class. Every front end lists members in this way."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._model.loaded import find_loaded, get_class_attribute, is_class, is_module, safe_getattr
from .enums import enum_members, is_enum
from .identity import find_in_mro, get_text_attribute, module_of, mro_of, unwrap_method
from .locate import from_standard_library, member_subject, split_name, subject_at
from .native import (
    DESCRIPTORS,
    binary_of,
    in_standard_library,
    is_compiled_module,
    is_native_function,
)
from .native_types import BINDER_PLUMBING
from .public_names import public_name
from .subject import Subject

#: Special methods that every class has, or that only Python and the binder call.
_PLUMBING = BINDER_PLUMBING.union(
    "__class__ __class_getitem__ __del__ __delattr__ __dir__ __format__ __getattribute__"
    " __getstate__ __init__ __init_subclass__ __new__ __reduce__ __reduce_ex__ __setattr__"
    " __setstate__ __sizeof__ __subclasshook__ __getattr__".split()
)


@dataclass(frozen=True)
class Namespace:
    """A module or class, under the name that it was found by."""

    name: str
    obj: Any
    #: A class also lists what it inherits from a public base, which that base would list itself.
    with_inherited: bool = False

    def callables(self) -> Iterator[Subject]:
        """Yield its functions, methods and classes. An alias comes under each of its names."""
        return self._module_callables() if is_module(self.obj) else self._class_callables()

    def data_names(self) -> list[str]:
        """Return the names of the members that are neither callables nor modules."""
        values = self._module_values() if is_module(self.obj) else self._class_values()
        public = (name for name in values if name.isidentifier() and not name.startswith("_"))
        return sorted(name for name in public if _is_data(values[name]))

    def inner_modules(self) -> list[str]:
        """Return the names of the submodules that a binary has made, which have no file."""
        if not is_module(self.obj):
            return []
        return [name for name, value in vars(self.obj).items() if is_inner_module(value, self.obj)]

    def _module_callables(self) -> Iterator[Subject]:
        module = self.obj
        exported = self._exported_names() or ()
        # A compiled module may make its classes only when they are asked for.
        names = dir(module) if binary_of(module) else tuple(vars(module))
        for name in sorted(names):
            if name.startswith("_") or not name.isidentifier():
                continue
            obj = safe_getattr(module, name)
            if not callable(obj) or not (name in exported or _belongs(obj, self.name, name)):
                continue
            subject = subject_at(f"{self.name}.{name}", obj)
            is_borrowed = from_standard_library(subject) and not in_standard_library(self.name)
            if is_class(obj) or not is_borrowed:
                yield subject

    def _class_callables(self) -> Iterator[Subject]:
        cls = self.obj
        module, qualname = split_name(self.name)
        for name in sorted(self._class_names() - _PLUMBING):
            owner, raw = find_in_mro(cls, name)
            if not _is_public_or_special(name) or not _may_be_method(raw, cls):
                continue
            obj = get_class_attribute(cls, name)
            if not callable(obj) or (is_class(obj) and not _is_nested(obj, cls, name)):
                continue
            subject = member_subject(module, f"{qualname}.{name}", cls, obj)
            if owner is cls or not from_standard_library(subject):
                yield subject

    def _module_values(self) -> dict[str, Any]:
        values = dict(vars(self.obj))
        exported = self._exported_names()
        if exported is None:
            return values
        return {name: values[name] for name in exported if name in values}

    def _class_values(self) -> dict[str, Any]:
        values = {name: find_in_mro(self.obj, name)[1] for name in self._class_names()}
        if is_enum(self.obj):
            values.update(dict.fromkeys(enum_members(self.obj)))
        return values

    def _exported_names(self) -> list[str] | None:
        exported = vars(self.obj).get("__all__")
        return list(exported or ()) if type(exported) in (list, tuple) else None

    def _class_names(self) -> set[str]:
        """Return the names in the class, and in its bases up to the first public one."""
        names: set[str] = set()
        for base in mro_of(self.obj)[:-1]:
            if base is not self.obj and not self.with_inherited and _is_public_class(base):
                break
            names.update(name for name in tuple(vars(base)) if type(name) is str)
        return names


def public_bases(cls: type) -> tuple[str, ...]:
    """Return the bases whose members are not listed under the class itself."""
    return tuple(public_name(base) for base in mro_of(cls)[1:-1] if _is_public_class(base))


def is_inner_module(module: Any, parent: Any) -> bool:
    """Return whether a binary of the parent's package has made this submodule."""
    if not is_compiled_module(module) or "__file__" in vars(module):
        return False
    packages = {get_text_attribute(each, "__name__").partition(".")[0] for each in (module, parent)}
    return len(packages) == 1


def _is_data(raw: Any) -> bool:
    return not (callable(unwrap_method(raw)) or is_module(raw))


def _is_public_or_special(name: str) -> bool:
    is_special = name.startswith("__") and name.endswith("__")
    return name.isidentifier() and (is_special or not name.startswith("_"))


def _is_nested(inner: type, outer: type, name: str) -> bool:
    return get_text_attribute(inner, "__qualname__").endswith(f"{outer.__name__}.{name}")


def _may_be_method(raw: Any, cls: type) -> bool:
    """Return false for data, and for a method that was copied from an unrelated class."""
    if issubclass(type(raw), DESCRIPTORS):
        return raw.__objclass__ in mro_of(cls)
    return callable(raw) or hasattr(type(raw), "__get__")


def _is_public_class(cls: type) -> bool:
    name = public_name(cls)
    return "._" not in name and find_loaded(name) is cls


def _belongs(obj: Any, module: str, name: str) -> bool:
    """Return whether *module* offers an object, and has not just imported it for its own use."""
    home = module_of(obj)
    if home == module or home.startswith(module + "."):
        return True
    if not is_class(obj):
        package = module.partition(".")[0]
        return is_native_function(obj) and home.partition(".")[0].lstrip("_") in (package, "")
    if home == "builtins":  # A compiled class says this if it names no module.
        return obj.__name__ == name and find_loaded(f"builtins.{name}") is not obj
    # A class of a private module is offered by the module that gives it its public name.
    return public_name(obj, module).rpartition(".")[0] == module
