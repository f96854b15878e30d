"""nanobind: ``__nb_signature__`` holds each form with its own prose and defaults."""

import re
from dataclasses import replace
from typing import Any

from ..._docstrings import prose
from ..._docstrings.split import Docstring
from ..._model import UNKNOWN, Overload, Parameter
from ..._model.loaded import attribute
from ..._objects.subject import Subject
from ..._signatures.parse import parse_signature
from ..._signatures.scan import SignatureError
from .base import Binder

#: ``\0`` stands for a default value, and ``\=0`` for text that the author gave in its place.
_DEFAULT = re.compile(r"\\(=?)(\d+)")
#: ``nb::sig`` may put decorators before the ``def``, and type parameters after the name.
_DEF = re.compile(r"^def \w+(?:\[[^(]*\])?", re.MULTILINE)


class Nanobind(Binder):
    name = "nanobind"
    mark = re.compile(r"^Overloaded function\.\n\n1\. ``", re.MULTILINE)
    unnamed = re.compile(r"arg\d+")
    writes_stubs = True

    def made(self, subject: Subject) -> bool:
        return type(subject.obj).__name__ in ("nb_func", "nb_method", "nb_bound_method")

    def docstring(self, subject: Subject) -> Docstring:
        records = attribute(subject.obj, "__nb_signature__")
        try:
            forms = [_form(*record) for record in records]
        except (SignatureError, TypeError):
            return super().docstring(subject)
        # ``nb::new_`` adds a form that only allocates, for pickle.
        return Docstring(
            tuple(f for f in forms if subject.attribute != "__new__" or f.returns != "object")
        )

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if not self.made(subject):
            return super().has_receiver(form, subject)
        return type(subject.obj).__name__ != "nb_func" or subject.attribute == "__new__"


def _form(text: str, doc: str | None, defaults: tuple[Any, ...] | None) -> Overload:
    head = _DEF.search(text)
    form = parse_signature(text[head.end() :] if head else text)
    parameters = tuple(_with_default(p, defaults or ()) for p in form.parameters)
    return replace(form, parameters=parameters, doc=prose.clean(doc or ""))


def _with_default(parameter: Parameter, defaults: tuple[Any, ...]) -> Parameter:
    slot = _DEFAULT.fullmatch(parameter.default or "")
    if not slot:
        return parameter
    try:
        value = defaults[int(slot[2])]
        return replace(parameter, default=str(value) if slot[1] else repr(value))
    except Exception:
        return replace(parameter, default=UNKNOWN)
