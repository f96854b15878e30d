"""Cut the annotation of an array down to its dtype and its shape.

``numpy.ndarray[numpy.float64[m, 3], flags.writeable]`` has the details ``float64`` and ``(m, 3)``.
"""

import re
from collections.abc import Iterable

from .scan import parse_bracketed

_MEMORY_LAYOUT = re.compile(r"flags\.|(?:writable|order)=|device='cpu'")
_DTYPE_OR_NOTHING = re.compile(r"(?:bool|u?int|float|complex|c?longdouble)\d*|")


def is_array(name: str, arguments: Iterable[str]) -> bool:
    if name in ("ndarray", "NDArray", "ArrayLike"):
        return True
    return any(argument.startswith(("dtype=", "shape=")) for argument in arguments)


def dtype_and_shape(arguments: Iterable[str]) -> tuple[str, ...]:
    """Return what is worth showing of the arguments of an array type."""
    return tuple(detail for argument in arguments for detail in _details_in(argument))


def shape(sizes: list[str]) -> str:
    return f"({sizes[0]},)" if len(sizes) == 1 else f"({', '.join(sizes)})"


def _details_in(argument: str) -> list[str]:
    if len(argument) > 1 and argument[0] == argument[-1] == '"':
        argument = argument[1:-1]
    if _MEMORY_LAYOUT.match(argument) or argument == "Any":
        return []
    argument = argument.removeprefix("dtype=").removeprefix("shape=")
    # Without its module, ``numpy.bool`` would read as Python's own ``bool``.
    if argument != "numpy.bool":
        argument = argument.replace("numpy.", "")
    subscripted = parse_bracketed(argument, "[")
    if not subscripted:
        return [argument]
    name, items = subscripted
    if name == "dtype":
        return items
    if _DTYPE_OR_NOTHING.fullmatch(name):
        return [name, shape(items)] if name else [shape(items)]
    return [argument]
