"""Declare everything in a module or class.

A stub replaces the whole module, so private members and those that were added in Python are
declared too. Only what Python and the binder keep for their own use is left out.
"""

import enum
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
from .._objects.native import is_native_function, is_standard_class
from .._registry.registry import CallableResult, Registry
from .._signatures.types import NONE, Type
from .annotations import Annotator, Context
from .attributes import AttributeDeclarer
from .catalogue import Catalogue, module_members
from .class_layout import (
    find_bases,
    has_dynamic_metaclass,
    hides_instance_attributes,
    instance_attributes,
    stored_members,
)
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
            members = dict.fromkeys(instance_attributes(cls), Variable(ANY))
            members.update(self._declare_constructors(result))
        for name, value in stored_members(cls, self._catalogue).items():
            if name not in members:
                members[name] = self._declare_in_class(
                    module_name, f"{qualname}.{name}", cls, value
                )
        self._add_implied_methods(cls, members)

        doc = join_paragraphs(result.entry.doc, result.entry.notes)
        if not result.entry.prose and not result.entry.forms:
            doc = clean_docstring(result.subject.doc)
        return Class(cls, self._declare_bases(cls), doc, members)

    def _add_implied_methods(self, cls: type, members: dict[str, Declaration]) -> None:
        """Add the methods that a class lacks, but that tell a type checker what works on it."""
        if "__getitem__" in members and not find_in_mro(cls, "__iter__")[0]:
            members["__iter__"] = self._declare_iteration(members["__getitem__"])
        if hides_instance_attributes(cls):
            for name in ("__getattr__", "__setattr__"):
                members[name] = self.functions.declare("method", [FIXED_FORMS[name]], Context(()))

    def _declare_bases(self, cls: type) -> tuple[Type, ...]:
        """Return the bases. ``Any`` comes last, so that it does not hide the others' members."""
        bases = []
        for base in find_bases(cls, self._catalogue):
            if base is type:
                bases.append(Type("builtins:type"))  # ``type[Any]`` is not allowed as a base.
            else:
                bases.append(self._annotator.instance(base))
        if "__class_getitem__" in class_dict(cls) and not bases:
            bases.append(ANY_GENERIC)
        if has_dynamic_metaclass(cls) and enum.Enum not in mro_of(cls):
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
        needs_own = own_methods or self._inherits_from_unnamed(cls)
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

    def _inherits_from_unnamed(self, cls: type) -> bool:
        """Return whether a class gets its ``__init__`` from a base that the stub cannot name."""
        owner, _ = find_in_mro(cls, "__init__")
        return owner is not None and self._catalogue.name_of(owner) is None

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
