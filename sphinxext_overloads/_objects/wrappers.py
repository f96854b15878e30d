"""See through what people wrap a callable in."""

import functools
import inspect
import types
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .._model.loaded import is_class, is_module, safe_getattr
from .identity import find_in_mro, module_of
from .locate import subject_in_class, subject_of
from .native import is_native_function
from .native_types import BOUND_METHOD_TYPES, RECORD_MODULES
from .subject import Subject

_MOST_WRAPPERS = 50
_PLACEHOLDER = getattr(functools, "Placeholder", object())  # From Python 3.14.
_TAKES_ALL = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS
#: A coroutine or a generator does not return what it wraps returns.
_KINDS = _TAKES_ALL | inspect.CO_COROUTINE | inspect.CO_GENERATOR | inspect.CO_ASYNC_GENERATOR


class PresetArguments(NamedTuple):
    """Arguments that a bound method or a partial passes ahead of its caller's."""

    positional: int
    keywords: Mapping[str, Any]
    #: The places among the positional ones that a ``functools.Placeholder`` keeps open.
    skipped: tuple[int, ...] = ()


class Layer(NamedTuple):
    subject: Subject
    #: Its methods still need an instance as their first argument.
    unbound: bool
    #: What the wrappers around it pass, the innermost first.
    given: tuple[PresetArguments, ...]


def unwrap_layers(obj: Any, follow_wrapped: bool) -> Iterator[Layer]:
    """Each callable whose forms may be those of *obj*, from the outside in."""
    given: tuple[PresetArguments, ...] = ()
    for _ in range(_MOST_WRAPPERS):
        cls = type(obj)
        if not callable(obj) and _wrapped(obj) is None:
            return
        if issubclass(cls, functools.partial):
            skipped = tuple(i for i, value in enumerate(obj.args) if value is _PLACEHOLDER)
            obj, given = obj.func, (PresetArguments(len(obj.args), obj.keywords, skipped), *given)
        elif cls is types.MethodType or cls.__name__ in BOUND_METHOD_TYPES:
            obj, given = obj.__func__, (PresetArguments(1, {}), *given)
        elif cls is staticmethod or cls is classmethod:
            obj = obj.__func__
        elif cls is types.MethodWrapperType and obj.__name__ == "__call__":
            obj = obj.__self__
        elif _is_bound_to_instance(obj):
            yield _bound(type(obj.__self__), obj.__name__, given)
            return
        else:
            yield Layer(subject_of(obj), True, given)
            if is_class(obj) or is_native_function(obj):
                return
            if (wrapped := _wrapped(obj) if follow_wrapped else None) is None:
                if cls is not types.FunctionType and find_in_mro(cls, "__call__")[0]:
                    yield _bound(cls, "__call__", given)
                return
            obj = wrapped


def wrapped_native_function(obj: Any) -> Subject | None:
    """The native function behind a ``functools.wraps`` wrapper that takes ``(*args, **kwargs)``."""
    for layer in unwrap_layers(obj, True) if type(obj) is types.FunctionType else ():
        inner = layer.subject
        if inner.native:
            return inner if inner.kind == "function" and not layer.given else None
        if type(inner.obj) is not types.FunctionType:
            return None
        code = inner.obj.__code__
        if code.co_argcount or code.co_kwonlyargcount or code.co_flags & _KINDS != _TAKES_ALL:
            return None
    return None


def _is_bound_to_instance(obj: Any) -> bool:
    if type(obj) is not types.BuiltinFunctionType and type(obj) is not types.MethodWrapperType:
        return False
    receiver = obj.__self__
    if receiver is None or is_module(receiver) or is_class(receiver):
        return False
    # A binder may bind each plain function to a record of its own.
    if any(name in module_of(type(receiver)) for name in RECORD_MODULES):
        return False
    return bool(find_in_mro(type(receiver), obj.__name__)[0])


def _bound(cls: type, name: str, given: tuple[PresetArguments, ...]) -> Layer:
    return Layer(subject_in_class(cls, name, safe_getattr(cls, name)), False, given)


def _wrapped(obj: Any) -> Any:
    # A static look first, so that no catch-all ``__getattr__`` is asked.
    if inspect.getattr_static(obj, "__wrapped__", None) is None:
        return None
    explicit = inspect.getattr_static(obj, "__signature__", None)
    return (
        None if issubclass(type(explicit), inspect.Signature) else safe_getattr(obj, "__wrapped__")
    )
