"""Make ``pydoc``, and therefore ``help()``, list every form of a compiled callable.

For such a callable, pydoc prints ``name(...)`` above the raw docstring. The hooks make it print
each form with its own prose instead.
"""

import inspect
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from .._display.listing import format_listing
from .._model import Entry
from .._model.loaded import is_class, is_module, safe_getattr
from .._objects.identity import find_in_mro, module_of, name_of
from .._objects.native import is_binder_function
from ..sources._files import pause_garbage_collector
from .helptext import LINE_WIDTH, find_help_entry, format_help
from .stock import stock_signature


class _Page(threading.local):
    """What is known of the page of help that a thread is writing, and only until that is done.

    pydoc asks about a class three times, and about a method again for each class that inherits it.
    """

    #: The module or class that the page is about, or ``None`` between pages.
    subject: Any = None
    #: The listing of each method, or ``None`` for the usual help, by its class's id and its name.
    methods: dict[tuple[int, str], tuple[str | None, type]]
    #: The class that was last asked about, with its entry.
    last_class: tuple[Any, Entry | None] = (None, None)
    #: The function for which pydoc is just writing its usual help.
    stock_function: Any = None


_page = _Page()


def _find_entry(obj: Any) -> Entry | None:
    if obj is _page.stock_function:
        return None
    if _page.subject is None or not is_class(obj):
        return find_help_entry(obj)
    if obj is not _page.last_class[0]:
        _page.last_class = obj, find_help_entry(obj)
    return _page.last_class[1]


class _InspectForPydoc:
    """A substitute for the ``inspect`` module that only pydoc uses.

    It changes two functions, and forwards every other name to the real module.
    """

    def __getattr__(self, name: str) -> Any:
        # pydoc uses some of these for every member, so this method runs only once for each.
        value = vars(self)[name] = getattr(inspect, name)
        return value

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
        if _find_entry(obj):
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
    for name in ("docmodule", "docclass"):
        yield pydoc.TextDoc, name, _as_one_page(getattr(pydoc.TextDoc, name))


def _as_one_page(method: Callable[..., str]) -> Callable[..., str]:
    """Return a method of ``TextDoc`` that starts and ends a page, unless one is under way."""

    def write(self: Any, obj: Any, *args: Any, **kwargs: Any) -> str:
        if _page.subject is not None:
            return method(self, obj, *args, **kwargs)
        _page.subject, _page.methods = obj, {}
        try:
            with pause_garbage_collector():
                return method(self, obj, *args, **kwargs)
        finally:
            vars(_page).clear()

    return write


def _wrap_getdoc(original: Callable[[Any], str]) -> Callable[[Any], str]:
    """Return a ``pydoc.getdoc`` that gives the list of forms in place of the docstring.

    This hook serves classes in pydoc's text output, and every callable in its HTML output.
    """

    def getdoc(obj: Any) -> str:
        if entry := _find_entry(obj):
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
        if _page.subject is not None and name and is_class(cl):
            # A module's page describes an inherited method as the class that defines it does.
            owner = find_in_mro(cl, name)[0] if is_module(_page.subject) else None
            cls = owner if owner is not None and module_of(owner) == module_of(cl) else cl
            if (id(cls), name) not in _page.methods:
                _page.methods[id(cls), name] = _format_routine(self.bold, obj, name, cls), cls
            listing = _page.methods[id(cls), name][0]
        else:
            listing = _format_routine(self.bold, obj, name, cl)
        if listing and name == "__init__" and is_class(cl) and _find_entry(cl):
            return f"{self.bold(name)}(...)\n    The constructor's forms are listed above.\n"
        _page.stock_function = obj
        try:
            return listing or original(self, obj, name, mod, cl, *args, **kwargs)
        finally:
            _page.stock_function = None

    return docroutine


def _format_routine(bold: Callable[[str], str], obj: Any, name: Any, cls: Any) -> str | None:
    """Return the forms and the prose of a function or method, or ``None`` for the usual help."""
    entry = find_help_entry(obj, name, cls)
    if entry is None:
        return None
    # pydoc passes the object's ``__name__``, which may be missing or have a binder's prefix.
    if not name or name == safe_getattr(obj, "__name__"):
        name = name_of(obj) or entry.name.rpartition(".")[2]
    listing = format_listing(entry, name, LINE_WIDTH, lambda text: bold(name) + text[len(name) :])
    return f"{listing}\n"
