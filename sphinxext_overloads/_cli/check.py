"""Report where docstrings, stubs and schemas have drifted from the binary.

This module finds the objects to check and prints the findings. The checks are in ``_check``.
"""

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from .._check import (
    CODES,
    DEFAULT_CODES,
    Finding,
    check_attribute,
    check_callable,
    check_namespace,
    check_schema_names,
    unreadable_finding,
)
from .._check.bindings import CxxNameFinding
from .._docstrings.prose import escape_controls
from .._model import OverloadsError, Problem
from .._model.loaded import MISSING, find_loaded, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.identity import module_of, unwrap_method
from .._objects.locate import is_from_standard_library
from .._objects.namespace import Namespace
from .._objects.native import in_standard_library, is_compiled_module
from .._objects.subject import Subject
from .._objects.walk import Walk
from .._registry.registry import Registry
from . import selection, terminal
from .inputs import find_object, resolve_source_paths
from .stale_snapshots import check_snapshots


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument("--json", action="store_true", help="print the findings for tools")
    selection.add_arguments(parser, CODES, noun="finding")


def run(options: argparse.Namespace) -> int:
    """Print the findings, and return the exit status: 1 if there are any, and otherwise 0."""
    selector = selection.Selector(options, CODES, default_codes=DEFAULT_CODES, noun="finding")
    paths = resolve_source_paths(options)
    registry = Registry(paths.schemas, paths.stubs, trusts_snapshots=False)
    with terminal.Progress() as progress:
        checker = _Checker(registry, progress)
        all_findings = list(checker.check(options.names))
    for note in checker.list_notes(options.names):
        terminal.print_diagnostic(f"note: {note}")
    findings, baselined_count = selector.select(all_findings)
    findings.sort(key=lambda finding: (finding.name, finding.key))
    if options.json:
        _print_json(findings, baselined_count)
    else:
        _print_text(findings, baselined_count, _list_cxx_spellings(all_findings, findings))
    return 1 if findings else 0


class _Checker:
    """Checks everything beneath the names on the command line, and each object only once."""

    def __init__(self, registry: Registry, progress: terminal.Progress) -> None:
        self._registry = registry
        self._progress = progress
        self._walk = Walk(submodules=True, on_module=progress.step)
        #: The callables that have been checked, by ``id``. Keeping a reference to each one stops
        #: Python from giving its ``id`` to another object.
        self._checked: dict[int, Any] = {}
        self._has_seen_compiled_code = False

    def check(self, names: Sequence[str]) -> Iterator[Finding]:
        """Yield the findings for the callables, then the namespaces, then what was unreadable."""
        for name in names:
            yield from self._check_name(name)
        yield from self._check_namespaces()
        for problem in self._list_problems(names):
            yield unreadable_finding(problem)

    def _check_name(self, name: str) -> Iterator[Finding]:
        """Yield the findings for one attribute, or for the callables at and beneath a name."""
        obj = find_object(self._registry, name)
        if obj is MISSING:
            raise OverloadsError(f"{name} cannot be imported, and a check needs the binary")
        attribute = attribute_at(name)
        if attribute:
            yield from check_attribute(self._registry, attribute)
            return
        for subject in self._walk.subjects(name, obj):
            if is_module(obj):
                self._add_defining_module(subject, package=name)
            yield from self._check_callable_once(subject, requested_name=name)
        yield from check_schema_names(self._registry, name)
        yield from check_snapshots(self._registry, name, obj)

    def list_notes(self, names: Sequence[str]) -> Iterator[str]:
        """Yield a sentence for each thing that was not checked, and is no finding either."""
        for failure in self._walk.failed_imports:
            if failure.is_optional:
                yield f"{failure.problem.message}; it has no compiled code, so it is passed over"
        if not (self._has_seen_compiled_code or any(map(attribute_at, names))):
            yield f"{', '.join(names)} has no compiled function or class, so nothing was checked"

    def _add_defining_module(self, subject: Subject, package: str) -> None:
        """Add the compiled module that defines a callable to the namespaces that will be checked.

        A package often imports its functions from a private module such as ``geo._core``. The
        walk skips private modules, but that module has a stub of its own that needs checking.
        """
        module_name = module_of(subject.obj)
        module = find_loaded(module_name)
        is_in_package = module_name == package or module_name.startswith(f"{package}.")
        if is_compiled_module(module) and is_in_package:
            self._walk.namespaces.setdefault(module_name, Namespace(module_name, module))

    def _check_callable_once(self, subject: Subject, requested_name: str) -> Iterator[Finding]:
        """Yield the findings for a callable, unless it has been checked under another name."""
        identity = id(unwrap_method(subject.obj))
        if identity in self._checked:
            return
        # A library's author cannot mend what the library only borrows from the standard library.
        if not in_standard_library(requested_name) and is_from_standard_library(subject):
            return
        self._checked[identity] = subject.obj
        self._has_seen_compiled_code |= subject.native
        self._progress.step(subject.name)
        yield from check_callable(self._registry, subject)

    def _check_namespaces(self) -> Iterator[Finding]:
        """Yield the findings for each module and class that the walk has entered."""
        # A class may have several names. In reverse order, the first name overwrites the others.
        namespaces = reversed(self._walk.namespaces.values())
        unique_namespaces = {id(namespace.obj): namespace for namespace in namespaces}
        for namespace in unique_namespaces.values():
            # The walk may list inherited members too, but a stub declares those on the base class.
            without_inherited = Namespace(namespace.name, namespace.obj)
            yield from check_namespace(self._registry, without_inherited)

    def _list_problems(self, names: Sequence[str]) -> list[Problem]:
        """Return the faults in the schemas, and the submodules that could not be imported."""
        problems: list[Problem] = []
        for name in names:
            for schema in self._registry.schemas(name):
                problems.extend(schema.problems)
        failures = self._walk.failed_imports
        return problems + [failure.problem for failure in failures if not failure.is_optional]


def _print_json(findings: Sequence[Finding], baselined_count: int) -> None:
    report = {
        "findings": [asdict(finding) for finding in findings],
        "count": len(findings),
        "baselined": baselined_count,
    }
    print(json.dumps(report, indent=2))


def _list_cxx_spellings(all_findings: Sequence[Finding], reported: Sequence[Finding]) -> list[str]:
    """Return the C++ types behind the reported findings. One ``std::vector`` may cover several."""
    keys = {finding.key for finding in reported}
    spellings = set()
    for finding in all_findings:
        if isinstance(finding, CxxNameFinding) and finding.key in keys:
            spellings.add(finding.spelling)
    return sorted(spellings)


def _print_text(findings: Sequence[Finding], baselined_count: int, spellings: list[str]) -> None:
    for finding in findings:
        print(escape_controls(_format_finding(finding)))
    if spellings:
        print("\n# Paste this into a schema, and write a Python type after each name that has one.")
        print("types:")
        for spelling in spellings:
            print(escape_controls(f"  {json.dumps(spelling, ensure_ascii=False)}:"))
        print()
    total = terminal.format_count(len(findings), "finding")
    print(total + selection.describe_baselined(baselined_count))


def _format_finding(finding: Finding) -> str:
    """Return ``file:line: name: message [code]``, without the parts that the finding lacks."""
    text = ": ".join(part for part in (finding.name, finding.message) if part)
    return str(Problem(f"{text} [{finding.code}]", finding.file, finding.line))
