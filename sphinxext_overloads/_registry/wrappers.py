"""See through what people wrap a callable in, to the forms that the wrapper accepts."""

from __future__ import annotations

import functools
import inspect
import types
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from .._model import (
    Entry,
)
from .._model.loaded import MISSING, attribute, is_class, is_module
from .._objects.locate import imported, member_of, subject_at, subject_of
from .._objects.native import definer, is_native_function, module_of
from .._objects.subject import Subject
from .._signatures.bind import partly_applied
from .registry import Registry
from .unimported import subject_named

_MOST_WRAPPERS = 50


class Call(NamedTuple):
    """A callable's entry, as seen from outside its wrappers."""

    subject: Subject
    entry: Entry
    #: Its methods still need an instance as their first argument.
    unbound: bool = False
    #: The keyword arguments that ``functools.partial`` holds.
    keywords: Mapping[str, Any] = types.MappingProxyType({})


def resolve(registry: Registry, obj: Any, follow_wrapped: bool = True) -> Call:
    """*obj* is a callable or a dotted name."""
    if type(obj) is not str:
        return _resolve(registry, obj, _MOST_WRAPPERS, follow_wrapped)
    name, obj = obj, imported(obj)
    if obj is MISSING:
        return _looked_up(registry, subject_named(registry, name))
    subject = subject_at(name, obj)
    call = _looked_up(registry, subject)
    return (
        call
        if call.entry.forms or subject.native
        else resolve(registry, obj)
        if callable(obj)
        else call
    )


def _looked_up(registry: Registry, subject: Subject) -> Call:
    return Call(subject, registry.lookup(subject), unbound=True)


def _resolve(registry: Registry, obj: Any, budget: int, follow: bool) -> Call:
    cls = type(obj)
    if not budget or not (callable(obj) or _wrapped(obj) is not None):
        subject = Subject("", cls.__name__)
        return Call(subject, Entry(subject.name))

    def inner(wrapped: Any) -> Call:
        return _resolve(registry, wrapped, budget - 1, follow)

    if issubclass(cls, functools.partial):
        return _given(inner(obj.func), len(obj.args), obj.keywords)
    if cls is staticmethod or cls is classmethod:
        return inner(obj.__func__)
    if cls is types.MethodType or cls.__name__ == "nb_bound_method":
        return _given(inner(obj.__func__), 1, {})
    if cls is types.BuiltinFunctionType or cls is types.MethodWrapperType:
        receiver, name = obj.__self__, obj.__name__
        if name == "__call__" and cls is types.MethodWrapperType:
            return inner(receiver)
        if not (receiver is None or is_module(receiver) or is_class(receiver)) and (
            definer(type(receiver), name)[0] and "pybind11" not in module_of(type(receiver))
        ):
            return _bound(registry, type(receiver), name)
    subject = subject_of(obj)
    call = _looked_up(registry, subject)
    if call.entry.forms or subject.kind == "class" or is_native_function(obj):
        return call
    if follow and (wrapped := _wrapped(obj)) is not None:
        return inner(wrapped)
    if cls is not types.FunctionType and definer(cls, "__call__")[0]:
        return _bound(registry, cls, "__call__")
    return call


def _wrapped(obj: Any) -> Any:
    # A static look first, so that no catch-all ``__getattr__`` is asked.
    if inspect.getattr_static(obj, "__wrapped__", None) is None:
        return None
    explicit = inspect.getattr_static(obj, "__signature__", None)
    return None if issubclass(type(explicit), inspect.Signature) else attribute(obj, "__wrapped__")


def _bound(registry: Registry, cls: type, name: str) -> Call:
    subject = member_of(cls, name, attribute(cls, name))
    return Call(subject, registry.lookup(subject))


def _given(call: Call, count: int, keywords: Mapping[str, Any]) -> Call:
    """The call once *count* positional arguments and some keywords are given in advance."""
    forms = []
    for form in call.entry.forms:
        receives = call.unbound and form.kind in ("method", "classmethod") and count > 0
        if (
            receives
            and form.kind == "classmethod"
            and type(call.subject.obj) is not types.FunctionType
        ):
            receives = False  # A compiled class method is bound to its class already.
        left = [partly_applied(spelling, count - receives, keywords) for spelling in form.spellings]
        if (
            count == receives
            and left[0]
            and form.spread
            and form.parameters[0].name not in keywords
        ):
            forms.append(replace(left[0], spread=True))
        else:
            forms += filter(None, left)
    entry = replace(call.entry, forms=tuple(forms))
    return Call(call.subject, entry, call.unbound and not count, {**call.keywords, **keywords})
