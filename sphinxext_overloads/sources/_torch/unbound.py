"""The declarations that PyTorch's generator skips: they are bound by hand, or not at all.

The lists change with each release, so they are read from its generator, as text.
"""

import ast
import re

from .._files import InputError, read_text

_NAMES = re.compile(r"^_?SKIP_PYTHON_BINDINGS = (\[\n.*?^\])", re.MULTILINE | re.DOTALL)
_SIGNATURES = re.compile(
    r"^SKIP_PYTHON_BINDINGS_SIGNATURES = (\[\n.*?^\])", re.MULTILINE | re.DOTALL
)


class Unbound:
    def __init__(self, patterns: list[str], signatures: list[str]) -> None:
        self._names, self._signatures = re.compile("|".join(patterns)), tuple(signatures)

    def skips(self, name: str, schema: str) -> bool:
        return schema.startswith(self._signatures) or bool(self._names.fullmatch(name))


#: For a schema that comes without its generator: what no release has generated.
FALLBACK = Unbound(
    [
        *"contiguous copy_ is_contiguous item requires_grad_ set_ size stride to".split(),
        *"alias copy copy_sparse_to_sparse_ data dim get_device index is_leaf mH mT".split(),
        *"matrix_H normal_functional numel numpy_T output_nr retains_grad set_data slice".split(),
        *"storage_offset unique_dim_consecutive lift(_fresh(_copy)?)?".split(),
        *(
            "sym_(is_contiguous|numel|size|storage_offset|stride)",
            ".*_(cachemask|jvp|overrideable)",
        ),
        *(
            ".*_(backward|forward)(_input)?(_out)?",
            "nonzero(_out|_numpy)?",
            "range.*",
            r"sparse_\w+_tensor",
        ),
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
