"""SWIG: ``name(Type a, Type b=1) -> Type`` in the docstring of a Python proxy."""

import inspect
import re
import types

from ..._docstrings.signature_line import SignatureLine
from ..._model import Overload
from ..._objects.identity import text_attribute
from ..._objects.subject import Subject
from ..._signatures.bind import positional_only
from .base import Binder


class Swig(Binder):
    name = "SWIG"
    mark = re.compile(r"\A\s*+\w+\(\w+ self[,)]|^new_\w+\(.*\) -> \w+$", re.MULTILINE)
    writes_stubs = True

    def made(self, subject: Subject) -> bool:
        # No other function written in Python counts as native.
        return subject.native and type(subject.obj) is types.FunctionType

    def names(self, subject: Subject) -> set[str]:
        return super().names(subject) | _constructor_names(subject)

    def amid_prose(self, line: SignatureLine) -> bool:
        return line.arrow or line.form.typed

    def refine(self, form: Overload, subject: Subject) -> Overload:
        flags = subject.obj.__code__.co_flags if self.made(subject) else 0
        if flags & inspect.CO_VARARGS and not flags & inspect.CO_VARKEYWORDS:
            return positional_only(form)
        return form


def _constructor_names(subject: Subject) -> set[str]:
    """The C function behind ``Timer()`` is ``new_Timer``, and its docstring uses both."""
    own = text_attribute(subject.obj, "__name__")
    names = {own.removeprefix("new_")} if own.startswith("new_") else set()
    return names | {subject.owner.__name__} if subject.owner and own == "__init__" else names
