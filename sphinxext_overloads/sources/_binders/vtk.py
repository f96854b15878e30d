"""Read the docstrings of VTK.

Each Python signature is followed by the C++ declaration that it stands for. Long lines are
wrapped, and the prose comes after the last form::

    Shift(self, by:(int, int),
        ids:[int, ...]) -> None
    C++: virtual void Shift(const int by[2],
        int *ids)
    Shift(n:int) -> None
    C++: static void Shift(int n)

    Moves it.
"""

import re
from dataclasses import replace

from ..._model import Overload, StubStyle
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.scan import parse_bracketed
from .base import Binder
from .class_clues import home_module_name

#: Matches a line that starts with "C++: ", and the indented lines that continue it.
_CXX_DECLARATION = re.compile(r"^C\+\+: .*\n?(?: .*\n?)*+", re.MULTILINE)


class Vtk(Binder):
    """Reads the functions and classes of the ``vtkmodules`` package."""

    name = "VTK"
    # Matches a first signature, which may be wrapped, if the next line starts with "C++: ".
    identifying_text = re.compile(r"\A\w+\(.*(?:\n .*)*+\nC\+\+: ")
    always_writes_self = True
    stub_style = StubStyle.GENERATED

    def recognises(self, subject: Subject) -> bool:
        return home_module_name(subject).startswith("vtkmodules.")

    def normalise_docstring(self, doc: str) -> str:
        """Return the docstring without its C++ declarations."""
        return _CXX_DECLARATION.sub("", doc)

    def correct_form(self, form: Overload, subject: Subject) -> Overload:
        parameters = [
            replace(parameter, annotation=_convert_list_type(parameter.annotation))
            for parameter in form.parameters
        ]
        # VTK's methods take no keywords, although its signatures have no ``/``.
        return make_positional_only(replace(form, parameters=tuple(parameters)))


def _convert_list_type(annotation: str | None) -> str | None:
    """Return a ``list`` type for VTK's bracket notation, and any other type unchanged.

    VTK writes square brackets for an array that the call may write to, so the caller must pass a
    list. ``[int, ...]`` becomes ``list[int]``. An array of fixed length keeps that length, so
    ``[float, float]`` becomes ``list[float, (2,)]``.
    """
    bracketed = parse_bracketed(annotation or "", "[")
    if not bracketed:
        return annotation
    text_before_bracket, items = bracketed
    if text_before_bracket or not items:
        return annotation
    item_type = _convert_list_type(items[0])
    if "..." in items[1:]:
        return f"list[{item_type}]"
    return f"list[{item_type}, ({len(items)},)]"


BINDER = Vtk()
