"""Carry over into an entry what griffe has read and the entry lacks, so that the page keeps it."""

from dataclasses import replace

import griffe

from .._docstrings.prose import append_new_text, join_paragraphs
from .._model import Entry
from . import stock
from .gain import harm_to_parsed_text, is_users_word, kept_text, readable_value


def with_stock_parts(entry: Entry, member: griffe.Object | None) -> Entry:
    """Return the entry with griffe's type, value and parsed text where those must stay."""
    if member is None:
        return entry
    if entry.attribute:
        return _attribute_entry(entry, member)
    return _callable_entry(entry, member)


def _attribute_entry(entry: Entry, member: griffe.Object) -> Entry:
    shown = entry.attribute
    assert shown is not None
    if isinstance(member, griffe.Attribute) and member.annotation and not shown.type:
        shown = replace(shown, type=str(member.annotation))
    shown = replace(shown, value=shown.value or readable_value(member))
    if is_users_word(entry):
        return replace(
            entry, attribute=shown, doc=append_new_text(kept_text(member, entry), entry.doc)
        )
    return replace(entry, attribute=shown, doc=kept_text(member, entry) or entry.doc)


def _callable_entry(entry: Entry, member: griffe.Object) -> Entry:
    """Keep the text of the stock page if that is a stub's, and the binary has another.

    The text of an object comes from one place, so the forms then stand above the stub's text. Only
    a schema's text is added to it.
    """
    parts = member, *stock.own_constructors(member)
    if any(map(_has_own_inspected_text, parts)) or not harm_to_parsed_text(member, entry):
        return entry
    text = join_paragraphs(*dict.fromkeys(map(stock.parsed_text, parts)))
    if is_users_word(entry):
        return replace(entry, doc=append_new_text(text, entry.doc))
    forms = tuple(form.with_doc("") for form in entry.forms)
    return replace(entry, doc=text, forms=forms, notes="")


def _has_own_inspected_text(obj: griffe.Object) -> bool:
    text = stock.inspected_text(obj)
    return bool(text) and not stock.is_standard_text(text)
