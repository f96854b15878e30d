"""The native object itself as a source: its docstring, and what else its binder recorded."""

from __future__ import annotations

import importlib

from ..._docstrings import prose
from ..._model import Answer, Found, Rank, StubStyle
from ..._objects.constructors import metaclass_call
from ..._objects.native_types import NATIVE_TYPES
from ..._objects.subject import Subject
from .base import Binder, HandWritten

BINDERS: tuple[Binder, ...] = tuple(
    importlib.import_module(f".{row.binder}", __package__).BINDER for row in NATIVE_TYPES
)
BY_HAND = HandWritten()


def binder_of(subject: Subject) -> Binder:
    """Several sources ask, so the subject keeps the answer, like its cached properties."""
    known: dict[str, Binder] = vars(subject)
    if "binder" not in known:
        known["binder"] = _identified(subject)
    return known["binder"]


def _identified(subject: Subject) -> Binder:
    for binder in BINDERS:
        if binder.made(subject):
            return binder
    doc = subject.doc[:2000]
    return next((b for b in BINDERS if b.mark and b.mark.search(doc)), BY_HAND)


def prose_only_answer(subject: Subject) -> Answer:
    """For a function with one form: all prose is that form's, so no signature need be tidied."""
    read = binder_of(subject).docstring(subject)
    return Answer(
        Rank.DOCSTRING, Found(read.forms, read.doc, read.notes), has_unreliable_forms=True
    )


def docstring_answer(subject: Subject) -> Answer:
    """What the docstring says, with the rank of whoever wrote it."""
    answer = binder_of(subject).read(subject)
    if subject.kind != "class":
        return answer
    forms = answer.found.forms
    if (
        answer.has_unreliable_forms and answer.stub_style is not StubStyle.GENERATED
    ) or metaclass_call(subject.obj):
        return Answer(Rank.DOCSTRING, Found(doc=prose.clean_docstring(subject.doc)))
    if len({form.doc for form in forms}) != 1:
        return answer
    # A class's prose is about the class, even below a list of its forms.
    doc = prose.join_paragraphs(forms[0].doc, answer.found.doc)
    return answer.with_found(forms=tuple(form.with_doc("") for form in forms), doc=doc)
