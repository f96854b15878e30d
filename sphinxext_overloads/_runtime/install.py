"""Put the hooks into ``inspect``, ``pydoc`` and IPython, and take them out again.

None of the three knows how to ask for several signatures, so each hook replaces an attribute of a
module or class. This module remembers the original attributes in order to restore them.
"""

import inspect
import sys
import threading
from collections.abc import Iterable
from typing import Any

from . import ipython_hook, pydoc_hook
from .inspect_hook import make_signature_hook

_lock = threading.RLock()
#: For each replaced attribute, the module or class that has it, its name and its original value.
#: The list is empty exactly when the hooks are not installed.
_originals: list[tuple[Any, str, Any]] = []


def install() -> None:
    """Make ``help()``, ``pydoc``, ``inspect.signature`` and IPython's ``?`` know every form.

    No compiled object is replaced or wrapped. A second call changes nothing.
    """
    # This import is late because importing pydoc is slow.
    import pydoc

    with _lock:
        if _originals:
            return
        name = "_signature_from_callable"
        signature_hook = make_signature_hook(getattr(inspect, name))
        _replace_attributes([(inspect, name, signature_hook)])
        _replace_attributes(pydoc_hook.replacements(pydoc))
        if "pydoc" in sys.orig_argv or "-mpydoc" in sys.orig_argv:
            watcher = pydoc_hook.MainModuleWatcher(_hook_pydoc_command)
            watcher.find_spec()
            sys.meta_path.insert(0, watcher)
        _replace_attributes(ipython_hook.replacements())
        if ipython_hook.INSPECTOR_MODULE not in sys.modules:
            sys.meta_path.insert(0, _ipython_watcher)


def uninstall() -> None:
    """Undo :func:`install`."""
    with _lock:
        if _ipython_watcher in sys.meta_path:
            sys.meta_path.remove(_ipython_watcher)
        while _originals:
            owner, name, original = _originals.pop()
            setattr(owner, name, original)


def _replace_attributes(replacements: Iterable[tuple[Any, str, Any]]) -> None:
    """Call ``setattr`` with each triple of arguments, and save the old value for ``uninstall``."""
    for owner, name, replacement in replacements:
        _originals.append((owner, name, getattr(owner, name)))
        setattr(owner, name, replacement)


def _hook_pydoc_command(main_module: Any) -> None:
    """Add the hooks to the copy of pydoc in ``__main__``, if the other hooks are installed."""
    with _lock:
        if _originals:
            _replace_attributes(pydoc_hook.replacements(main_module))


def _hook_ipython_after_import() -> None:
    """Add the hook to an IPython that has just been imported, if the other hooks are installed."""
    with _lock:
        if _originals:
            _replace_attributes(ipython_hook.replacements())


_ipython_watcher = ipython_hook.IPythonImportWatcher(_hook_ipython_after_import)
