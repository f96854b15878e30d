"""Report where docstrings, stubs and schemas have drifted from the binary."""

import argparse
import json
from collections.abc import Iterator
from dataclasses import asdict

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
from .._docstrings.prose import escape_controls
from .._model import OverloadsError, Problem
from .._model.loaded import MISSING, find_loaded, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.identity import module_of, unwrap_method
from .._objects.locate import from_standard_library
from .._objects.namespace import Namespace
from .._objects.native import in_standard_library, is_compiled_module
from .._objects.walk import Walk
from .._registry.registry import Registry
from . import selection, terminal
from .inputs import find, source_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument("--json", action="store_true", help="print the findings for tools")
    selection.add_arguments(parser, CODES, "finding")


def run(options: argparse.Namespace) -> int:
    chosen = selection.Selection(options, CODES, DEFAULT_CODES, "finding")
    registry = Registry(*source_paths(options))
    with terminal.Progress() as progress:
        findings, known = chosen.apply(_findings(registry, options.names, progress))
    findings.sort(key=lambda finding: (finding.name, finding.key))
    if options.json:
        data = {"findings": list(map(asdict, findings)), "count": len(findings), "baselined": known}
        print(json.dumps(data, indent=2))
    else:
        for finding in findings:
            text = ": ".join(filter(None, (finding.name, finding.message)))
            print(
                escape_controls(
                    str(Problem(f"{text} [{finding.code}]", finding.file, finding.line))
                )
            )
        print(terminal.counted(len(findings), "finding") + selection.in_baseline(known))
    return 1 if findings else 0


def _findings(
    registry: Registry, names: list[str], progress: terminal.Progress
) -> Iterator[Finding]:
    walk = Walk(submodules=True, on_module=progress.step)
    seen = {}  # Holding each object keeps its id from being used again.
    for name in names:
        obj = find(registry, name)
        if obj is MISSING:
            raise OverloadsError(f"{name} cannot be imported, and a check needs the binary")
        if member := attribute_at(name):
            yield from check_attribute(registry, member)
            continue
        for subject in walk.subjects(name, obj):
            # A private compiled module has a stub of its own, which no walk comes to.
            home = module_of(subject.obj)
            if (
                is_module(obj)
                and is_compiled_module(find_loaded(home))
                and f"{home}.".startswith(f"{name}.")
            ):
                walk.namespaces.setdefault(home, Namespace(home, find_loaded(home)))
            identity = id(unwrap_method(subject.obj))
            if identity not in seen and (
                in_standard_library(name) or not from_standard_library(subject)
            ):
                seen[identity] = subject.obj
                progress.step(subject.name)
                yield from check_callable(registry, subject)
        yield from check_schema_names(registry, name)
    first_names = {id(each.obj): each for each in reversed(walk.namespaces.values())}
    for namespace in first_names.values():
        yield from check_namespace(registry, Namespace(namespace.name, namespace.obj))
    schemas = [schema for name in names for schema in registry.schemas(name)]
    yield from map(unreadable_finding, (*(p for each in schemas for p in each.problems), *walk.problems))
