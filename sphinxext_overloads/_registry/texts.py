"""Decide where each piece of the authors' text goes: under one form, or before or after them all.

The forms may come from one source and the text from others. Each form takes its text from the
docstring, or from the stub if the docstring has none for it. The text of a schema or a plug-in is
added to that. Text is only placed, and never edited. One overload's text is never given to another.

*General text* is text about the callable as a whole, and not about one of its forms.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._docstrings.match import attach_prose, share_single_description, with_prose
from .._docstrings.prose import append_new_text, contains_text
from .._model import Answer, Kind, Overload, Provenance, Rank
from .._model.forms import current_forms
from .candidates import are_twins, find_candidates
from .fill import agreed_value


class Texts(NamedTuple):
    """All the text of a callable, divided by where it is shown."""

    #: The forms. The ``doc`` of each is the text about that form alone.
    forms: list[Overload]
    #: The general text that is shown before the texts of the forms.
    opening: str = ""
    #: The general text that is shown after the texts of the forms.
    closing: str = ""


def place_texts(
    forms: list[Overload], kind: Kind, author: Answer | None, others: Sequence[Answer]
) -> Texts:
    """Return the forms and the general text, with the text of every answer in its place.

    The *forms* come from the answer *author*, and already have that answer's text for them.
    """
    stub = next(
        (answer for answer in (author, *others) if answer and answer.rank is Rank.STUB), None
    )
    if stub is not None and stub is author:
        # Set the stub's texts aside, because they are used only where the docstring has none.
        stub_texts = {form.with_doc(""): form.doc for form in forms}
        texts = Texts(_without_texts(forms))
    else:
        stub_texts = _find_stub_texts(stub, forms)
        texts = _texts_of_author(forms, author)

    for answer in others:
        has_text = answer.found.doc or answer.found.notes or answer.constructor_doc
        if answer is not stub and (answer.found.forms or has_text):
            texts = _add_texts_of(answer, texts, author)
    if stub:
        texts = _add_stub_texts(texts, kind, stub.found.doc, stub_texts)
    if len(forms) > 1 and any(map(_is_docstring_with_one_description, (author, *others))):
        return texts._replace(forms=share_single_description(texts.forms))
    return texts


def share_general_text(texts: Texts, kind: Kind, provenance: Provenance) -> Texts:
    """Return the texts, with the general text moved into the forms where it describes them.

    If no form has a text, each current form gets all the general text. The general text of a class
    is never moved, because it describes the class and not its constructor.
    """
    forms, opening, closing = texts
    if opening and _is_in_any_form(opening, forms):
        return Texts(forms, "", closing)
    if kind == "class" or not forms:
        return texts
    if any(form.doc for form in forms):
        return _give_opening_to_first_form(texts, provenance)
    # The forms are sorted with the deprecated ones last, so the current forms are a prefix.
    described = [with_prose(form, opening, closing) for form in current_forms(forms)]
    return Texts(described + forms[len(described) :])


def without_repeated_texts(forms: list[Overload]) -> list[Overload]:
    """Return the forms, with the text of a deprecated form removed if a current form has it too.

    A deprecated form never shares a block with a current one, so the text would be shown twice.
    """
    current_texts = {form.doc for form in forms if not form.deprecated}
    shown_forms = []
    for form in forms:
        if form.deprecated and form.doc in current_texts:
            form = form.with_doc("")
        shown_forms.append(form)
    return shown_forms


def _texts_of_author(forms: list[Overload], author: Answer | None) -> Texts:
    """Return the *forms* of the answer *author*, together with the rest of that answer's text."""
    if author is None:
        return Texts(forms)
    opening = author.found.doc
    # ``Answer.forms`` may leave out placeholders such as ``(*args, **kwargs)``. Keep their text.
    if len(author.forms) < len(author.found.forms):
        placeholder_texts = [form.doc for form in author.found.forms if form.placeholder]
        opening = append_new_text(opening, *placeholder_texts)
    return Texts(_with_constructor_text(forms, author), opening, author.found.notes)


def _add_texts_of(answer: Answer, texts: Texts, author: Answer | None) -> Texts:
    """Return the *texts* with those of a less trusted answer added. The answer is not a stub."""
    forms, opening, closing = texts
    signatures = answer.found.forms
    if author and signatures:
        # The forms take the order in which the docstring describes them, unless a schema has
        # listed them in an order of its own.
        reorder = answer.is_docstring and author.rank is not Rank.SCHEMA
        forms, unplaced_texts = attach_prose(forms, signatures, reorder)
    else:
        unplaced_texts = [signature.doc for signature in signatures]
    forms = _with_constructor_text(forms, answer)

    if answer.found.doc:
        opening = append_new_text(opening, answer.found.doc)
    # A text whose signature matches no form becomes general text. The text under the first
    # signature opens the docstring, so it must open the description too.
    for text in unplaced_texts:
        if text == signatures[0].doc or not author:
            opening = append_new_text(opening, text)
        else:
            closing = append_new_text(closing, text)
    if answer.found.notes:
        closing = append_new_text(closing, answer.found.notes)
    return Texts(forms, opening, closing)


def _with_constructor_text(forms: list[Overload], answer: Answer) -> list[Overload]:
    """Return the forms of a class, each with the text of a constructor that lists no forms."""
    if not answer.constructor_doc:
        return forms
    return [with_prose(form, answer.constructor_doc) for form in forms]


def _find_stub_texts(stub: Answer | None, forms: Sequence[Overload]) -> dict[Overload, str]:
    """Return the text on which a form's candidates in the stub agree, by the form without text."""
    if stub is None or not any(form.doc for form in stub.found.forms):
        return {}
    overloads = stub.found.forms
    texts = {}
    for form, candidates in zip(forms, find_candidates(forms, overloads), strict=True):
        # A form that was split off, or that only the stub has, is one of the stub's overloads.
        own = [other for other in overloads if other.origin.file and other.origin == form.origin]
        if len(forms) == 1:
            # Whatever its parameters, the stub's only text is about the callable's only form.
            candidates = candidates or list(overloads)
        elif own and are_twins(form, own[0]):
            candidates = own
        texts[form.with_doc("")] = agreed_value(other.doc for other in candidates) or ""
    return texts


def _add_stub_texts(
    texts: Texts, kind: Kind, stub_opening: str, stub_texts: dict[Overload, str]
) -> Texts:
    """Return the *texts* with a stub's text added wherever no other source has given any.

    *stub_opening* is the stub's general text, and *stub_texts* has its text for each form.
    """
    forms, opening, closing = texts
    if kind == "class":
        # The general text describes the class and the forms describe its constructor, so the stub
        # may supply either one.
        opening = opening or stub_opening
    elif opening or closing:
        # The general text of a function describes all its forms, so no form lacks a text.
        return texts
    elif not any(form.doc for form in forms):
        opening = stub_opening
    described_forms = []
    for form in forms:
        if not form.doc:
            form = form.with_doc(stub_texts.get(form, ""))
        described_forms.append(form)
    return Texts(described_forms, opening, closing)


def _give_opening_to_first_form(texts: Texts, provenance: Provenance) -> Texts:
    """Return the texts, with the opening moved to the first form if that form has no text.

    In a docstring whose later signatures have their own texts, the opening text was written for
    the first signature. A schema and Python's ``@overload`` keep general text apart on purpose, so
    their opening stays where it is.
    """
    first_form, *other_forms = texts.forms
    if first_form.doc or provenance.is_in_schema or provenance.is_python_code:
        return texts
    return Texts([first_form.with_doc(texts.opening), *other_forms], "", texts.closing)


def _without_texts(forms: Sequence[Overload]) -> list[Overload]:
    return [form.with_doc("") for form in forms]


def _is_in_any_form(text: str, forms: Sequence[Overload]) -> bool:
    return any(form.doc and contains_text(form.doc, text) for form in forms)


def _is_docstring_with_one_description(answer: Answer | None) -> bool:
    """Return whether an answer is a hand-written docstring whose signatures all share one text."""
    if answer is None or answer.rank is not Rank.DOCSTRING:
        return False
    return len({form.doc for form in answer.found.forms}) == 1
