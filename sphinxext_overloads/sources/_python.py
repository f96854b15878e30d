"""``typing.overload`` on functions written in Python."""

import inspect
import sys
import types
import typing
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .._docstrings import prose
from .._model import DEPRECATED, UNKNOWN, Answer, Found, Kind, Origin, Overload, Parameter, Rank
from .._model.parameters import ELLIPSIS
from .._objects.identity import get_text_attribute, read_signature, unwrap_method
from .._objects.subject import UNIMPLEMENTED, Subject
from .._signatures.receiver import without_def_receiver
from .._signatures.tidy import tidy_form

_KINDS: dict[type, Kind] = {staticmethod: "static", classmethod: "classmethod"}


def typing_overloads(subject: Subject) -> Answer | None:
    function = subject.obj
    variants = _variants(subject) if type(function) is types.FunctionType else ()
    if not variants:
        return None
    actual = read_signature(function).parameters
    forms = []
    for declared in variants:
        variant = unwrap_method(declared)
        kind = _KINDS.get(type(declared), subject.kind)
        code = inspect.unwrap(variant).__code__
        notice = getattr(variant, "__deprecated__", None)
        forms.append(
            replace(
                without_def_receiver(form_of(read_signature(variant), actual), kind),
                kind=kind if kind != subject.kind else "function",
                doc=prose.clean_docstring(get_text_attribute(variant, "__doc__")),
                deprecated=None if notice is None else notice or DEPRECATED,
                origin=Origin("typing.overload", code.co_filename, code.co_firstlineno),
            )
        )
    return Answer(Rank.PYTHON, Found(tuple(forms)))


def _variants(subject: Subject) -> Sequence[Any]:
    if subject.obj is not UNIMPLEMENTED:
        return typing.get_overloads(subject.obj)
    # Overloads with no implementation, as in a stub that was copied to a ``.py`` file.
    places = list(subject.places)
    if subject.owner is None:  # It does not say which module it was imported from.
        package = subject.module.partition(".")[0] + "."
        places += [
            (name, subject.qualname) for name in tuple(sys.modules) if name.startswith(package)
        ]
    named: list[Any] = [types.SimpleNamespace(__module__=m, __qualname__=q) for m, q in places]
    own, *others = map(typing.get_overloads, named)
    found = [variants for variants in others if variants]
    return own or (found[0] if found and all(each == found[0] for each in found) else ())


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
