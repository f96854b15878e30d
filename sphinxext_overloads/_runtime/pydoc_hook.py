"""Make ``pydoc``, and so ``help()``, list every form."""

import inspect
import pydoc
from collections.abc import Callable, Iterator
from typing import Any

from .._display.listing import format_listing
from .._model.loaded import is_class, safe_getattr
from .._objects.identity import get_text_attribute
from .._objects.native import is_binder_function
from .helptext import WIDTH, entry_for
from .stock import stock_signature


class _Inspect:
    """``inspect`` as pydoc alone sees it."""

    def __getattr__(self, name: str) -> Any:
        return getattr(inspect, name)

    @staticmethod
    def isroutine(obj: Any) -> bool:
        return inspect.isroutine(obj) or (
            is_binder_function(obj) and bool(safe_getattr(obj, "__name__"))
        )

    @staticmethod
    def signature(obj: Any, **options: Any) -> inspect.Signature:
        if entry_for(obj):
            raise ValueError("its forms are listed with its prose")
        # A docstring that opens with its signatures needs no merged one above them.
        wrapper = safe_getattr(obj, "__wrapped__") is not None
        return (inspect.signature if wrapper else stock_signature)(obj, **options)


def replacements() -> Iterator[tuple[Any, str, Any]]:
    yield pydoc, "inspect", _Inspect()
    yield pydoc, "getdoc", _getdoc(pydoc.getdoc)
    yield pydoc.TextDoc, "docroutine", _docroutine(pydoc.TextDoc.docroutine)


def _getdoc(original: Callable[[Any], str]) -> Callable[[Any], str]:
    """For classes, and for everything in pydoc's HTML."""

    def getdoc(obj: Any) -> str:
        entry = entry_for(obj)
        return (
            format_listing(entry, entry.name.rpartition(".")[2], WIDTH) if entry else original(obj)
        )

    return getdoc


def _docroutine(original: Callable[..., str]) -> Callable[..., str]:
    def docroutine(
        self: Any,
        obj: Any,
        name: Any = None,
        mod: Any = None,
        cl: Any = None,
        *rest: Any,
        **kw: Any,
    ) -> str:
        entry = entry_for(obj, name, cl)
        if entry is None:
            return original(self, obj, name, mod, cl, *rest, **kw)
        name = name or get_text_attribute(obj, "__name__")
        if name == "__init__" and is_class(cl) and entry_for(cl):
            return f"{self.bold(name)}(...)\n    The constructor's forms are listed above.\n"
        return (
            format_listing(entry, name, WIDTH, lambda text: self.bold(name) + text[len(name) :])
            + "\n"
        )

    return docroutine
