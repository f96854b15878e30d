"""Make IPython's ``?`` list every form."""

import importlib.util
import sys
from collections.abc import Callable, Iterator
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from .._display.listing import format_listing
from .._model.loaded import is_class
from .helptext import WIDTH, entry_for

MODULE = "IPython.core.oinspect"


def replacements() -> Iterator[tuple[Any, str, Any]]:
    inspector = getattr(sys.modules.get(MODULE), "Inspector", None)
    if inspector is None:
        return
    original = inspector.info

    def info(self: Any, obj: Any, *args: Any, **options: Any) -> Any:
        fields = original(self, obj, *args, **options)
        if entry := entry_for(obj):
            fields["docstring"] = format_listing(entry, entry.name.rpartition(".")[2], WIDTH)
            repeats = ["init_docstring", "call_docstring", "call_def"]
            repeats += ["definition", "init_definition"] if len(entry.forms) == 1 else []
            fields.update(dict.fromkeys(repeats))
        elif (
            callable(obj)
            and not is_class(obj)
            and (entry := entry_for(type(obj).__call__, "__call__", type(obj)))
        ):
            fields["call_docstring"] = format_listing(entry, "__call__", WIDTH)
        return fields

    yield inspector, "info", info


class Watcher:
    """On ``sys.meta_path``, it calls back once IPython is imported, if that ever happens."""

    def __init__(self, callback: Callable[[], None]) -> None:
        self._callback = callback
        self._asking = False

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name != MODULE or self._asking:
            return None
        self._asking = True
        try:
            spec = importlib.util.find_spec(name)
        finally:
            self._asking = False
        loader: Any = spec and spec.loader
        if hasattr(loader, "exec_module"):
            execute = loader.exec_module

            def exec_module(module: ModuleType) -> None:
                del loader.exec_module
                execute(module)
                self._callback()

            loader.exec_module = exec_module
        return spec
