"""Check that showing an entry takes nothing away from what the page has without the extension.

*Harm* is any text, type or value that would be lost, or any text that would be repeated. The
functions here describe it in a phrase for the debug log, such as "the type of heat would be lost".
If there is harm, the member stays as griffe read it.
"""

from collections.abc import Sequence

import griffe

from .._display.attribute_text import is_described_by_its_class, without_type_line
from .._display.safety import Description, find_harm, find_harm_to_callable
from .._model import Entry, Overload
from .._model.loaded import find_loaded
from .._objects.subject import Subject
from . import stock


def find_harm_to_member(
    member: griffe.Object | None, entry: Entry, subject: Subject | None
) -> str | None:
    """Return the harm of showing the entry in place of *member*, or ``None`` if there is none."""
    # The author of a schema may replace a description on purpose.
    if member is None or entry.provenance.is_written_for_site:
        return None
    if entry.attribute:
        before = Description(_stock_attribute_text(member, entry), stock.readable_value(member))
        after = Description(entry.doc, entry.attribute.value)
        return find_harm(before, after)
    if not entry.forms:
        return find_harm(Description(stock.parsed_text(member)), Description(entry.doc))
    return (
        _find_lost_type(member, entry)
        or _find_harm_to_inspected_text(member, entry, subject)
        or find_harm_to_parsed_text(member, entry)
    )


def find_harm_to_parsed_text(member: griffe.Object, entry: Entry) -> str | None:
    """Return what the entry's prose loses or repeats of a docstring in Python source or a stub.

    For a class, the docstrings of its constructors count too.
    """
    parsed_texts = [stock.parsed_text(obj) for obj in stock.with_constructors(member)]
    # A form keeps its deprecation notice apart from its prose, but the page shows both.
    notices = [f"Deprecated: {form.deprecated}" for form in entry.forms if form.deprecated]
    before = Description("\n\n".join(parsed_texts))
    after = Description("\n".join(entry.prose + notices))
    return find_harm(before, after)


def attribute_text_to_keep(member: griffe.Object, entry: Entry) -> str:
    """Return the text that griffe has for an attribute and that must stay on the page, or "".

    Text from Python source or a stub always stays. For an inspected constant, griffe has the
    docstring of the value's class.
    """
    parsed_text = stock.parsed_text(member)
    if parsed_text or entry.kind != "constant":
        return parsed_text
    if is_described_by_its_class(find_loaded(entry.name)):
        return stock.inspected_text(member)
    return ""


def _stock_attribute_text(member: griffe.Object, entry: Entry) -> str:
    """Return the text that griffe has for the attribute, and that the entry must not lose."""
    assert entry.attribute is not None
    is_instance_property = entry.kind == "property" and not entry.attribute.static
    if not is_instance_property:
        return attribute_text_to_keep(member, entry)
    text = stock.parsed_text(member) or stock.inspected_text(member)
    # A first line such as ``Kiln.heat: int`` is not lost, because the entry shows that type.
    return without_type_line(text, entry)


def _find_harm_to_inspected_text(
    member: griffe.Object, entry: Entry, subject: Subject | None
) -> str | None:
    """Return what the entry's prose loses or repeats of ``__doc__``, if griffe shows that text."""
    if subject is None:
        return None
    if not any(stock.inspected_text(obj) for obj in stock.with_constructors(member)):
        return None
    return find_harm_to_callable(entry, subject, entry.prose)


def _find_lost_type(member: griffe.Object, entry: Entry) -> str | None:
    """Return the harm if griffe has a type for a parameter or the result, and no form has one."""
    stock_signatures = stock.signatures(member)
    untyped_names = _find_untyped_names(entry.forms)
    for function in stock_signatures:
        for parameter in stock.parameters(function):
            if parameter.name in untyped_names and _is_informative(parameter.annotation):
                return f"the type of {parameter.name} would be lost"
    if stock.has_return_value(member) and _loses_return_type(stock_signatures, entry.forms):
        return "the type of the result would be lost"
    return None


def _loses_return_type(
    stock_signatures: Sequence[griffe.Function], forms: Sequence[Overload]
) -> bool:
    """Return whether one of griffe's signatures has a useful return type, and no form has any."""
    if any(form.returns for form in forms):
        return False
    return any(_is_informative(function.returns) for function in stock_signatures)


def _find_untyped_names(forms: Sequence[Overload]) -> set[str]:
    """Return the names of the parameters that have a type in none of the forms."""
    all_names = set()
    typed_names = set()
    for form in forms:
        for parameter in form.parameters:
            all_names.add(parameter.name)
            if parameter.annotation:
                typed_names.add(parameter.name)
    return all_names - typed_names


def _is_informative(annotation: object) -> bool:
    """Return whether there is an annotation, and it says more than ``typing.Any`` does."""
    if annotation is None:
        return False
    short_name = str(annotation).rpartition(".")[2]
    return short_name not in ("Any", "Incomplete", "object")
