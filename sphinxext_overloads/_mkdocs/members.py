"""Write an entry into griffe's object for it, and make that object where griffe has none."""

import contextlib
from collections.abc import Sequence
from typing import Any, TypeVar

import griffe

from .._display.attributes import traits
from .._display.blocks import Box, blocks_of
from .._display.settings import Settings
from .._docstrings.prose import clean, join
from .._model import Entry, Overload
from .._model.values import full_name
from .._objects.constructors import CONSTRUCTORS
from .page import Page

Holder = griffe.Module | griffe.Class
_Member = TypeVar("_Member", bound=griffe.Object)
_OURS = "sphinxext_overloads"
_KINDS = list(griffe.ParameterKind)
_LABELS = {"static": "staticmethod", "classmethod": "classmethod"}


def resolved(member: Any) -> griffe.Object | None:
    """What an alias leads to; ``None`` if that is nowhere, as is common with binders."""
    with contextlib.suppress(griffe.AliasResolutionError, griffe.CyclicAliasError):
        found: griffe.Object | None = member.final_target if member and member.is_alias else member
        return found
    return None


def describe(
    holder: Holder,
    last: str,
    member: griffe.Object | None,
    entry: Entry,
    loader: griffe.GriffeLoader,
    settings: Settings,
) -> griffe.Object | None:
    """The object that now stands under *last* in *holder*."""

    def of_type(cls: type[_Member]) -> _Member:
        if isinstance(member, cls):
            return member
        made = cls(last, lineno=member.lineno if member else None)
        made.docstring = member.docstring if member and entry.attribute else None
        holder.set_member(last, made)
        return made

    def document(obj: griffe.Object, text: str) -> None:
        parser, options = loader.docstring_parser, loader.docstring_options
        obj.docstring = griffe.Docstring(text, parent=obj, parser=parser, parser_options=options)

    if entry.attribute:
        data = of_type(griffe.Attribute)
        # Without a docstring, mkdocstrings leaves a member out, as autodoc does.
        if entry.doc or data.docstring or entry.kind == "enum-member":
            written = data.docstring and data.docstring.lineno  # Not its type's docstring.
            stock = data.docstring.value if data.docstring and written else ""
            document(data, entry.doc or stock)
        _as_attribute(data, entry)
        return data
    if entry.kind in (None, "python") or not (entry.forms or entry.doc or entry.kind == "class"):
        return None
    if entry.kind == "module":
        module = member or griffe.Module(last, filepath=holder.module.filepath)
        document(module, clean(entry.doc))
        holder.set_member(last, module)
        return module
    obj = of_type(griffe.Class) if entry.kind == "class" else of_type(griffe.Function)
    if not entry.forms:
        if entry.doc:
            document(obj, clean(entry.doc))
        return obj
    blocks = blocks_of(entry, settings.deprecated == "hide", Box)
    forms = [form for block in blocks for form in block.forms]
    document(obj, join(*entry.prose))
    _show(obj, Page(entry, blocks, lambda forms: _function(obj, forms)))
    if isinstance(obj, griffe.Function):
        _as_function(obj, forms)
    return obj


def _show(obj: griffe.Object, page: Page) -> None:
    obj.extra[_OURS]["page"] = page
    obj.extra["mkdocstrings"]["template"] = f"overloads/{obj.kind.value}.html.jinja"


def _as_attribute(data: griffe.Attribute, entry: Entry) -> None:
    assert entry.attribute is not None
    shown = entry.attribute
    data.annotation = _expression(shown.type, [shown.as_form], data.module) or data.annotation
    data.value = shown.value
    data.labels = {*traits(shown), *(["property"] if entry.kind == "property" else ())}
    _show(data, Page(entry))


def _as_function(function: griffe.Function, forms: Sequence[Overload]) -> None:
    """Fill griffe's own record too, for other templates and tools."""
    each = [_function(function, [form]) for form in forms]
    function.overloads = each if len(each) > 1 else None
    function.parameters, function.returns = each[0].parameters, each[0].returns
    function.labels -= {*_LABELS.values(), "async", "builtin", "method descriptor", "property"}
    function.labels |= set.intersection(*(one.labels for one in each))
    if function.name in CONSTRUCTORS and function.parent and function.parent.extra[_OURS]:
        function.extra[_OURS]["shown_by_class"] = True


def _function(obj: griffe.Object, forms: Sequence[Overload]) -> griffe.Function:
    """One with the parameters of all *forms*, each with the union of its types."""
    parameters = []
    for name in dict.fromkeys(p.name for form in forms for p in form.parameters):
        own = [p for form in forms for p in form.parameters if p.name == name]
        types = " | ".join(dict.fromkeys(p.annotation for p in own if p.annotation))
        default = {"*": "()", "**": "{}"}.get(own[0].stars, own[0].default)
        annotation, kind = _expression(types, forms, obj.module), _KINDS[own[0].kind]
        parameters.append(griffe.Parameter(name, annotation=annotation, kind=kind, default=default))
    results = " | ".join(dict.fromkeys(form.returns for form in forms if form.returns))
    made = griffe.Function(
        obj.name,
        parameters=griffe.Parameters(*parameters),
        returns=_expression(results, forms, obj.module),
        parent=obj.parent,
    )
    if len(forms) == 1:
        (form,) = forms
        made.docstring = griffe.Docstring(form.doc, parent=made) if form.doc else None
        made.deprecated = form.deprecated
        made.labels = {*filter(None, [_LABELS.get(form.kind), "async" * form.asynchronous])}
    return made


def _expression(
    text: str | None, forms: Sequence[Overload], scope: griffe.Object
) -> str | griffe.Expr | None:
    """A type of some *forms* for griffe's tables, which link the names in it."""
    if not text:
        return None
    holder = griffe.Docstring("", parent=scope)
    parsed = griffe.parse_docstring_annotation(text, holder, griffe.LogLevel.debug)
    links = dict(link for form in forms for link in form.links)
    for part in parsed.iterate(flat=True) if isinstance(parsed, griffe.Expr) else ():
        if isinstance(part, griffe.ExprName) and part.parent is scope:
            home, _, last = full_name(part.name, links).rpartition(".")
            part.parent = home if home and last == part.name else scope
    return parsed
