"""Read a schema file. A fault costs the entry that has it, and no other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..._model import Api, Entry, Origin, Problem
from ..._model.api import FORMAT
from ..._model.problems import suggestion
from .._files import InputError, collector_paused, read_text
from .._yaml import Node, Reader, RefusedError
from .entries import SOURCE, Reading, dotted_name, flag, needs_format_2, read_entry, text

_TOP_KEYS = ("format", "snapshot", "overloads")
_KEY = re.compile(r"([ \t]*)[\"']?([^\W\d][\w.]*)[\"']? *:(?:\s|$)")
_MOST_PROBLEMS = 100

_Pairs = list[tuple[Node, Node]]


@dataclass
class _Document:
    path: str
    reading: Reading = field(default_factory=Reading)
    entries: dict[str, Entry] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def report(self, error: InputError, name: str | None = None) -> None:
        self.problems.append(error.problem(self.path, f"{name}: " if name else ""))
        if name:
            # So that no lesser source answers in its place.
            origin = Origin(SOURCE, self.path, self.lines.get(name))
            self.entries[name] = Entry(name, None, is_final=True, origin=origin)
        if len(self.problems) > _MOST_PROBLEMS:
            raise RefusedError(
                f"more than {_MOST_PROBLEMS} faults; the file is not read", error.line
            )


def read_schema(path: str) -> Api:
    """The entries of a schema or snapshot file, with its problems."""
    try:
        return parse_document(path, read_text(path))
    except InputError as error:
        return Api(problems=[error.problem(path)])


def read_snapshot(path: str) -> Api:
    """The same, for a file that stands for a whole release, and so cannot be empty."""
    api = read_schema(path)
    if api or api.problems:
        return api
    return Api(
        problems=[Problem("it has no entries; write it with 'sphinx-overloads export'", path, 1)]
    )


@collector_paused()
def parse_document(path: str, source: str) -> Api:
    document = _Document(path)
    try:
        try:
            top = _top(Reader().read(source))
        except RefusedError:
            raise
        except InputError as error:
            top = _top_in_pieces(source, document, error)
        _read(top, document)
    except InputError as error:
        return Api(problems=[*document.problems[:5], error.problem(path)])
    return Api(document.entries.values(), document.problems, document.reading.format)


def _top(root: Node) -> _Pairs:
    if root.pairs is None and not root.blank:
        raise RefusedError("expected the keys 'format' and 'overloads'", root.line)
    return root.entries()


def _read(top: _Pairs, document: _Document) -> None:
    given = {key.text: value for key, value in top if not value.blank}
    if version := given.get("format"):
        document.reading.format = _version(version)
    document.reading.snapshot = flag(given.get("snapshot"), "snapshot")
    for key, value in top:
        name = text(key, "a key")
        if name == "overloads":
            if value.pairs is None and not value.blank:
                raise InputError("'overloads' must map dotted names to their forms", value.line)
            for pair in value.entries():
                _add(*pair, document)
        # YAML has no other place to keep anchors than under a key of their own.
        elif name not in _TOP_KEYS and not name.startswith(("x-", ".", "_")):
            advice = "put it under 'overloads'" if "." in name else suggestion(name, _TOP_KEYS)
            document.report(InputError(f"unknown key {name[:60]!r}; {advice}", key.line))


def _version(node: Node) -> int:
    number = re.fullmatch(r"([1-9]\d{0,8})(?:\.0)?", (node.text or "").strip())
    if not number:
        raise InputError(f"'format' must be a whole number; write 'format: {FORMAT}'", node.line)
    if int(number[1]) > FORMAT:
        raise InputError(
            f"the file has format {number[1]}, but this release reads up to format {FORMAT};"
            " upgrade sphinxext-overloads",
            node.line,
        )
    return int(number[1])


def _add(key: Node, value: Node, document: _Document) -> None:
    name = None
    try:
        name = dotted_name(key, or_module=True)
        if value.blank:
            return
        if name in document.lines:
            raise InputError(
                f"the name is listed twice; first on line {document.lines[name]}", key.line
            )
        document.lines[name] = key.line
        origin = Origin(SOURCE, document.path, key.line)
        entry = read_entry(name, value, origin, document.reading)
        if document.reading.format < 2 and needs_format_2(entry):
            raise InputError("this entry needs 'format: 2' at the top of the file", key.line)
        document.entries.setdefault(name, entry)
    except InputError as error:
        document.report(error, name)


def _top_in_pieces(source: str, document: _Document, whole: InputError) -> _Pairs:
    """Parse each entry alone, for a file that does not parse as a whole."""
    reader = Reader()
    top: _Pairs = []
    entries: _Pairs = []
    for line, name, piece in _pieces(source):
        try:
            (entries if name else top).extend(reader.read(piece, line).entries())
        except RefusedError:
            raise
        except InputError as error:
            document.report(error, name)
    if not document.problems:  # The fault lies between the entries.
        document.report(whole)
    return [*top, (Node(1, "overloads"), Node(1, pairs=entries))]


def _pieces(source: str) -> Iterator[tuple[int, str | None, str]]:
    """The first line, the callable's name if it is an entry, and the text of each piece."""
    lines = source.split("\n")
    start, name, margin, inside = 0, None, None, False
    for index, line in enumerate(lines):
        key = _KEY.match(line)
        if not key:
            continue
        if not key[1]:
            inside, margin = key[2] == "overloads", None
        elif not inside or ("." not in key[2] and margin not in (None, len(key[1]))):
            continue
        elif margin is None:
            margin = len(key[1].expandtabs())
        elif len(key[1]) > margin + 1:
            continue
        yield start + 1, name, "\n".join(lines[start:index])
        start, name = index, key[2] if key[1] else None
    yield start + 1, name, "\n".join(lines[start:])
