"""Check one entry of a schema file and turn it into a record."""

import typing
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from ..._docstrings import prose
from ..._model import (
    ATTRIBUTE_KINDS,
    DEPRECATED,
    Access,
    Attribute,
    Entry,
    EntryKind,
    Kind,
    Origin,
    Overload,
    Rank,
    SnapshotInfo,
    limits,
)
from ..._model.api import FORMAT
from ..._model.forms import KINDS
from ..._model.problems import suggestion
from ..._signatures.parse import collapse_whitespace, parse_as_written, parse_signature
from ..._signatures.scan import SignatureError, is_one_value
from .._files import InputError
from .._yaml import Node
from .slips import refuse_slips

SOURCE = "schema"
_CALLABLE_KEYS = ("kind", "bases", "doc", "forms", "notes", "aliases", "exception", "opaque")
#: The keys of the kinds that format 2 adds.
_KEYS = {
    "property": ("kind", "type", "setter", "access", "static", "field", "links", "doc", "aliases"),
    "enum-member": ("kind", "value", "doc"),
    "constant": ("kind", "type", "value", "links", "doc", "aliases"),
    "module": ("kind", "doc", "aliases"),
    "python": ("kind", "bases", "aliases"),
}
_FORM_KEYS = ("signature", "kind", "spread", "deprecated", "links", "doc")
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NEEDS_QUOTES = "a signature needs quotes around it, or YAML takes it for a mapping"


def fields(node: Node, allowed: Collection[str]) -> dict[str, Node]:
    """The values of a mapping that are not blank. Every key must be *allowed*, once."""
    found: dict[str, Node] = {}
    for key, value in node.entries():
        name = text(key, "a key")
        if "(" in name:
            raise InputError(_NEEDS_QUOTES, key.line)
        if name not in allowed:
            raise InputError(f"unknown key {name[:40]!r}; {suggestion(name, allowed)}", key.line)
        if name in found:
            raise InputError(f"{name!r} is given twice; first on line {found[name].line}", key.line)
        found[name] = value
    return {name: value for name, value in found.items() if not value.blank}


def text(node: Node, what: str) -> str:
    if node.text is None:
        raise InputError(f"{what} must be text; put quotes around it", node.line)
    return node.text


def flag(node: Node | None, what: str) -> bool:
    if node is not None and _boolean(node) is None:
        raise InputError(f"{what!r} must be true or false", node.line)
    return bool(node and _boolean(node))


def dotted_name(node: Node, or_module: bool = False) -> str:
    name = text(node, "a name").strip()
    if name.startswith("("):
        raise InputError(_NEEDS_QUOTES, node.line)
    parts = name.split(".")
    if not all(map(str.isidentifier, parts)) or not (parts[1:] or or_module):
        raise InputError(_not_dotted(name), node.line)
    return name


def _not_dotted(name: str) -> str:
    return f"{name[:60]!r} is not a dotted name such as package.function"


@dataclass
class Reading:
    """What holds for all the entries of a file."""

    format: int = FORMAT
    snapshot: bool = False
    #: The forms that are read, by their node and kind: an alias may repeat one thousands of times.
    forms: dict[tuple[int, Kind], Overload] = field(default_factory=dict)


def read_entry(name: str, node: Node, origin: Origin, reading: Reading) -> Entry:
    """An entry is a list of forms, one form, or a mapping with a ``kind`` or with ``forms``."""
    values = {key.text: value for key, value in node.entries()}
    kind: EntryKind | None = None
    if node.pairs is None or "signature" in values:
        given = {"forms": node}
    else:
        if "kind" in values and not values["kind"].blank:
            kind = _word(values["kind"], "kind", (*KINDS, *_KEYS))
        elif data := next((key for key in ("type", "value") if key in values), None):
            advice = "'kind: property', 'kind: constant' or 'kind: enum-member'"
            raise InputError(f"{data!r} needs {advice}", values[data].line)
        usual = _CALLABLE_KEYS if "forms" in values else (*_CALLABLE_KEYS, "signature")
        given = fields(node, _KEYS.get(kind or "", usual))
    if "." not in name and kind != "module":
        raise InputError(_not_dotted(name), origin.line)
    # A snapshot names a form's kind only where that is not the entry's.
    usual_kind: Kind = "function"
    if reading.snapshot and kind in KINDS:
        usual_kind = kind
    forms = _forms(given["forms"], origin, usual_kind, reading) if "forms" in given else ()
    return Entry(
        name,
        kind,
        forms,
        _prose(given.get("doc"), "doc"),
        _prose(given.get("notes"), "notes"),
        tuple(map(dotted_name, _listed(given.get("bases")))),
        Rank.SCHEMA if forms or kind in ATTRIBUTE_KINDS else None,
        reading.snapshot,
        _attribute(given, origin) if kind in ATTRIBUTE_KINDS else None,
        SnapshotInfo(
            tuple(map(dotted_name, _listed(given.get("aliases")))),
            flag(given.get("exception"), "exception"),
            flag(given.get("opaque"), "opaque"),
        ),
        origin=origin,
    )


def needs_format_2(entry: Entry) -> bool:
    return (
        entry.kind in _KEYS
        or bool(entry.snapshot.aliases)
        or entry.snapshot.is_exception
        or entry.snapshot.is_opaque
    )


def _attribute(given: dict[str, Node], origin: Origin) -> Attribute:
    access = given.get("access")
    return Attribute(
        _type(given.get("type"), "type"),
        collapse_whitespace(text(given["value"], "'value'")) if "value" in given else None,
        _word(access, "access", typing.get_args(Access)) if access else None,
        _type(given.get("setter"), "setter"),
        flag(given.get("static"), "static"),
        flag(given.get("field"), "field"),
        _links(given.get("links")),
        origin,
    )


def _type(node: Node | None, what: str) -> str | None:
    if node is None:
        return None
    written = collapse_whitespace(text(node, repr(what)))
    if len(written) > limits.SIGNATURE_LENGTH or not is_one_value(written):
        raise InputError(f"{written[:60]!r} is not one type; check its brackets", node.line)
    return written


def _forms(node: Node, origin: Origin, kind: Kind, reading: Reading) -> tuple[Overload, ...]:
    listed = _listed(node)
    if len(listed) > limits.FORMS:
        raise InputError(f"it has more forms than the limit of {limits.FORMS}", node.line)
    for item in listed:
        if (id(item), kind) not in reading.forms:
            reading.forms[id(item), kind] = _form(item, origin, kind, reading)
    return tuple(reading.forms[id(item), kind] for item in listed)


def _form(node: Node, origin: Origin, kind: Kind, reading: Reading) -> Overload:
    given = {"signature": node} if node.pairs is None else fields(node, _FORM_KEYS)
    if "signature" not in given:
        raise InputError("this form has no 'signature'", node.line)
    line = given["signature"].line
    written = text(given["signature"], "a signature")
    try:
        # A snapshot of format 1 may have a docstring's own slip, and must still open.
        exported = reading.snapshot and reading.format == 1
        form = parse_as_written(written) if exported else parse_signature(written)
        if not reading.snapshot:
            refuse_slips(form, collapse_whitespace(written))
    except SignatureError as error:
        raise InputError(
            f"bad signature {collapse_whitespace(written[:60])!r}: {error}", line
        ) from None
    names = [p.name for p in form.parameters]
    if not reading.snapshot and len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"the parameter {twice!r} is named twice", line)
    spread = flag(given.get("spread"), "spread")
    form = Overload(
        form.parameters,
        form.returns,
        _prose(given.get("doc"), "doc"),
        _notice(given.get("deprecated")),
        Origin(SOURCE, origin.file, line),
        _word(given["kind"], "kind", KINDS) if "kind" in given else kind,
        spread,
        _links(given.get("links")),
        form.asynchronous,
    )
    if spread and (form.positional != list(form.parameters[:1]) or not form.parameters):
        raise InputError("'spread' needs exactly one positional parameter", given["spread"].line)
    return form


def _listed(node: Node | None) -> list[Node]:
    items = [] if node is None else [node] if node.items is None else node.items
    return [item for item in items if not item.blank]


def _prose(node: Node | None, what: str) -> str:
    return prose.dedent_block(text(node, repr(what))) if node else ""


def _boolean(node: Node) -> bool | None:
    return None if node.quoted else _BOOLEANS.get((node.text or "").lower())


def _notice(node: Node | None) -> str | None:
    if node is None or _boolean(node) is False:
        return None
    advice = "" if _boolean(node) else " ".join(text(node, "'deprecated'").split())
    return advice or DEPRECATED


def _word(node: Node, what: str, choices: Collection[str]) -> Any:
    word = text(node, repr(what))
    if word not in choices:
        raise InputError(f"unknown {what} {word[:40]!r}; {suggestion(word, choices)}", node.line)
    return word


def _links(node: Node | None) -> tuple[tuple[str, str], ...]:
    if node is None:
        return ()
    if node.pairs is None:
        raise InputError("'links' must map short type names to full ones", node.line)
    return tuple(sorted((text(k, "a name"), text(v, "a link")) for k, v in node.entries()))
