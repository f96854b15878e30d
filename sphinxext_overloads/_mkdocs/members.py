"""Write an entry into griffe's object for it, and make that object where griffe has none."""

from collections.abc import Sequence
from typing import TypeVar

import griffe

from .._display.attribute_text import traits
from .._display.blocks import Box, blocks_of
from .._docstrings.prose import clean_docstring, join_paragraphs
from .._model import Entry, Overload, Rank
from . import stock
from .finder import Finding
from .functions import FORM_LABELS, any_arguments, expression, function_of
from .gain import is_users_word
from .page import Page, docstring_of

_Member = TypeVar("_Member", bound=griffe.Object)
_OURS = "sphinxext_overloads"
#: The labels that griffe gives to a compiled function by its type, which say nothing to a reader.
_INSPECTION_LABELS = {"builtin", "method descriptor", "property"}


class Writer:
    def __init__(self, loader: griffe.GriffeLoader, hides_deprecated: bool) -> None:
        self._loader = loader
        self._hides_deprecated = hides_deprecated

    def write(
        self, name: str, member: griffe.Object | None, holder: stock.Holder, found: Finding
    ) -> griffe.Object:
        """Return the object that describes the entry, which is now a member of *holder*."""
        entry = found.entry
        last = name.rpartition(".")[2]
        if entry.kind == "module":
            module = member or griffe.Module(last, filepath=holder.module.filepath)
            module.docstring = self._docstring(module, clean_docstring(entry.doc))
            holder.set_member(last, module)
            return module
        is_shown = _is_shown(last, member, found)
        obj: griffe.Object
        if entry.attribute:
            obj = self._write_attribute(_of_type(griffe.Attribute, last, member, holder), entry)
        elif entry.kind == "class":
            obj = self._write_class(_of_type(griffe.Class, last, member, holder), entry)
        else:
            function = _of_type(griffe.Function, last, member, holder)
            if function is not member:
                function.parameters = any_arguments()
            obj = self._write_function(function, entry)
        obj.docstring = self._docstring(obj, join_paragraphs(*entry.prose)) if is_shown else None
        return obj

    def _write_attribute(self, data: griffe.Attribute, entry: Entry) -> griffe.Attribute:
        shown = entry.attribute
        assert shown is not None
        data.annotation = expression(shown.type, [shown.as_form], data.module)
        data.value = shown.value
        data.labels = set(traits(shown))
        if entry.kind == "property":
            data.labels.add("property")
        _show(data, Page(data, entry))
        return data

    def _write_class(self, cls: griffe.Class, entry: Entry) -> griffe.Class:
        if entry.forms:
            self._show_forms(cls, entry)
            # The class now has their forms and text. The template leaves only their anchors.
            for constructor in stock.own_constructors(cls):
                if constructor.is_function:
                    _use_our_template(constructor)
        return cls

    def _write_function(self, function: griffe.Function, entry: Entry) -> griffe.Function:
        """Show the forms, and fill griffe's own record too, for other templates and tools."""
        if not entry.forms:
            return function
        each = [function_of(function, [form]) for form in self._show_forms(function, entry)]
        function.overloads = each if len(each) > 1 else None
        function.parameters = each[0].parameters
        function.returns = each[0].returns
        function.labels -= FORM_LABELS | _INSPECTION_LABELS
        function.labels |= set.intersection(*(one.labels for one in each))
        return function

    def _show_forms(self, obj: griffe.Object, entry: Entry) -> Sequence[Overload]:
        """Give the object a page with the entry's forms, and return those that it shows."""
        blocks = blocks_of(entry, self._hides_deprecated, Box)
        _show(obj, Page(obj, entry, blocks))
        return [form for block in blocks for form in block.forms]

    def _docstring(self, obj: griffe.Object, text: str) -> griffe.Docstring:
        docstring = docstring_of(text, obj)
        docstring.parser = self._loader.docstring_parser
        docstring.parser_options = self._loader.docstring_options
        return docstring


def _is_shown(last: str, member: griffe.Object | None, found: Finding) -> bool:
    """Return whether the object gets a docstring, without which mkdocstrings leaves it out."""
    entry, subject = found
    if member is not None and member.docstring:
        return True
    if member is not None and last.startswith("__") and not is_users_word(entry):
        return False
    if entry.prose or entry.kind == "enum-member":
        return True
    if entry.attribute:
        return False
    # A docstring that holds only signatures counts, as it does when griffe inspects it.
    return entry.rank is Rank.SCHEMA or entry.is_final or bool(subject and subject.doc)


def _of_type(
    cls: type[_Member], last: str, member: griffe.Object | None, holder: stock.Holder
) -> _Member:
    """Return *member* if it has the type, and otherwise put a new object in its place."""
    if isinstance(member, cls):
        return member
    made = cls(last, lineno=member.lineno if member else None)
    holder.set_member(last, made)
    return made


def _show(obj: griffe.Object, page: Page) -> None:
    obj.extra[_OURS]["page"] = page
    _use_our_template(obj)


def _use_our_template(obj: griffe.Object) -> None:
    obj.extra["mkdocstrings"]["template"] = f"overloads/{obj.kind.value}.html.jinja"
