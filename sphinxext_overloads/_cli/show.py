"""Print the forms, attributes and prose of a function, class or module."""

import argparse
import json
import textwrap
from dataclasses import asdict
from typing import Any

from .._display.listing import format_listing
from .._docstrings.prose import indent_width
from .._model import Entry, Overload, OverloadsError
from .._model.loaded import MISSING, is_class, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.walk import Walk
from .._registry.contents import list_contents
from .._registry.registry import Registry
from .._registry.unwrap import resolve_callable
from . import terminal
from .inputs import find, source_paths


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="a dotted name, such as torch.max")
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
    registry = Registry(*source_paths(options))
    obj = find(registry, options.name)
    if obj is MISSING or is_module(obj) or is_class(obj) or attribute_at(options.name):
        items = list_contents(registry, Walk(submodules=False), options.name, obj)
        entries = [item.entry for item in items]
    elif callable(obj):
        entries = [resolve_callable(registry, options.name).entry]
    else:
        raise OverloadsError(f"{options.name} is not a function, class or module")
    problems = dict.fromkeys(
        [*registry.user_schema.problems, *(p for e in entries for p in e.problems)]
    )
    for problem in problems:
        terminal.complain(f"warning: {problem}")
    with_members = options.members or not (options.json or options.docstring)
    known = [entry for entry in entries if entry.forms or (entry.attribute and with_members)]
    if options.json:
        print(json.dumps([_as_data(entry) for entry in known], indent=2))
    elif options.docstring:
        own = [entry for entry in known if not is_module(obj) and entry is entries[0]]
        if known and not own:
            raise OverloadsError(
                f"--docstring needs one callable with forms, such as {known[0].name}"
            )
        for entry in own:
            print(format_listing(entry, entry.name.rpartition(".")[2]))
    elif known:
        print("\n\n".join(map(_for_people, sorted(known, key=_reading_order))))
    if not known:
        terminal.complain(f"no forms are known for {options.name}")
    return 0 if known else 1


def _reading_order(entry: Entry) -> list[tuple[bool, str]]:
    """Each class before its members, and of those the special methods last."""
    return [(part.startswith("__"), part) for part in entry.name.split(".")]


def _for_people(entry: Entry) -> str:
    width = terminal.width()
    text = format_listing(entry, entry.name, width, terminal.coloured, marks=True)
    return "\n".join(_wrapped(line, width) for line in text.split("\n")) if width else text


def _wrapped(line: str, width: int) -> str:
    if len(line) <= width or "\x1b" in line or line.lstrip().startswith((">>>", "...")):
        return line
    return textwrap.fill(
        line, width, subsequent_indent=" " * indent_width(line), break_on_hyphens=False
    )


def _as_data(entry: Entry) -> dict[str, Any]:
    if entry.attribute:
        known = asdict(entry.attribute) | {"links": dict(entry.attribute.links)}
        return {"name": entry.name, "kind": entry.kind, "doc": entry.doc, **known}
    forms = [_form_as_data(form) for form in entry.forms]
    return {
        "name": entry.name,
        "kind": entry.kind,
        "doc": entry.doc,
        "forms": forms,
        "notes": entry.notes,
    }


def _form_as_data(form: Overload) -> dict[str, Any]:
    parameters = [asdict(p) | {"kind": p.kind.name} for p in form.parameters]
    data = {
        "signature": str(form),
        **asdict(form),
        "parameters": parameters,
        "links": dict(form.links),
    }
    return {key: value for key, value in data.items() if value or key != "asynchronous"}
