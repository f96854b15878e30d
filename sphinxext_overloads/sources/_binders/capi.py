"""Read ``__text_signature__``, the signature that CPython's C API lets a function declare.

CPython's Argument Clinic, PyO3 and hand-written C modules open a docstring like this::

    clip($module, x, /, top=None)
    --

    Clip it.

CPython removes the first lines from ``__doc__``, and offers ``($module, x, /, top=None)`` as
``__text_signature__``. Any binder may use this convention, so this file has no ``Binder`` subclass.
"""

import re
from dataclasses import replace

from ..._model import UNKNOWN, Origin, Overload
from ..._objects.identity import get_text_attribute
from ..._objects.native import SLOT_WRAPPER_TYPES
from ..._objects.subject import Subject
from ..._signatures.parse import parse_signature
from ..._signatures.receiver import starts_with_receiver, without_receiver
from ..._signatures.scan import SignatureError
from ..._signatures.tidy import tidy_form

_GENERIC_SIGNATURE = "($self, /, *args, **kwargs)"


def parse_text_signature(subject: Subject) -> tuple[Overload, ...]:
    """Return the one form in ``__text_signature__``, or no forms if it is missing or of no use."""
    text = get_text_attribute(subject.obj, "__text_signature__")
    if not text:
        return ()
    # CPython gives ``__new__`` and slot methods such as ``__init__`` the same generic signature in
    # every class, whatever arguments they really take. Cython lets an author replace that one.
    is_slot = issubclass(type(subject.obj), SLOT_WRAPPER_TYPES) or subject.attribute == "__new__"
    if is_slot and (subject.attribute != "__init__" or text == _GENERIC_SIGNATURE):
        return ()
    # In ``(data=, /)``, the author has left out a default that has no spelling in Python.
    text = re.sub(r"(?<=\w)=(?=, |\)$)", f"={UNKNOWN}", text)
    try:
        form = replace(parse_signature(text), origin=Origin("text signature"))
    except SignatureError:
        return ()
    if starts_with_receiver(form, subject.kind):
        form = without_receiver(form)
    return (tidy_form(form),)
