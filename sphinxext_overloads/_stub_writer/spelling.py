"""Spell resolved names within one stub, and collect the imports that this needs.

Any name may be hidden by a member of the module or class. In a class with a method called ``list``,
the type must be written as ``builtins.list``.
"""

import keyword
from collections.abc import Collection

from .._model.loaded import find_loaded, is_module
from .._signatures.types import Type, TypeKind

#: Readers know the names from these modules, so they are written without the module.
_FAMILIAR_MODULES = ("typing", "typing_extensions", "collections.abc")


def is_valid_name(name: object) -> bool:
    """Return whether a name can be written in Python code. ``from`` and ``None`` cannot."""
    return type(name) is str and name.isidentifier() and not keyword.iskeyword(name)


class Speller:
    """Writes types for the stub of one module."""

    def __init__(self, module: str, top_names: Collection[str], all_names: Collection[str]) -> None:
        """*top_names* are the module's own members. *all_names* includes those of its classes."""
        self._module = module
        self._top_names = top_names
        self._all_names = all_names
        self._module_imports: set[str] = set()
        self._name_imports: dict[str, set[str]] = {}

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
        first_part = qualname.partition(".")[0]
        if first_part not in class_names:
            if module == self._module:
                return qualname
            if module == "builtins" and first_part not in self._top_names:
                return qualname
        if module in _FAMILIAR_MODULES and first_part not in self._all_names:
            self._name_imports.setdefault(module, set()).add(first_part)
            return qualname
        return f"{self.import_module(module)}.{qualname}"

    def import_lines(self) -> list[str]:
        """Return the imports for all the names that have been spelt."""
        lines = sorted(self._module_imports)
        for module, names in sorted(self._name_imports.items()):
            lines.append(f"from {module} import {', '.join(sorted(names))}")
        return lines

    def import_module(self, module: str) -> str:
        """Import a module, under a private name if its own name means something else."""
        is_hidden = module.partition(".")[0] in self._all_names
        if not is_hidden and (module == "numpy.typing" or is_module(find_loaded(module))):
            self._module_imports.add(f"import {module}")
            return module
        alias = "_" + module.replace(".", "_")
        while alias in self._all_names:
            alias += "_"
        self._module_imports.add(f"import {module} as {alias}")
        return alias
