"""Decide whether an entry tells a reader more than the object that griffe has collected.

griffe often describes a member well by itself, for example from a good stub. The extension leaves
such a member alone. It steps in if it has more forms or more types, or if griffe would show a raw
docstring with a binder's signature lines in it.
"""

import re
from collections import Counter
from collections.abc import Iterable

import griffe

from .._model import Entry, Parameter
from . import stock

_WORD = re.compile(r"\w+")


def improves_on(member: griffe.Object | None, entry: Entry) -> bool:
    """Return whether the entry is worth showing in place of *member*, which griffe may lack."""
    if member is None or entry.provenance.is_written_for_site:
        return True
    if entry.attribute:
        return _improves_on_attribute(member, entry)
    if isinstance(member, griffe.Function | griffe.Class):
        return _has_better_signatures(member, entry) or _has_raw_docstring(member, entry)
    if stock.is_inspected(member):
        # griffe has mistaken a compiled callable for data.
        return True
    # griffe reads ``fire = _core.fire`` in Python source as an attribute. If that has no docstring,
    # it is not on the page at all, so showing it as a function loses nothing.
    is_function = bool(entry.forms) and entry.kind != "class"
    return member.is_attribute and is_function and not member.docstring


def _improves_on_attribute(member: griffe.Object, entry: Entry) -> bool:
    """Return whether the entry of a property, enum member or constant is better than *member*."""
    assert entry.attribute is not None
    if not isinstance(member, griffe.Attribute):
        # Inspection can mistake an attribute for something else. A parsed definition is trusted.
        return stock.is_inspected(member)
    if entry.attribute.type and not member.annotation:
        return True
    if entry.kind == "enum-member" and stock.is_inspected(member):
        # griffe would show ``<Edge.inside: 1>`` as the value, and the whole enumeration's docstring
        # as the text.
        return True
    return _has_raw_docstring(member, entry)


def _has_better_signatures(member: griffe.Object, entry: Entry) -> bool:
    """Return whether the entry has more forms, parameter names or types than griffe has."""
    forms = entry.forms
    stock_signatures = stock.signatures(member)
    if not forms:
        return False
    if len(forms) > len(stock_signatures):
        return True
    if len(forms) > 1 and stock.is_inspected(member):
        # griffe has the overloads from a stub. It would list them without their prose, together
        # with one more signature that merges them.
        return True

    # Where griffe cannot read a signature, it records ``()`` or ``(*args, **kwargs)``.
    griffe_has_names = any(stock.named_parameters(function) for function in stock_signatures)
    forms_have_names = any(not parameter.stars for form in forms for parameter in form.parameters)
    if forms_have_names and not griffe_has_names:
        return True

    def count_types(parameters: Iterable[Parameter | griffe.Parameter], returns: object) -> int:
        count = sum(1 for parameter in parameters if parameter.annotation)
        if stock.has_return_value(member) and returns:
            count += 1
        return count

    types_in_entry = max(count_types(form.parameters, form.returns) for form in forms)
    types_in_griffe = max(
        count_types(stock.parameters(function), function.returns) for function in stock_signatures
    )
    return types_in_entry > types_in_griffe


def _has_raw_docstring(member: griffe.Object, entry: Entry) -> bool:
    """Return whether griffe would show text that a binder generated, such as signature lines.

    The entry's prose is the docstring without that text. So a docstring is taken to be raw if it
    has words that the prose lacks, such as pybind11's "Overloaded function."
    """
    documented_objects = [member]
    if entry.forms:
        documented_objects += stock.own_constructors(member)
    prose_words = _count_words(" ".join([entry.doc, *entry.prose]))
    for obj in documented_objects:
        text = stock.inspected_text(obj)
        if stock.is_default_constructor_text(text):
            continue
        extra_words = _count_words(text) - prose_words
        if extra_words:
            return True
    return False


def _count_words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))
