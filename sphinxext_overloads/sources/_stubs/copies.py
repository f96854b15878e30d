"""The prose that stub generators copy from docstrings."""

from dataclasses import replace

from ..._docstrings import prose
from ..._docstrings.split import Docstring, read_docstring
from ..._model import Answer, Found, Rank
from ..._objects.constructors import CONSTRUCTORS
from ..._objects.locate import subject_of
from ..._objects.subject import Subject
from .._binders.source import binder_of


def without_copies(answer: Answer, subject: Subject) -> Answer:
    """Return a stub's answer without each text that repeats some of the object's docstring."""
    found = answer.found
    docs = {form.doc for form in found.forms}
    if not (found.doc or any(docs)):
        return answer
    parts = [subject]
    if subject.attribute in CONSTRUCTORS and subject.owner:
        parts.append(subject_of(subject.owner))
    binders = [binder_of(part) for part in parts]
    said = " ".join(binder.clean(part.doc) for binder, part in zip(binders, parts, strict=True))

    def own(doc: str) -> str:
        for binder in binders:
            doc = prose.clean_docstring(binder.clean(doc))
        return "" if prose.overlaps(said, doc) else doc

    # Some generators copy the whole docstring, signatures and all, under every form.
    copy = read_docstring(docs.pop(), {subject.attribute}) if len(docs) == 1 else Docstring()
    if copy.forms and not subject.doc:
        copied = Answer(
            Rank.DOCSTRING, Found(copy.forms, copy.doc, copy.notes), has_unreliable_forms=True
        )
        forms = tuple(form.with_doc("") for form in found.forms)
        return replace(answer.with_found(forms=forms, doc=own(found.doc)), copied=copied)
    forms = tuple(form.with_doc(own(form.doc)) for form in found.forms)
    return answer.with_found(forms=forms, doc=own(found.doc))
