"""Answer for ``inspect`` where it raises or has only a placeholder."""

import contextlib
import functools
import inspect
import os
import sys
import threading
import time
import types
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from .._model import Rank
from .._model.loaded import is_class, is_module
from .._objects.native import SLOTS, is_proxy_namespace
from .._registry.registry import DEFAULT
from .._registry.unwrap import ResolvedCallable, resolve_callable
from .merged import is_loosely_described, merged_signature
from .stock import is_placeholder, standing_aside, state

_Function = Callable[..., inspect.Signature]
#: Packages whose own code depends on the stock answers. PyTorch fails to import, and
#: ``torch.compile`` to start, if a builtin's signature turns out to differ from its stand-in's.
_NEED_STOCK = ("torch",)
#: In seconds. The look-up that a fork waits for may itself be waiting for the thread that forks.
_LONGEST_WAIT = 5.0


class _ForkGuard:
    """Makes a fork wait until the look-ups of other threads have ended.

    A look-up may import a module or a plug-in, which ``inspect`` alone never does. A child that
    was forked at that moment would inherit the import's lock, with no thread left to release it.
    """

    def __init__(self) -> None:
        self._busy_threads: set[int] = set()
        #: A fork holds this, so that no further look-up begins.
        self._gate = threading.RLock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._wait, after_in_parent=self._gate.release, after_in_child=self._reset
            )

    @contextlib.contextmanager
    def looking_up(self) -> Iterator[None]:
        thread = threading.get_ident()
        with self._gate:
            self._busy_threads.add(thread)
        try:
            yield
        finally:
            self._busy_threads.discard(thread)

    def _wait(self) -> None:
        self._gate.acquire()
        deadline = time.monotonic() + _LONGEST_WAIT
        while self._busy_threads - {threading.get_ident()} and time.monotonic() < deadline:
            time.sleep(0.001)

    def _reset(self) -> None:
        self._busy_threads.clear()
        self._gate.release()


_fork_guard = _ForkGuard()


def hooked(original: _Function) -> _Function:
    """A stand-in for ``inspect._signature_from_callable``.

    ``signature``, ``Signature.from_callable`` and ``getfullargspec`` all look that name up
    on each call, so replacing it reaches whoever imported them earlier.
    """
    from_function: _Function = vars(inspect)["_signature_from_function"]

    @functools.wraps(original)
    def signature_from_callable(obj: Any, **options: Any) -> inspect.Signature:
        # The common case must cost next to nothing: a Python function that wraps no other.
        plain = type(obj) is types.FunctionType and not is_proxy_namespace(obj.__globals__)
        if plain and not obj.__dict__:  # Where ``original`` ends up, after looking for attributes.
            options.pop("follow_wrapper_chains", None)
            return from_function(options.pop("sigcls"), obj, **options)
        if state.aside or (plain and "__wrapped__" not in obj.__dict__):
            return original(obj, **options)
        # Asking about a method or a partial asks about the function inside: one answer is enough.
        stock = None
        with standing_aside(), contextlib.suppress(ValueError):
            stock = original(obj, **options)
        operator = stock is not None and not is_placeholder(stock)
        if stock is not None and operator and not issubclass(type(_inside_partials(obj)), SLOTS):
            return stock
        ours = None
        if _asking_package() not in _NEED_STOCK:
            with _fork_guard.looking_up():
                ours = _ours(obj, options, operator)
        with standing_aside():  # If there is no answer, this raises what it would without us.
            return ours or stock or original(obj, **options)

    return signature_from_callable


def _asking_package() -> str:
    """The package of the code that called ``inspect``."""
    frame: types.FrameType | None = sys._getframe(1)
    while frame and frame.f_globals.get("__name__") in (__name__, "inspect"):
        frame = frame.f_back
    return str(frame.f_globals.get("__name__") if frame else "").partition(".")[0]


def _inside_partials(obj: Any) -> Any:
    while issubclass(type(obj), functools.partial):
        obj = obj.func
    return obj


def _ours(obj: Any, options: dict[str, Any], operator: bool) -> inspect.Signature | None:
    with standing_aside():
        try:
            call = resolve_callable(
                DEFAULT, obj, follow_wrapped=options.get("follow_wrapper_chains", True)
            )
        except Exception:
            return None  # Whatever went wrong, ``inspect`` still gives its own answer.
    # The signature of an operator is true, and lacks something only if there are several forms.
    if len(call.entry.forms) < (2 if operator else 1) or _keeps_stock(call, obj):
        return None
    # ``mock`` asks about ``f.__call__``, and may take off a ``self`` that a plain function lacks.
    if type(obj) is functools.partial and _is_call_slot(obj.func):
        whole = resolve_callable(DEFAULT, obj.func).entry
        call = call._replace(
            entry=replace(call.entry, hidden_forms=whole.forms + whole.hidden_forms)
        )
    if _is_call_slot(obj) and call.unbound:  # Nor does it say whether it will pass ``self``.
        signature = merged_signature(call, "either")
    elif not options.get("skip_bound_arg", True) and _is_bound(obj, call.unbound):
        signature = merged_signature(call, "listed")
    else:
        signature = merged_signature(call)
    sigcls = options.get("sigcls", inspect.Signature)
    if sigcls is inspect.Signature:
        return signature
    made: inspect.Signature = sigcls(
        list(signature.parameters.values()),
        return_annotation=signature.return_annotation,
        __validate_parameters__=False,
    )
    return made


def _is_call_slot(obj: Any) -> bool:
    return type(obj) is types.MethodWrapperType and obj.__name__ == "__call__"


def _keeps_stock(call: ResolvedCallable, obj: Any) -> bool:
    subject = call.subject
    if call.entry.rank is Rank.PYTHON:
        return True
    if subject.attribute == "__init__" and subject.owner is object:
        return True  # It takes whatever the class's ``__new__`` does.
    constructs = subject.kind == "class" or subject.attribute == "__init__"
    # Binding a function by hand takes away a parameter that may never have been needed.
    return (constructs or type(obj) is types.MethodType) and is_loosely_described(call)


def _is_bound(obj: Any, unbound: bool) -> bool:
    """Whether ``getfullargspec`` would list a ``self`` that the caller does not pass."""
    if is_class(obj) or type(obj) is types.MethodType:
        return True
    builtin = type(obj) is types.BuiltinFunctionType or type(obj) is types.MethodWrapperType
    return builtin and not unbound and not is_module(obj.__self__)
