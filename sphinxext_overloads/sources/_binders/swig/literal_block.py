"""Read the signatures that some SWIG libraries, such as CasADi, list in a literal block.

Such a docstring has a line for each overload, with the type before each name::

    ::

      sym(str name, (int,int) rc) -> SX
      sym(str name, int nrow, int ncol, int p) -> [SX]

The lines do not say which parameters have a default. A page would therefore call optional
parameters required, so only stubs use the lines, with a last overload that takes any call.
"""

import re

from ...._model import Overload, Parameter
from ...._model.parameters import POSITIONAL_ONLY
from ...._signatures.scan import parse_bracketed

_FIRST_BLOCK = re.compile(r"^ *::\n\s*\n((?: +\S.*\n)+)", re.MULTILINE)
_LINE = re.compile(r" *(\w+)(\(.*?\))(?: -> (.+))?")


def read_literal_block(doc: str, names: set[str]) -> list[Overload]:
    """Return a form for each line of the first block, if each is a signature of one of *names*."""
    block = _FIRST_BLOCK.search(f"{doc}\n")
    forms = []
    for line in block[1].splitlines() if block else ():
        match = _LINE.fullmatch(line.rstrip())
        call = match and match[1] in names and parse_bracketed(match[2], "(")
        if not match or not call:
            return []
        parameters = []
        for declaration in call[1]:
            type_text, _, name = declaration.rpartition(" ")
            if type_text and name.isidentifier():
                parameters.append(Parameter(name, POSITIONAL_ONLY, _python_type(type_text)))
            elif declaration != "self":
                return []  # The line is an example, such as ``sym("x", 2)``.
        forms.append(Overload(tuple(parameters), match[3] and _python_type(match[3])))
    return forms


def _python_type(text: str) -> str:
    """Return ``list[SX]`` for ``[SX]``, and likewise for ``dict:SX`` and ``(int,int)``."""
    text = text.removesuffix(" OUTPUT")
    if text.startswith("dict:"):
        return f"dict[str, {_python_type(text.removeprefix('dict:'))}]"
    for bracket, name in (("[", "list"), ("(", "tuple")):
        if text.startswith(bracket) and (parsed := parse_bracketed(text, bracket)):
            return f"{name}[{', '.join(map(_python_type, parsed[1]))}]"
    return text if text.isidentifier() else "object"
