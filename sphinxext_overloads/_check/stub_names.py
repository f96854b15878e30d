"""Compare the names in a compiled module or class with the names that its stub declares.

The stub may declare a member that has been removed, lack one that has been added, or declare a
property as a method. In this module, *obj* is always the imported module or class, and *scope* is
the part of the stub file that describes it.
"""

import keyword
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from .._model.loaded import MISSING, find_loaded, get_class_attribute, is_class, safe_getattr
from .._objects.attribute_subject import attribute_at
from .._objects.constructors import CONSTRUCTORS
from .._objects.enums import is_compiled_class, is_enum, is_native_enum
from .._objects.identity import class_dict, find_in_mro, mro_of
from .._objects.locate import subject_at
from .._objects.namespace import Namespace
from .._objects.native import SLOT_WRAPPER_TYPES, is_compiled_module
from .._objects.subject import Subject
from .._registry.registry import Registry
from ..sources._stubs.module import Scope
from ..sources._stubs.resolver import StubFunctions
from .findings import Finding

#: Special methods that a stub may declare although the class lacks them. For example, Python can
#: iterate over a class that has only ``__getitem__``, but a type checker wants ``__iter__``.
_DECLARED_FOR_TYPE_CHECKERS = (
    "__iter__",
    "__contains__",
    "__reversed__",
    "__bool__",
    "__buffer__",
    "__release_buffer__",
    "__class_getitem__",
    "__getattr__",
    "__get__",
    "__set__",
)
#: Only the standard library calls these, so a stub need not declare them.
_CALLED_BY_PICKLE_OR_COPY = ("__getnewargs__", "__getnewargs_ex__", "__copy__", "__deepcopy__")


class _CompiledMember(NamedTuple):
    """A member of a compiled module or class that the stub should declare."""

    short_name: str
    #: Each ``(module, qualname)`` under which a stub could declare the member.
    places: Sequence[tuple[str, str]]
    #: This is true for a property or an enum member, and false for a callable.
    is_attribute: bool


def check_stub_names(registry: Registry, name: str, obj: Any) -> Iterator[Finding]:
    """Yield a finding for each member on which a module or class and its stub disagree."""
    if is_class(obj):
        is_compiled = is_compiled_class(obj)
        scope = registry.stub_declaration(subject_at(name, obj).places)
    else:
        is_compiled = is_compiled_module(obj)
        scope = registry.stub_scope(name)
    if not isinstance(scope, Scope):
        return
    # The stubs of Python code are not checked, except for a package's ``__init__.pyi``, which often
    # describes what the package imports from its compiled modules.
    if not is_compiled and not scope.stub.path.endswith("__init__.pyi"):
        return

    for short_name in scope.names:
        if not _should_exist(obj, scope, short_name) or _may_exist(obj, scope, short_name):
            continue
        # There is no line for an import, or for a name that only type checkers use.
        line = scope.runtime_line(short_name)
        if line:
            message = "the stub has it, but the binary does not"
            yield Finding("stub-extra-name", f"{name}.{short_name}", message, scope.stub.path, line)
    # By convention, a stub declares ``__getattr__`` to say that it is incomplete on purpose.
    if "__getattr__" not in scope.names:
        yield from _check_compiled_members(registry, name, obj, scope)


def _should_exist(obj: Any, scope: Scope, short_name: str) -> bool:
    """Return whether a name in the stub is public, or is a special method that the class needs."""
    if not short_name.startswith("_"):
        return True
    is_special_method = (
        is_class(obj) and short_name.endswith("__") and not scope.is_data(short_name)
    )
    return is_special_method and short_name not in _DECLARED_FOR_TYPE_CHECKERS


def _may_exist(obj: Any, scope: Scope, short_name: str) -> bool:
    """Return whether the module or class has a name, or its instances may have it."""
    if not is_class(obj):
        return safe_getattr(obj, short_name, MISSING) is not MISSING
    if _defines_or_inherits(obj, short_name) or get_class_attribute(obj, short_name) is not MISSING:
        return True
    if not scope.is_data(short_name) or is_enum(obj):
        return False
    # Instances may have attributes that the class does not list, in a ``__dict__`` or from a hook.
    instances_have_dict = bool(obj.__dictoffset__)
    if instances_have_dict:
        return True
    for hook in ("__getattr__", "__getattribute__"):
        owner, _ = find_in_mro(obj, hook)
        if owner not in (None, object):
            return True
    return False


def _defines_or_inherits(cls: type, short_name: str) -> bool:
    owner, _ = find_in_mro(cls, short_name)
    return owner is not None


def _check_compiled_members(
    registry: Registry, name: str, obj: Any, scope: Scope
) -> Iterator[Finding]:
    """Yield a finding for each compiled member that the stub lacks or gives the wrong kind."""
    for member in _list_compiled_members(registry, name, obj):
        if keyword.iskeyword(member.short_name) or not member.short_name.isidentifier():
            continue  # No stub can declare a name such as ``None``.
        full_name = f"{name}.{member.short_name}"
        declaration = registry.stub_declaration(member.places)
        if isinstance(declaration, StubFunctions):
            yield from _check_method_or_property(full_name, member, declaration)
        elif declaration is None and not _may_be_declared(obj, scope, member.short_name):
            message = "the binary has it, but the stub does not"
            yield Finding("stub-lacks-name", full_name, message, scope.stub.path, scope.line or 1)


def _check_method_or_property(
    full_name: str, member: _CompiledMember, declaration: StubFunctions
) -> Iterator[Finding]:
    """Yield a finding if the stub declares a property as a method, or a method as a property."""
    scope = declaration.scope
    if member.short_name not in scope.names:
        # The ``def`` has another name, as when the stub declares ``__new__`` for ``__init__``.
        return
    if scope.is_data(member.short_name) == member.is_attribute:
        return
    if member.is_attribute:
        message = "the stub has it as a method, but it is a property"
    else:
        message = "the stub has it as a property, but it is a method"
    yield Finding("different-kind", full_name, message, scope.stub.path, declaration.nodes[0].line)


def _list_compiled_members(registry: Registry, name: str, obj: Any) -> Iterator[_CompiledMember]:
    """Yield the members that the stub should declare.

    For an enum, these are only its enum members. For any other class or module, they are its
    callables and its readable properties. A stub need not declare constants.
    """
    namespace = Namespace(name, obj)
    if is_enum(obj):
        attribute_kind = "enum-member"
    else:
        attribute_kind = "property"
        if is_class(obj) and (places := _find_constructor_places(registry, name, obj)):
            yield _CompiledMember("__init__", places, is_attribute=False)
        for subject in namespace.callables():
            if namespace.exports(subject.attribute) and _belongs_in_stub(subject, obj):
                yield _CompiledMember(subject.attribute, subject.places, is_attribute=False)
    for short_name in namespace.data_names():
        attribute = attribute_at(f"{name}.{short_name}")
        if attribute and attribute.kind == attribute_kind and attribute.access != "write-only":
            yield _CompiledMember(short_name, attribute.places, is_attribute=True)


def _find_constructor_places(registry: Registry, name: str, cls: type) -> list[tuple[str, str]]:
    """Return each ``(module, qualname)`` under which a stub could declare the constructor.

    The list is empty if the stub has a constructor. It is also empty unless the binder recorded
    one with parameters, because only then is it certain that the stub needs one.
    """
    if "__init__" not in class_dict(cls):
        return []
    subject = subject_at(name, cls)
    places = []
    for module, qualname in subject.places:
        places += [(module, f"{qualname}.{method}") for method in CONSTRUCTORS]
    if registry.stub_declaration(places):
        return []
    entry = registry.callable(subject).entry
    is_needed = entry.provenance.is_recorded and any(form.parameters for form in entry.forms)
    return places if is_needed else []


def _belongs_in_stub(subject: Subject, parent: Any) -> bool:
    """Return whether a stub should declare this callable of the module or class *parent*."""
    obj = subject.obj
    if is_class(parent) and is_class(obj) and _defines_or_inherits(obj, "__next__"):
        # A binder nests an iterator class in a container class, and stub generators leave it out.
        return False
    # CPython makes a wrapper such as ``__repr__`` for each C slot, and stubs omit many of them.
    is_slot_wrapper = issubclass(type(obj), SLOT_WRAPPER_TYPES)
    if is_slot_wrapper or subject.attribute in _CALLED_BY_PICKLE_OR_COPY:
        return False
    return subject.native or is_native_enum(obj)


def _may_be_declared(obj: Any, scope: Scope, short_name: str) -> bool:
    """Return whether the stub may declare a name although no declaration of it was found.

    The declaration may be behind an import that cannot be followed, in a statement that cannot be
    parsed, or in the stub of a base class.
    """
    if short_name in scope.names or any(fault.name == short_name for fault in scope.stub.faults):
        return True
    if short_name == "__init__":
        return scope.dataclass_options is not None  # A dataclass has an implied constructor.
    if not is_class(obj):
        return False
    bases = list(mro_of(obj)[1:])
    # The stub's ``class`` statement may name further bases.
    for base_name in scope.bases:
        for full_name in (scope.stub.full_name(base_name), f"builtins.{base_name}"):
            base = find_loaded(full_name)
            # An alias such as ``typing.List`` keeps its class, ``list``, in ``__origin__``.
            bases.append(safe_getattr(base, "__origin__", base))
    return any(is_class(base) and _defines_or_inherits(base, short_name) for base in bases)
