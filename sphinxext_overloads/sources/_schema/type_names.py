"""Check one line of a schema's ``types``, which says what a binder's name for a type means.

For example::

    types:
      Real: float
      "geo::Door": geo.Door
      "geo::Hinge":

A name without a meaning is ignored, so the lines that ``check`` prints can be filled in one by one.
"""

import re
from collections.abc import Mapping

from ..._model.api import TypeMeaning
from ..._signatures.meanings import normalise_name
from ..._signatures.parse import collapse_whitespace
from ..._signatures.scan import dotted_names, is_one_value, split_union
from ..._signatures.tidy import tidy_type
from ..._signatures.types import Type, TypeKind
from .._files import InputError
from .._yaml import Node
from .node_values import read_string

#: Matches a normalised name such as ``Real``, ``geo.Real``, ``geo::Door`` or ``geo::Box<int>``.
_TYPE_NAME = re.compile(r"[^\W\d]\w*+(?:(?:\.|::)\w++)*+(?:<.*>(?:::\w++)*+)?")
_LONGEST_TEXT = 1000


def read_type_name(node: Node) -> str:
    """Return the normalised name in a key of ``types``."""
    text = read_string(node, "the name of a type")
    name = normalise_name(text)
    if len(name) > _LONGEST_TEXT:
        raise InputError(f"a name is longer than the limit of {_LONGEST_TEXT:,}", node.line)
    if not _TYPE_NAME.fullmatch(name) or not is_one_value(name):
        advice = "write a name such as Real or geo::Door, without 'const', '&' or '*'"
        raise InputError(f"{text[:60]!r} is not the name of a type; {advice}", node.line)
    return name


def read_meaning(name: str, node: Node) -> str:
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


def leads_back(name: str, meaning: str, earlier: Mapping[str, TypeMeaning]) -> bool:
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
