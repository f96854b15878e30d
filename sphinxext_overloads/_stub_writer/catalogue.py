"""Decide under which name the stubs refer to each class.

A class may be found in several modules, and may report a module that only imports it. Exactly one
stub must declare it. A class from outside the stubs is named only if a type checker can find it.
"""

import functools
import inspect
import os
import re
import sys
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from .._model.loaded import MISSING, find_loaded, is_class, is_module, safe_getattr
from .._objects.identity import class_dict, get_text_attribute, module_of, mro_of
from .._objects.native import binary_of, in_standard_library, is_compiled_module
from .._objects.native_types import is_binder_base
from .._objects.packages import package_folders
from .._objects.public_names import public_name
from .spelling import is_valid_name


class Catalogue:
    """The resolved names of classes, such as ``geo._core:Circle.Style``."""

    def __init__(self, modules: Mapping[str, ModuleType]) -> None:
        self.modules = modules
        self._packages = {_package_of(name) for name in modules}
        self._defined_in_python = functools.cache(_find_class_statements)
        self._is_typed = functools.cache(_is_typed_package)
        #: Classes are keyed by identity, because a metaclass may redefine ``==`` and ``hash``.
        self._names: dict[int, str | None] = {}
        #: The class behind each name that has been given out.
        self.classes: dict[str, type] = {}
        self._by_short_name: dict[str, list[type]] = {}
        self._place_classes()
        self.name_of(int)  # The items of ``bytes`` have this type, even if no form names it.

    def name_of(self, cls: type) -> str | None:
        """Return the resolved name of a class, or ``None`` if a stub cannot refer to it."""
        if id(cls) not in self._names:
            self._register(cls, self._find_outside_name(cls))
        return self._names[id(cls)]

    def name_of_module(self, module: ModuleType) -> str | None:
        """Return the name under which a stub can import a module, if there is one."""
        for name, other in self.modules.items():
            if other is module:
                return name
        name = get_text_attribute(module, "__name__")
        if sys.modules.get(name) is module and self._is_visible(name):
            return name
        return None

    def has_class_called(self, short_name: str) -> bool:
        """Return whether the stubs declare a class with this short name."""
        return short_name in self._by_short_name

    def only_class_called(self, short_name: str) -> type | None:
        """Return the class with a short name, if the stubs declare exactly one."""
        classes = self._by_short_name.get(short_name, [])
        if len(classes) == 1:
            return classes[0]
        return None

    def belongs_elsewhere(self, cls: type) -> bool:
        """Return whether a module that gets no stub defines the class."""
        module_name = module_of(cls)
        qualname = get_text_attribute(cls, "__qualname__")
        module = sys.modules.get(module_name)
        if module is None or module in self.modules.values():
            return False
        if find_loaded(f"{module_name}.{qualname}") is not cls:
            return False
        if _package_of(module_name) not in self._packages or is_compiled_module(module):
            return True
        # A binary may give its classes the name of the Python package that imports them.
        return self._has_class_statement(cls)

    def _has_class_statement(self, cls: type) -> bool:
        """Return whether the module that a class reports is Python code that defines it."""
        outer_name = get_text_attribute(cls, "__qualname__").partition(".")[0]
        return outer_name in self._defined_in_python(sys.modules.get(module_of(cls)))

    def _place_classes(self) -> None:
        """Choose the one name under which each class is declared, outer classes first.

        A class may be found under several names. ``_rank_place`` says which of them is preferred.
        """
        places = [
            (f"{module_name}:{name}", value)
            for module_name in sorted(self.modules)
            for name, value in module_members(self.modules[module_name]).items()
        ]
        while places:
            classes = []
            for name, value in places:
                is_unplaced = is_class(value) and id(value) not in self._names
                if is_unplaced and not is_hidden_base(value) and not self.belongs_elsewhere(value):
                    classes.append((name, value))
            places = []
            for name, cls in sorted(classes, key=lambda place: _rank_place(*place)):
                if id(cls) in self._names:
                    continue
                self._register(cls, name)
                self._by_short_name.setdefault(cls.__name__, []).append(cls)
                for short_name, value in class_dict(cls).items():
                    if is_valid_name(short_name) and not short_name.startswith("_"):
                        places.append((f"{name}.{short_name}", value))

    def _register(self, cls: type, name: str | None) -> None:
        self._names[id(cls)] = name
        if name:
            self.classes[name] = cls

    def _find_outside_name(self, cls: type) -> str | None:
        """Return the name of a class that no stub declares, if a type checker can find it."""
        qualname = get_text_attribute(cls, "__qualname__")
        module_name = public_name(cls).removesuffix(f".{qualname}").lstrip("_")
        if is_hidden_base(cls) or not all(map(is_valid_name, qualname.split("."))):
            return None
        if qualname.startswith("_") or find_loaded(f"{module_name}.{qualname}") is not cls:
            return None
        is_own_package = _package_of(module_name) in self._packages
        if is_own_package and not self._has_class_statement(cls):
            return None
        if not self._is_visible(module_name):
            return None
        return f"{module_name}:{qualname}"

    def _is_visible(self, module_name: str) -> bool:
        """Return whether a type checker knows a module that gets no stub from this command."""
        if module_name.startswith("_") or "._" in module_name:
            return False
        if in_standard_library(module_name):
            return True
        is_compiled = is_compiled_module(sys.modules.get(module_name))
        return not is_compiled and self._is_typed(module_name.partition(".")[0])


def module_members(module: ModuleType) -> dict[str, Any]:
    """Return the members of a module that a stub can declare, in the order of the stub."""
    names = set(vars(module))
    if binary_of(module):
        # A compiled module may create its classes only when they are first accessed.
        names.update(dir(module))
    members = {name: safe_getattr(module, name, MISSING) for name in filter(is_valid_name, names)}
    own_members = [(name, value) for name, value in members.items() if _is_own_member(name, value)]
    return dict(sorted(own_members, key=lambda member: (_count_ancestors(member[1]), member[0])))


def _count_ancestors(value: Any) -> int:
    """Return a sort key that puts functions and constants first, and each class after its bases.

    mypy may fail to find a nested class if the base of the class around it is declared later.
    """
    if is_class(value):
        return len(mro_of(value))
    return 0


def is_hidden_base(cls: type) -> bool:
    """Return whether a class is one that a binder or ``typing`` puts among a class's bases."""
    name = f"{module_of(cls)}.{cls.__name__}"
    return is_binder_base(name) or name in ("typing.Generic", "typing.Protocol")


def _is_own_member(name: str, value: Any) -> bool:
    """Return false for what Python or the binder keeps in a module, such as ``__loader__``."""
    if value is MISSING:
        return False
    if not name.startswith("__"):
        return True
    if name in ("__all__", "__name__", "__doc__", "__file__", "__package__", "__cached__"):
        return False
    return name.endswith("__") and type(value) in (str, int, bool, tuple)


def _rank_place(name: str, cls: type) -> tuple[bool, bool]:
    """Return a sort key that prefers the class's own name, and after that its own module."""
    module_name, _, qualname = name.partition(":")
    return qualname.rpartition(".")[2] != cls.__name__, module_name != module_of(cls)


def _package_of(module_name: str) -> str:
    """Return the top-level package. The binary ``_geo`` counts as a part of ``geo``."""
    return module_name.partition(".")[0].lstrip("_")


def _find_class_statements(module: Any) -> set[str]:
    """Return the names that the ``class`` statements in a Python module define."""
    if not is_module(module):
        return set()
    try:
        source = inspect.getsource(module)
    except (OSError, TypeError):
        return set()
    return set(re.findall(r"^\s*class (\w+)", source, re.MULTILINE))


def _is_typed_package(package: str) -> bool:
    markers = (os.path.join(folder, "py.typed") for folder in package_folders(package))
    return any(map(os.path.exists, markers))
