"""pybind11 2 and 3: one signature line, or a numbered list under "Overloaded function."."""

import re

from ..._model import Overload
from ..._model.loaded import attribute
from ..._objects.identity import function_in
from ..._objects.subject import Subject
from .base import Binder


class Pybind11(Binder):
    name = "pybind11"
    mark = re.compile(r"\A\w*\(\*args, \*\*kwargs\)\nOverloaded function\.|\A\w*\(self: [\w.]+[,)]")
    unnamed = re.compile(r"arg\d+")

    def made(self, subject: Subject) -> bool:
        if subject.kind == "class":
            return False  # Its docstring is the author's; the forms are on ``__init__``.
        record = type(attribute(function_in(subject.obj), "__self__")).__name__
        # Cython and PyO3 hang closures on capsules too, but write no arrow.
        return record.startswith("pybind11_") or (record == "PyCapsule" and "->" in subject.doc)

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if subject.attribute == "__new__":
            return True
        if subject.kind in ("function", "static") and self.made(subject):
            # Without its class, only the wrapper shows that this is a method.
            return subject.obj is not function_in(subject.obj)
        first = form.parameters[0]
        return (subject.kind == "method" and first.name == "arg0") or first.name == "self"
