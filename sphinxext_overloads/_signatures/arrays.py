"""The array annotations of pybind11 and nanobind, cut down to ``ndarray[dtype, shape]``."""

import re

from .scan import bracketed

_LAYOUT = re.compile(r"flags\.|(?:writable|order)=|device='cpu'")


def is_array(head: str, arguments: list[str]) -> bool:
    # With two plain arguments it is NumPy's own ``ndarray[shape, dtype[...]]``.
    return head in ("ndarray", "NDArray", "ArrayLike") or any(
        argument.startswith(("dtype=", "shape=")) for argument in arguments
    )


def short_array(head: str, arguments: list[str]) -> str:
    kept: list[str] = []
    for argument in arguments:
        if len(argument) > 1 and argument[0] == argument[-1] == '"':
            argument = argument[1:-1]
        if _LAYOUT.match(argument) or argument == "Any":
            continue
        argument = argument.removeprefix("dtype=").removeprefix("shape=")
        if argument != "numpy.bool":  # Without its module, it would be Python's own.
            argument = argument.replace("numpy.", "")
        sized = bracketed(argument, "[")
        if sized and sized[0] == "dtype":
            kept += sized[1]
        elif sized and re.fullmatch(r"(?:bool|u?int|float|complex|c?longdouble)\d*|", sized[0]):
            kept += [*filter(None, sized[:1]), shape(sized[1])]
        else:
            kept.append(argument)
    return f"{head}[{', '.join(kept)}]" if kept else head


def shape(sizes: list[str]) -> str:
    return f"({sizes[0]},)" if len(sizes) == 1 else f"({', '.join(sizes)})"
