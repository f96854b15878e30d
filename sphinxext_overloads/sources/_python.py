"""``typing.overload`` on functions written in Python."""

import inspect
import types
import typing
from dataclasses import replace
from typing import Any

from .._docstrings import prose
from .._model import DEPRECATED, UNKNOWN, Answer, Found, Origin, Overload, Parameter, Rank
from .._model.parameters import ELLIPSIS
from .._objects.identity import function_in, text_attribute
from .._objects.subject import Subject
from .._signatures.receiver import as_member
from .._signatures.tidy import tidy_form


def typing_overloads(subject: Subject) -> Answer | None:
    function = subject.obj
    variants = typing.get_overloads(function) if type(function) is types.FunctionType else ()
    if not variants:
        return None
    actual = inspect.signature(function).parameters
    forms = []
    for variant in map(function_in, variants):
        code = inspect.unwrap(variant).__code__
        notice = getattr(variant, "__deprecated__", None)
        forms.append(
            replace(
                as_member(form_of(inspect.signature(variant), actual), subject.kind),
                doc=prose.clean(text_attribute(variant, "__doc__")),
                deprecated=None if notice is None else notice or DEPRECATED,
                origin=Origin("typing.overload", code.co_filename, code.co_firstlineno),
            )
        )
    return Answer(Rank.PYTHON, Found(tuple(forms)))


def form_of(signature: inspect.Signature, actual: Any = None) -> Overload:
    """*actual* holds the parameters whose defaults a default of ``...`` stands for."""
    parameters = []
    for p in signature.parameters.values():
        default = p.default
        if default is ... and actual and p.name in actual and actual[p.name].default is not p.empty:
            default = actual[p.name].default
        text = (
            None
            if default is p.empty
            else (UNKNOWN if actual else ELLIPSIS)
            if default is ...
            else repr(default)
        )
        parameters.append(Parameter(p.name, p.kind, _annotation(p.annotation), text))
    return tidy_form(Overload(tuple(parameters), _annotation(signature.return_annotation)))


def _annotation(value: Any) -> str | None:
    if value is inspect.Parameter.empty:
        return None
    if isinstance(value, str):
        return value
    return inspect.formatannotation(value).replace("~", "").replace("ForwardRef", "")
