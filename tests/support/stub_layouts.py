"""Stubs that are easy to misread: the files of ``pkg``, a name in it, and its parameter names."""

A, B = "def f(a: int) -> None: ...\n", "def f(b: int) -> None: ...\n"
STARS = {"__init__": "from ._a import *\nfrom ._b import *", "_a": A}


def cls(name, bases="", method=None, parameter=""):
    body = f"def {method}(self, {parameter}: int) -> None: ..." if method else "..."
    return f"class {name}({bases}):\n    {body}\n"


LAYOUTS = {
    "__all__ omits it": ({**STARS, "_b": f"__all__ = ['g']\n{B}def g() -> None: ..."}, "f", ["a"]),
    "it is only imported": ({**STARS, "_b": "from ._c import f", "_c": B}, "f", ["a"]),
    "it is passed on": (
        {"__init__": "from ._b import *", "_b": "from ._c import f as f", "_c": B},
        "f",
        ["b"],
    ),
    "__all__ gains it": (
        {
            "__init__": "from ._b import *",
            "_b": "from ._c import f\n__all__: list[str] = []\n__all__ += ['f']",
            "_c": B,
        },
        "f",
        ["b"],
    ),
    "a function named like its module": ({"__init__": "from .f import f as f", "f": A}, "f", ["a"]),
    "the same, passed on": (
        {
            "__init__": "from .sub import f as f",
            "sub/__init__": "from .f import f as f",
            "sub/f": A,
        },
        "f",
        ["a"],
    ),
    "a package beside a module": (
        {"__init__": "from ._c import f as f", "_c": B, "_c/__init__": A},
        "f",
        ["a"],
    ),
    "a diamond": (
        {
            "__init__": cls("Top", "", "f", "top")
            + cls("Left", "Top")
            + cls("Right", "Top", "f", "right")
            + cls("C", "Left, Right")
        },
        "C.f",
        ["right"],
    ),
    "a constructor on a base that only the stub has": (
        {"__init__": cls("_Base", "", "__init__", "size") + cls("C", "_Base")},
        "C",
        ["size"],
    ),
}
