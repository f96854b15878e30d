"""SWIG: ``name(Type a, Type b=1) -> Type`` in the docstring of a Python proxy."""

import inspect
import re
import types
from dataclasses import replace

from ..._docstrings.signature_line import SignatureLine
from ..._model import Origin, Overload, StubStyle
from ..._objects.identity import get_text_attribute, module_of, read_signature, unwrap_method
from ..._objects.native import proxy_module
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.receiver import without_def_receiver
from ..._signatures.tidy import tidy_form, tidy_unless_container
from .._python import form_of
from .base import Binder

_PARAMETER_LIST = re.compile(r"\AParameters\n-+\n(?:.+\n?)*\n*")


class Swig(Binder):
    name = "SWIG"
    mark = re.compile(
        r"\A\s*+\w+\(\w+ self[,)]|^new_\w+\(.*\) -> \w+$|\A\s*+\w+\(.*std::\w+< ", re.MULTILINE
    )
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        if type(subject.obj) is types.FunctionType:
            return subject.native  # No other function written in Python counts as native.
        builtin = subject.kind != "class" and type(subject.owner).__name__ == "SwigPyObjectType"
        return builtin or (subject.kind != "class" and bool(proxy_module(module_of(subject.obj))))

    def declared(self, subject: Subject) -> tuple[Overload, ...]:
        """Return the parameters of a proxy that names them, because calls must use those names."""
        proxy = unwrap_method(subject.obj)
        if type(proxy) is not types.FunctionType:
            return super().declared(subject)
        if proxy.__code__.co_flags & inspect.CO_VARARGS:
            return ()
        form = without_def_receiver(form_of(read_signature(proxy)), subject.kind)
        return (self.tidy(replace(form, origin=Origin(self.name))),)

    def names(self, subject: Subject) -> set[str]:
        return super().names(subject) | _constructor_names(subject)

    def amid_prose(self, line: SignatureLine) -> bool:
        return line.arrow or line.form.typed

    def refine(self, form: Overload, subject: Subject) -> Overload:
        if not form.parameters:  # It has no list of its own, so this is the next form's.
            form = form.with_doc(_PARAMETER_LIST.sub("", form.doc))
        flags = subject.obj.__code__.co_flags if type(subject.obj) is types.FunctionType else 0
        if flags & inspect.CO_VARARGS and not flags & inspect.CO_VARKEYWORDS:
            return make_positional_only(form)
        return form

    def tidy(self, form: Overload) -> Overload:
        tidied = tidy_form(form, tidy_unless_container)
        return replace(tidied, returns=form.returns and tidy_unless_container(form.returns))


def _constructor_names(subject: Subject) -> set[str]:
    """The C function behind ``Timer()`` is ``new_Timer``, and its docstring uses both."""
    own = get_text_attribute(subject.obj, "__name__")
    names = {own.removeprefix("new_")} if own.startswith("new_") else set()
    return names | {subject.owner.__name__} if subject.owner and own == "__init__" else names


BINDER = Swig()
