"""What a compiled object records outside its docstring: its signature and its convention."""

import inspect
import re
import sys
from dataclasses import replace

from .._model import Answer, Found, Kind, Origin, Overload, Rank
from .._model.loaded import safe_getattr
from .._objects.constructors import metaclass_call
from .._objects.convention import convention_of
from .._objects.identity import get_text_attribute, read_signature
from .._objects.subject import Subject
from .._signatures.receiver import without_def_receiver
from ._binders.source import binder_of
from ._python import form_of

#: What CPython makes up from the flags, from 3.13, for a function that has no signature.
_DERIVED = re.compile(r"\((?:\$(?:self|type), )?(?:object, )?/?\)")


def own_signature(subject: Subject) -> Answer:
    binder, rank = binder_of(subject), Rank.OWN
    text = ""
    if subject.kind == "class" and (call := metaclass_call(subject.obj)):
        forms: tuple[Overload, ...] = (_held(read_signature(call), "classmethod"),)
    # Shiboken makes a ``__signature__`` on demand, slowly, of what its docstring has too.
    elif binder.rank is Rank.DOCSTRING and (held := _signature_attribute(subject)):
        forms = (_held(held, subject.kind),)
    else:
        forms = binder.declared(subject)
        text = get_text_attribute(subject.obj, "__text_signature__")
        if _DERIVED.fullmatch(text) and sys.version_info >= (3, 13) and subject.kind != "class":
            rank = Rank.BARE
    convention = convention_of(subject)
    return Answer(rank, Found(forms), convention=convention, is_text_signature=bool(text))


def _signature_attribute(subject: Subject) -> inspect.Signature | None:
    held = safe_getattr(subject.obj, "__signature__")
    return held if issubclass(type(held), inspect.Signature) else None


def _held(signature: inspect.Signature, kind: Kind) -> Overload:
    return replace(without_def_receiver(form_of(signature), kind), origin=Origin("signature"))
