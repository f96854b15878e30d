"""Read a whole schema file into entries and the meanings of types, and collect its faults.

A schema file looks like this::

    format: 3
    types:
      Real: float
      "geo::Door": geo.Door
    overloads:
      geo.distance:
        - "(a: Point, b: Point) -> float"
        - "(x: float, y: float) -> float"

Each line of ``types`` says what a binder's name for a type means in Python.

People write these files by hand, so a fault in one entry loses only that entry. This holds even
for a YAML syntax error, after which the file is parsed again, one entry at a time.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..._model import Api, Entry, Origin, Problem, Provenance
from ..._model.api import FORMAT, TypeMeaning
from ..._model.problems import suggest_spelling
from ..._signatures.meanings import normalise_name
from ..._signatures.parse import collapse_whitespace
from ..._signatures.scan import dotted_names, is_one_value, split_union
from ..._signatures.tidy import tidy_type
from ..._signatures.types import Type, TypeKind
from .._files import InputError, pause_garbage_collector, read_text
from .._yaml import Node, RefusedError, YamlReader
from .entries import SOURCE_NAME, FileContext, oldest_format_for, read_entry
from .node_values import read_flag, read_name, read_string
from .splitting import split_into_pieces

_TOP_LEVEL_KEYS = ("format", "snapshot", "types", "overloads")
_OLDEST_FORMAT_WITH_TYPES = 3
#: Top-level keys that start like this are ignored, so that a file has a place to define anchors.
_IGNORED_KEY_PREFIXES = ("x-", ".", "_")
#: A file with more problems than this is refused as a whole.
_MAX_PROBLEMS = 100
#: When a file is refused, only this many of its earlier problems are reported with the reason.
_MAX_PROBLEMS_IF_REFUSED = 5
#: Matches a normalised name such as ``Real``, ``geo.Real``, ``geo::Door`` or ``geo::Box<int>``.
_TYPE_NAME = re.compile(r"[^\W\d]\w*+(?:(?:\.|::)\w++)*+(?:<.*>(?:::\w++)*+)?")
#: A name or a meaning in ``types`` may have at most this many characters.
_LONGEST_TEXT = 1000

#: The keys and values of a YAML mapping.
_Pairs = list[tuple[Node, Node]]


@dataclass
class _Document:
    """The entries and the problems that have been collected from one file so far."""

    path: str
    context: FileContext = field(default_factory=FileContext)
    entries: dict[str, Entry] = field(default_factory=dict)
    #: The line on which each entry's name is first listed.
    entry_lines: dict[str, int] = field(default_factory=dict)
    #: The name of the first entry that lists each alias.
    alias_owners: dict[str, str] = field(default_factory=dict)
    types: dict[str, TypeMeaning] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)

    def report(self, error: InputError, entry_name: str | None = None) -> None:
        """Record a fault. If it is in an entry, replace that entry with an empty one."""
        if entry_name:
            self.problems.append(error.as_problem(self.path, prefix=f"{entry_name}: "))
            # The user meant to override the other sources for this name. An empty, final entry
            # keeps those sources from answering in place of the broken one.
            origin = Origin(SOURCE_NAME, self.path, self.entry_lines.get(entry_name))
            final = Provenance(is_final=True)
            self.entries[entry_name] = Entry(entry_name, None, provenance=final, origin=origin)
        else:
            self.problems.append(error.as_problem(self.path))
        if len(self.problems) > _MAX_PROBLEMS:
            raise RefusedError(
                f"more than {_MAX_PROBLEMS} faults; the file is not read", error.line
            )


def read_schema(path: str) -> Api:
    """Return the entries of a schema or snapshot file, and its faults as the result's problems."""
    try:
        return parse_document(path, read_text(path))
    except InputError as error:
        return Api(problems=[error.as_problem(path)])


def read_snapshot(path: str) -> Api:
    """Return the entries of a file that describes a whole release of a library.

    This is ``read_schema``, except that a file without entries is reported as a problem.
    """
    api = read_schema(path)
    if api or api.problems:
        return api
    problem = Problem("it has no entries; write it with 'sphinx-overloads export'", path, line=1)
    return Api(problems=[problem])


@pause_garbage_collector()
def parse_document(path: str, source: str) -> Api:
    """Return the entries and the problems in *source*, the text of the schema file at *path*."""
    document = _Document(path)
    try:
        top_level = _parse_yaml(source, document)
        _read_top_level(top_level, document)
    except InputError as error:  # Only a fault that rules out the whole file gets this far.
        earlier_problems = document.problems[:_MAX_PROBLEMS_IF_REFUSED]
        return Api(problems=[*earlier_problems, error.as_problem(path)])
    entries = document.entries.values()
    return Api(entries, document.problems, document.context.format, document.types)


def _parse_yaml(source: str, document: _Document) -> _Pairs:
    """Return the file's top-level keys and values, without the entries that are not valid YAML."""
    try:
        root = YamlReader().read(source)
        if root.pairs is None and not root.is_blank:
            raise RefusedError("expected the keys 'format' and 'overloads'", root.line)
        return root.entries()
    except RefusedError:
        raise
    except InputError as error:
        return _parse_yaml_in_pieces(source, document, whole_file_error=error)


def _parse_yaml_in_pieces(source: str, document: _Document, whole_file_error: InputError) -> _Pairs:
    """Parse each entry on its own, report the broken ones, and return the top-level pairs."""
    reader = YamlReader()
    top_level: _Pairs = []
    entries: _Pairs = []
    for piece in split_into_pieces(source):
        try:
            pairs = reader.read(piece.text, piece.first_line).entries()
        except RefusedError:
            raise
        except InputError as error:
            document.report(error, piece.entry_name)
            continue
        if piece.entry_name:
            entries += pairs
        else:
            top_level += pairs
    if not document.problems:
        # Every piece is valid on its own, so the fault is in how they fit together.
        document.report(whole_file_error)
    # The entries were cut out of the ``overloads`` mapping, so put them in a new one.
    top_level.append((Node(line=1, text="overloads"), Node(line=1, pairs=entries)))
    return top_level


def _read_top_level(top_level: _Pairs, document: _Document) -> None:
    """Read the file's settings and then its entries into *document*."""
    # The settings affect how entries are read, and they may come after the entries in the file.
    values = {key.text: value for key, value in top_level if not value.is_blank}
    if "format" in values:
        document.context.format = _read_format_number(values["format"])
    document.context.is_snapshot = read_flag(values.get("snapshot"), "snapshot")
    for key_node, value in top_level:
        key = read_string(key_node, "a key")
        if key == "overloads":
            _read_entries(value, document)
        elif key == "types":
            _read_types(value, document)
        elif key not in _TOP_LEVEL_KEYS and not key.startswith(_IGNORED_KEY_PREFIXES):
            if "::" in key:
                advice = "put it under 'types'"
            elif "." in key:
                # A key with a dot is probably an entry that lacks its indentation.
                advice = "put it under 'overloads'"
            else:
                advice = suggest_spelling(key, _TOP_LEVEL_KEYS)
            document.report(InputError(f"unknown key {key[:60]!r}; {advice}", key_node.line))


def _read_format_number(node: Node) -> int:
    """Return the number in ``format: 2`` or ``format: 2.0``, if this release supports it."""
    match = re.fullmatch(r"(?P<number>[1-9]\d{0,8})(?:\.0)?", (node.text or "").strip())
    if not match:
        raise InputError(f"'format' must be a whole number; write 'format: {FORMAT}'", node.line)
    number = int(match["number"])
    if number > FORMAT:
        raise InputError(
            f"the file has format {match['number']}, but this release reads up to format {FORMAT};"
            " upgrade sphinxext-overloads",
            node.line,
        )
    return number


def _read_types(types: Node, document: _Document) -> None:
    """Add each name of the ``types`` mapping to *document*, or report the fault in its line."""
    if types.pairs is None and not types.is_blank:
        message = "'types' must map names to Python types, as in 'Real: float'"
        document.report(InputError(message, types.line))
    # A name without a meaning is ignored, so that the lines which ``check`` prints can be filled
    # in one by one.
    filled = [
        (key, value) for key, value in types.entries() if not (value.is_blank or value.text == "")
    ]
    if filled and document.context.format < _OLDEST_FORMAT_WITH_TYPES:
        message = f"'types' needs 'format: {_OLDEST_FORMAT_WITH_TYPES}' at the top of the file"
        document.report(InputError(message, types.line))
        return
    for key, value in filled:
        try:
            _add_type(key, value, document)
        except InputError as error:
            document.report(error)


def _add_type(key: Node, value: Node, document: _Document) -> None:
    """Read one name and its meaning into *document*, or raise ``InputError``."""
    name = _read_type_name(key)
    text = _read_meaning(name, value)
    if text == name:
        return
    if _leads_back(name, text, document.types):
        raise InputError(f"{name}: its meaning leads back to {name}", key.line)
    meaning = TypeMeaning(text, Origin(SOURCE_NAME, document.path, key.line))
    first = document.types.setdefault(name, meaning)
    if first.text != text:
        message = f"{name}: it already means {first.text}, on line {first.origin.line}, which wins"
        raise InputError(message, key.line)


def _read_type_name(node: Node) -> str:
    """Return the normalised name in a key of ``types``."""
    text = read_string(node, "the name of a type")
    name = normalise_name(text)
    if len(name) > _LONGEST_TEXT:
        raise InputError(f"a name is longer than the limit of {_LONGEST_TEXT:,}", node.line)
    if not _TYPE_NAME.fullmatch(name) or not is_one_value(name):
        advice = "write a name such as Real or geo::Door, without 'const', '&' or '*'"
        raise InputError(f"{text[:60]!r} is not the name of a type; {advice}", node.line)
    return name


def _read_meaning(name: str, node: Node) -> str:
    """Return the display text of the Python type that *name* is said to mean."""
    text = collapse_whitespace(read_string(node, f"the meaning of {name}"))
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"{name}: it is longer than the limit of {_LONGEST_TEXT:,}", node.line)
    if not is_one_value(text) or not all(split_union(text)) or not _is_python(tidy_type(text).type):
        raise InputError(f"{name}: {text[:60]!r} is not one Python type", node.line)
    return str(tidy_type(text))


def _is_python(tree: Type) -> bool:
    """Return whether each alternative is a type. Its brackets may hold more, such as ``...``."""
    return all(each.name and each.kind is not TypeKind.UNREADABLE for each in tree.alternatives)


def _leads_back(name: str, meaning: str, earlier: Mapping[str, TypeMeaning]) -> bool:
    """Return whether *meaning* uses *name*, either itself or through the *earlier* meanings."""
    pending = [meaning]
    seen = set()
    while pending:
        for match in dotted_names(pending.pop()):
            used = match["name"]
            if used in earlier and used not in seen:
                pending.append(earlier[used].text)
            seen.add(used)
    return name in seen


def _read_entries(overloads: Node, document: _Document) -> None:
    """Add each entry of the ``overloads`` mapping to *document*, or report the entry's fault."""
    if overloads.pairs is None and not overloads.is_blank:
        raise InputError("'overloads' must map dotted names to their forms", overloads.line)
    for key, value in overloads.entries():
        name = None
        try:
            name = read_name(key)
            if not value.is_blank:
                _add_entry(name, key.line, value, document)
        except InputError as error:
            document.report(error, name)


def _add_entry(name: str, line: int, node: Node, document: _Document) -> None:
    """Read the entry that is listed on *line* into *document*, or raise ``InputError``."""
    if name in document.entry_lines:
        first_line = document.entry_lines[name]
        raise InputError(f"the name is listed twice; first on line {first_line}", line)
    document.entry_lines[name] = line
    entry = read_entry(name, node, Origin(SOURCE_NAME, document.path, line), document.context)
    needed_format = oldest_format_for(entry)
    if document.context.format < needed_format:
        raise InputError(f"this entry needs 'format: {needed_format}' at the top of the file", line)
    entry = _without_claimed_aliases(entry, line, document)
    # If another listing of this name had a syntax error, the empty entry that replaced it stays.
    document.entries.setdefault(name, entry)


def _without_claimed_aliases(entry: Entry, line: int, document: _Document) -> Entry:
    """Return the entry without the aliases that an earlier entry has, and report each of those."""
    aliases = []
    for alias in entry.snapshot.aliases:
        owner = document.alias_owners.setdefault(alias, entry.name)
        if owner == entry.name:
            aliases.append(alias)
        else:
            owner_line = document.entry_lines[owner]
            message = f"{alias} is already an alias of {owner}, on line {owner_line}, which wins"
            document.report(InputError(f"{entry.name}: {message}", line))
    if len(aliases) == len(entry.snapshot.aliases):
        return entry
    return replace(entry, snapshot=replace(entry.snapshot, aliases=tuple(aliases)))
