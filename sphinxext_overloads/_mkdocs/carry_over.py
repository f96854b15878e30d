"""Copy into an entry the text, type or value that only griffe has, so that the page keeps it.

For example, a compiled function may have typed forms, while its stub has no types but a better
docstring. The page should then show the forms above the stub's docstring.
"""

from dataclasses import replace

import griffe

from .._docstrings.prose import append_new_text, join_paragraphs
from .._model import Entry
from . import stock
from .harm import attribute_text_to_keep, find_harm_to_parsed_text


def carry_over_from_griffe(entry: Entry, member: griffe.Object | None) -> Entry:
    """Return the entry with whatever text, type or value of *member* must stay on the page."""
    if member is None:
        return entry
    if entry.attribute:
        return _carry_over_to_attribute(entry, member)
    return _carry_over_to_callable(entry, member)


def _carry_over_to_attribute(entry: Entry, member: griffe.Object) -> Entry:
    """Return an attribute's entry with griffe's text, and griffe's type and value if it has none.

    griffe's text replaces the entry's, except that the text of a schema is added after it.
    """
    attribute = entry.attribute
    assert attribute is not None
    if not attribute.type and isinstance(member, griffe.Attribute) and member.annotation:
        attribute = replace(attribute, type=str(member.annotation))
    if not attribute.value:
        attribute = replace(attribute, value=stock.readable_value(member))

    stock_text = attribute_text_to_keep(member, entry)
    if entry.provenance.is_written_for_site:
        text = append_new_text(stock_text, entry.doc)
    else:
        text = stock_text or entry.doc
    return replace(entry, attribute=attribute, doc=text)


def _carry_over_to_callable(entry: Entry, member: griffe.Object) -> Entry:
    """Return a callable's entry with the docstring that griffe parsed, if that would be harmed.

    This happens when griffe shows a docstring from a stub or Python source, and the compiled
    object has a different one. Mixing the two could say things twice, so the parsed docstring
    replaces all of the entry's prose. Only the text of a schema is kept, and is added after it.
    """
    documented_objects = stock.with_constructors(member)
    if any(_has_custom_inspected_text(obj) for obj in documented_objects):
        # griffe shows the compiled object's ``__doc__``, so the entry's prose must not be dropped.
        return entry
    if not find_harm_to_parsed_text(member, entry):
        return entry

    distinct_texts = dict.fromkeys(stock.parsed_text(obj) for obj in documented_objects)
    parsed_text = join_paragraphs(*distinct_texts)
    if entry.provenance.is_written_for_site:
        return replace(entry, doc=append_new_text(parsed_text, entry.doc))
    forms_without_prose = tuple(form.with_doc("") for form in entry.forms)
    return replace(entry, doc=parsed_text, forms=forms_without_prose, notes="")


def _has_custom_inspected_text(obj: griffe.Object) -> bool:
    """Return whether griffe shows the object's ``__doc__``, and that is not a CPython default."""
    text = stock.inspected_text(obj)
    return bool(text) and not stock.is_default_constructor_text(text)
