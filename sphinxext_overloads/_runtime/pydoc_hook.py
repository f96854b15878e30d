"""Make ``pydoc``, and therefore ``help()``, list every form of a compiled callable.

For such a callable, pydoc prints ``name(...)`` above the raw docstring. The hooks make it print
each form with its own prose instead.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from typing import Any

from .._display.listing import format_listing
from .._model.loaded import is_class, safe_getattr
from .._objects.identity import name_of
from .._objects.native import is_binder_function
from .helptext import LINE_WIDTH, find_help_entry, format_help
from .stock import stock_signature


class _InspectForPydoc:
    """A substitute for the ``inspect`` module that only pydoc uses.

    It changes two functions, and forwards every other name to the real module.
    """

    def __getattr__(self, name: str) -> Any:
        return getattr(inspect, name)

    @staticmethod
    def isroutine(obj: Any) -> bool:
        """Return whether pydoc should show *obj* as a function, and not as data.

        Some binders, such as nanobind, have function types that ``inspect`` does not recognise.
        """
        if inspect.isroutine(obj):
            return True
        return is_binder_function(obj) and bool(safe_getattr(obj, "__name__"))

    @staticmethod
    def signature(obj: Any, **options: Any) -> inspect.Signature:
        """Return the signature for pydoc's heading, or raise ``ValueError`` to have none there."""
        if find_help_entry(obj):
            raise ValueError("its forms are listed with its prose")
        if safe_getattr(obj, "__wrapped__") is not None:
            # A wrapper's docstring may not mention the forms, so it gets their merged signature.
            return inspect.signature(obj, **options)
        # The docstring is printed unchanged. If it opens with signatures, a merged signature in the
        # heading would only repeat them, so the hook in ``inspect`` is bypassed.
        return stock_signature(obj, **options)


class MainModuleWatcher:
    """A finder for ``sys.meta_path`` that reports when pydoc runs as ``python -m pydoc``.

    That command has a second copy of pydoc, in ``__main__``, which does not exist yet while
    ``sitecustomize`` runs. The copy is complete by the time that it imports what it is asked about.
    """

    def __init__(self, callback: Callable[[Any], None]) -> None:
        self._callback = callback
        self._has_reported = False

    def find_spec(self, *arguments: Any) -> None:
        main = sys.modules.get("__main__")
        is_pydoc = getattr(getattr(main, "__spec__", None), "name", "") == "pydoc"
        if is_pydoc and hasattr(main, "cli") and not self._has_reported:
            self._has_reported = True
            self._callback(main)


def replacements(pydoc: Any) -> Iterator[tuple[Any, str, Any]]:
    """Yield the ``setattr`` arguments that install each hook in the module *pydoc*."""
    yield pydoc, "inspect", _InspectForPydoc()
    yield pydoc, "getdoc", _wrap_getdoc(pydoc.getdoc)
    yield pydoc.TextDoc, "docroutine", _wrap_docroutine(pydoc.TextDoc.docroutine)


def _wrap_getdoc(original: Callable[[Any], str]) -> Callable[[Any], str]:
    """Return a ``pydoc.getdoc`` that gives the list of forms in place of the docstring.

    This hook serves classes in pydoc's text output, and every callable in its HTML output.
    """

    def getdoc(obj: Any) -> str:
        if entry := find_help_entry(obj):
            return format_help(entry)
        return original(obj)

    return getdoc


def _wrap_docroutine(original: Callable[..., str]) -> Callable[..., str]:
    """Return a ``TextDoc.docroutine`` that prints the list of forms for a function or method."""

    # ``mod`` and ``cl`` are pydoc's names for the module and the class that are being shown.
    def docroutine(
        self: Any,
        obj: Any,
        name: Any = None,
        mod: Any = None,
        cl: Any = None,
        *args: Any,
        **kwargs: Any,
    ) -> str:
        entry = find_help_entry(obj, name, cl)
        if entry is None:
            return original(self, obj, name, mod, cl, *args, **kwargs)
        # pydoc passes the object's ``__name__``, which may be missing or have a binder's prefix.
        if not name or name == safe_getattr(obj, "__name__"):
            name = name_of(obj) or entry.name.rpartition(".")[2]
        if name == "__init__" and is_class(cl) and find_help_entry(cl):
            return f"{self.bold(name)}(...)\n    The constructor's forms are listed above.\n"

        def with_bold_name(signature_text: str) -> Any:
            return self.bold(name) + signature_text[len(name) :]

        return format_listing(entry, name, LINE_WIDTH, with_bold_name) + "\n"

    return docroutine
