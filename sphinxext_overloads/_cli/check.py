"""Report where docstrings, stubs and schemas have drifted from the binary."""

import argparse
import json
import os
from collections.abc import Iterator
from dataclasses import asdict

from .._checks import (
    CODES,
    DEFAULT_CODES,
    Finding,
    check_attribute,
    check_callable,
    check_namespace,
    check_schema_names,
    unreadable,
)
from .._docstrings.prose import printable
from .._model import OverloadsError, Problem
from .._model.loaded import MISSING, is_module, loaded
from .._objects.attributes import member_at
from .._objects.identity import function_in, module_of
from .._objects.locate import from_standard_library
from .._objects.members import Walk
from .._objects.native import in_standard_library, is_compiled_module
from .._registry.registry import Registry
from ..sources._files import InputError, read_text
from ..sources._schema.records import suggestion
from . import terminal
from .inputs import find, source_paths, write_atomically

_BASELINE_HEADER = "# Findings that sphinx-overloads check accepts: code, name and detail.\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a module, class or function")
    parser.add_argument("--json", action="store_true", help="print the findings for tools")
    parser.add_argument(
        "--select", action="append", metavar="CODES", help="report only these, comma-separated"
    )
    parser.add_argument("--ignore", action="append", metavar="CODES", help="do not report these")
    parser.add_argument(
        "--baseline", metavar="FILE", help="accept the findings in FILE; it is written if missing"
    )
    parser.add_argument(
        "--update-baseline", action="store_true", help="rewrite FILE with today's findings"
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "codes:\n" + "\n".join(f"  {code:22}{text}" for code, text in CODES.items())


def run(options: argparse.Namespace) -> int:
    codes = (_codes(options.select) or DEFAULT_CODES) - _codes(options.ignore)
    if options.update_baseline and not options.baseline:
        raise OverloadsError("--update-baseline needs --baseline FILE")
    registry = Registry(*source_paths(options))
    with terminal.Progress() as progress:
        unique = {f.key: f for f in _findings(registry, options.names, progress) if f.code in codes}
    accepted = _baseline(options, list(unique)) if options.baseline else set()
    findings = sorted(
        (f for key, f in unique.items() if key not in accepted), key=lambda f: (f.name, f.key)
    )
    known = len(unique) - len(findings)
    if options.json:
        data = {"findings": list(map(asdict, findings)), "count": len(findings), "baselined": known}
        print(json.dumps(data, indent=2))
    else:
        for finding in findings:
            text = ": ".join(filter(None, (finding.name, finding.message)))
            print(printable(str(Problem(f"{text} [{finding.code}]", finding.file, finding.line))))
        print(
            terminal.counted(len(findings), "finding")
            + (f", and {known:,} in the baseline" if known else "")
        )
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
        if member := member_at(name):
            yield from check_attribute(registry, member)
            continue
        for subject in walk.subjects(name, obj):
            # A private compiled module has a stub of its own, which no walk comes to.
            home = module_of(subject.obj)
            if (
                is_module(obj)
                and is_compiled_module(loaded(home))
                and f"{home}.".startswith(f"{name}.")
            ):
                walk.namespaces.setdefault(home, loaded(home))
            identity = id(function_in(subject.obj))
            if identity not in seen and (
                in_standard_library(name) or not from_standard_library(subject)
            ):
                seen[identity] = subject.obj
                progress.step(subject.name)
                yield from check_callable(registry, subject)
        yield from check_schema_names(registry, name)
    first_names = {id(each): (name, each) for name, each in reversed(walk.namespaces.items())}
    for name, namespace in first_names.values():
        yield from check_namespace(registry, name, namespace)
    schemas = [schema for name in names for schema in registry.schemas(name)]
    yield from map(unreadable, (*(p for each in schemas for p in each.problems), *walk.problems))


def _codes(arguments: list[str] | None) -> frozenset[str]:
    codes = frozenset(code for each in arguments or () for code in each.replace(",", " ").split())
    for code in sorted(codes - CODES.keys()):
        raise OverloadsError(f"unknown code {code!r}; {suggestion(code, CODES)}")
    return codes


def _baseline(options: argparse.Namespace, keys: list[str]) -> set[str]:
    """The accepted findings. They have no line numbers, so editing a file keeps them valid."""
    path = options.baseline
    if options.update_baseline or not os.path.lexists(path):
        write_atomically(path, _BASELINE_HEADER + "".join(f"{key}\n" for key in sorted(keys)))
        terminal.complain(f"wrote {terminal.counted(len(keys), 'finding')} to {path}")
        return set(keys)
    try:
        lines = [" ".join(line.split()) for line in read_text(path).split("\n")]
    except InputError as error:
        raise OverloadsError(str(error.problem(path))) from None
    for number, line in enumerate(lines, start=1):
        if line and not line.startswith("#") and (code := line.split()[0]) not in CODES:
            raise OverloadsError(
                f"{path}:{number}: unknown code {code[:40]!r}; {suggestion(code, CODES)}"
            )
    return set(lines)
