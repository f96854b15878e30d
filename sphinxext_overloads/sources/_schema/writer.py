"""Write entries in the schema format, the same bytes for the same forms."""

import json
import re
from collections.abc import Iterator

from ..._model import DEPRECATED, Api, Attribute, Entry, Overload
from ..._model.api import FORMAT

#: What YAML cannot hold as it is, or would read as a line break.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff\ud800-\udfff]")
_PLAIN = re.compile(r"(?!(?:null|Null|NULL)$)[A-Za-z_][\w.]*", re.ASCII)


def snapshot_text(api: Api) -> str:
    lines = [f"format: {FORMAT}", "snapshot: true", "overloads:"]
    for name, entry in sorted(api.items()):
        first, *rest = _entry(entry)
        lines.append(f"  {_scalar(name)}:" + ("" if rest else f" {{{first}}}"))
        lines += (f"    {line}" if line else "" for line in ([first, *rest] if rest else ()))
    return "\n".join(lines) + "\n"


def _entry(entry: Entry) -> Iterator[str]:
    # Prose that every current form shares is written once; reading hands it out again.
    shared = entry.kind != "class" and not entry.doc and not entry.notes and len(entry.prose) == 1
    shared = shared and all(bool(form.doc) != bool(form.deprecated) for form in entry.forms)
    yield f"kind: {entry.kind}"
    for key, names in (("aliases", entry.snapshot.aliases), ("bases", entry.bases)):
        yield from [f"{key}: [{', '.join(map(_scalar, names))}]"] if names else ()
    yield from ["exception: true"] if entry.snapshot.is_exception else ()
    yield from ["opaque: true"] if entry.snapshot.is_opaque else ()
    yield from _attribute(entry.attribute) if entry.attribute else ()
    yield from _prose("doc", entry.prose[0] if shared else entry.doc)
    yield from ["forms:"] if entry.forms else ()
    for form in entry.forms:
        first, *rest = _form(form, entry, with_prose=not shared)
        yield f"  - {first}"
        yield from (f"    {line}" if line else "" for line in rest)
    yield from _prose("notes", entry.notes)


def _form(form: Overload, entry: Entry, with_prose: bool) -> Iterator[str]:
    yield f"signature: {_quoted(f'async {form}' if form.asynchronous else str(form))}"
    if form.kind != entry.kind:
        yield f"kind: {form.kind}"
    if form.spread:
        yield "spread: true"
    if form.deprecated:
        yield f"deprecated: {'true' if form.deprecated == DEPRECATED else _quoted(form.deprecated)}"
    yield from _links(form.links)
    if with_prose:
        yield from _prose("doc", form.doc)


def _attribute(attribute: Attribute) -> Iterator[str]:
    texts = {"type": attribute.type, "setter": attribute.setter, "value": attribute.value}
    yield from (f"{key}: {_scalar(text)}" for key, text in texts.items() if text)
    yield from [f"access: {attribute.access}"] if attribute.access else ()
    flags = {"static": attribute.static, "field": attribute.field}
    yield from (f"{key}: true" for key, is_set in flags.items() if is_set)
    yield from _links(attribute.links)


def _links(links: tuple[tuple[str, str], ...]) -> Iterator[str]:
    if links:
        yield f"links: {{{', '.join(f'{_scalar(a)}: {_scalar(b)}' for a, b in links)}}}"


def _prose(key: str, text: str) -> Iterator[str]:
    if not text:
        return
    if _UNSAFE.search(text):
        yield f"{key}: {_quoted(text)}"
    else:
        yield f"{key}: |2-" if text.startswith(" ") else f"{key}: |-"
        yield from (f"  {line}" if line else "" for line in text.split("\n"))


def _scalar(text: str) -> str:
    return text if _PLAIN.fullmatch(text) else _quoted(text)


def _quoted(text: str) -> str:
    # JSON's strings are YAML's, once the characters that only YAML minds are escaped.
    escaped = json.dumps(text.encode(errors="replace").decode(), ensure_ascii=False)
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", escaped)
