"""List the public members of one module or class.

``dir()`` is not enough: it also lists what a module has imported for its own use, and special
methods that no user calls. The commands, Sphinx and MkDocs all list members through this module,
so they agree on what the API of a library is.
"""

import abc
import builtins
import collections.abc
import enum
import io
import pkgutil
import re
import sys
import typing
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._model.loaded import find_loaded, get_class_attribute, is_class, is_module, safe_getattr
from .enums import enum_members, is_enum
from .identity import find_in_mro, get_text_attribute, module_of, mro_of, unwrap_method
from .locate import is_from_standard_library, member_subject, split_name, subject_at
from .native import (
    DESCRIPTORS,
    binary_of,
    in_standard_library,
    is_compiled_module,
    is_native_function,
)
from .native_types import BINDER_PLUMBING
from .packages import is_part_of
from .public_names import public_name
from .subject import Subject

#: The special methods that are never listed, because every class has them or because only Python
#: and the binder call them. The forms of ``__init__`` and ``__new__`` are listed under the class.
_UNLISTED_METHODS = BINDER_PLUMBING.union(
    "__class__ __class_getitem__ __del__ __delattr__ __dir__ __format__ __getattribute__"
    " __getstate__ __init__ __init_subclass__ __new__ __reduce__ __reduce_ex__ __setattr__"
    " __setstate__ __sizeof__ __subclasshook__ __getattr__ __annotate__ __annotate_func__".split()
)
#: A snapshot does not list the members of base classes from these modules, but they can be
#: inspected. The list is fixed, so that the result does not depend on what else is imported.
_INSPECTED_MODULES = (builtins, abc, collections, collections.abc, enum, io, typing)


@dataclass(frozen=True)
class Namespace:
    """A module or class, with the dotted name that it was found under."""

    name: str
    obj: Any
    #: Whether a class also lists the members that it inherits from public base classes. By
    #: default it does not, because those classes list the members themselves.
    with_inherited: bool = False

    def callables(self) -> Iterator[Subject]:
        """Yield the functions, methods and classes, sorted by name.

        A callable that has several names is yielded once for each name.
        """
        if is_module(self.obj):
            return self._module_callables()
        return self._class_callables()

    def data_names(self) -> list[str]:
        """Return the sorted names of the public members that are neither callables nor modules."""
        if is_module(self.obj):
            values = dict(vars(self.obj))
            exported_names = self._exported_names()
            if exported_names is not None:
                values = {name: values[name] for name in exported_names if name in values}
        else:
            # The members are taken as the class dictionaries store them, so no getter runs.
            values = {name: find_in_mro(self.obj, name)[1] for name in self._names_in_class()}
            if is_enum(self.obj):
                # An enum member is data however it is stored, so ``None`` stands in for its value.
                values.update(dict.fromkeys(enum_members(self.obj)))

        names = set()
        for name, value in values.items():
            if _is_public_name(name) and not (callable(unwrap_method(value)) or is_module(value)):
                names.add(name)
        if is_enum(self.obj):
            # Only ``getattr`` reaches a member such as ``4MV``, but callers do use it.
            names.update(name for name in enum_members(self.obj) if re.fullmatch(r"\d\w*", name))
        return sorted(names)

    def inner_modules(self) -> list[str]:
        """Return the names of the submodules that a binary has created in memory."""
        if not is_module(self.obj):
            return []
        return [name for name, value in vars(self.obj).items() if is_inner_module(value, self.obj)]

    def reachable_names(self) -> list[str]:
        """Return every public name of a module or class, whatever it refers to.

        This includes what the other methods leave out, such as a module's imports and a
        package's submodules that are not imported. For a class, it omits the names that a public
        base class or the standard library provides.
        """
        if is_module(self.obj):
            files = pkgutil.iter_modules(list(vars(self.obj).get("__path__") or ()))
            submodules = [file.name for file in files if _is_public_name(file.name)]
            return sorted({*self._public_names_in_module(), *submodules})
        listed_elsewhere: set[str] = set()
        names: set[str] = set()
        for base in mro_of(self.obj):
            if base is not self.obj and _is_public_class(base):
                listed_elsewhere.update(name for cls in mro_of(base) for name in vars(cls))
            else:
                names.update(name for name in vars(base) if type(name) is str)
        names -= listed_elsewhere - vars(self.obj).keys()
        # A field of a dataclass exists only on the instances, unless it has a default.
        names.update(vars(self.obj).get("__dataclass_fields__", ()))
        return sorted(filter(_is_public_name, names))

    def exports(self, name: str) -> bool:
        """Return false only for a name that a module leaves out of its ``__all__``."""
        exported_names = self._exported_names() if is_module(self.obj) else None
        return exported_names is None or name in exported_names

    def lists_in_all(self, name: str) -> bool:
        """Return whether a module has an ``__all__`` with this name."""
        return is_module(self.obj) and name in (self._exported_names() or ())

    def is_import(self, name: str) -> bool:
        """Return whether a module's member is a module, or is code from another library."""
        if not is_module(self.obj):
            return False
        value = vars(self.obj).get(name)
        # ``TYPE_CHECKING`` is a plain ``False``, which does not show where it came from.
        if is_module(value) or name == "TYPE_CHECKING":
            return True
        home = module_of(value) or module_of(type(value))
        is_foreign = home in sys.modules and not is_part_of(home, self.name)
        # A plain number or string is the library's own, although its class is Python's.
        return is_foreign and (callable(value) or home != "builtins")

    def _module_callables(self) -> Iterator[Subject]:
        """Yield the callables that are in the module's ``__all__`` or that belong to the module."""
        exported_names = self._exported_names() or ()
        for name in self._public_names_in_module():
            obj = safe_getattr(self.obj, name)
            if not callable(obj):
                continue
            if name not in exported_names and not _belongs_to_module(obj, self.name, name):
                continue
            subject = subject_at(f"{self.name}.{name}", obj)
            # A function that a library takes from the standard library is not part of its API.
            is_borrowed = is_from_standard_library(subject) and not in_standard_library(self.name)
            if is_class(obj) or not is_borrowed:
                yield subject

    def _class_callables(self) -> Iterator[Subject]:
        """Yield the methods and nested classes, except those inherited from Python's classes."""
        cls = self.obj
        module, qualname = split_name(self.name)
        for name in sorted(self._names_in_class() - _UNLISTED_METHODS):
            owner, stored_value = find_in_mro(cls, name)
            if not _is_public_or_special_name(name) or not _may_be_method(stored_value, cls):
                continue
            obj = get_class_attribute(cls, name)
            if not callable(obj) or (is_class(obj) and not _is_nested_class(obj, cls, name)):
                continue
            subject = member_subject(module, f"{qualname}.{name}", cls, obj)
            if name == "__replace__" and not subject.native:
                continue  # From Python 3.13, every dataclass and named tuple has this method.
            if owner is cls or not is_from_standard_library(subject):
                yield subject

    def _exported_names(self) -> list[str] | None:
        """Return the module's ``__all__``, or ``None`` if that is not a list or a tuple."""
        exported_names: Any = vars(self.obj).get("__all__")
        if type(exported_names) not in (list, tuple):
            return None
        return list(exported_names)

    def _public_names_in_module(self) -> list[str]:
        # A compiled module may create its classes only when they are first accessed. Such classes
        # are not yet in its dictionary, but ``dir`` lists them.
        names = dir(self.obj) if binary_of(self.obj) else tuple(vars(self.obj))
        return [name for name in sorted(names) if _is_public_name(name)]

    def _names_in_class(self) -> set[str]:
        """Return the names that the class defines, and those that it inherits and has to list.

        Unless ``with_inherited`` is set, the search stops at the first public base class. The
        members of private bases are included because no other class would list them.
        """
        names: set[str] = set()
        classes_except_object = mro_of(self.obj)[:-1]
        for base in classes_except_object:
            if base is not self.obj and not self.with_inherited and _is_public_class(base):
                break
            names.update(name for name in tuple(vars(base)) if type(name) is str)
        return names


def public_bases(cls: type) -> tuple[str, ...]:
    """Return the dotted names of the public ancestors of *cls*, apart from ``object``."""
    ancestors = mro_of(cls)[1:-1]
    return tuple(public_name(base) for base in ancestors if _is_public_class(base))


def is_listed_member(name: object) -> bool:
    """Return whether a snapshot would list a method of this name."""
    is_data = name in ("__doc__", "__module__", "__dict__", "__weakref__", "__slots__")
    is_compilers = name in ("__firstlineno__", "__static_attributes__", "__annotations__")
    if type(name) is not str or is_data or is_compilers or name in _UNLISTED_METHODS:
        return False
    return _is_public_or_special_name(name)


def find_standard_class(name: str) -> type | None:
    """Return the class for a name such as ``enum.Flag``, if any process may inspect it."""
    module_name, _, class_name = name.rpartition(".")
    for module in _INSPECTED_MODULES:
        cls = vars(module).get(class_name)
        if module.__name__ == module_name and isinstance(cls, type):
            return cls
    return None


def is_inner_module(module: Any, parent: Any) -> bool:
    """Return whether a binary has created *module* in memory, as a submodule of *parent*.

    The binary ``geo._core`` may create ``geo._core.io``. That is a submodule of ``geo._core``, and
    also of the package ``geo`` if the package imports it. It is no submodule of ``geo.shapes``,
    which may import it for its own use.
    """
    # Only the import system gives a module a spec. pybind11 3 does give it a ``__file__``.
    if not is_module(module) or module is parent or vars(module).get("__spec__") is not None:
        return False
    name = get_text_attribute(module, "__name__")
    parent_name = get_text_attribute(parent, "__name__")
    if "." in name:
        is_beneath = name.lstrip("_").startswith(f"{parent_name.lstrip('_')}.")
        is_beneath |= "." not in parent_name and name[0] == "_" and is_part_of(name, parent_name)
        # A private parent may be a Python module that loads the binary by itself.
        return is_beneath and (is_compiled_module(module) or "._" in name)
    # PyO3 gives such a module a bare name, so only the binary that holds it shows where it belongs.
    if vars(parent).get("__spec__") is None or binary_of(parent):
        return name != "__main__" and "__file__" not in vars(module)
    binaries = (value for value in tuple(vars(parent).values()) if binary_of(value))
    return any(vars(binary).get(name) is module for binary in binaries)


def _is_public_name(name: str) -> bool:
    return name.isidentifier() and not name.startswith("_")


def _is_public_or_special_name(name: str) -> bool:
    is_special = name.startswith("__") and name.endswith("__")
    return name.isidentifier() and (is_special or not name.startswith("_"))


def _is_nested_class(inner: type, outer: type, name: str) -> bool:
    """Return whether *inner* was defined as ``outer.name``, and not just assigned to that name."""
    return get_text_attribute(inner, "__qualname__").endswith(f"{outer.__name__}.{name}")


def _may_be_method(stored_value: Any, cls: type) -> bool:
    """Return whether a value in a class dictionary may be a method of *cls* or a class in it."""
    if issubclass(type(stored_value), DESCRIPTORS):
        # A C method that was copied from an unrelated class refuses the instances of this class.
        return stored_value.__objclass__ in mro_of(cls)
    return callable(stored_value) or hasattr(type(stored_value), "__get__")


def _is_public_class(cls: type) -> bool:
    """Return whether *cls* can be reached by a dotted name in which no inner part is private."""
    name = public_name(cls)
    return "._" not in name and find_loaded(name) is cls


def _belongs_to_module(obj: Any, module: str, name: str) -> bool:
    """Return whether *module* offers the callable *name*, and does not just import it for use."""
    reported_module = module_of(obj)
    if reported_module == module or reported_module.startswith(module + "."):
        return True
    if not is_class(obj):
        # The package ``geo`` offers the native functions of ``geo._core`` and of ``_geo``, and
        # also those that report no module at all.
        return is_native_function(obj) and is_part_of(reported_module or module, module)
    if reported_module == "builtins":
        # A compiled class that sets no module reports ``builtins``, without being a real builtin.
        return obj.__name__ == name and find_loaded(f"builtins.{name}") is not obj
    # A class from a private module belongs to the module that gives it its public name.
    return public_name(obj, module).rpartition(".")[0] == module
