"""From an object, a name or both to a subject.

What a native object says of itself is unreliable, so every claim is checked by identity.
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
    names_other_object,
    same_callable,
)
from .native import in_standard_library, is_binding_builtin, is_native_function, proxy_module
from .subject import Subject

#: The classes that claim ``builtins`` and are found in ``types``.
_IN_TYPES = {id(value) for value in vars(types).values() if is_class(value)}


def subject_at(name: str, obj: Any) -> Subject:
    """The subject for an object that was found under a dotted name."""
    head = name.partition(".")[0]
    if head not in sys.modules and find_loaded(f"builtins.{head}") is not MISSING:
        name = f"builtins.{name}"
    if "[" in name and callable(obj):  # The dots in such a name do not all separate.
        return subject_of(obj)
    parent_name, _, last = name.rpartition(".")
    parent = find_loaded(parent_name)
    if is_class(parent):
        return member_subject(*split_name(name), parent, obj)
    return _subject(parent_name, last, obj, None, "function")


def member_subject(module: str, qualname: str, cls: type, obj: Any) -> Subject:
    owner, raw = find_in_mro(cls, qualname.rpartition(".")[2])
    return _subject(module, qualname, obj, owner, _kind(raw) if owner else "static")


def subject_of(obj: Any) -> Subject:
    """The subject for an object that comes without a name."""
    name = get_text_attribute(obj, "__name__")
    qualname = get_text_attribute(obj, "__qualname__") or name
    module = module_of(obj)
    if is_class(obj):
        return _subject(module, _claim(module, qualname, obj), obj, None, "class")
    holder = safe_getattr(obj, "__objclass__") or safe_getattr(obj, "__self__")
    if is_class(holder) and find_in_mro(holder, name)[0]:
        return subject_in_class(holder, name, obj)
    for cls, member in _proxy_members(module, name):
        if same_callable(safe_getattr(cls, member), obj):
            return subject_in_class(cls, member, obj)
    if same_callable(find_loaded(f"{module}.{name}"), obj):
        return _subject(module, name, obj, None, "function")
    if same_callable(find_loaded(f"{module}.{qualname}"), obj):
        return subject_at(f"{module}.{qualname}", obj)
    if name and is_native_function(obj):
        for place in _places_to_look(module, qualname):
            if is_class(place) and same_callable(safe_getattr(place, name), obj):
                return subject_in_class(place, name, obj)
            if is_module(place) and same_callable(vars(place).get(name), obj):
                return _subject(get_text_attribute(place, "__name__"), name, obj, None, "function")
    return _subject(module, _claim(module, name or "<anonymous>", obj), obj, None, "function")


def import_name(name: str) -> Any:
    """The object at a dotted name, or ``MISSING``. What importing it raises passes through."""
    # pybind11 names the views of a map after their types: ``KeysView[geo.Point]``.
    head, *rest = re.split(r"\.(?![^\[\]]*\])", name)
    if not all(part.partition("[")[0].isidentifier() for part in (head, *rest)):
        return MISSING
    obj = sys.modules.get(head) or _import(head)
    if obj is MISSING:
        obj = find_loaded(f"builtins.{head}")
    for part in rest:
        head += "." + part
        child = (
            get_class_attribute(obj, part) if is_class(obj) else safe_getattr(obj, part, MISSING)
        )
        child = MISSING if obj is MISSING else child
        obj = _import(head) if child is MISSING and is_module(obj) else child
    return obj


def split_name(name: str) -> tuple[str, str]:
    """The module and the qualified name within it, for a name that is imported."""
    module = name.rpartition(".")[0]
    while is_class(find_loaded(module)):
        module = module.rpartition(".")[0]
    return module, name[len(module) + bool(module) :]


def from_standard_library(subject: Subject) -> bool:
    """Whether the compiled code behind the subject is Python's own."""
    if subject.kind == "class":
        homes: list[Any] = [constructor_class(subject.obj)]
    else:
        homes = [safe_getattr(subject.obj, "__objclass__", subject.obj), subject.owner]
    # A compiled class that names no module claims ``builtins``.
    return any(
        in_standard_library(module_of(home))
        and (
            find_loaded(f"{module_of(home)}.{get_text_attribute(home, '__name__')}") is home
            or id(home) in _IN_TYPES
        )
        for home in homes
    )


def _import(name: str) -> Any:
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        return MISSING


def _subject(module: str, qualname: str, obj: Any, owner: type | None, kind: Kind) -> Subject:
    if is_class(obj):
        return Subject(module, qualname, obj, None, "class", has_native_constructor(obj))
    if type(obj) is types.MethodType and kind == "classmethod":
        obj = obj.__func__
    return Subject(module, qualname, obj, owner, kind, is_native_function(obj))


def subject_in_class(cls: type, name: str, obj: Any) -> Subject:
    qualname = _claim(module_of(cls), get_text_attribute(cls, "__qualname__"), cls)
    return member_subject(module_of(cls), f"{qualname}.{name}", cls, obj)


def _claim(module: str, qualname: str, obj: Any) -> str:
    """The name that an object gives itself, marked if it really is another object's."""
    return f"<other>.{qualname}" if names_other_object(f"{module}.{qualname}", obj) else qualname


def _kind(raw: Any) -> Kind:
    if type(raw) is classmethod or type(raw) is types.ClassMethodDescriptorType:
        return "classmethod"
    if is_binding_builtin(raw) and raw.__get__(MISSING, object) is raw:
        return "static"  # A fused function has no ``staticmethod`` around it.
    # What does not bind to an instance is static, however it is stored.
    binds = type(raw) is not staticmethod and find_in_mro(type(raw), "__get__")[0] is not None
    return "method" if binds else "static"


def _proxy_members(module: str, name: str) -> Iterator[tuple[type, str]]:
    """What ``Timer_wait`` may be: with ``-fastproxy``, SWIG's C functions are the methods."""
    proxy = proxy_module(module)
    for cut in re.finditer("_", name) if proxy else ():
        if is_class(cls := vars(proxy).get(name[: cut.start()])):
            yield cls, name[cut.end() :]


def _places_to_look(module: str, qualname: str) -> Iterator[Any]:
    """Modules and classes that may hold a function whose own account of its home is wrong."""
    home = find_loaded(module)
    if is_module(home):
        yield from _classes_in(vars(home), module)  # pybind11 names the module but not the class.
    # Boost.Python gives the class as the module; Shiboken and OpenCV give no module at all.
    outer = qualname.rpartition(".")[0] or ("" if is_module(home) else module)
    first, *inner = outer.split(".")
    for each in tuple(sys.modules.values()):
        if is_module(each):
            place = vars(each).get(first) if first else each
            for part in inner:
                place = safe_getattr(place, part) if is_class(place) else None
            if place is not None:
                yield place


def _classes_in(namespace: Any, module: str, depth: int = 3) -> Iterator[type]:
    classes = [v for v in tuple(namespace.values()) if is_class(v) and module_of(v) == module]
    yield from classes
    for cls in classes if depth else ():
        yield from _classes_in(class_dict(cls), module, depth - 1)


def try_import(name: str) -> Any:
    """The object at a dotted name, or ``MISSING`` if there is none or it fails to import."""
    try:
        return import_name(name)
    except (Exception, SystemExit):
        return MISSING
