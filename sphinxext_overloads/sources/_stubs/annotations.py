"""Turn a stub's annotations into text that means the same outside the stub.

A name in an annotation depends on the imports of its file. After ``import numpy as np``, the
annotation ``list[np.ndarray]`` is read as ``list[numpy.ndarray]``.
"""

import ast
import functools

from ..._model import limits
from ..._model.values import WELL_KNOWN
from ..._signatures.scan import SignatureError, dotted_names, replace_names, split_outside_brackets
from ..._signatures.tidy import tidy_type
from .module import Scope, StubModule
from .statements import unparse_type


def read_annotation(stub: StubModule, node: ast.expr) -> str:
    """Return an annotation as text with full names. A quoted annotation loses its quotes."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return qualify_names(stub, node.value)
    return qualify_names(stub, unparse_type(node))


@functools.lru_cache(maxsize=1024)
def qualify_names(stub: StubModule, type_text: str) -> str:
    """Return a type with each name that the stub imports replaced by its full name.

    Raises ``SignatureError`` if the type is too long or nests too deeply.
    """
    if type_text.count("[") > limits.NESTING:
        # The split is done only for its check, which raises if the brackets nest too deeply.
        split_outside_brackets(type_text, ",")
    if len(type_text) > limits.SIGNATURE_LENGTH:
        raise SignatureError(f"a type is longer than the limit of {limits.SIGNATURE_LENGTH:,}")
    full_names = {name: _qualify_name(stub, name) for name in names_in_type(type_text)}
    return replace_names(type_text, full_names)


def names_in_type(type_text: str) -> list[str]:
    """Return the dotted names in a type: ``["list", "geo.Point"]`` for ``list[geo.Point]``."""
    return [match[1] for match in dotted_names(type_text)]


def _qualify_name(stub: StubModule, name: str) -> str:
    """Return the full name of an imported name, or of a class that has a misleading name.

    If the stub of ``lib`` defines a class ``List``, the result is ``lib.List``. The bare name
    would be taken for ``typing.List``, and shown as ``list``.
    """
    has_standard_meaning = name in WELL_KNOWN or tidy_type(name) != name
    if has_standard_meaning and isinstance(stub.scope.names.get(name), Scope):
        return f"{stub.name}.{name}"
    return stub.full_name(name)
