"""Make ``inspect.signature`` work for compiled callables.

For most compiled callables, ``inspect`` raises ``ValueError`` or gives the placeholder
``(*args, **kwargs)``. In those cases the hook returns one signature that is merged from all the
callable's forms. Where the *stock* signature, which is the one that ``inspect`` gives without the
hook, is informative, the hook keeps it. The one exception is an operator with several forms.

A look-up may import modules, so the hook also keeps ``os.fork()`` from happening during one.
"""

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

from .._model.loaded import is_class, is_module
from .._objects.native import SLOT_WRAPPER_TYPES, is_proxy_namespace
from .._objects.native_types import PACKAGES_NEEDING_STOCK
from .._registry.registry import DEFAULT
from .._registry.unwrap import ResolvedCallable, resolve_callable
from .merged import ReceiverMode, is_from_stdlib_docstring, merged_signature
from .stock import bypassing_inspect_hook, hook_state, is_placeholder

_SignatureFunction = Callable[..., inspect.Signature]

#: A fork waits at most this long, because a look-up may itself be waiting for the forking thread.
_MAX_WAIT_SECONDS = 5.0


def make_signature_hook(original: _SignatureFunction) -> _SignatureFunction:
    """Return a replacement for ``inspect._signature_from_callable``, which is *original*.

    ``signature``, ``Signature.from_callable`` and ``getfullargspec`` all look that private name up
    on each call. Replacing it therefore also reaches code that has already run
    ``from inspect import signature``.
    """
    signature_from_function: _SignatureFunction = vars(inspect)["_signature_from_function"]

    @functools.wraps(original)
    def signature_from_callable(obj: Any, **options: Any) -> inspect.Signature:
        # Most calls are about ordinary Python functions, and the hook must not slow them down. So
        # they are handled here, with as few function calls as possible. A function in a module
        # that a binder generated, as SWIG does, is not ordinary: it forwards to compiled code.
        is_ordinary = type(obj) is types.FunctionType and not is_proxy_namespace(obj.__globals__)
        if is_ordinary and not obj.__dict__:
            # The function has no ``__wrapped__`` or ``__signature__``. ``original`` would look
            # for those and then make this same call, so going straight there saves time.
            options.pop("follow_wrapper_chains", None)
            return signature_from_function(options.pop("sigcls"), obj, **options)
        if hook_state.is_bypassed or (is_ordinary and "__wrapped__" not in obj.__dict__):
            return original(obj, **options)
        return _choose_signature(original, obj, options)

    return signature_from_callable


def _choose_signature(
    original: _SignatureFunction, obj: Any, options: dict[str, Any]
) -> inspect.Signature:
    """Return the signature from *original*, or one merged from the forms if that says more."""
    stock = None
    # For a method or a partial, ``original`` calls the hook again for the function inside. That
    # inner call is bypassed, because the look-up below sees through such wrappers by itself.
    with bypassing_inspect_hook(), contextlib.suppress(ValueError):
        stock = original(obj, **options)

    minimum_forms = 1
    if stock is not None and not is_placeholder(stock):
        if not _is_slot_wrapper(obj):
            return stock
        # An operator such as ``__add__`` has the generic signature ``(self, value, /)``. That is
        # correct, so it is replaced only if the operator has several forms.
        minimum_forms = 2

    merged = None
    if _calling_package() not in PACKAGES_NEEDING_STOCK:
        with _fork_guard.delaying_forks():
            merged = _find_merged_signature(obj, options, minimum_forms)
    with bypassing_inspect_hook():
        # If there is neither signature, calling ``original`` again raises its usual error.
        return merged or stock or original(obj, **options)


def _calling_package() -> str:
    """Return the name of the top-level package whose code called ``inspect``.

    The search skips only the stack frames of this module and of ``inspect``. So every function
    between the hook and this one must be defined in this module.
    """
    frame: types.FrameType | None = sys._getframe(1)
    while frame is not None:
        module_name = frame.f_globals.get("__name__")
        if module_name not in (__name__, "inspect"):
            return str(module_name).partition(".")[0]
        frame = frame.f_back
    return ""


def _is_slot_wrapper(obj: Any) -> bool:
    """Return whether *obj* is a C type's special method, like ``int.__add__``, or its partial."""
    while issubclass(type(obj), functools.partial):
        obj = obj.func
    return issubclass(type(obj), SLOT_WRAPPER_TYPES)


def _find_merged_signature(
    obj: Any, options: dict[str, Any], minimum_forms: int
) -> inspect.Signature | None:
    """Return one signature for all the forms of *obj*, or ``None`` to let ``inspect`` answer.

    *options* are the keyword arguments that ``inspect`` passed to the hook.
    """
    follow_wrapped = options.get("follow_wrapper_chains", True)
    with bypassing_inspect_hook():
        try:
            call = resolve_callable(DEFAULT, obj, follow_wrapped=follow_wrapped)
        except Exception:
            # A failed look-up must not break a program that only called ``inspect``.
            return None
    if len(call.entry.forms) < minimum_forms or _must_keep_stock(call):
        return None

    if type(obj) is functools.partial and _is_call_wrapper(obj.func):
        # ``mock`` asks about ``partial(function.__call__, None)`` in order to drop ``self``, even
        # if the function has no ``self``. Calls with all the arguments must then still bind.
        # Hidden forms do that, because they bind but do not print.
        function_entry = resolve_callable(DEFAULT, obj.func).entry
        hidden_forms = function_entry.forms + function_entry.hidden_forms
        call = call._replace(entry=replace(call.entry, hidden_forms=hidden_forms))
    signature = merged_signature(call, _choose_receiver_mode(obj, call, options))

    # The result must be an instance of the class on which ``from_callable`` was called.
    signature_class = options.get("sigcls", inspect.Signature)
    if signature_class is inspect.Signature:
        return signature
    converted: inspect.Signature = signature_class(
        list(signature.parameters.values()),
        return_annotation=signature.return_annotation,
        # A compiled function may have a required parameter after an optional one.
        __validate_parameters__=False,
    )
    return converted


def _must_keep_stock(call: ResolvedCallable) -> bool:
    """Return whether ``inspect`` should give its own answer, although there are forms."""
    subject = call.subject
    if call.entry.provenance.is_python_code:
        # The forms are ``typing.overload`` declarations, and ``inspect`` reads the real function.
        return True
    if subject.kind == "signal":
        # The forms say what the signal passes on. The signal itself does not take those calls.
        return True
    if subject.attribute == "__init__" and subject.owner is object:
        # ``object.__init__`` accepts whatever arguments the class's ``__new__`` accepts.
        return True
    # The standard library's docstrings do not always mark optional arguments, or name keywords.
    return is_from_stdlib_docstring(call)


def _is_call_wrapper(obj: Any) -> bool:
    """Return whether *obj* is the ``__call__`` of a compiled callable, such as ``len.__call__``."""
    return type(obj) is types.MethodWrapperType and obj.__name__ == "__call__"


def _choose_receiver_mode(
    obj: Any, call: ResolvedCallable, options: dict[str, Any]
) -> ReceiverMode:
    """Return how the signature of *obj* should treat ``self``."""
    if _is_call_wrapper(obj) and call.unbound:
        # ``mock`` asks about ``method.__call__``, and does not say whether it will pass ``self``.
        return ReceiverMode.OPTIONAL
    # ``getfullargspec`` turns ``skip_bound_arg`` off, because it lists ``self`` even when bound.
    if not options.get("skip_bound_arg", True) and _has_bound_receiver(obj, call):
        return ReceiverMode.ALWAYS
    return ReceiverMode.AS_CALLED


def _has_bound_receiver(obj: Any, call: ResolvedCallable) -> bool:
    """Return whether Python supplies ``self`` when *obj* is called, as for a bound method."""
    if is_class(obj) or type(obj) is types.MethodType:
        return True
    is_builtin = type(obj) is types.BuiltinFunctionType or type(obj) is types.MethodWrapperType
    # A plain compiled function such as ``len`` has a ``__self__`` too, which is its module.
    return is_builtin and not call.unbound and not is_module(obj.__self__)


class _ForkGuard:
    """Makes a fork wait until the look-ups of other threads have ended.

    A look-up may import a module or a plug-in, which ``inspect`` alone never does. A child process
    that was forked at that moment would inherit the import's lock, but not the thread that releases
    it. The child would then hang when it imported the same module.
    """

    def __init__(self) -> None:
        #: The identifiers of the threads that are in the middle of a look-up.
        self._busy_threads: set[int] = set()
        #: The thread that forks holds this lock, so that no other thread can begin a look-up.
        self._fork_lock = threading.RLock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(
                before=self._wait_for_other_threads,
                after_in_parent=self._fork_lock.release,
                after_in_child=self._reset_in_child,
            )

    @contextlib.contextmanager
    def delaying_forks(self) -> Iterator[None]:
        """Make a fork in any other thread wait until the ``with`` block has ended."""
        thread = threading.get_ident()
        with self._fork_lock:
            self._busy_threads.add(thread)
        try:
            yield
        finally:
            self._busy_threads.discard(thread)

    def _wait_for_other_threads(self) -> None:
        """Block new look-ups, and wait until those of other threads end or the time is up."""
        self._fork_lock.acquire()
        deadline = time.monotonic() + _MAX_WAIT_SECONDS
        this_thread = threading.get_ident()
        while self._busy_threads - {this_thread} and time.monotonic() < deadline:
            time.sleep(0.001)

    def _reset_in_child(self) -> None:
        """Forget the parent's threads, which the child does not have, and allow look-ups again."""
        self._busy_threads.clear()
        self._fork_lock.release()


_fork_guard = _ForkGuard()
