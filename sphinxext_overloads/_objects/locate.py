"""Work out the name, the owning class and the kind of a callable, and record them in a ``Subject``.

Schemas and stubs list callables by name, but a compiled function often reports its own name
wrongly. A pybind11 method has a useless ``__qualname__``, and a Boost.Python method gives its
class as its ``__module__``. So a reported name is only believed if looking it up leads back to the
same object. Otherwise the imported modules are searched for the object.

This module also goes the other way, and imports the object that a dotted name refers to.
"""

import importlib
import re
import sys
import types
from collections.abc import Iterator
from typing import Any

from .._model import Kind
from .._model.loaded import (
    MISSING,
    find_loaded,
    get_class_attribute,
    is_class,
    is_module,
    safe_getattr,
)
from .constructors import constructor_class, has_native_constructor
from .identity import (
    class_dict,
    find_in_mro,
    get_text_attribute,
    module_of,
    name_of,
    names_other_object,
    same_callable,
)
from .native import in_standard_library, is_binding_builtin, is_native_function, proxy_module
from .signals import is_signal, signal_signatures
from .subject import Subject

#: The ids of the classes in the ``types`` module. Most of them, such as ``types.FunctionType``,
#: report ``builtins`` as their module but cannot be found there.
_CLASS_IDS_IN_TYPES = {id(value) for value in vars(types).values() if is_class(value)}
#: A dot that separates the parts of a name, as opposed to a dot inside square brackets. pybind11
#: makes classes with names such as ``KeysView[geo.Point]``.
_SEPARATING_DOT = re.compile(r"\.(?![^\[\]]*\])")
_DOT_IN_BRACKETS = re.compile(r"\[[^\]]*\.")
_TYPED_RECEIVER = re.compile(r"\(self: ([\w.]+)")


# Making subjects


def subject_at(name: str, obj: Any) -> Subject:
    """Return the subject for an object that was found under a dotted name."""
    # A name such as ``dict.pop`` is short for ``builtins.dict.pop``.
    first_part = name.partition(".")[0]
    if first_part not in sys.modules and find_loaded(f"builtins.{first_part}") is not MISSING:
        name = f"builtins.{name}"
    # A name such as ``geo.KeysView[geo.Point]`` cannot be split at its dots, so ask the object.
    if _DOT_IN_BRACKETS.search(name) and callable(obj):
        return subject_of(obj)
    parent_name, _, short_name = name.rpartition(".")
    parent = find_loaded(parent_name)
    if is_class(parent):
        module, qualname = split_name(name)
        return member_subject(module, qualname, parent, obj)
    return _make_subject(parent_name, short_name, obj)


def member_subject(module: str, qualname: str, cls: type, obj: Any) -> Subject:
    """Return the subject for a member of *cls* whose module and qualified name are known."""
    owner, stored_value = find_in_mro(cls, qualname.rpartition(".")[2])
    # A member that is in no class dictionary, such as one from the metaclass, gets no instance.
    kind: Kind = "static"
    if owner is not None:
        kind = _method_kind(stored_value)
    return _make_subject(module, qualname, obj, owner, kind)


def subject_in_class(cls: type, name: str, obj: Any) -> Subject:
    """Return the subject for the member *name* of *cls*, named after the class's own name."""
    module = module_of(cls)
    class_qualname = _checked_qualname(module, get_text_attribute(cls, "__qualname__"), cls)
    return member_subject(module, f"{class_qualname}.{name}", cls, obj)


def subject_of(obj: Any) -> Subject:
    """Return the subject for an object that comes without a name, by finding where it lives."""
    name = name_of(obj)
    qualname = get_text_attribute(obj, "__qualname__") or name
    module = module_of(obj)
    if is_class(obj):
        return _make_subject(module, _checked_qualname(module, qualname, obj), obj)
    if signatures := signal_signatures(obj):
        # A signal does not know its class, and needs none for its forms.
        return _make_subject(module, f"<signal>.{signatures[0].name or 'signal'}", obj)

    subject = (
        _find_in_own_class(obj, name)
        or _find_in_proxy_class(obj, module, name)
        or _find_under_reported_name(obj, module, name, qualname)
        or _search_imported_modules(obj, module, name, qualname)
    )
    if subject is not None:
        return subject
    return _make_subject(module, _checked_qualname(module, name or "<anonymous>", obj), obj)


def _make_subject(
    module: str, qualname: str, obj: Any, owner: type | None = None, kind: Kind = "function"
) -> Subject:
    """Return a subject that records whether *obj* is native. A class has no owner or other kind."""
    if is_class(obj):
        return Subject(module, qualname, obj, None, "class", has_native_constructor(obj))
    if is_signal(obj):
        return Subject(module, qualname, obj, owner, "signal", native=True)
    if type(obj) is types.MethodType and kind == "classmethod":
        # Reading a class method from its class has bound it. The sources need the function.
        obj = obj.__func__
    return Subject(module, qualname, obj, owner, kind, is_native_function(obj))


def _checked_qualname(module: str, qualname: str, obj: Any) -> str:
    """Return the *qualname* that *obj* reports, with a prefix if another object has that name.

    The prefix ``<other>.`` stops *obj* from getting the other object's forms from a schema or stub.
    """
    if names_other_object(f"{module}.{qualname}", obj):
        return f"<other>.{qualname}"
    return qualname


def _method_kind(stored_value: Any) -> Kind:
    """Return the kind of method that a value in the dictionary of a class is."""
    value_type = type(stored_value)
    if value_type is classmethod or value_type is types.ClassMethodDescriptorType:
        return "classmethod"
    if value_type is staticmethod:
        return "static"
    # Cython puts no ``staticmethod`` around a static fused (generic) function. The function shows
    # that it is static by returning itself when it is asked to bind to a dummy instance.
    if is_binding_builtin(stored_value) and stored_value.__get__(MISSING, object) is stored_value:
        return "static"
    # A callable without ``__get__`` is never bound to an instance, so it acts as a static method.
    class_with_get, _ = find_in_mro(value_type, "__get__")
    if class_with_get is None:
        return "static"
    return "method"


# Finding the home of a function that comes without a name


def _find_in_own_class(function: Any, name: str) -> Subject | None:
    """Return the subject for a method that refers to its class, as ``dict.pop`` does."""
    cls = safe_getattr(function, "__objclass__") or safe_getattr(function, "__self__")
    if not is_class(cls):
        return None
    owner, _ = find_in_mro(cls, name)
    if owner is None:
        return None
    return subject_in_class(cls, name, function)


def _find_in_proxy_class(function: Any, module: str, name: str) -> Subject | None:
    """Return the subject for a C function that SWIG uses as a method of a Python class.

    With SWIG's option ``-fastproxy``, the method ``clock.Timer.wait`` is the C function
    ``_clock.Timer_wait``. Any underscore in the name may be the one that ends the class name.
    """
    proxy = proxy_module(module)
    if not proxy:
        return None
    for underscore in re.finditer("_", name):
        cls = vars(proxy).get(name[: underscore.start()])
        method_name = name[underscore.end() :]
        if is_class(cls) and same_callable(safe_getattr(cls, method_name), function):
            return subject_in_class(cls, method_name, function)
    return None


def _find_under_reported_name(
    function: Any, module: str, name: str, qualname: str
) -> Subject | None:
    """Return the subject for a function whose ``__name__`` or ``__qualname__`` leads back to it."""
    if same_callable(find_loaded(f"{module}.{name}"), function):
        return _make_subject(module, name, function)
    class_name = qualname.rpartition(".")[0]
    cls = find_loaded(f"{module}.{class_name}")
    if is_class(cls) and same_callable(find_loaded(f"{module}.{qualname}"), function):
        return member_subject(module, qualname, cls, function)
    return None


def _search_imported_modules(
    function: Any, module: str, name: str, qualname: str
) -> Subject | None:
    """Return the subject for a native function that some module or class holds under *name*."""
    if not name or not is_native_function(function):
        return None
    for home in _possible_homes(module, qualname, get_text_attribute(function, "__doc__")):
        if is_class(home) and same_callable(safe_getattr(home, name), function):
            return subject_in_class(home, name, function)
        if is_module(home) and same_callable(vars(home).get(name), function):
            return _make_subject(get_text_attribute(home, "__name__"), name, function)
    return None


def _possible_homes(module: str, qualname: str, doc: str) -> Iterator[Any]:
    """Yield the modules and classes that may hold a function which reports these names."""
    reported_module = find_loaded(module)
    class_name = qualname.rpartition(".")[0]
    if is_module(reported_module):
        # A pybind11 method reports the right module, but names its class only in its docstring.
        if receiver := _TYPED_RECEIVER.search(doc):
            yield find_loaded(receiver[1])
        yield from _classes_in(vars(reported_module), module)
    elif not class_name:
        # A Boost.Python method reports the name of its class as its module.
        class_name = module

    # The reported module may be wrong or, with Shiboken and OpenCV, missing. So try every module.
    for imported_module in tuple(sys.modules.values()):
        if is_module(imported_module):
            home = _find_nested_class(imported_module, class_name)
            if home is not None:
                yield home


def _find_nested_class(module: Any, class_name: str) -> Any:
    """Return what a name such as ``Outer.Inner`` refers to in *module*, or ``None``.

    An empty name refers to the module itself.
    """
    outer_name, *inner_names = class_name.split(".")
    obj = vars(module).get(outer_name) if outer_name else module
    for inner_name in inner_names:
        if not is_class(obj):
            return None
        obj = safe_getattr(obj, inner_name)
    return obj


def _classes_in(members: Any, module: str, depth: int = 3) -> Iterator[type]:
    """Yield the classes of *module* in a dictionary, and those nested up to *depth* levels down."""
    classes = [
        value for value in tuple(members.values()) if is_class(value) and module_of(value) == module
    ]
    yield from classes
    if depth > 0:
        for cls in classes:
            yield from _classes_in(class_dict(cls), module, depth - 1)


# Questions about names and subjects


def split_name(name: str) -> tuple[str, str]:
    """Split the dotted name of an imported object into its module and its qualified name.

    For example, ``geo.shapes.Circle.area`` gives ``("geo.shapes", "Circle.area")``.
    """
    module = name.rpartition(".")[0]
    while is_class(find_loaded(module)):
        module = module.rpartition(".")[0]
    if not module:
        return "", name
    return module, name.removeprefix(f"{module}.")


def is_from_standard_library(subject: Subject) -> bool:
    """Return whether the code behind a subject is Python's own, like an inherited ``dict.pop``."""
    if subject.kind == "class":
        return _is_standard_object(constructor_class(subject.obj))
    # A method descriptor refers to the class that defines it. A plain function stands for itself.
    definer = safe_getattr(subject.obj, "__objclass__", subject.obj)
    return _is_standard_object(definer) or _is_standard_object(subject.owner)


def _is_standard_object(obj: Any) -> bool:
    """Return whether a class or function is part of the standard library."""
    module = module_of(obj)
    if not in_standard_library(module):
        return False
    # The module name is no proof, because any compiled class that sets none reports ``builtins``.
    name = get_text_attribute(obj, "__name__")
    return find_loaded(f"{module}.{name}") is obj or id(obj) in _CLASS_IDS_IN_TYPES


# Importing by name


def import_name(name: str) -> Any:
    """Import and return the object at a dotted name, or return ``MISSING`` if there is none.

    An exception that a module raises while it is being imported is passed on to the caller.
    """
    parts = _SEPARATING_DOT.split(name)
    if not all(part.partition("[")[0].isidentifier() for part in parts):
        return MISSING
    current_name = parts[0]
    obj = sys.modules.get(current_name) or _import_module(current_name)
    if obj is MISSING:
        obj = find_loaded(f"builtins.{current_name}")
    for part in parts[1:]:
        if obj is MISSING:
            break
        current_name += f".{part}"
        parent = obj
        if is_class(parent):
            obj = get_class_attribute(parent, part)
        else:
            obj = safe_getattr(parent, part, MISSING)
            if obj is MISSING and is_module(parent):
                obj = _import_module(current_name)
    return obj


def try_import(name: str) -> Any:
    """Return the object at a dotted name, or ``MISSING`` if there is none or its import fails."""
    try:
        return import_name(name)
    except (Exception, SystemExit):
        return MISSING


def _import_module(name: str) -> Any:
    """Import and return a module, or return ``MISSING`` if there is no module of that name."""
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            # The module exists, but something that it imports does not.
            raise
        return MISSING
