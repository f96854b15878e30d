"""YAML as plain nodes that know their line. Nothing is constructed and aliases are bounded."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .._model import limits
from ._files import InputError

_NODE_BYTES = 32
_TOO_DEEP = f"the YAML nests deeper than the limit of {limits.NESTING}"
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in "str int bool null map seq".split()}


class RefusedError(InputError):
    """The file is past a limit, so no part of it is read."""


@dataclass(slots=True)
class Node:
    line: int
    text: str | None = None
    items: list[Node] | None = None
    pairs: list[tuple[Node, Node]] | None = None
    quoted: bool = False
    #: The bytes that this node stands for once its aliases are written out.
    size: int = _NODE_BYTES

    @property
    def blank(self) -> bool:
        return not self.quoted and self.text in ("", "~", "null", "Null", "NULL")

    def entries(self) -> list[tuple[Node, Node]]:
        """A mapping's pairs, with those that its ``<<`` keys merge in."""
        pairs = self.pairs or []
        own = [(key, value) for key, value in pairs if key.text != "<<"]
        seen = {key.text for key, _ in own}
        for merged in (
            v for key, value in pairs if key.text == "<<" for v in value.items or [value]
        ):
            if merged.pairs is None:
                raise InputError("'<<' takes a mapping or a list of mappings", merged.line)
            own += [(key, value) for key, value in merged.entries() if key.text not in seen]
            seen = {key.text for key, _ in own}
        return own


class Reader:
    """Reads one file, whole or in pieces that share their anchors."""

    def __init__(self) -> None:
        self._anchors: dict[str, tuple[Node, int]] = {}
        self._size = 0

    def read(self, text: str, first_line: int = 1) -> Node:
        documents = Node(first_line, items=[])
        stack: list[tuple[Node, list[Node], str | None]] = [(documents, [], None)]
        depths = [0]
        for event in events(text, first_line):
            kind = type(event).__name__
            line = event.start_mark.line + first_line
            if getattr(event, "tag", None) not in (None, "!", *_PLAIN_TAGS):
                raise InputError(f"the tag {event.tag!r} is not allowed; write plain text", line)
            anchor, depth = getattr(event, "anchor", None), 0
            if kind in ("MappingStartEvent", "SequenceStartEvent"):
                stack.append((Node(line), [], anchor))
                depths.append(0)
                self._check_depth(len(depths), line)
                continue
            if kind == "ScalarEvent":
                quoted = bool(event.style) or event.tag == "tag:yaml.org,2002:str"
                node = Node(line, event.value, quoted=quoted, size=_NODE_BYTES + len(event.value))
                self._grow(node.size, line)
            elif kind == "AliasEvent":
                if anchor not in self._anchors:
                    raise InputError(f"the alias *{anchor} has no anchor before it", line)
                (node, depth), anchor = self._anchors[anchor], None
                self._grow(node.size, line)
                self._check_depth(len(depths) + depth, line)
            elif kind in ("MappingEndEvent", "SequenceEndEvent"):
                (node, children, anchor), depth = stack.pop(), depths.pop() + 1
                node.size += sum(child.size for child in children)
                self._grow(_NODE_BYTES, line)
                if kind == "MappingEndEvent":
                    node.pairs = list(zip(children[::2], children[1::2], strict=True))
                else:
                    node.items = children
            else:
                continue
            if anchor:
                self._anchors[anchor] = node, depth
            stack[-1][1].append(node)
            depths[-1] = max(depths[-1], depth)
        first, *others = [node for node in stack[0][1] if not node.blank] or [Node(first_line, "")]
        if others:
            raise InputError("a second YAML document starts here; use one a file", others[0].line)
        return first

    def _grow(self, size: int, line: int) -> None:
        self._size += size
        if self._size > limits.EXPANDED_BYTES:
            limit = f"the limit of {limits.EXPANDED_BYTES >> 20} MiB"
            raise RefusedError(f"with its aliases written out, the file passes {limit}", line)

    @staticmethod
    def _check_depth(depth: int, line: int) -> None:
        if depth > limits.NESTING:
            raise RefusedError(_TOO_DEEP, line)


def events(text: str, first_line: int = 1) -> Iterator[Any]:
    """The parser's events, with its errors as ours."""
    import yaml  # Late, so that only those who have a schema pay for it.

    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
        yield from iter(loader.get_event, None)
    except yaml.MarkedYAMLError as error:
        # An unclosed quote or bracket is noticed far from where it opened.
        unclosed = "quoted" in (error.context or "") or "flow" in (error.context or "")
        mark = error.context_mark if unclosed else error.problem_mark or error.context_mark
        lines = text.split("\n")
        index = min(mark.line if mark else 0, len(lines) - 1)
        if "nesting depth" in (error.problem or ""):  # libyaml's own limit, met as it looks ahead.
            raise RefusedError(_TOO_DEEP, index + first_line) from None
        cause = _cause(lines[index]) or " ".join(filter(None, (error.problem, error.context)))
        raise InputError(f"not valid YAML: {cause}", index + first_line) from None
    except (yaml.YAMLError, UnicodeError):
        at = next((i for i, c in enumerate(text) if not (c.isprintable() or c.isspace())), 0)
        line = text.count("\n", 0, at) + first_line
        raise InputError(f"not valid YAML: control character {text[at]!a}", line) from None


def _cause(line: str) -> str | None:
    if "\t" in line[: len(line) - len(line.lstrip("\t -"))]:
        return "this line is indented with a tab; use spaces"
    if line.lstrip("- ").startswith("(") or line.partition(":")[2].lstrip().startswith("("):
        return "a signature needs quotes around it"
    return None
