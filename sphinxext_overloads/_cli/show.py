"""Print the forms, attributes and prose of a function, class or module.

The output is text for a person, JSON for a tool, or a docstring for a build to embed.
"""

import argparse
import json
import textwrap
from dataclasses import asdict
from typing import Any

from .._display.listing import format_docstring, format_listing
from .._docstrings.prose import indent_width
from .._model import Entry, Overload, OverloadsError
from .._model.loaded import MISSING, is_class, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry
from .._registry.unwrap import resolve_callable
from . import terminal
from .inputs import find_object, resolve_source_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a dotted name, such as mylib.Grid.fill")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="for tools, with each form's origin")
    output.add_argument(
        "--docstring", action="store_true", help="text to embed as the docstring at build time"
    )
    parser.add_argument(
        "--members",
        action="store_true",
        help="with --json: properties, enum members and constants too",
    )


def run(options: argparse.Namespace) -> int:
    """Print what is known of the name, and return the exit status: 1 if that is nothing."""
    paths = resolve_source_paths(options)
    registry = Registry(paths.schemas, paths.stubs)
    obj = find_object(registry, options.name)
    if obj is MISSING or is_module(obj) or is_class(obj) or attribute_at(options.name):
        contents = list_contents(registry, Walk(submodules=False), options.name, obj)
        entries = [listed.entry for listed in contents]
    elif callable(obj):
        entries = [resolve_callable(registry, options.name).entry]
    else:
        raise OverloadsError(f"{options.name} is not a function, class or module")

    problems = list(registry.user_schema.problems)
    for entry in entries:
        problems.extend(entry.problems)
    for problem in dict.fromkeys(problems):
        terminal.print_diagnostic(f"warning: {problem}")

    is_for_people = not options.json and not options.docstring
    shows_attributes = options.members or is_for_people
    shown_entries = [
        each for each in entries if each.forms or (each.attribute and shows_attributes)
    ]
    if options.json:
        print(json.dumps([_entry_as_json(entry) for entry in shown_entries], indent=2))
    if not shown_entries:
        terminal.print_diagnostic(f"no forms are known for {options.name}")
        return 1
    if options.docstring:
        # For a class, the first entry is its constructor. A module has no entry with forms.
        entry = shown_entries[0]
        if is_module(obj) or entry is not entries[0]:
            raise OverloadsError(f"--docstring needs one callable with forms, such as {entry.name}")
        _, _, short_name = entry.name.rpartition(".")
        print(format_docstring(entry, short_name))
    elif is_for_people:
        shown_entries.sort(key=_reading_order)
        print("\n\n".join(_format_for_terminal(entry) for entry in shown_entries))
    return 0


def _reading_order(entry: Entry) -> list[tuple[bool, str]]:
    """Return a sort key that puts each class before its members, and its special methods last."""
    return [(part.startswith("__"), part) for part in entry.name.split(".")]


def _format_for_terminal(entry: Entry) -> str:
    """Return the listing of an entry, which is coloured and wrapped if it goes to a terminal."""
    width = terminal.output_width()
    text = format_listing(entry, entry.name, width, terminal.colour_signature, marks=True)
    if not width:
        return text
    return "\n".join(_wrap_line(line, width) for line in text.split("\n"))


def _wrap_line(line: str, width: int) -> str:
    """Return a line of prose wrapped to the width, with its indentation kept.

    A coloured line is a signature, which ``format_listing`` has already laid out. It is left
    alone, and so is a line of a doctest.
    """
    is_coloured = "\x1b" in line
    is_doctest = line.lstrip().startswith((">>>", "..."))
    if len(line) <= width or is_coloured or is_doctest:
        return line
    indent = " " * indent_width(line)
    return textwrap.fill(line, width, subsequent_indent=indent, break_on_hyphens=False)


def _entry_as_json(entry: Entry) -> dict[str, Any]:
    """Return the object that ``--json`` prints for a callable or an attribute."""
    record: dict[str, Any] = {"name": entry.name, "kind": entry.kind, "doc": entry.doc}
    if entry.attribute:
        record.update(asdict(entry.attribute))
        record["links"] = dict(entry.attribute.links)
    else:
        record["forms"] = [_form_as_json(form) for form in entry.forms]
        record["notes"] = entry.notes
    return record


def _form_as_json(form: Overload) -> dict[str, Any]:
    """Return the object that ``--json`` prints for a form: its signature and its fields."""
    record = {"signature": str(form), **asdict(form)}
    record["parameters"] = [
        asdict(parameter) | {"kind": parameter.kind.name} for parameter in form.parameters
    ]
    record["links"] = dict(form.links)
    if not form.asynchronous:
        del record["asynchronous"]
    return record
