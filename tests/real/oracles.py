"""What each binder itself says a callable takes, read without the package's parser.

An oracle gives a list with one item a form: its parameter names, and its text.
"""

import ast
import functools
import importlib
import inspect
import re
from pathlib import Path

_BRACKETS = re.compile(r"\[[^\[\]]*\]|<[^<>]*>|\([^()]*\)|\{[^{}]*\}|'[^']*'|\"[^\"]*\"")


def callables(module_name):
    """Each public callable as ``(dotted name, object, class or None)``, special methods included."""
    module = importlib.import_module(module_name)

    def members(prefix, cls):
        for name in list(vars(cls)):
            value = getattr(cls, name, None)
            if inspect.isclass(value):
                if not name.startswith("_") and value.__qualname__.endswith(
                    f"{cls.__name__}.{name}"
                ):
                    yield from members(f"{prefix}.{name}", value)
            elif (
                callable(value)
                and (not name.startswith("_") or name.endswith("__"))
                and name != "__new__"
            ):
                yield f"{prefix}.{name}", value, cls
        if "__init__" not in vars(cls):
            yield f"{prefix}.__init__", cls.__init__, cls

    for name in dir(module):
        value = getattr(module, name)
        if inspect.isclass(value) and not name.startswith("_"):
            yield from members(f"{module_name}.{name}", value)
        elif callable(value) and not name.startswith("_"):
            yield f"{module_name}.{name}", value, None


def _outer_pieces(line):
    inside = line[line.index("(") + 1 : len(line.rpartition(") -> ")[0]) or line.rindex(")")]
    while _BRACKETS.search(inside):
        inside = _BRACKETS.sub("", inside)
    return [piece.strip() for piece in inside.split(",") if piece.strip() not in ("", "*", "/")]


def _refusal(function, *arguments):
    try:
        function(*arguments)
    except TypeError as error:
        return str(error)
    return ""


def listed_in_type_error(function, cls):
    """pybind11 and nanobind."""
    record = type(getattr(function, "__self__", None)).__name__
    if not (record.startswith(("pybind11", "PyCapsule")) or hasattr(function, "__nb_signature__")):
        return None
    lines = re.findall(
        r"^ +\d+\. (.*)", _refusal(function, *[object()] * 60).partition("Invoked with")[0], re.M
    )
    if not lines:  # An operator answers NotImplemented, so its docstring must serve.
        lines = re.findall(
            rf"^(?:\d+\. )?({function.__name__}\(.*\) -> .*)", function.__doc__ or "", re.M
        )
    names = [[re.match(r"\**(\w*)", piece)[1] for piece in _outer_pieces(line)] for line in lines]
    return [
        (tuple(n[1:] if cls and n[:1] == ["self"] else n), line)
        for n, line in zip(names, lines, strict=True)
    ]


def boost_arities(function):
    """Every count of arguments that some C++ overload takes."""
    lines = (
        _refusal(function, *[object()] * 60)
        .partition("did not match C++ signature:\n")[2]
        .splitlines()
    )
    counts = set()
    for line in lines:
        pieces = [p for p in _outer_pieces(line.replace("->", "")) if p != "void"]
        counts.update(range(sum("=" not in piece for piece in pieces), len(pieces) + 1))
    return counts


def swig_arities(function):
    """The same for SWIG. An operator has no listing: it answers NotImplemented."""
    special = function.__name__.endswith("__") and function.__name__ not in ("__init__", "__call__")
    listing = "" if special else _refusal(function, *[object()] * 60)
    lines = listing.partition("prototypes are:\n")[2].splitlines()
    return {
        len(_outer_pieces(line.replace("operator ()", "call"))) for line in lines if line.strip()
    }


def shiboken_signatures(function, cls):
    from PySide6.support.signature import get_signature

    found = get_signature(cls if function.__name__ == "__init__" else function)
    signatures = found if isinstance(found, list) else [found] if found else []
    return [(tuple(n for n in s.parameters if n != "self"), str(s)) for s in signatures]


@functools.cache
def _stub(module_name):
    file = Path(importlib.import_module(module_name).__file__)
    found = {}

    def gather(body, prefix):
        for node in body:
            if isinstance(node, ast.ClassDef):
                gather(node.body, f"{prefix}.{node.name}")
            elif isinstance(node, ast.FunctionDef):
                a = node.args
                every = [*a.posonlyargs, *a.args, a.vararg, *a.kwonlyargs, a.kwarg]
                names = tuple(
                    p.arg.lstrip("_") for p in every if p and p.arg not in ("self", "cls")
                )
                text = ast.unparse(a) + ast.unparse(node.returns or ast.Constant(None))
                found.setdefault(f"{prefix}.{node.name}", []).append((names, text))

    gather(
        ast.parse(file.with_name(file.name.partition(".")[0] + ".pyi").read_text()).body,
        module_name,
    )
    return found


def stub_forms(module_name, name):
    return _stub(module_name).get(name, [])
