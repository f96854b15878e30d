"""Make IPython's ``obj?`` list every form of a compiled callable.

IPython's ``Inspector.info`` returns a dictionary of the fields that ``?`` prints, such as
``docstring``. The hook wraps that method and edits the dictionary. This module never imports
IPython. If IPython is not imported yet, ``IPythonImportWatcher`` waits until it is.
"""

import importlib.util
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .._display.listing import format_listing
from .._model.loaded import is_class
from .helptext import LINE_WIDTH, find_help_entry, format_help

#: The module of IPython that defines ``Inspector``.
INSPECTOR_MODULE = "IPython.core.oinspect"
#: The fields that hold the signature from ``inspect``, which IPython prints first. That signature
#: merges all the forms, so it is harder to read than they are.
_SIGNATURE_FIELDS = ("definition", "init_definition", "call_def")


def replacements() -> Iterator[tuple[Any, str, Any]]:
    """Yield the ``setattr`` arguments that install the hook, if IPython is imported."""
    inspector_class = getattr(sys.modules.get(INSPECTOR_MODULE), "Inspector", None)
    if inspector_class is None:
        return
    original_info = inspector_class.info

    def info(self: Any, obj: Any, *args: Any, **options: Any) -> Any:
        fields = original_info(self, obj, *args, **options)
        if entry := find_help_entry(obj):
            # The forms go in the ``docstring`` field, and the fields that repeat them are cleared.
            fields["docstring"] = format_help(entry)
            fields.update(dict.fromkeys((*_SIGNATURE_FIELDS, "init_docstring", "call_docstring")))
        elif callable(obj) and not is_class(obj):
            # A callable instance keeps its docstring, and shows the forms of its ``__call__``.
            cls = type(obj)
            if entry := find_help_entry(cls.__call__, "__call__", cls):
                fields["call_docstring"] = format_listing(entry, "__call__", LINE_WIDTH)
                if len(entry.forms) > 1:
                    fields.update(dict.fromkeys(_SIGNATURE_FIELDS))
        return fields

    yield inspector_class, "info", info


class IPythonImportWatcher:
    """A finder for ``sys.meta_path`` that runs a callback once IPython's inspector is imported."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        #: ``importlib.util.find_spec`` asks every finder, including this one. This flag is set
        #: during that call, to prevent endless recursion.
        self._is_searching = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        """Return the spec of IPython's inspector module, changed so that it runs the callback.

        For any other module, return ``None``, which leaves the import to the other finders.
        """
        if name != INSPECTOR_MODULE or self._is_searching:
            return None
        self._is_searching = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._is_searching = False
        if spec is not None and hasattr(spec.loader, "exec_module"):
            self._call_back_after_loading(spec.loader)
        return spec

    def _call_back_after_loading(self, loader: Any) -> None:
        """Make the loader run the callback after the next module that it executes."""
        original_exec_module = loader.exec_module

        def exec_module(module: ModuleType) -> None:
            # Deleting this wrapper from the instance restores the method of the loader's class.
            del loader.exec_module
            original_exec_module(module)
            self._callback()

        loader.exec_module = exec_module
