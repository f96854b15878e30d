"""A griffe extension, which gives MkDocs sites the forms that a Sphinx site shows."""

import os
import sys
import traceback
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import griffe

from ._display.settings import checked, with_paths
from ._docstrings.prose import printable
from ._docstrings.spelling import suggestion
from ._mkdocs.package import PackageMender
from ._model import Problem
from ._registry.registry import Registry

_OPTIONS = ("schemas", "stubs", "exclude", "deprecated")
#: By build: mkdocstrings makes a new extension for each package.
_REPORTED: weakref.WeakKeyDictionary[object, set[Problem]] = weakref.WeakKeyDictionary()


class OverloadsExtension(griffe.Extension):
    """The options ``schemas``, ``stubs``, ``exclude`` and ``deprecated`` are as in ``conf.py``."""

    def __init__(self, **options: Any) -> None:
        self._faults: list[Problem] = []
        values = {}
        for name, given in options.items():
            if name in _OPTIONS:
                values[name], fault = checked(name, given)
            else:
                fault = f"is unknown; {suggestion(name, _OPTIONS)}"
            if fault:
                self._complain(name, fault)
        self._settings = with_paths(values, _site_folder(), self._complain)

    def on_package(self, *, pkg: griffe.Module, loader: griffe.GriffeLoader, **_: Any) -> None:
        settings = self._settings
        registry = Registry(settings.schemas, settings.stubs, python=False)
        with griffe.sys_path(*loader.finder.search_paths, *sys.path):
            mender = PackageMender(pkg, loader, registry, settings)
            mender.run()
        _report(loader, [*self._faults, *registry.user_schema.problems, *mender.problems])

    def _complain(self, name: str, fault: str) -> None:
        self._faults.append(Problem(f"the option {name!r} of {__name__} {fault}"))


def templates() -> Path:
    """mkdocstrings finds our templates through this entry point."""
    return Path(__file__).with_name("_mkdocs") / "templates"


def _site_folder() -> str:
    """That of ``mkdocs.yml``. The handler that makes the extension knows it, but does not say."""
    callers = (frame.f_locals.get("self") for frame, _ in traceback.walk_stack(None))
    handler = next((each for each in callers if type(each).__name__ == "PythonHandler"), None)
    return os.path.abspath(getattr(handler, "base_dir", os.curdir))


def _report(loader: griffe.GriffeLoader, problems: Iterable[Problem]) -> None:
    reported = _REPORTED.setdefault(loader.modules_collection, set())
    for problem in problems:
        if problem not in reported:
            reported.add(problem)
            griffe.logger.warning("%s", printable(str(problem)))
