"""``__text_signature__``, which Argument Clinic, PyO3 and hand-written C modules set."""

from dataclasses import replace

from ..._model import Origin, Overload
from ..._objects.identity import get_text_attribute
from ..._objects.native import SLOTS
from ..._objects.subject import Subject
from ..._signatures.parse import parse_signature
from ..._signatures.receiver import starts_with_receiver, without_receiver
from ..._signatures.scan import SignatureError
from ..._signatures.tidy import tidy_form


def text_signature(subject: Subject) -> tuple[Overload, ...]:
    text = get_text_attribute(subject.obj, "__text_signature__")
    # A slot has CPython's generic signature, whatever the type behind it takes.
    if not text or issubclass(type(subject.obj), SLOTS) or subject.attribute == "__new__":
        return ()
    try:
        form = replace(parse_signature(text), origin=Origin("text signature"))
    except SignatureError:
        return ()
    return (
        tidy_form(without_receiver(form) if starts_with_receiver(form, subject.kind) else form),
    )
