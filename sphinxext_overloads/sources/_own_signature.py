"""Read the signature that a compiled object holds outside its docstring.

The signature may come from a metaclass's ``__call__``, from ``__signature__``, or from a place that
depends on the binder, such as ``__text_signature__`` or Cython's code object. The answer also
carries the C calling convention, which shows whether the function takes keywords at all.
"""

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
from ._from_inspect import form_from_signature

#: Matches the text signatures that CPython derives from a calling convention, such as
#: ``($self, /)`` for ``METH_NOARGS`` and ``($self, object, /)`` for ``METH_O``.
_DERIVED_SIGNATURE = re.compile(r"\((?:\$(?:self|type), )?(?:object, )?/?\)")


def own_signature_answer(subject: Subject) -> Answer:
    """Return the forms that the object holds outside its docstring, and its calling convention."""
    form = _find_python_signature(subject)
    if form is not None:
        return Answer(Rank.OBJECT_SIGNATURE, Found((form,)), convention=convention_of(subject))
    forms = binder_of(subject).declared_forms(subject)
    text_signature = get_text_attribute(subject.obj, "__text_signature__")
    rank = Rank.OBJECT_SIGNATURE
    # From Python 3.13, a function that declares no signature gets one from its calling convention.
    may_be_derived = sys.version_info >= (3, 13) and subject.kind != "class"
    if may_be_derived and _DERIVED_SIGNATURE.fullmatch(text_signature):
        rank = Rank.BARE  # This signature is true, but a docstring or a stub says more.
    return Answer(
        rank,
        Found(forms),
        convention=convention_of(subject),
        is_text_signature=bool(text_signature),
    )


def _find_python_signature(subject: Subject) -> Overload | None:
    """Return the form from a metaclass's ``__call__`` or from ``__signature__``, or ``None``."""
    if subject.kind == "class":
        call_method = metaclass_call(subject.obj)
        if call_method:
            return _convert_signature(read_signature(call_method), "classmethod")
    # A binder that writes its own signatures has the same facts in the docstring. Reading
    # ``__signature__`` is then needless, and it is slow with Shiboken, which builds it on demand.
    if binder_of(subject).rank is not Rank.DOCSTRING:
        return None
    signature = safe_getattr(subject.obj, "__signature__")
    if not issubclass(type(signature), inspect.Signature):
        return None
    return _convert_signature(signature, subject.kind)


def _convert_signature(signature: inspect.Signature, kind: Kind) -> Overload:
    """Return the form for a signature, without the receiver that a callable of this kind has."""
    form = without_def_receiver(form_from_signature(signature), kind)
    return replace(form, origin=Origin("signature"))
