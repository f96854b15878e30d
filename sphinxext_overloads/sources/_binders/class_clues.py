"""Tell which binder made a callable from the classes and the module around it.

The functions of some binders are ordinary builtins, so their type does not reveal the binder.
The class that holds such a function often does, through its bases, its metaclass or its module.
"""

import functools
import sys

from ..._model.loaded import is_class, is_module
from ..._objects.identity import get_text_attribute, module_of, mro_of
from ..._objects.subject import Subject


def home_class(subject: Subject) -> type | None:
    """Return the subject itself if it is a class, or else the class that it is a member of."""
    return subject.obj if subject.kind == "class" else subject.owner


def home_module_name(subject: Subject) -> str:
    """Return the ``__module__`` of the subject's class, or its own if it is not in a class."""
    cls = home_class(subject)
    return module_of(subject.obj if cls is None else cls)


def has_base_from_module(subject: Subject, module_name: str) -> bool:
    """Return whether the subject's class, or one of its bases, is defined in the named module.

    *module_name* is the last part of the module's dotted name, such as ``"Shiboken"``.
    """
    cls = home_class(subject)
    return cls is not None and module_name in _module_names_in_mro(cls)


def module_uses_metaclass(subject: Subject, metaclass_name: str) -> bool:
    """Return whether the module of a plain function defines a class with the named metaclass."""
    module = sys.modules.get(module_of(subject.obj))
    return is_module(module) and metaclass_name in _metaclass_names(module)


@functools.lru_cache(maxsize=256)  # Every method of a class asks about the same class.
def _module_names_in_mro(cls: type) -> frozenset[str]:
    """Return the last part of the module name of the class and of each of its bases."""
    return frozenset(module_of(base).rpartition(".")[2] for base in mro_of(cls))


@functools.lru_cache(maxsize=64)  # Every function of a module asks about the same module.
def _metaclass_names(module: object) -> frozenset[str]:
    """Return the metaclass names of the classes that a module defines, and not just imports."""
    module_name = get_text_attribute(module, "__name__")
    classes = [value for value in tuple(vars(module).values()) if is_class(value)]
    return frozenset(type(cls).__name__ for cls in classes if module_of(cls) == module_name)
