"""The declarations that PyTorch's generator skips: they are bound by hand, or not at all.

The lists change with each release, so they are read from its generator, as text.
"""

from __future__ import annotations

import ast
import re
from typing import NamedTuple

from .._files import InputError, decode, read_bytes

_NAMES = re.compile(r"^_?SKIP_PYTHON_BINDINGS = (\[\n.*?^\])", re.MULTILINE | re.DOTALL)
_SIGNATURES = re.compile(
    r"^SKIP_PYTHON_BINDINGS_SIGNATURES = (\[\n.*?^\])", re.MULTILINE | re.DOTALL
)


class Unbound(NamedTuple):
    names: re.Pattern[str]
    signatures: re.Pattern[str]


#: For a schema that comes without its generator: what no release has generated.
FALLBACK = Unbound(
    re.compile(
        r".*_(?:backward|forward)(?:_out)?|to|range.*|nonzero.*|set_|copy_|item|size|stride"
        r"|(?:is_)?contiguous|requires_grad_|sparse_\w+_tensor"
    ),
    re.compile(r"(?:add|sub|mul|div)_?\.Scalar\(.*"),
)


def read_unbound(path: str) -> Unbound:
    try:
        text = decode(read_bytes(path))
        names, signatures = _NAMES.search(text), _SIGNATURES.search(text)
        if names and signatures:
            return Unbound(
                re.compile("|".join(ast.literal_eval(names[1]))),
                re.compile("|".join(map(re.escape, ast.literal_eval(signatures[1])))),
            )
    except (InputError, SyntaxError, TypeError, ValueError, re.error):
        pass
    return FALLBACK
