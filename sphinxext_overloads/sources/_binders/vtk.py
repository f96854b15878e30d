"""VTK: wrapped Python lines, each followed by the C++ declaration that it stands for."""

import re
from dataclasses import replace

from ..._model import Overload, StubStyle
from ..._objects.identity import module_of
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.scan import parse_bracketed
from .base import Binder, home_class

_CXX_LINES = re.compile(r"^C\+\+: .*\n?(?: .*\n?)*+", re.MULTILINE)


class Vtk(Binder):
    name = "VTK"
    mark = re.compile(r"\A\w+\(.*(?:\n .*)*+\nC\+\+: ")
    writes_self = True
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        return module_of(home_class(subject) or subject.obj).startswith("vtkmodules.")

    def clean(self, doc: str) -> str:
        return _CXX_LINES.sub("", doc)

    def refine(self, form: Overload, subject: Subject) -> Overload:
        parameters = tuple(replace(p, annotation=_listed(p.annotation)) for p in form.parameters)
        return make_positional_only(replace(form, parameters=parameters))


def _listed(annotation: str | None) -> str | None:
    """``[int, ...]`` and ``[float, float]`` are lists that the call writes to."""
    listed = parse_bracketed(annotation or "", "[")
    if not listed or listed[0] or not listed[1]:
        return annotation
    item, *rest = listed[1]
    size = "" if "..." in rest else f", ({len(rest) + 1},)"
    return f"list[{_listed(item)}{size}]"


BINDER = Vtk()
