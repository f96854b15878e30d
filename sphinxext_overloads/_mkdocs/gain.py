"""Decide whether an entry tells a reader more than griffe's own record, and whether it does harm.

An object is left as griffe read it unless the entry has forms or a type to add.
"""

import re
from collections import Counter
from collections.abc import Sequence

import griffe

from .._display.attribute_text import without_type_line
from .._display.safety import Description, find_harm, find_harm_to_callable
from .._model import UNKNOWN, Entry, Overload, Rank
from .._model.loaded import find_loaded
from .._objects.constructors import CONSTRUCTORS
from .._objects.enums import is_enum
from .._objects.identity import module_of
from .._objects.native import in_standard_library
from .._objects.subject import Subject
from .._signatures.tidy import tidy_default
from . import stock

_WORD = re.compile(r"\w+")


def is_users_word(entry: Entry) -> bool:
    """Return whether a schema gives the entry. A snapshot only stands in for the binary."""
    return entry.rank is Rank.SCHEMA and not entry.is_final


def adds_to(member: griffe.Object | None, entry: Entry) -> bool:
    """Return whether the entry is worth showing in place of what griffe has read."""
    if member is None or is_users_word(entry):
        return True
    if entry.attribute:
        return _adds_to_attribute(member, entry)
    if isinstance(member, griffe.Function | griffe.Class):
        return _adds_forms(member, entry) or _shows_raw_docstring(member, entry)
    if stock.is_inspected(member):
        return True  # griffe takes some compiled functions for data.
    # An assignment such as ``fire = _core.fire`` is not on the page unless it has a docstring.
    is_function = bool(entry.forms) and entry.kind != "class"
    return member.is_attribute and is_function and not member.docstring


def harm_of(member: griffe.Object | None, entry: Entry, subject: Subject | None) -> str | None:
    """Return what the reader would lose if the entry took the place of *member*."""
    if member is None or is_users_word(entry):
        return None
    if entry.attribute:
        ours = Description(entry.doc, entry.attribute.value)
        return find_harm(Description(_attribute_text(member, entry), readable_value(member)), ours)
    if not entry.forms:
        return find_harm(Description(stock.parsed_text(member)), Description(entry.doc))
    return _lost_type(member, entry) or _harm_to_text(member, entry, subject)


def harm_to_parsed_text(member: griffe.Object, entry: Entry) -> str | None:
    """Return what the entry's prose loses or repeats of docstrings in Python source or a stub."""
    texts = [stock.parsed_text(part) for part in (member, *stock.own_constructors(member))]
    notices = [f"Deprecated: {form.deprecated}" for form in entry.forms if form.deprecated]
    return find_harm(Description("\n\n".join(texts)), Description("\n".join(entry.prose + notices)))


def readable_value(member: griffe.Object | None) -> str | None:
    """Return the value that the stock page shows, unless it is as useless as ``<Foo object>``."""
    if not isinstance(member, griffe.Attribute) or member.value is None:
        return None
    text = str(member.value)
    if stock.is_parsed(member):
        return None if text == "..." else text
    is_opaque = text.startswith("<") and tidy_default(text) == UNKNOWN
    return None if is_opaque else text


def kept_text(member: griffe.Object, entry: Entry) -> str:
    """Return the text of an attribute that stays on the page, whatever the entry says.

    griffe gives a constant the docstring of its type. That of ``int`` or of an enumeration says
    nothing about the constant, but a library may well document a singleton through its class.
    """
    if entry.kind != "constant" or stock.parsed_text(member):
        return stock.parsed_text(member)
    cls = type(find_loaded(entry.name))
    is_librarys = not (in_standard_library(module_of(cls)) or is_enum(cls))
    return stock.inspected_text(member) if is_librarys else ""


def _adds_to_attribute(member: griffe.Object, entry: Entry) -> bool:
    assert entry.attribute is not None
    if not isinstance(member, griffe.Attribute):
        return stock.is_inspected(member)
    if entry.attribute.type and not member.annotation:
        return True
    # griffe shows ``<Edge.inside: 1>`` as the value of a member, above the text of its class.
    is_raw_member = entry.kind == "enum-member" and stock.is_inspected(member)
    return is_raw_member or _shows_raw_docstring(member, entry)


def _adds_forms(member: griffe.Object, entry: Entry) -> bool:
    """Return whether the entry has more forms or more types than griffe's signatures."""
    known = stock.signatures(member)
    if len(entry.forms) > len(known):
        return True
    if not entry.forms:
        return False
    # griffe lists a stub's overloads without their text, under a signature that merges them.
    if len(entry.forms) > 1 and stock.is_inspected(member):
        return True
    # Where griffe cannot read a signature, it has ``()`` or ``(*args, **kwargs)``.
    if any(map(_names_parameter, entry.forms)) and not any(map(stock.named_parameters, known)):
        return True
    ours = max(_types_in_form(form, member) for form in entry.forms)
    return ours > max(_types_in_function(function, member) for function in known)


def _names_parameter(form: Overload) -> bool:
    return any(not parameter.stars for parameter in form.parameters)


def _types_in_form(form: Overload, member: griffe.Object) -> int:
    count = sum(bool(parameter.annotation) for parameter in form.parameters)
    return count + bool(_has_result(member) and form.returns)


def _types_in_function(function: griffe.Function, member: griffe.Object) -> int:
    count = sum(bool(parameter.annotation) for parameter in stock.parameters(function))
    return count + bool(_has_result(member) and function.returns)


def _has_result(member: griffe.Object) -> bool:
    return member.is_function and member.name not in CONSTRUCTORS


def _shows_raw_docstring(member: griffe.Object, entry: Entry) -> bool:
    """Return whether griffe shows what a binder wrote for machines, such as signature lines."""
    parts = [member]
    if entry.forms:
        parts += stock.own_constructors(member)
    ours = Counter(_WORD.findall(" ".join([entry.doc, *entry.prose])))
    for text in map(stock.inspected_text, parts):
        if not stock.is_standard_text(text) and Counter(_WORD.findall(text)) - ours:
            return True
    return False


def _attribute_text(member: griffe.Object, entry: Entry) -> str:
    """Return the attribute's own text."""
    assert entry.attribute is not None
    if entry.kind != "property" or entry.attribute.static:
        return kept_text(member, entry)
    return without_type_line(stock.parsed_text(member) or stock.inspected_text(member), entry)


def _harm_to_text(member: griffe.Object, entry: Entry, subject: Subject | None) -> str | None:
    parts = member, *stock.own_constructors(member)
    if subject is None or not any(map(stock.inspected_text, parts)):
        return harm_to_parsed_text(member, entry)
    return find_harm_to_callable(entry, subject, entry.prose) or harm_to_parsed_text(member, entry)


def _lost_type(member: griffe.Object, entry: Entry) -> str | None:
    """Return a type that griffe has for a parameter or the result, and that no form has."""
    functions = stock.signatures(member)
    untyped = _untyped_names(entry.forms)
    for function in functions:
        for parameter in stock.parameters(function):
            if parameter.name in untyped and _says_something(parameter.annotation):
                return f"the type of {parameter.name} would be lost"
    has_result_type = any(_says_something(function.returns) for function in functions)
    if _has_result(member) and has_result_type and not any(form.returns for form in entry.forms):
        return "the type of the result would be lost"
    return None


def _untyped_names(forms: Sequence[Overload]) -> set[str]:
    every = [parameter for form in forms for parameter in form.parameters]
    return {each.name for each in every} - {each.name for each in every if each.annotation}


def _says_something(annotation: object) -> bool:
    last_name = str(annotation).rpartition(".")[2]
    return annotation is not None and last_name not in ("Any", "Incomplete", "object")
