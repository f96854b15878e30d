"""The declarations that PyTorch's generator skips: they are bound by hand, or not at all.

The lists change with each release, so they are read from its generator, as text.
"""

from __future__ import annotations

import ast
import re

from .._files import InputError, read_text

_NAMES = re.compile(r"^_?SKIP_PYTHON_BINDINGS = (\[\n.*?^\])", re.MULTILINE | re.DOTALL)
_SIGNATURES = re.compile(
    r"^SKIP_PYTHON_BINDINGS_SIGNATURES = (\[\n.*?^\])", re.MULTILINE | re.DOTALL
)


class Unbound:
    def __init__(self, patterns: list[str], signatures: list[str]) -> None:
        # Nearly all are a name, a prefix or a suffix, which need no regular expression.
        self._names = {p for p in patterns if p.isidentifier()}
        self._prefixes = tuple(p[:-2] for p in patterns if p[-2:] == ".*" and p[:-2].isidentifier())
        self._suffixes = tuple(p[2:] for p in patterns if p[:2] == ".*" and p[2:].isidentifier())
        simple = self._names | {f"{p}.*" for p in self._prefixes}
        simple |= {f".*{p}" for p in self._suffixes}
        self._others = re.compile("|".join(p for p in patterns if p not in simple))
        self._signatures = tuple(signatures)

    def skips(self, name: str, schema: str) -> bool:
        return (
            name in self._names
            or name.startswith(self._prefixes)
            or name.endswith(self._suffixes)
            or schema.startswith(self._signatures)
            or bool(self._others.fullmatch(name))
        )


#: For a schema that comes without its generator: what no release has generated.
FALLBACK = Unbound(
    [
        *"contiguous copy_ is_contiguous item requires_grad_ set_ size stride to".split(),
        *(".*_(backward|forward)(_out)?", "nonzero(_out|_numpy)?", "range.*", r"sparse_\w+_tensor"),
    ],
    [f"{name}{twin}.Scalar(" for name in ("add", "sub", "mul", "div") for twin in ("", "_")],
)


def read_unbound(path: str) -> Unbound:
    try:
        text = read_text(path)
        names, signatures = _NAMES.search(text), _SIGNATURES.search(text)
        if names and signatures:
            return Unbound(ast.literal_eval(names[1]), ast.literal_eval(signatures[1]))
    except (InputError, SyntaxError, TypeError, ValueError, AttributeError, re.error):
        pass
    return FALLBACK
