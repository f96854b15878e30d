"""The callable that a look-up is about."""

import functools
import typing
from dataclasses import dataclass
from typing import Any

from .._model import Kind
from .._model.loaded import find_loaded, is_class, safe_getattr
from .enums import without_member_list
from .identity import get_text_attribute, module_of, names_other_object, same_callable

#: What ``@overload`` leaves in the place of a function that has no implementation.
UNIMPLEMENTED = vars(typing)["_overload_dummy"]


@dataclass(frozen=True)
class Subject:
    """A callable, under the name that it was found by. For a class, its constructor."""

    module: str
    qualname: str
    #: The object, never to be called. ``None`` if it is mocked or not imported.
    obj: Any = None
    #: For a member, the class whose dictionary holds it.
    owner: type | None = None
    kind: Kind = "function"
    native: bool = False
    #: The site asked for this package not to be looked at.
    mocked: bool = False

    @property
    def name(self) -> str:
        return f"{self.module}.{self.qualname}" if self.module else self.qualname

    @property
    def attribute(self) -> str:
        return self.qualname.rpartition(".")[2]

    @functools.cached_property
    def doc(self) -> str:
        """The object's own docstring. An instance that shows its type's has none."""
        if self.obj is None or self.obj is UNIMPLEMENTED:
            return ""
        doc = get_text_attribute(self.obj, "__doc__")
        if is_class(self.obj):
            return without_member_list(self.obj, doc)
        return "" if doc == safe_getattr(type(self.obj), "__doc__") else doc

    @functools.cached_property
    def places(self) -> tuple[tuple[str, str], ...]:
        """Each ``(module, qualname)`` that reaches the object, the one asked for first."""
        places = [(self.module, self.qualname)]
        if self.obj is not None:
            holder = self.owner or self.obj
            qualname = get_text_attribute(
                holder, "__qualname__" if is_class(holder) else "__name__"
            )
            module = module_of(holder) or self.module
            believed = is_class(holder) and not names_other_object(f"{module}.{qualname}", holder)
            qualname += f".{self.attribute}" if self.owner else ""
            if believed:
                places.append((module, qualname))
            while module and qualname:
                name = f"{module}.{qualname}"
                owned = (
                    self.owner is not None and find_loaded(name.rpartition(".")[0]) is self.owner
                )
                if owned or same_callable(find_loaded(name), self.obj):
                    places.append((module, qualname))
                module = module.rpartition(".")[0]
        return tuple(dict.fromkeys(places))
