"""Declare everything in a module or class, and choose the bases of each class.

A stub replaces the whole module, so private members and those that were added in Python are
declared too. Only what Python and the binder keep for their own use is left out.

A stub cannot name every base. A binder's own base class is in no module, for example. Such a base
is replaced by its own bases, and its members are declared in the subclass.
"""

import dis
import enum
import itertools
import types
from collections.abc import Iterator
from typing import Any

from .._docstrings.prose import clean_docstring, join_paragraphs
from .._model import Overload
from .._model.forms import ANY_CALL
from .._model.loaded import find_loaded, get_class_attribute, is_class, is_module
from .._objects.constructors import CONSTRUCTORS, lacks_constructor, metaclass_call
from .._objects.enums import enum_members, enum_value
from .._objects.identity import class_dict, find_in_mro, module_of, mro_of, unwrap_method
from .._objects.locate import member_subject, subject_at
from .._objects.native import is_binding_builtin, is_native_function, is_standard_class
from .._objects.native_types import BINDER_PLUMBING
from .._registry.registry import CallableResult, Registry
from .._signatures.types import NONE, Type
from .annotations import Annotator, Context
from .attributes import AttributeDeclarer
from .catalogue import Catalogue, is_hidden_base, module_members
from .declarations import (
    ANY,
    ANY_GENERIC,
    Class,
    Declaration,
    EnumValue,
    Function,
    Reexport,
    Variable,
    as_annotation,
    either,
    tree_of,
)
from .functions import FIXED_FORMS, FunctionDeclarer
from .spelling import is_valid_name
from .subtypes import Subtypes

#: Every class has these special methods, or only Python and the binder call them.
_UNDECLARED_METHODS = {name for name in BINDER_PLUMBING if name.startswith("_")}.union(
    "__class__ __class_getitem__ __del__ __delattr__ __dir__ __format__ __getattribute__ __init__"
    " __init_subclass__ __new__ __reduce__ __reduce_ex__ __sizeof__ __subclasshook__ __getstate__"
    " __post_init__".split()
)
#: The only special names that are declared although they are not methods.
_DECLARED_DATA = ("__hash__", "__members__", "__array_interface__", "__array_priority__")
_DYNAMIC_METACLASS_METHODS = ("__getattr__", "__instancecheck__")


class Declarer:
    """Makes the declarations of all the modules in a catalogue."""

    def __init__(self, registry: Registry, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._annotator = Annotator(catalogue)
        self.functions = FunctionDeclarer(registry, self._annotator, Subtypes(catalogue.classes))
        self._attributes = AttributeDeclarer(registry, self._annotator)

    def module(self, module_name: str) -> dict[str, Declaration]:
        """Return the declarations of a module by name."""
        members = module_members(self._catalogue.modules[module_name])
        return {
            name: self._declare_in_module(module_name, name, value)
            for name, value in members.items()
        }

    def _declare_in_module(self, module_name: str, name: str, value: Any) -> Declaration:
        if is_module(value):
            target = self._catalogue.name_of_module(value)
            return Reexport(target) if target else Variable(ANY)
        if is_class(value):
            resolved_name = self._catalogue.name_of(value)
            if resolved_name is None:
                return Variable(ANY)
            if resolved_name == f"{module_name}:{name}":
                return self._declare_class(module_name, name, value)
            return Reexport(*resolved_name.split(":"))
        if not _is_function(value):
            return self._attributes.declare(f"{module_name}.{name}", value)
        home = module_of(value)
        is_imported = home != module_name and home in self._catalogue.modules
        if is_imported and find_loaded(f"{home}.{name}") is value:
            return Reexport(home, name)
        subject = subject_at(f"{module_name}.{name}", value)
        return self.functions.function(self.functions.look_up(subject))

    def _declare_class(self, module_name: str, qualname: str, cls: type) -> Class:
        result = self.functions.look_up(subject_at(f"{module_name}.{qualname}", cls))
        if enum.Enum in mro_of(cls):
            members = self._declare_enum_values(f"{module_name}.{qualname}", cls)
        else:
            members = dict.fromkeys(_instance_attributes(cls), Variable(ANY))
            members.update(self._declare_constructors(result))
        for name, value in _stored_members(cls, self._catalogue).items():
            if name not in members:
                members[name] = self._declare_in_class(
                    module_name, f"{qualname}.{name}", cls, value
                )

        # Add the methods that the class lacks, but that tell a type checker what works on it.
        if "__getitem__" in members and not find_in_mro(cls, "__iter__")[0]:
            members["__iter__"] = self._declare_iteration(members["__getitem__"])
        if cls.__dictoffset__ and any(map(is_binding_builtin, class_dict(cls).values())):
            # The class is compiled Python code, where ``self.x = ...`` leaves no trace.
            for name in ("__getattr__", "__setattr__"):
                members[name] = self.functions.declare("method", [FIXED_FORMS[name]], Context(()))

        doc = join_paragraphs(result.entry.doc, result.entry.notes)
        if not result.entry.prose and not result.entry.forms:
            doc = clean_docstring(result.subject.doc)
        return Class(cls, self._declare_bases(cls), doc, members)

    def _declare_bases(self, cls: type) -> tuple[Type, ...]:
        """Return the bases. ``Any`` comes last, so that it does not hide the others' members."""
        bases = []
        for base in _find_bases(cls, self._catalogue):
            if base is type:
                bases.append(Type("builtins:type"))  # ``type[Any]`` is not allowed as a base.
            else:
                bases.append(self._annotator.instance(base))
        if "__class_getitem__" in class_dict(cls) and not bases:
            bases.append(ANY_GENERIC)
        if _has_dynamic_metaclass(cls) and enum.Enum not in mro_of(cls):
            bases.append(ANY)  # A type checker then allows any member.
        return tuple(sorted(dict.fromkeys(bases), key=lambda base: base == ANY))

    def _declare_in_class(
        self, module_name: str, qualname: str, cls: type, value: Any
    ) -> Declaration:
        name = qualname.rpartition(".")[2]
        if name == "__hash__" and value is None:
            return Variable(NONE)
        if is_class(value):
            if self._catalogue.name_of(value) == f"{module_name}:{qualname}":
                return self._declare_class(module_name, qualname, value)
            return Variable(Type("builtins:type", (self._annotator.instance(value),)))
        if not _is_function(value):
            return self._attributes.declare(f"{module_name}.{qualname}", value)
        subject = member_subject(module_name, qualname, cls, get_class_attribute(cls, name))
        result = self.functions.look_up(subject)
        if result.entry.kind == "signal":
            return Variable(ANY, join_paragraphs(*result.entry.prose))
        return self.functions.function(result)

    def _declare_constructors(self, result: CallableResult) -> Iterator[tuple[str, Function]]:
        """Yield the ``__init__`` of a class, unless it inherits its constructor or has none."""
        cls = result.subject.obj
        own_methods = [class_dict(cls)[name] for name in CONSTRUCTORS if name in class_dict(cls)]
        is_stated_elsewhere = result.entry.provenance.is_in_schema or metaclass_call(cls)
        needs_own = bool(own_methods)
        if not needs_own:
            # The class may get its ``__init__`` from a base that the stub cannot name.
            owner, _ = find_in_mro(cls, "__init__")
            needs_own = owner is not None and self._catalogue.name_of(owner) is None
        if not is_stated_elsewhere and (lacks_constructor(cls) or not needs_own):
            return
        method = unwrap_method(next(iter(own_methods), None))
        yield "__init__", self.functions.constructor(result, method)
        # A type checker may also test the call against the ``__new__`` of a base such as ``int``.
        if "__new__" in class_dict(cls) and any(map(_has_strict_new, mro_of(cls))):
            form = self.functions.declare("classmethod", [ANY_CALL], Context(())).forms[0]
            if type not in mro_of(cls):  # ``Self`` is not allowed in a metaclass.
                form = Overload(form.parameters, as_annotation(Type("typing:Self")))
            yield "__new__", Function("classmethod", (form,))

    def _declare_enum_values(self, class_name: str, cls: type) -> dict[str, Declaration]:
        members: dict[str, Declaration] = {}
        for name, member in enum_members(cls).items():
            if is_valid_name(name):
                value = enum_value(member.obj)
                text = repr(value) if type(value) in (int, str) else "..."
                doc = self._attributes.declare(f"{class_name}.{name}", member.obj).doc
                members[name] = EnumValue(text, doc or clean_docstring(member.doc))
        # A type checker reports an enum without members as a mistake.
        return members or {"_no_members": EnumValue("...")}

    def _declare_iteration(self, getitem: Declaration) -> Function:
        """Return the ``__iter__`` of a class over which Python iterates with ``__getitem__``."""
        item_types = []
        if isinstance(getitem, Function):
            item_types = [tree_of(form.returns) for form in getitem.forms if _takes_index(form)]
        iterator = Type(self._annotator.instance(Iterator).name, (either(item_types or [ANY]),))
        return Function("method", (Overload((), as_annotation(iterator)),))


def _is_function(stored_value: Any) -> bool:
    function = unwrap_method(stored_value)
    return type(function) is types.FunctionType or is_native_function(function)


def _has_strict_new(cls: type) -> bool:
    """Return whether a standard class has a ``__new__`` that takes only certain arguments."""
    if cls is object or BaseException in mro_of(cls):
        return False
    return is_standard_class(cls) and "__new__" in class_dict(cls)


def _takes_index(form: Overload) -> bool:
    """Return whether a form of ``__getitem__`` may be the one that is called with 0, 1, 2..."""
    if not form.parameters:
        return False
    names = {tree.name for tree in tree_of(form.parameters[0].annotation).alternatives}
    return not names.isdisjoint(("builtins:int", "typing:SupportsIndex", ANY.name))


def _find_bases(cls: type, catalogue: Catalogue) -> list[type]:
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


def _stored_members(cls: type, catalogue: Catalogue) -> dict[str, Any]:
    """Return the raw ``__dict__`` values to declare in a class, with its nested classes first.

    These are the class's own members, and those of each base that the stub cannot name.
    """
    named_base_ids: set[int] = set()
    for base in _find_bases(cls, catalogue):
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


def _instance_attributes(cls: type) -> list[str]:
    """Return the attributes that exist only on instances, as far as Python code shows them."""
    names = set(class_dict(cls).get("__dataclass_fields__", ()))
    for value in class_dict(cls).values():
        if type(value) is types.FunctionType:
            names.update(_find_assigned_attributes(value.__code__))
    return sorted(name for name in names if is_valid_name(name) and not find_in_mro(cls, name)[0])


def _has_dynamic_metaclass(cls: type) -> bool:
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
    if is_hidden_base(owner):
        return False
    if enum.Enum in mro_of(owner):
        # Only the special methods that the library has added count. ``enum`` copies in others.
        if not name.startswith("__") or not callable(value):
            return False
        return not any(name in class_dict(base) for base in mro_of(owner)[1:])
    if not name.startswith("__"):
        # Private names stay, apart from bookkeeping such as ctypes' ``_fields_``.
        return not name.endswith("_") and name != "_abc_impl"
    is_method = callable(unwrap_method(value)) or is_native_function(value)
    return name.endswith("__") and (is_method or name in _DECLARED_DATA)
