"""A griffe extension, which gives MkDocs sites the forms that a Sphinx site shows."""

import os
import sys
import weakref
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import griffe

from ._display.settings import resolve_paths, validate_setting
from ._docstrings.prose import escape_controls
from ._mkdocs import release
from ._mkdocs.wildcards import Wildcards
from ._model import Problem
from ._model.problems import suggestion
from ._registry.registry import Registry

_OPTIONS = ("schemas", "stubs", "exclude", "deprecated", "read_stubs", "attributes")
#: mkdocstrings makes a new extension for each package, so this is kept for each build.
_REPORTED: weakref.WeakKeyDictionary[object, set[Problem]] = weakref.WeakKeyDictionary()


class OverloadsExtension(griffe.Extension):
    """Its options are those of ``conf.py`` without their prefix, such as ``schemas``."""

    def __init__(self, **options: Any) -> None:
        handler = release.calling_handler()
        #: What stands for the build, so that each warning is given once in it.
        self._build = self if handler is None else handler
        self._is_off = False
        self._wildcards = Wildcards()
        if fault := release.fault_at_start(handler):
            self._turn_off(fault)
            return
        values = {}
        for name, given in options.items():
            if name in _OPTIONS:
                values[name], fault = validate_setting(name, given)
            else:
                fault = f"is unknown; {suggestion(name, _OPTIONS)}"
            if fault:
                self._complain(name, fault)
        # Paths are relative to ``mkdocs.yml``.
        folder = os.curdir if handler is None else handler.base_dir
        self._settings = resolve_paths(values, os.path.abspath(folder), self._complain)

    def on_alias_instance(self, *, alias: griffe.Alias, **_: Any) -> None:
        if not self._is_off:
            self._wildcards.note(alias)

    def on_package(self, *, pkg: griffe.Module, loader: griffe.GriffeLoader, **_: Any) -> None:
        if not self._is_off and (fault := release.fault_in_loader(loader)):
            self._turn_off(fault)
        if self._is_off:
            return
        from ._mkdocs.package import PackageMender  # It needs the names that were checked.

        settings = self._settings
        registry = Registry(
            settings.schemas, settings.stubs, python=False, read_stubs=settings.read_stubs
        )
        with griffe.sys_path(*loader.finder.search_paths, *sys.path):
            mender = PackageMender(pkg, loader, registry, settings)
            mender.run()
        self._wildcards.pass_on(mender.added, loader, settings.excludes)
        self._report([*registry.user_schema.problems, *mender.problems])

    def _turn_off(self, fault: str) -> None:
        self._is_off = True
        self._report([Problem(fault)])

    def _complain(self, name: str, fault: str) -> None:
        self._report([Problem(f"the option {name!r} of {__name__} {fault}")])

    def _report(self, problems: Iterable[Problem]) -> None:
        reported = _REPORTED.setdefault(self._build, set())
        for problem in problems:
            if problem not in reported:
                reported.add(problem)
                griffe.logger.warning("%s", escape_controls(str(problem)))


def templates() -> Path:
    """mkdocstrings finds our templates through this entry point."""
    return Path(__file__).with_name("_mkdocs") / "templates"
