"""Decide which bases and which members the ``class`` statement in a stub lists.

A stub cannot name every base. A binder's own base class is in no module, for example. Such a base
is replaced by its own bases, and its members are declared in the subclass.
"""

import dis
import enum
import itertools
import types
from collections.abc import Iterator
from typing import Any

from .._model.loaded import is_class
from .._objects.identity import class_dict, find_in_mro, mro_of, unwrap_method
from .._objects.native import is_binding_builtin, is_native_function, is_standard_class
from .._objects.native_types import BINDER_PLUMBING
from .catalogue import Catalogue, is_hidden_base
from .spelling import is_valid_name

#: Every class has these special methods, or only Python and the binder call them.
_UNDECLARED_METHODS = {name for name in BINDER_PLUMBING if name.startswith("_")}.union(
    "__class__ __class_getitem__ __del__ __delattr__ __dir__ __format__ __getattribute__ __init__"
    " __init_subclass__ __new__ __reduce__ __reduce_ex__ __sizeof__ __subclasshook__ __getstate__"
    " __post_init__".split()
)
#: The only special names that are declared although they are not methods.
_DECLARED_DATA = ("__hash__", "__members__", "__array_interface__", "__array_priority__")
_DYNAMIC_METACLASS_METHODS = ("__getattr__", "__instancecheck__")


def find_bases(cls: type, catalogue: Catalogue) -> list[type]:
    """Return the classes to list as bases, without ``object``.

    A base from a module that gets no stub is listed even if it has no name. It then appears as
    ``Any``, so that the class is still accepted wherever that base is.
    """
    bases: list[type] = []
    covered = {id(object)}
    for base in mro_of(cls)[1:]:
        if id(base) in covered:
            continue
        if catalogue.name_of(base):
            bases.append(base)
            covered.update(map(id, mro_of(base)))
        elif catalogue.belongs_elsewhere(base) and not is_hidden_base(base):
            bases.append(base)
    return bases


def stored_members(cls: type, catalogue: Catalogue) -> dict[str, Any]:
    """Return the raw ``__dict__`` values to declare in a class, with its nested classes first.

    These are the class's own members, and those of each base that the stub cannot name.
    """
    named_base_ids: set[int] = set()
    for base in find_bases(cls, catalogue):
        if catalogue.name_of(base):
            named_base_ids.update(map(id, mro_of(base)))
    members = {}
    seen = set()
    for owner in mro_of(cls)[:-1]:
        for name, value in class_dict(owner).items():
            is_declared_elsewhere = name in seen or id(owner) in named_base_ids
            if not is_declared_elsewhere and _belongs_in_stub(owner, name, value):
                members[name] = value
            seen.add(name)
    return dict(sorted(members.items(), key=lambda item: (not is_class(item[1]), item[0])))


def instance_attributes(cls: type) -> list[str]:
    """Return the attributes that exist only on instances, as far as Python code shows them."""
    names = set(class_dict(cls).get("__dataclass_fields__", ()))
    for value in class_dict(cls).values():
        if type(value) is types.FunctionType:
            names.update(_find_assigned_attributes(value.__code__))
    return sorted(name for name in names if is_valid_name(name) and not find_in_mro(cls, name)[0])


def hides_instance_attributes(cls: type) -> bool:
    """Return whether a class is compiled Python code, where ``self.x = ...`` leaves no trace."""
    return bool(cls.__dictoffset__) and any(map(is_binding_builtin, class_dict(cls).values()))


def has_dynamic_metaclass(cls: type) -> bool:
    """Return whether a library's metaclass defines ``__getattr__`` or ``__instancecheck__``.

    With the first, any attribute of the class may exist, as in ``Name.Anything``. The second
    suggests that calling the class returns an object of another class, which has other members.
    """
    for metaclass in mro_of(type(cls)):
        is_dynamic = any(name in class_dict(metaclass) for name in _DYNAMIC_METACLASS_METHODS)
        if is_dynamic and not is_standard_class(metaclass):
            return True
    return False


def _find_assigned_attributes(code: types.CodeType) -> Iterator[str]:
    """Yield the ``x`` of each ``self.x = ...`` in the code of a method."""
    # Every second byte is an opcode. This test is much faster than reading the instructions.
    if dis.opmap["STORE_ATTR"] not in code.co_code[::2]:
        return
    for load, store in itertools.pairwise(dis.get_instructions(code)):
        if store.opname != "STORE_ATTR" or not code.co_argcount:
            continue
        # From Python 3.13, one instruction may load both the value and ``self``.
        loaded_names = load.argval if type(load.argval) is tuple else (load.argval,)
        if loaded_names[-1:] == code.co_varnames[:1]:
            yield store.argval


def _belongs_in_stub(owner: type, name: Any, value: Any) -> bool:
    """Return whether a member that *owner* stores is one that a program may use."""
    if not is_valid_name(name) or name in _UNDECLARED_METHODS:
        return False
    if not name.startswith("_"):
        return True
    if is_hidden_base(owner) or enum.Enum in mro_of(owner):
        return _is_own_enum_operator(owner, name, value)
    if not name.startswith("__"):
        # Private names stay, apart from bookkeeping such as ctypes' ``_fields_``.
        return not name.endswith("_") and name != "_abc_impl"
    is_method = callable(unwrap_method(value)) or is_native_function(value)
    return name.endswith("__") and (is_method or name in _DECLARED_DATA)


def _is_own_enum_operator(owner: type, name: str, value: Any) -> bool:
    """Return whether a library has given a special method to an enum. ``enum`` copies in others."""
    if is_hidden_base(owner) or not name.startswith("__") or not callable(value):
        return False
    return not any(name in class_dict(base) for base in mro_of(owner)[1:])
