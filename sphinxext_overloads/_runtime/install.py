"""Put the hooks in place, and take them out again."""

import inspect
import sys
import threading
from collections.abc import Iterable
from typing import Any

from . import ipython_hook
from .inspect_hook import hooked

_lock = threading.RLock()
#: Each holder and attribute, with what was there before.
_patches: list[tuple[Any, str, Any]] = []


def install() -> None:
    """Teach ``help()``, ``pydoc``, ``inspect.signature`` and IPython's ``?`` every form.

    No native object is replaced or wrapped. Calling it again changes nothing.
    """
    from . import pydoc_hook  # pydoc is slow to import.

    with _lock:
        if not _patches:
            name = "_signature_from_callable"
            _apply([(inspect, name, hooked(getattr(inspect, name)))])
            _apply(pydoc_hook.replacements())
            _apply(ipython_hook.replacements())
            if ipython_hook.MODULE not in sys.modules:
                sys.meta_path.insert(0, _watcher)


def uninstall() -> None:
    """Undo :func:`install`."""
    with _lock:
        if _watcher in sys.meta_path:
            sys.meta_path.remove(_watcher)
        while _patches:
            holder, name, original = _patches.pop()
            setattr(holder, name, original)


def _apply(replacements: Iterable[tuple[Any, str, Any]]) -> None:
    for holder, name, value in replacements:
        _patches.append((holder, name, getattr(holder, name)))
        setattr(holder, name, value)


def _ipython_imported() -> None:
    with _lock:
        if _patches:
            _apply(ipython_hook.replacements())


_watcher = ipython_hook.Watcher(_ipython_imported)
