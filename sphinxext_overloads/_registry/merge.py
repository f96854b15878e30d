"""The answers of the sources, most trusted first, as one entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from .._docstrings import prose
from .._docstrings.match import attach_prose, with_prose
from .._docstrings.prose import extended
from .._model import Entry, Kind, Overload, Problem, limits
from .._model.forms import current
from .._objects.subject import Subject
from ..sources._protocol import Found
from . import gaps


@dataclass
class Answers:
    ranked: list[Found] = field(default_factory=list)
    #: Which of them came from the object's docstring, and which from a stub.
    docstring: Found | None = None
    stub: Found | None = None

    @property
    def winner(self) -> Found | None:
        """The most trusted answer that knows the callable."""
        for found in self.ranked:
            if true_forms(found):
                return found
        return None


def true_forms(found: Found) -> Sequence[Overload]:
    """The forms that an answer vouches for."""
    if found.doubtful or not found.forms:
        return ()
    source = found.forms[0].origin.source
    if source in ("schema", "aten"):
        return found.forms
    real = [form for form in found.forms if not form.placeholder]
    # Among a binder's other forms, ``(*args, **kwargs)`` is one that it really has.
    return real if source == "docstring" or not real else found.forms


def merge(subject: Subject, answers: Answers) -> Entry:
    winner, docstring, stub = answers.winner, answers.docstring, answers.stub
    decisive = winner is None or winner is stub or winner.forms[0].origin.source == "docstring"
    files: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    described = None
    for found in answers.ranked:
        files += found.files
        problems += found.problems and tuple(p for p in found.problems if decisive or not p.minor)
        described = described or (found if found.kind else None)
    kind = described.kind if described and described.kind and subject.obj is None else subject.kind
    bases = described.bases if described else ()
    forms = list(true_forms(winner)) if winner else []
    if len(forms) > limits.FORMS:
        origin = forms[0].origin
        message = f"{subject.name} has more forms than the limit of {limits.FORMS}"
        return Entry(
            subject.name, kind, files=files, problems=(Problem(message, origin.file, origin.line),)
        )
    if winner and winner.wants == "anything" and kind in ("method", "class"):
        forms = list(map(_without_self, forms))
    if winner and winner is stub and not (stub.generated or (docstring and docstring.generated)):
        forms = gaps.fold(stub, true_forms(docstring) if docstring else ())
    doc, notes = (winner.doc, winner.notes) if winner else ("", "")
    if winner and winner is docstring and len(winner.forms) > len(forms):
        doc = extended(doc, *(form.doc for form in winner.forms if form.placeholder))
    for found in answers.ranked:
        if found is winner or not (found.forms or found.doc or found.notes):
            continue
        if winner and winner.wants == "anything" and true_forms(found):
            if found is stub and winner.generated:
                forms = gaps.split_by_type(forms, found)
            forms = gaps.fill(forms, found, from_stub=found is stub)
        forms, left = _add_prose(forms, found, answers, has_prose=bool(doc))
        doc, notes = extended(doc, *left), extended(notes, found.notes)
    forms = _finish(forms, kind, mixed=subject.kind != "classmethod")
    if doc and any(form.doc and prose.contains(form.doc, doc) for form in forms):
        doc = ""
    if kind != "class" and forms and not any(form.doc for form in forms):
        # Prose that no form has to itself is the prose of them all.
        sharing = current(forms)
        forms = [with_prose(f, doc, notes) for f in sharing] + forms[len(sharing) :]
        doc = notes = ""
    return Entry(subject.name, kind, tuple(forms), doc, notes, bases, files, problems)


def _without_self(form: Overload) -> Overload:
    """People write ``self`` in a schema, out of habit."""
    habit = form.origin.source == "schema" and [p.name for p in form.positional[:1]] == ["self"]
    return replace(form, parameters=form.parameters[1:]) if habit else form


def _add_prose(
    forms: list[Overload], found: Found, answers: Answers, has_prose: bool
) -> tuple[list[Overload], list[str]]:
    """The forms with the prose of a lesser answer, and its prose for the callable as a whole."""
    if not forms or not found.forms:
        return forms, [
            found.doc if not (found is answers.stub and has_prose) else "",
            *(f.doc for f in found.forms),
        ]
    if found is answers.stub:
        # A stub mostly repeats the docstring, so it speaks only where nothing else does.
        if not any(form.doc for form in found.forms):
            return forms, [] if has_prose else [found.doc]
        placed, _ = attach_prose([form.with_doc("") for form in forms], found.forms, reorder=False)
        return [
            f if f.doc else p for f, p in zip(forms, placed, strict=True)
        ], [] if has_prose else [found.doc]
    reorder = found is answers.docstring and forms[0].origin.source != "schema"
    forms, left = attach_prose(forms, found.forms, reorder)
    return forms, [found.doc, *left]


def _finish(forms: list[Overload], kind: Kind, mixed: bool) -> list[Overload]:
    """Give each form its kind, say each once, and put the deprecated ones last."""
    unique: dict[object, Overload] = {}
    for form in forms:
        own = (
            form.kind
            if mixed and kind in ("method", "static") and form.kind != "function"
            else kind
        )
        returns = None if kind == "class" else form.returns
        if (own, returns) != (form.kind, form.returns):
            form = replace(form, kind=own, returns=returns)
        if len(forms) == 1:
            return [form]
        key = form.parameters, form.returns, form.kind
        if earlier := unique.get(key):
            form = replace(
                with_prose(earlier, form.doc), deprecated=earlier.deprecated and form.deprecated
            )
        unique[key] = form
    return sorted(unique.values(), key=lambda form: bool(form.deprecated))
