"""Reduce the annotation of an array to its dtype and its shape.

Binders record much more about an array than a reader needs, and each in its own way. For example,
only ``float64`` and ``(m, 3)`` are kept of ``numpy.ndarray[numpy.float64[m, 3], flags.writeable]``.
"""

import re
from collections.abc import Iterable

from .scan import parse_bracketed

#: Matches the start of an argument that describes the array's memory, such as ``flags.writeable``,
#: ``writable=False``, ``order='C'`` or ``device='cpu'``.
_MEMORY_LAYOUT = re.compile(r"flags\.|(?:writable|order)=|device='cpu'")
#: Matches the name of a dtype, such as ``uint8`` or ``float64``, or the empty string.
_DTYPE_OR_NOTHING = re.compile(r"(?:bool|u?int|float|complex|c?longdouble)\d*|")
#: Matches the key of an item in a dictionary, such as ``'shape': ``.
_DICTIONARY_KEY = re.compile(r"""\A['"](\w+)['"]: *""")


def is_array(name: str, arguments: Iterable[str]) -> bool:
    """Return whether the type ``name[arguments]`` is an array.

    Besides NumPy's types, any type with a dtype or a shape is one, such as
    ``torch.Tensor[dtype=float32]``.
    """
    if name in ("ndarray", "NDArray", "ArrayLike"):
        return True
    return any(argument.startswith(("dtype=", "shape=")) for argument in arguments)


def dtype_and_shape(arguments: Iterable[str]) -> tuple[str, ...]:
    """Return what is worth showing of the arguments of an array type.

    ``["dtype=float32", "shape=(*, 3)", "order='C'"]`` gives ``("float32", "(*, 3)")``.
    """
    details = []
    for argument in arguments:
        details += _extract_details(argument)
    return tuple(details)


def format_shape(sizes: list[str]) -> str:
    """Return the sizes of the dimensions written as a tuple, such as ``(m, 3)`` or ``(3,)``."""
    if len(sizes) == 1:
        return f"({sizes[0]},)"
    return f"({', '.join(sizes)})"


def _extract_details(argument: str) -> list[str]:
    """Return the texts to show for one argument of an array type, which may be none."""
    # pybind11 puts the shape and the flags in double quotes, as in ``"[m, 3]"``.
    if len(argument) > 1 and argument[0] == argument[-1] == '"':
        argument = argument[1:-1]
    if _MEMORY_LAYOUT.match(argument) or argument == "Any":
        return []
    if settings := parse_bracketed(argument, "{"):
        # A stub generator writes ``{'shape': (None,), 'order': 'C'}`` for ``shape=(*), order='C'``.
        items = (_DICTIONARY_KEY.sub(r"\1=", item) for item in settings[1])
        return [detail for item in items for detail in _extract_details(item)]
    argument = argument.removeprefix("dtype=").removeprefix("shape=")
    if sizes := argument.startswith("(") and parse_bracketed(argument, "("):
        # A size that may be any number is spelt in three ways.
        return [format_shape(["*" if size in ("None", "-1") else size for size in sizes[1]])]
    # Without its module, ``numpy.bool`` would read as Python's own ``bool``.
    if argument != "numpy.bool":
        argument = argument.replace("numpy.", "")
    return _unpack_brackets(argument)


def _unpack_brackets(argument: str) -> list[str]:
    """Return the dtype and shape in an argument with square brackets, or else the argument itself.

    For example::

        dtype[uint8]     ->  ["uint8"]
        float64[m, 3]    ->  ["float64", "(m, 3)"]
        [m, 3]           ->  ["(m, 3)"]
    """
    bracketed = parse_bracketed(argument, "[")
    if not bracketed:
        return [argument]
    name, items = bracketed
    if name == "dtype":
        return items
    if not _DTYPE_OR_NOTHING.fullmatch(name):
        return [argument]
    if name:
        return [name, format_shape(items)]
    return [format_shape(items)]
