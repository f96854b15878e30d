"""Compare the snapshots of two releases, and say which changes break callers."""

import argparse
import json
import re
from collections.abc import Iterator

from .._diff.changes import CHANGE_CODES, Change
from .._diff.comparison import changes_between
from .._docstrings.prose import escape_controls
from .._model import Api, OverloadsError
from ..sources._schema.document import read_snapshot
from . import selection, terminal

_FIELDS = ("name", "code", "breaking", "old", "new")
_HEADINGS = {True: "Breaking changes", False: "Other changes"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the snapshot of the earlier release")
    parser.add_argument("new", metavar="NEW", help="that of the later one")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the changes for tools")
    output.add_argument(
        "--format", choices=("text", "markdown"), help="markdown suits release notes"
    )
    selection.add_arguments(parser, CHANGE_CODES, "change")


def run(options: argparse.Namespace) -> int:
    chosen = selection.Selection(options, CHANGE_CODES, CHANGE_CODES, "change")
    changes, known = chosen.apply(changes_between(*_snapshots(options.old, options.new)))
    breaking = sum(change.breaking for change in changes)
    if options.json:
        data = [{field: getattr(change, field) for field in _FIELDS} for change in changes]
        print(json.dumps({"changes": data}, indent=2))
    else:
        markdown = options.format == "markdown"
        for index, change in enumerate(changes):
            if index in (0, breaking):
                heading = _HEADINGS[change.breaking]
                print(f"## {heading}\n" if markdown else f"{heading}\n{'=' * len(heading)}\n")
            print(
                *map(escape_controls, (_as_markdown if markdown else _as_text)(change)),
                "",
                sep="\n",
            )
        others = terminal.counted(len(changes) - breaking, "other")
        total = f"{terminal.counted(breaking, 'breaking change')}, {others}"
        print(total + selection.in_baseline(known))
    return 1 if breaking else 0


def _snapshots(*paths: str) -> list[Api]:
    """A part of a snapshot would show its faults as changes, so any fault stops the comparison."""
    read = [read_snapshot(path) for path in paths]
    if problems := [problem for api in read for problem in api.problems]:
        for problem in problems[:-1]:
            terminal.complain(f"error: {problem}")
        raise OverloadsError(str(problems[-1]))
    return read


def _rows(change: Change) -> Iterator[tuple[str, str]]:
    for label, text in (("old", change.old), ("new", change.new), ("broke", change.example)):
        yield from ((label, line) for line in (text.split("\n") if text else ()))


def _as_text(change: Change) -> Iterator[str]:
    yield f"{change.name}: {change.message} [{change.code}]"
    yield from (f"    {label + ':':7}{text}" for label, text in _rows(change))


def _as_markdown(change: Change) -> Iterator[str]:
    words = re.sub(r"([\\`*_\[\]<>|&~$@#])", r"\\\1", change.message)
    yield f"- {_code(change.name)}: {words} ({change.code})"
    yield from (f"  - {label}: {_code(text)}" for label, text in _rows(change))


def _code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
