"""Place the authors' text among the forms. The text is never edited.

Each form takes its text from the docstring, or from the stub if the docstring has none for it.
The text of a schema or a plug-in is added to that.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._docstrings import prose
from .._docstrings.match import attach_prose, share_single_description, with_prose
from .._model import Answer, Kind, Overload, Rank
from .._model.forms import current_forms


class Texts(NamedTuple):
    #: Each has the text that is about it alone.
    forms: list[Overload]
    #: The text about the callable as a whole, before and after that of the forms.
    opening: str = ""
    closing: str = ""


def place_texts(
    forms: list[Overload], kind: Kind, best: Answer | None, less_trusted: Sequence[Answer]
) -> Texts:
    """Return the forms with their text. They come with that of the *best* answer."""
    stub = best if best and best.rank is Rank.STUB else None
    from_stub = {}
    if stub:
        from_stub = {form.with_doc(""): form.doc for form in forms}
        texts = Texts([form.with_doc("") for form in forms])
    else:
        texts = _own_texts(forms, best)
    for answer in less_trusted:
        if answer.rank is Rank.STUB:
            stub = answer
        else:
            texts = _with_texts_of(answer, texts, best)
    if stub:
        from_stub = from_stub or _offered_by(stub, texts.forms)
        texts = _with_stub_texts(texts, kind, stub, from_stub)
    if len(forms) > 1 and any(map(_has_one_description, less_trusted)):
        return Texts(share_single_description(texts.forms), texts.opening, texts.closing)
    return texts


def share_general_text(texts: Texts, kind: Kind, rank: Rank | None) -> Texts:
    """Give text that no form has to itself to all of them. A class's own text stays apart."""
    forms, opening, closing = texts
    if opening and any(form.doc and prose.contains_text(form.doc, opening) for form in forms):
        return Texts(forms, "", closing)
    if kind == "class" or not forms:
        return texts
    if any(form.doc for form in forms):
        # A first form without text of its own is the one that the opening was written under.
        if forms[0].doc or rank in (Rank.SCHEMA, Rank.PYTHON):
            return texts
        return Texts([forms[0].with_doc(opening), *forms[1:]], "", closing)
    sharing = current_forms(forms)
    return Texts([with_prose(form, opening, closing) for form in sharing] + forms[len(sharing) :])


def without_repeats(forms: list[Overload]) -> list[Overload]:
    """Take a text from a deprecated form if a current form has it too. They stand apart."""
    current_texts = {form.doc for form in forms if not form.deprecated}
    return [
        form.with_doc("") if form.deprecated and form.doc in current_texts else form
        for form in forms
    ]


def _own_texts(forms: list[Overload], best: Answer | None) -> Texts:
    if best is None:
        return Texts(forms)
    opening = best.found.doc
    if len(best.forms) < len(best.found.forms):
        placeholders = (form for form in best.found.forms if form.placeholder)
        opening = prose.append_new_text(opening, *(form.doc for form in placeholders))
    if best.constructor_doc:
        forms = [with_prose(form, best.constructor_doc) for form in forms]
    return Texts(forms, opening, best.found.notes)


def _with_texts_of(answer: Answer, texts: Texts, best: Answer | None) -> Texts:
    """Add the text of a docstring, a plug-in or Python's ``overload``."""
    forms = texts.forms
    written = answer.found.forms
    if best and written:
        reorder = answer.is_docstring and best.rank is not Rank.SCHEMA
        forms, unplaced = attach_prose(forms, written, reorder)
    else:
        unplaced = [form.doc for form in written]
    if answer.constructor_doc:
        forms = [with_prose(form, answer.constructor_doc) for form in forms]
    _, opening, closing = texts
    if answer.found.doc:
        opening = prose.append_new_text(opening, answer.found.doc)
    for text in unplaced:
        # Text under the first line opens the docstring, so it must open the description.
        if text == written[0].doc or not best:
            opening = prose.append_new_text(opening, text)
        else:
            closing = prose.append_new_text(closing, text)
    if answer.found.notes:
        closing = prose.append_new_text(closing, answer.found.notes)
    return Texts(forms, opening, closing)


def _offered_by(stub: Answer, forms: Sequence[Overload]) -> dict[Overload, str]:
    """Return the stub's text for each form, under that form without its text."""
    if not forms or not any(form.doc for form in stub.found.forms):
        return {}
    bare = [form.with_doc("") for form in forms]
    described, _ = attach_prose(bare, stub.found.forms, reorder=False)
    return {form: other.doc for form, other in zip(bare, described, strict=True)}


def _with_stub_texts(texts: Texts, kind: Kind, stub: Answer, offered: dict[Overload, str]) -> Texts:
    forms, opening, closing = texts
    # A function's general text is about all its forms. That of a class is about the class.
    if kind != "class" and (opening or closing):
        return texts
    has_text = opening or (kind != "class" and any(form.doc for form in forms))
    if not has_text:
        opening = stub.found.doc
    forms = [form if form.doc else form.with_doc(offered.get(form, "")) for form in forms]
    return Texts(forms, opening, closing)


def _has_one_description(answer: Answer) -> bool:
    return answer.rank is Rank.DOCSTRING and len({form.doc for form in answer.found.forms}) == 1
