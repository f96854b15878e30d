"""Parse YAML into a tree of plain nodes, each of which knows its line.

``yaml.safe_load`` does not suit schema files. It forgets the line numbers that messages need, and
it turns text such as ``no`` or ``1.10`` into other values. It also sets no limit on aliases, with
which a few lines can stand for gigabytes. This module uses only PyYAML's low-level parser. It keeps
every scalar as text, and refuses a file that nests too deeply or that would grow too large.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .._model import limits
from ._files import InputError

#: The size that each node counts for, besides its text, against the limit on a file's size.
_NODE_BYTES = 32
_TOO_DEEP = f"the YAML nests deeper than the limit of {limits.NESTING}"
_STANDARD_TAG_PREFIX = "tag:yaml.org,2002:"
_STRING_TAG = f"{_STANDARD_TAG_PREFIX}str"
#: A node may have no tag, the empty tag ``!``, or the tag of plain data, such as ``!!int``.
_ALLOWED_TAGS = {None, "!"} | {
    _STANDARD_TAG_PREFIX + name for name in ("str", "int", "bool", "null", "map", "seq")
}
_MERGE_KEY = "<<"


class RefusedError(InputError):
    """A fault that rules out the whole file, such as a passed limit. No part of it is used."""


@dataclass(slots=True)
class Node:
    """A YAML value: a scalar has ``text``, a list has ``items``, and a mapping has ``pairs``."""

    line: int
    text: str | None = None
    items: list[Node] | None = None
    pairs: list[tuple[Node, Node]] | None = None
    #: Whether a scalar is marked as a string: by quotes, by a block style such as ``|``, or by
    #: ``!!str``. A marked ``"null"`` or ``"true"`` is only text.
    quoted: bool = False
    #: The size in bytes that this node would have if the aliases in it were written out.
    size: int = _NODE_BYTES

    @property
    def is_blank(self) -> bool:
        """Whether this is YAML's null, such as the missing value in ``doc:``."""
        return not self.quoted and self.text in ("", "~", "null", "Null", "NULL")

    def entries(self) -> list[tuple[Node, Node]]:
        """Return the keys and values of a mapping, or an empty list for any other node.

        The pair ``<<: *defaults`` is replaced by those pairs of the mapping ``defaults`` whose keys
        are not there already.
        """
        pairs = [(key, value) for key, value in self.pairs or () if key.text != _MERGE_KEY]
        for mapping in self._merged_mappings():
            existing_keys = {key.text for key, _ in pairs}
            pairs += [
                (key, value) for key, value in mapping.entries() if key.text not in existing_keys
            ]
        return pairs

    def _merged_mappings(self) -> Iterator[Node]:
        """Yield the mappings that this mapping includes with ``<<: *a`` or ``<<: [*a, *b]``."""
        for key, value in self.pairs or ():
            if key.text != _MERGE_KEY:
                continue
            for mapping in value.items or [value]:
                if mapping.pairs is None:
                    raise InputError("'<<' takes a mapping or a list of mappings", mapping.line)
                yield mapping


class _AnchoredNode(NamedTuple):
    """A node that has an anchor such as ``&name``, so that the alias ``*name`` can repeat it."""

    node: Node
    #: The levels of nesting in the node: 0 for a scalar, 1 for a list of scalars, and so on.
    height: int


@dataclass(slots=True)
class _OpenCollection:
    """A list or a mapping whose end the parser has not reached yet."""

    line: int
    anchor: str | None = None
    #: The nodes that have been read so far. In a mapping, keys and values alternate.
    children: list[Node] = field(default_factory=list)
    #: The levels of nesting in the most deeply nested child.
    child_height: int = 0


class YamlReader:
    """Builds the nodes of one file.

    A file may be read in several pieces, with one call of ``read`` for each. The pieces share their
    anchors, and count against one limit on size.
    """

    def __init__(self) -> None:
        self._anchors: dict[str, _AnchoredNode] = {}
        self._expanded_size = 0

    def read(self, text: str, first_line: int = 1) -> Node:
        """Return the root node of *text*, which starts at line *first_line* of the file.

        The node is blank if the text has no content. Raises ``RefusedError`` if a limit is passed,
        and ``InputError`` for any other fault.
        """
        # The bottom of the stack collects the root node of each YAML document in the text.
        documents = _OpenCollection(first_line)
        stack = [documents]
        for event in _parse_events(text, first_line):
            line = event.start_mark.line + first_line
            if getattr(event, "tag", None) not in _ALLOWED_TAGS:
                raise InputError(f"the tag {event.tag!r} is not allowed; write plain text", line)
            # The classes are compared by name, as PyYAML is not imported at the top of this file.
            event_type = type(event).__name__
            if event_type == "ScalarEvent":
                quoted = bool(event.style) or event.tag == _STRING_TAG
                node = Node(line, event.value, quoted=quoted, size=_NODE_BYTES + len(event.value))
                self._count_size(node.size, line)
                self._add_child(stack[-1], node, height=0, anchor=event.anchor)
            elif event_type == "AliasEvent":
                self._add_alias(event.anchor, line, stack)
            elif event_type in ("MappingStartEvent", "SequenceStartEvent"):
                stack.append(_OpenCollection(line, event.anchor))
                _check_depth(len(stack), line)
            elif event_type in ("MappingEndEvent", "SequenceEndEvent"):
                self._close_collection(event_type, line, stack)

        roots = [root for root in documents.children if not root.is_blank]
        if not roots:
            return Node(first_line, text="")
        if len(roots) > 1:
            raise InputError("a second YAML document starts here; use one a file", roots[1].line)
        return roots[0]

    def _add_alias(self, anchor: str, line: int, stack: list[_OpenCollection]) -> None:
        """Add the anchored node again. It is shared, but counts against the limits as a copy."""
        if anchor not in self._anchors:
            raise InputError(f"the alias *{anchor} has no anchor before it", line)
        node, height = self._anchors[anchor]
        self._count_size(node.size, line)
        _check_depth(len(stack) + height, line)
        self._add_child(stack[-1], node, height=height, anchor=None)

    def _close_collection(self, event_type: str, line: int, stack: list[_OpenCollection]) -> None:
        """Turn the innermost open list or mapping into a node, and add that to its parent."""
        collection = stack.pop()
        children = collection.children
        node = Node(collection.line, size=_NODE_BYTES + sum(child.size for child in children))
        self._count_size(_NODE_BYTES, line)  # The children have been counted already.
        if event_type == "MappingEndEvent":
            node.pairs = list(zip(children[::2], children[1::2], strict=True))
        else:
            node.items = children
        height = collection.child_height + 1
        self._add_child(stack[-1], node, height=height, anchor=collection.anchor)

    def _add_child(
        self, parent: _OpenCollection, node: Node, *, height: int, anchor: str | None
    ) -> None:
        """Add a complete node to its parent, and remember the node if it has an anchor."""
        if anchor:
            self._anchors[anchor] = _AnchoredNode(node, height)
        parent.children.append(node)
        parent.child_height = max(parent.child_height, height)

    def _count_size(self, size: int, line: int) -> None:
        """Add to the size that the file has with its aliases written out, and check the limit."""
        self._expanded_size += size
        if self._expanded_size > limits.EXPANDED_BYTES:
            limit = f"the limit of {limits.EXPANDED_BYTES // 2**20} MiB"
            raise RefusedError(f"with its aliases written out, the file passes {limit}", line)


def _check_depth(depth: int, line: int) -> None:
    if depth > limits.NESTING:
        raise RefusedError(_TOO_DEEP, line)


def _parse_events(text: str, first_line: int) -> Iterator[Any]:
    """Yield the events of PyYAML's parser, and raise its errors as ``InputError``."""
    import yaml  # PyYAML is slow to import, and is only needed if there is a file to read.

    try:
        # The C loader is much faster, but PyYAML may have been built without it.
        loader_class = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        loader = loader_class(text)
        while (event := loader.get_event()) is not None:
            yield event
    except yaml.MarkedYAMLError as error:
        raise _convert_syntax_error(error, text, first_line) from None
    except (yaml.YAMLError, UnicodeError):
        # PyYAML gives no line for a character that YAML forbids, so the text is searched for one.
        offset = _find_control_character(text)
        line = text.count("\n", 0, offset) + first_line
        raise InputError(f"not valid YAML: control character {text[offset]!a}", line) from None


def _convert_syntax_error(error: Any, text: str, first_line: int) -> InputError:
    """Return an ``InputError`` with the line and the likely cause of a ``MarkedYAMLError``."""
    context = error.context or ""
    if "quoted" in context or "flow" in context:
        # The parser notices an unclosed quote or bracket late, so use the line where it opened.
        mark = error.context_mark
    else:
        mark = error.problem_mark or error.context_mark
    lines = text.split("\n")
    index = min(mark.line, len(lines) - 1) if mark else 0
    # The C parser looks ahead, so it may reach its own limit on nesting before our reader does.
    if "nesting depth" in (error.problem or ""):
        return RefusedError(_TOO_DEEP, index + first_line)
    cause = _explain_common_mistake(lines[index])
    if cause is None:
        cause = " ".join(part for part in (error.problem, error.context) if part)
    return InputError(f"not valid YAML: {cause}", index + first_line)


def _explain_common_mistake(line: str) -> str | None:
    """Return plain advice if a line that failed to parse has a tab, or lacks quotes."""
    content = line.lstrip("\t -")
    indentation = line.removesuffix(content)
    if "\t" in indentation:
        return "this line is indented with a tab; use spaces"
    # These are the two places for a signature: ``- (a: int)`` and ``geo.f: (a: int)``.
    list_item = line.lstrip("- ")
    mapping_value = line.partition(":")[2].lstrip()
    if list_item.startswith("(") or mapping_value.startswith("("):
        return "a signature needs quotes around it"
    if re.search(r"\{.*: +[\w. |]+\[", line):  # As in ``{type: list[int]}``.
        return "a type with square brackets needs quotes around it inside { }"
    return None


def _find_control_character(text: str) -> int:
    """Return the offset of the first character that is neither printable nor white space, or 0."""
    for offset, character in enumerate(text):
        if not character.isprintable() and not character.isspace():
            return offset
    return 0
