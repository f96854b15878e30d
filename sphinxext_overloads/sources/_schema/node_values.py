"""Read the simple values of a schema file, such as strings, flags and names, from YAML nodes.

The YAML reader keeps every scalar as text. Each function here checks that a node holds the expected
kind of value, and otherwise raises an ``InputError`` that tells the user what to change. A *key*
parameter is the key that the value stands under, and is used only in such a message.
"""

import builtins
from collections.abc import Collection
from typing import Any

from ..._docstrings import prose
from ..._model.problems import suggest_spelling
from .._files import InputError
from .._yaml import Node

_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
#: YAML reads the unquoted signature ``(a: int)`` as a mapping from ``(a`` to ``int)``.
_NEEDS_QUOTES = "a signature needs quotes around it, or YAML takes it for a mapping"


def read_mapping(node: Node, allowed_keys: Collection[str]) -> dict[str, Node]:
    """Return the values of a mapping by their keys, without the values that are blank.

    Raises ``InputError`` for a key that is not allowed, or that is given twice.
    """
    values: dict[str, Node] = {}
    for key_node, value in node.entries():
        key = read_string(key_node, "a key")
        line = key_node.line
        if "(" in key:
            raise InputError(_NEEDS_QUOTES, line)
        if key not in allowed_keys:
            raise InputError(
                f"unknown key {key[:40]!r}; {suggest_spelling(key, allowed_keys)}", line
            )
        if key in values:
            raise InputError(f"{key!r} is given twice; first on line {values[key].line}", line)
        values[key] = value
    return {key: value for key, value in values.items() if not value.is_blank}


def read_list(node: Node | None) -> list[Node]:
    """Return the items of a list that are not blank. A single value counts as a list of one."""
    if node is None:
        return []
    items = node.items
    if items is None:
        items = [node]
    return [item for item in items if not item.is_blank]


def read_string(node: Node, description: str) -> str:
    """Return the text of a scalar. *description*, such as "a name", is for the error message."""
    if node.text is None:
        raise InputError(f"{description} must be text; put quotes around it", node.line)
    return node.text


def read_prose(node: Node | None, key: str) -> str:
    """Return a block of prose without its indentation, or an empty string if it is absent."""
    if node is None:
        return ""
    return prose.dedent_block(read_string(node, repr(key)))


def read_choice(node: Node, key: str, choices: Collection[str]) -> Any:
    """Return the text of a scalar that must be one of the *choices*.

    The result is typed ``Any`` so that a caller can assign it to a ``Literal`` of those choices.
    """
    word = read_string(node, repr(key))
    if word not in choices:
        raise InputError(
            f"unknown {key} {word[:40]!r}; {suggest_spelling(word, choices)}", node.line
        )
    return word


def as_boolean(node: Node) -> bool | None:
    """Return the value of an unquoted word such as ``true`` or ``no``, or else ``None``."""
    if node.quoted:
        return None
    return _BOOLEANS.get((node.text or "").lower())


def read_flag(node: Node | None, key: str) -> bool:
    """Return the value of a true-or-false key, which is false if the key is absent."""
    if node is None:
        return False
    value = as_boolean(node)
    if value is None:
        raise InputError(f"{key!r} must be true or false", node.line)
    return value


def read_name(node: Node) -> str:
    """Return a name that consists of one or more identifiers, such as ``geo`` or ``geo.Point``."""
    name = read_string(node, "a name").strip()
    if name.startswith("("):
        raise InputError(_NEEDS_QUOTES, node.line)
    # The last part may start with a digit, because an enum may have a member such as ``4MV``.
    *parents, last = name.split(".")
    if parents and last:
        last = f"_{last}"
    if not all(part.isidentifier() for part in (*parents, last)):
        raise _not_dotted_error(name, node.line)
    return name


def read_dotted_names(node: Node | None) -> tuple[str, ...]:
    """Return the names in a list such as ``[geo.Shape, geo.Sized]``. Each must have a dot."""
    names = []
    for item in read_list(node):
        name = read_name(item)
        require_dot(name, item.line)
        names.append(name)
    return tuple(names)


def read_base_names(node: Node | None) -> tuple[str, ...]:
    """Return the dotted names of base classes. A builtin such as ``ValueError`` needs no module."""
    names = []
    for item in read_list(node):
        name = read_name(item)
        if isinstance(vars(builtins).get(name), type):
            name = f"builtins.{name}"
        require_dot(name, item.line)
        names.append(name)
    return tuple(names)


def require_dot(name: str, line: int | None) -> None:
    """Raise ``InputError`` for a name without its module, such as ``Point`` for ``geo.Point``."""
    if "." not in name:
        raise _not_dotted_error(name, line)


def _not_dotted_error(name: str, line: int | None) -> InputError:
    return InputError(f"{name[:60]!r} is not a dotted name such as package.function", line)


def read_links(node: Node | None) -> tuple[tuple[str, str], ...]:
    """Return the sorted pairs of short and full type names in ``links: {Point: geo.Point}``."""
    return read_pairs(node, "'links' must map short type names to full ones")


def read_pairs(node: Node | None, requirement: str) -> tuple[tuple[str, str], ...]:
    """Return the sorted pairs of a mapping of texts. *requirement* is the error for other nodes."""
    if node is None:
        return ()
    if node.pairs is None:
        raise InputError(requirement, node.line)
    pairs = [
        (read_string(key, "a name"), read_string(value, "a type")) for key, value in node.entries()
    ]
    return tuple(sorted(pairs))
