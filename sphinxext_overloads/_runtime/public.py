"""The functions that give a program the forms and signatures of a callable.

They are exported from the top of the package, and work without ``install()``.
"""

import inspect
import warnings
from typing import Any

from .._display.benefit import adds_to_inspect
from .._model import Overload
from .._model.loaded import MISSING
from .._objects.locate import try_import
from .._registry.registry import DEFAULT, clear_all
from .._registry.unwrap import ResolvedCallable, resolve_callable
from .._signatures.tidy import with_plain_text
from .merged import merged_signature, with_receiver_if_unbound
from .stock import stock_signature

#: The problems in schemas and stubs that the user has already been warned about.
_reported_problems: set[object] = set()


def overloads(obj: Any) -> tuple[Overload, ...]:
    """Return every form of a callable or dotted name, or an empty tuple if none is known.

    A class gives the forms of its constructor. No form lists ``self``.
    """
    call = _resolve_and_warn(obj)
    return tuple(with_plain_text(form) for form in call.entry.forms)


def signatures(obj: Any) -> tuple[inspect.Signature, ...]:
    """Return one signature for each form of a callable or dotted name.

    An ordinary callable has one signature, which is what :func:`inspect.signature` gives. The
    result is empty if neither that function nor any source knows the callable.
    """
    call = _resolve_and_warn(obj)
    stock = _stock_signature_if_sufficient(obj, call)
    if stock is not None:
        return (stock,)
    forms = [with_receiver_if_unbound(form, call) for form in call.entry.forms]
    return tuple(form.signature_with(call.keywords) for form in forms)


def signature(obj: Any) -> inspect.Signature:
    """Return a single signature for a callable or dotted name.

    It is the narrowest signature that accepts the calls of every form that is not deprecated.
    Like :func:`inspect.signature`, this function raises :exc:`ValueError` if it finds none.
    """
    call = _resolve_and_warn(obj)
    stock = _stock_signature_if_sufficient(obj, call)
    if stock is not None:
        return stock
    if not call.entry.forms:
        raise ValueError(f"no signature found for {call.subject.name}")
    return merged_signature(call)


def clear_cache() -> None:
    """Forget every schema and stub that was read, so that the next look-up reads them again.

    A function's stub is read again without this call, if the file has been edited.
    """
    clear_all()
    _reported_problems.clear()


def _resolve_and_warn(obj: Any) -> ResolvedCallable:
    """Look up a callable or dotted name, and warn once about each problem in its sources.

    The public functions must call this one directly, so that ``stacklevel`` points to their caller.
    """
    call = resolve_callable(DEFAULT, obj)
    for problem in call.entry.problems:
        if problem not in _reported_problems:
            _reported_problems.add(problem)
            warnings.warn(str(problem), stacklevel=3)
    return call


def _stock_signature_if_sufficient(obj: Any, call: ResolvedCallable) -> inspect.Signature | None:
    """Return what ``inspect.signature`` gives, or ``None`` if it fails or the forms are better."""
    if adds_to_inspect(call.entry):
        return None
    if call.entry.provenance.is_bare:
        # Little is known beyond the C calling convention. From Python 3.13, ``inspect`` derives a
        # signature from that too, but with a spurious ``self`` if the function has no module.
        return None
    if call.entry.has_disputed_calls:
        # The sources disagree on which calls are valid, and ``inspect`` reads only one of them.
        return None
    if type(obj) is str:
        obj = try_import(obj)
    if obj is MISSING:
        return None
    try:
        return stock_signature(obj)
    except Exception:
        # ``inspect`` evaluates defaults and runs the code of metaclasses, so it may raise anything.
        return None
