"""Spell resolved names within one stub, and collect the imports that this needs.

Any name may be hidden by a member of the module or class. In a class with a method called ``list``,
the type must be written as ``builtins.list``.
"""

import builtins
import keyword
from collections.abc import Collection
from typing import NamedTuple

from .._signatures.types import Type, TypeKind

#: Readers know the names from these modules, so they are written without the module.
_FAMILIAR_MODULES = ("typing", "typing_extensions", "collections.abc", "numpy.typing", "_typeshed")


class StubPlace(NamedTuple):
    """Where one stub stands among the others."""

    module: str
    #: The package that a single dot means in the stub's imports. It is empty at the top level.
    package: str
    #: The names of all the modules that get a stub.
    all_modules: Collection[str]


def is_valid_name(name: object) -> bool:
    """Return whether a name can be written in Python code. ``from`` and ``None`` cannot."""
    return type(name) is str and name.isidentifier() and not keyword.iskeyword(name)


class Speller:
    """Writes types for the stub of one module."""

    def __init__(
        self, place: StubPlace, top_names: Collection[str], all_names: Collection[str]
    ) -> None:
        """*top_names* are the module's own members. *all_names* includes those of its classes."""
        self._place = place
        self._top_names = top_names
        self._taken_names = set(all_names)
        #: The name in this stub for each imported ``(module, name)``. A module has an empty name.
        self._imports: dict[tuple[str, str], str] = {}

    def type(self, tree: Type, class_names: Collection[str] = ()) -> str:
        """Return the text of a type, for the body of a class whose members are *class_names*."""
        if tree.kind is TypeKind.UNION:
            return " | ".join(self.type(argument, class_names) for argument in tree.arguments)
        name = self.name(tree.name, class_names)
        items = [*(self.type(argument, class_names) for argument in tree.arguments), *tree.details]
        if name and not items:
            return name
        return f"{name}[{', '.join(items)}]"

    def name(self, resolved_name: str, class_names: Collection[str] = ()) -> str:
        """Return the shortest text that means a name such as ``builtins:list``."""
        module, colon, qualname = resolved_name.partition(":")
        if not colon:
            return resolved_name  # This is ``None`` or ``...``.
        first_part, dot, rest = qualname.partition(".")
        if first_part not in class_names:
            if module == self._place.module:
                return qualname
            if module == "builtins" and first_part not in self._top_names:
                return qualname
        if module in _FAMILIAR_MODULES or module in self._place.all_modules:
            return self._import(module, first_part) + dot + rest
        return f"{self.import_module(module)}.{qualname}"

    def import_module(self, module: str) -> str:
        """Import a module, and return its name in this stub."""
        return self._import(module, "")

    def source_of(self, module: str) -> str:
        """Return the text for ``from ... import``, which is relative within the stubs' package.

        A relative import finds the other stubs even if they are kept apart from the package.
        """
        own_parts = self._place.package.split(".")
        parts = module.split(".")
        has_stubs = any(f"{name}.".startswith(f"{module}.") for name in self._place.all_modules)
        if own_parts[0] != parts[0] or not has_stubs:
            return module
        while own_parts and parts and own_parts[0] == parts[0]:
            del own_parts[0], parts[0]
        return "." * (len(own_parts) + 1) + ".".join(parts)

    def import_lines(self) -> list[str]:
        """Return the imports for all the names that have been spelt."""
        module_lines = []
        names_by_module: dict[str, list[str]] = {}
        for (module, name), alias in sorted(self._imports.items()):
            if name:
                names_by_module.setdefault(module, []).append(_with_alias(name, alias))
            else:
                module_lines.append(f"import {_with_alias(module, alias)}")
        return module_lines + [
            f"from {self.source_of(module)} import {', '.join(names)}"
            for module, names in names_by_module.items()
        ]

    def _import(self, module: str, name: str) -> str:
        """Import a name or a module, with underscores after it if its own name is in use."""
        if (module, name) not in self._imports:
            alias = name or module.replace(".", "_")
            while alias in self._taken_names or alias in vars(builtins):
                alias += "_"
            self._taken_names.add(alias)
            self._imports[module, name] = alias
        return self._imports[module, name]


def _with_alias(name: str, alias: str) -> str:
    if name == alias:
        return name
    return f"{name} as {alias}"
