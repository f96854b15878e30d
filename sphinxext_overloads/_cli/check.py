"""Report where docstrings, stubs and schemas have drifted from the binary.

This module finds the objects to check and prints the findings. The checks are in ``_check``,
apart from the one for snapshots, which needs ``_diff``.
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
from .._diff.comparison import changes_between
from .._display.snapshot_entries import snapshot_of
from .._docstrings.prose import escape_controls
from .._model import Api, OverloadsError, Problem
from .._model.loaded import MISSING, find_loaded, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.identity import module_of, unwrap_method
from .._objects.locate import is_from_standard_library
from .._objects.namespace import Namespace
from .._objects.native import in_standard_library, is_compiled_module
from .._objects.packages import is_within
from .._objects.subject import Subject
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry
from . import selection, terminal
from .inputs import find_object, resolve_source_paths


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
        records = [asdict(finding) for finding in findings]
        report = {"findings": records, "count": len(findings), "baselined": baselined_count}
        print(json.dumps(report, indent=2))
    else:
        _print_text(findings, all_findings, baselined_count)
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

        # A class may have several names. In reverse order, the first name overwrites the others.
        namespaces = reversed(self._walk.namespaces.values())
        unique_namespaces = {id(namespace.obj): namespace for namespace in namespaces}
        for namespace in unique_namespaces.values():
            # The walk may list inherited members too, but a stub declares those on the base class.
            without_inherited = Namespace(namespace.name, namespace.obj)
            yield from check_namespace(self._registry, without_inherited)

        for name in names:
            for schema in self._registry.schemas(name):
                yield from map(unreadable_finding, schema.problems)
        for failure in self._walk.failed_imports:
            if not failure.is_optional:
                yield unreadable_finding(failure.problem)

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
        yield from _check_snapshots(self._registry, name, obj)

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


def _print_text(
    findings: Sequence[Finding], all_findings: Sequence[Finding], baselined_count: int
) -> None:
    """Print each of the *findings* as ``file:line: name: message [code]``, and then the total."""
    for finding in findings:
        text = ": ".join(part for part in (finding.name, finding.message) if part)
        line = str(Problem(f"{text} [{finding.code}]", finding.file, finding.line))
        print(escape_controls(line))

    # One reported name such as ``std::vector`` may stand for several C++ types.
    reported_keys = {finding.key for finding in findings}
    spellings = set()
    for finding in all_findings:
        if isinstance(finding, CxxNameFinding) and finding.key in reported_keys:
            spellings.add(finding.spelling)
    if spellings:
        print("\n# Paste this into a schema, and write a Python type after each name that has one.")
        print("types:")
        for spelling in sorted(spellings):
            print(escape_controls(f"  {json.dumps(spelling, ensure_ascii=False)}:"))
        print()
    total = terminal.format_count(len(findings), "finding")
    print(total + selection.describe_baselined(baselined_count))


def _check_snapshots(registry: Registry, name: str, obj: Any) -> Iterator[Finding]:
    """Yield a finding for each name at or beneath *name* that has changed since a snapshot.

    A package may ship its snapshot as ``overloads.yaml``. Pages and ``help()`` then trust it over
    the binary, so it must be exported again whenever a signature changes.
    """
    for schema in registry.schemas(name):
        entries = [entry for entry in schema.values() if entry.provenance.is_snapshot]
        stored = Api(entries, format=schema.format)
        if not (name in stored or stored.children(name)):
            continue
        walk = Walk(submodules=True)
        current = snapshot_of(list_contents(registry, walk, name, obj, lists_classes_once=True))
        for change in changes_between(stored, current):
            entry = stored.get(change.name) or stored.get(change.name.rpartition(".")[0])
            # A snapshot need not hold every module, and a name that is gone has its own code.
            is_module = change.name in current and current[change.name].kind == "module"
            is_gone = change.name not in current
            if entry and is_within(change.name, name) and not (is_module or is_gone):
                message = f"the snapshot is out of date, because {change.message}"
                file, line = entry.origin.file, entry.origin.line
                yield Finding("stale-snapshot", change.name, message, file, line)
