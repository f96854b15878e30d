"""``__text_signature__``, which Argument Clinic, PyO3 and hand-written C modules set."""

from __future__ import annotations

from dataclasses import replace

from ..._model import Origin
from ..._objects.native import SLOTS, text_attribute
from ..._objects.subject import Subject
from ..._signatures.parse import parse_signature
from ..._signatures.scan import SignatureError
from ..._signatures.tidy import tidy_form
from .._protocol import Found

SOURCE = "text signature"


def text_signature(subject: Subject) -> Found | None:
    # A slot has CPython's generic signature, whatever the type behind it takes.
    if issubclass(type(subject.obj), SLOTS) or subject.attribute == "__new__":
        return None
    try:
        form = parse_signature(text_attribute(subject.obj, "__text_signature__"))
    except SignatureError:
        return None
    first = form.parameters[0].name if form.parameters else ""
    receiver = first.startswith("$") or (first == "self" and subject.kind == "method")
    form = replace(form, parameters=form.parameters[receiver:], origin=Origin(SOURCE))
    return Found((tidy_form(form),))
