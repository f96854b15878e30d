"""Compare the snapshots of two releases, and say which changes break callers.

This module reads the two files and prints the changes. The comparison is in ``_diff``.
"""

import argparse
import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from .._diff.changes import CHANGE_CODES, Change
from .._diff.comparison import changes_between
from .._docstrings.prose import escape_controls
from .._model import Api, OverloadsError
from .._registry.registry import Registry
from .._registry.type_meanings import apply_to_snapshot
from ..sources._schema.document import read_snapshot
from . import selection, terminal
from .inputs import resolve_schema_paths

#: If more of an enum's members than this change in one way, a report shows the first and a count.
_MOST_LISTED_MEMBERS = 5
_JSON_FIELDS = ("name", "code", "breaking", "old", "new")
#: Matches a character that Markdown or GitHub would read as markup, such as the ``*`` of ``*args``.
_MARKDOWN_SPECIAL = re.compile(r"([\\`*_\[\]<>|&~$@#])")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", help="the snapshot of the earlier release")
    parser.add_argument("new", metavar="NEW", help="that of the later one")
    parser.add_argument(
        "--schema",
        action="append",
        default=[],
        metavar="FILE",
        help="a schema file or glob whose 'types' apply to both snapshots; may be repeated",
    )
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the changes for tools")
    output.add_argument(
        "--format", choices=("text", "markdown"), help="markdown suits release notes"
    )
    selection.add_arguments(parser, CHANGE_CODES, noun="change")


def run(options: argparse.Namespace) -> int:
    """Print the changes, and return the exit status: 1 if any is breaking, and otherwise 0."""
    selector = selection.Selector(options, CHANGE_CODES, default_codes=CHANGE_CODES, noun="change")
    schema = Registry(resolve_schema_paths(options.schema)).user_schema
    old, new = _read_snapshots(options.old, options.new, schema)
    doubts: dict[str, str] = {}
    changes, baselined_count = selector.select(changes_between(old, new, doubts))
    _print_doubts(doubts)
    if os.path.samefile(options.old, options.new):
        terminal.print_diagnostic("note: OLD and NEW are the same file, so nothing was compared")
    if options.json:
        records = []
        for change in changes:
            records.append({field: getattr(change, field) for field in _JSON_FIELDS})
        print(json.dumps({"changes": records}, indent=2))
    else:
        _print_report(changes, old, baselined_count, is_markdown=options.format == "markdown")
    if any(change.breaking for change in changes):
        return 1
    return 0


def _read_snapshots(old_path: str, new_path: str, schema: Api) -> tuple[Api, Api]:
    """Read both snapshots, and apply the schema's ``types`` to them.

    If any file has faults, report them all and raise an error. An entry that could not be read
    would otherwise show as a change.
    """
    old = read_snapshot(old_path)
    new = read_snapshot(new_path)
    problems = [*schema.problems, *old.problems, *new.problems]
    if not problems:
        old = apply_to_snapshot(old, lambda module: [schema])
        new = apply_to_snapshot(new, lambda module: [schema])
        return old, new
    # ``main`` prints the last problem in the same way, when it catches the error.
    for problem in problems[:-1]:
        terminal.print_diagnostic(f"error: {problem}")
    raise OverloadsError(str(problems[-1]))


def _print_doubts(doubts: Mapping[str, str]) -> None:
    """Print one note for each reason why the snapshots cannot tell whether something broke."""
    for reason in sorted(set(doubts.values())):
        first, *others = sorted(name for name in doubts if doubts[name] == reason)
        more = f" The same holds for {terminal.format_count(len(others), 'other name')}."
        note = f"note: {first} was not compared, because {reason}.{more if others else ''}"
        terminal.print_diagnostic(note)


def _summarise(changes: Iterable[Change], old: Api) -> Iterator[Change]:
    """Yield a change for each paragraph of a report.

    One change under several names is one paragraph, and so are many changes to one enum's members.
    """
    paragraphs: dict[tuple[str | None, ...], list[Change]] = {}
    for change in changes:
        parent = change.name.rpartition(".")[0]
        key: tuple[str | None, ...] = (change.code, parent)
        if not _is_about_enum_member(change):
            identity = old.canonical(change.name)
            if old.is_module(parent):
                identity = identity.rpartition(".")[2]
            key = (change.code, identity, change.message, change.old, change.new)
        paragraphs.setdefault(key, []).append(change)
    for first, *others in paragraphs.values():
        is_of_enum = _is_about_enum_member(first)
        if not others or (is_of_enum and len(others) < _MOST_LISTED_MEMBERS):
            yield from (first, *others)
        elif is_of_enum:
            enum_name = first.name.rpartition(".")[0]
            count = f"{len(others) + 1:,} members of {enum_name} have changed in this way"
            yield replace(first, message=f"{first.message}; {count}")
        else:
            names = ", ".join(change.name for change in others[:_MOST_LISTED_MEMBERS])
            count = terminal.format_count(len(others), "other name")
            yield replace(first, message=f"{first.message}, also under {count}: {names}")


def _is_about_enum_member(change: Change) -> bool:
    return change.code == "value-changed" or "enum member" in change.message


def _print_report(
    changes: Sequence[Change], old: Api, baselined_count: int, *, is_markdown: bool
) -> None:
    """Print the changes under their headings, and then the totals.

    The breaking changes must come first in *changes*.
    """
    format_change = _format_markdown_change if is_markdown else _format_text_change
    for is_breaking, group in itertools.groupby(changes, key=lambda change: change.breaking):
        title = "Breaking changes" if is_breaking else "Other changes"
        print(f"## {title}" if is_markdown else f"{title}\n{'=' * len(title)}")
        print()
        for change in _summarise(group, old):
            for line in format_change(change):
                print(escape_controls(line))
            print()
    breaking_count = sum(change.breaking for change in changes)
    breaking_total = terminal.format_count(breaking_count, "breaking change")
    other_total = terminal.format_count(len(changes) - breaking_count, "other")
    print(f"{breaking_total}, {other_total}{selection.describe_baselined(baselined_count)}")


def _list_details(change: Change) -> Iterator[tuple[str, str]]:
    """Yield a label and a line of text for each old form, each new form and the broken call."""
    for label, text in (("old", change.old), ("new", change.new), ("broke", change.example)):
        if text:
            for line in text.split("\n"):
                yield label, line


def _format_text_change(change: Change) -> Iterator[str]:
    """Yield the lines that describe a change in plain text."""
    yield f"{change.name}: {change.message} [{change.code}]"
    for label, text in _list_details(change):
        padded_label = f"{label}:".ljust(len("broke: "))
        yield f"    {padded_label}{text}"


def _format_markdown_change(change: Change) -> Iterator[str]:
    """Yield the lines that describe a change as an item of a Markdown list."""
    message = _MARKDOWN_SPECIAL.sub(r"\\\1", change.message)
    yield f"- {_format_code_span(change.name)}: {message} ({change.code})"
    for label, text in _list_details(change):
        yield f"  - {label}: {_format_code_span(text)}"


def _format_code_span(text: str) -> str:
    """Return the text as inline code in Markdown.

    A backtick cannot be escaped there. Text that contains backticks needs a longer run of them on
    each side, and a space to keep the two apart.
    """
    backtick_runs = re.findall("`+", text)
    if not backtick_runs:
        return f"`{text}`"
    fence = max(backtick_runs, key=len) + "`"
    return f"{fence} {text} {fence}"
