"""Check one entry of a schema file and turn it into forms."""

import difflib
import re
import typing
from collections.abc import Collection
from dataclasses import replace

from ..._docstrings import prose
from ..._model import DEPRECATED, Entry, Kind, Origin, Overload, Rank, limits
from ..._signatures.parse import one_line, parse_signature
from ..._signatures.scan import SignatureError
from .._files import InputError
from .._yaml import Node

_ENTRY_KEYS = ("kind", "bases", "doc", "forms", "notes")
_FORM_KEYS = ("signature", "kind", "spread", "deprecated", "links", "doc")
_KINDS: tuple[Kind, ...] = typing.get_args(Kind)
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_DOTTED = re.compile(r"[^\W\d]\w*+(?:\.[^\W\d]\w*+)++")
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


def suggestion(word: str, choices: Collection[str]) -> str:
    nearest = difflib.get_close_matches(word[:40].lower(), choices, n=1)
    return f"did you mean {nearest[0]!r}?" if nearest else f"use one of {', '.join(choices)}"


def text(node: Node, what: str) -> str:
    if node.text is None:
        raise InputError(f"{what} must be text; put quotes around it", node.line)
    return node.text


def flag(node: Node | None, what: str) -> bool:
    if node is not None and _boolean(node) is None:
        raise InputError(f"{what!r} must be true or false", node.line)
    return bool(node and _boolean(node))


def dotted_name(node: Node) -> str:
    name = text(node, "a name").strip()
    if "(" in name and name.startswith("("):
        raise InputError(_NEEDS_QUOTES, node.line)
    if not _DOTTED.fullmatch(name):
        raise InputError(f"{name[:60]!r} is not a dotted name such as package.function", node.line)
    return name


def read_entry(name: str, node: Node, origin: Origin, snapshot: bool) -> Entry:
    """An entry is a list of forms, one form, or a mapping with its forms under ``forms``."""
    keys = {key.text for key, _ in node.entries()}
    if node.pairs is None or "signature" in keys:
        given = {"forms": node}
    else:
        given = fields(node, _ENTRY_KEYS if "forms" in keys else (*_ENTRY_KEYS, "signature"))
    listed = _listed(given.get("forms"))
    if len(listed) > limits.FORMS:
        raise InputError(f"it has more forms than the limit of {limits.FORMS}", node.line)
    forms = tuple(_form(item, origin, snapshot) for item in listed)
    doc, notes = _prose(given.get("doc"), "doc"), _prose(given.get("notes"), "notes")
    kind = _kind(given["kind"]) if "kind" in given else None
    if snapshot and kind:  # It names a form's kind only where that is not the entry's.
        forms = tuple(replace(f, kind=kind) if f.kind == "function" else f for f in forms)
    bases = tuple(map(dotted_name, _listed(given.get("bases"))))
    return Entry(
        name,
        kind,
        forms,
        doc,
        notes,
        bases,
        Rank.SCHEMA if forms else None,
        snapshot,
        origin=origin,
    )


def _form(node: Node, origin: Origin, snapshot: bool) -> Overload:
    given = {"signature": node} if node.pairs is None else fields(node, _FORM_KEYS)
    if "signature" not in given:
        raise InputError("this form has no 'signature'", node.line)
    line = given["signature"].line
    written = text(given["signature"], "a signature")
    try:
        form = parse_signature(written)
    except SignatureError as error:
        raise InputError(f"bad signature {one_line(written[:60])!r}: {error}", line) from None
    names = [p.name for p in form.parameters]
    if not snapshot and len(set(names)) < len(names):
        twice = next(name for name in names if names.count(name) > 1)
        raise InputError(f"the parameter {twice!r} is named twice", line)
    spread = flag(given.get("spread"), "spread")
    form = replace(
        form,
        doc=_prose(given.get("doc"), "doc"),
        deprecated=_notice(given.get("deprecated")),
        origin=replace(origin, line=line),
        kind=_kind(given["kind"]) if "kind" in given else "function",
        spread=spread,
        links=_links(given.get("links")),
    )
    if spread and (form.positional != list(form.parameters[:1]) or not form.parameters):
        raise InputError("'spread' needs exactly one positional parameter", given["spread"].line)
    return form


def _listed(node: Node | None) -> list[Node]:
    items = [] if node is None else [node] if node.items is None else node.items
    return [item for item in items if not item.blank]


def _prose(node: Node | None, what: str) -> str:
    return prose.block(text(node, repr(what))) if node else ""


def _boolean(node: Node) -> bool | None:
    return None if node.quoted else _BOOLEANS.get((node.text or "").lower())


def _notice(node: Node | None) -> str | None:
    if node is None or _boolean(node) is False:
        return None
    advice = "" if _boolean(node) else " ".join(text(node, "'deprecated'").split())
    return advice or DEPRECATED


def _kind(node: Node) -> Kind:
    word = text(node, "'kind'")
    for kind in _KINDS:
        if word == kind:
            return kind
    raise InputError(f"unknown kind {word[:40]!r}; {suggestion(word, _KINDS)}", node.line)


def _links(node: Node | None) -> tuple[tuple[str, str], ...]:
    if node is None:
        return ()
    if node.pairs is None:
        raise InputError("'links' must map short type names to full ones", node.line)
    return tuple(sorted((text(k, "a name"), text(v, "a link")) for k, v in node.entries()))
