"""The functions at the top of the package."""

import inspect
import warnings
from typing import Any

from .._display.benefit import adds_to_inspect
from .._model import Overload, Rank
from .._model.loaded import MISSING
from .._objects.locate import try_import
from .._registry.registry import DEFAULT, clear_all
from .._registry.unwrap import ResolvedCallable, resolve_callable
from .._signatures.tidy import with_plain_text
from .merged import as_called, merged_signature
from .stock import stock_signature

_reported: set[object] = set()


def overloads(obj: Any) -> tuple[Overload, ...]:
    """Every form of a callable or dotted name; empty if nothing is known.

    A class gives the forms of its constructor. No form lists ``self``.
    """
    return tuple(map(with_plain_text, _resolve(obj).entry.forms))


def signatures(obj: Any) -> tuple[inspect.Signature, ...]:
    """One signature for each form of a callable or dotted name.

    For an ordinary callable, it is the one that :func:`inspect.signature` gives. The result
    is empty if neither that nor any source knows the callable.
    """
    call = _resolve(obj)
    stock = _ordinary(obj, call)
    if stock is not None or not call.entry.forms:
        return () if stock is None else (stock,)
    return tuple(as_called(form, call).signature_with(call.keywords) for form in call.entry.forms)


def signature(obj: Any) -> inspect.Signature:
    """The tightest signature that binds every call that a current form binds.

    Like :func:`inspect.signature`, it raises :exc:`ValueError` if there is none to be had.
    """
    call = _resolve(obj)
    stock = _ordinary(obj, call)
    if stock is not None:
        return stock
    if not call.entry.forms:
        raise ValueError(f"no signature found for {call.subject.name}")
    return merged_signature(call)


def clear_cache() -> None:
    """Forget every schema and stub that was read, so that the next look-up reads it anew."""
    clear_all()
    _reported.clear()


def _resolve(obj: Any) -> ResolvedCallable:
    call = resolve_callable(DEFAULT, obj)
    for problem in call.entry.problems:
        if problem not in _reported:
            _reported.add(problem)
            warnings.warn(str(problem), stacklevel=3)
    return call


def _ordinary(obj: Any, call: ResolvedCallable) -> inspect.Signature | None:
    """What ``inspect`` says, unless the registry knows more."""
    # What CPython makes up for a function without a module has a ``self`` too many.
    if adds_to_inspect(call.entry) or call.entry.rank is Rank.BARE:
        return None
    if call.entry.has_disputed_calls:
        return None
    target = try_import(obj) if type(obj) is str else obj
    try:
        return None if target is MISSING else stock_signature(target)
    except Exception:  # ``inspect`` evaluates defaults, and runs a metaclass's hooks.
        return None
