"""Turn forms into griffe's records of functions and types."""

from collections.abc import Iterable, Sequence

import griffe

from .._model import Overload
from .._model.values import full_name

_KINDS = list(griffe.ParameterKind)
_KIND_LABELS = {"static": "staticmethod", "classmethod": "classmethod"}
#: The labels that a form decides.
FORM_LABELS = {*_KIND_LABELS.values(), "async"}
#: griffe gives these defaults to ``*args`` and ``**kwargs``.
_STAR_DEFAULTS = {"*": "()", "**": "{}"}


def function_of(obj: griffe.Object, forms: Sequence[Overload]) -> griffe.Function:
    """Return a function with the parameters of all *forms*, each with the union of its types."""
    names = dict.fromkeys(parameter.name for form in forms for parameter in form.parameters)
    made = griffe.Function(
        obj.name,
        parameters=griffe.Parameters(*(_parameter(name, forms, obj.module) for name in names)),
        returns=expression(_union(form.returns for form in forms), forms, obj.module),
        parent=obj.parent,
    )
    if len(forms) == 1:
        (form,) = forms
        made.docstring = griffe.Docstring(form.doc, parent=made) if form.doc else None
        made.deprecated = form.deprecated
        if form.kind in _KIND_LABELS:
            made.labels.add(_KIND_LABELS[form.kind])
        if form.asynchronous:
            made.labels.add("async")
    return made


def scope_of(obj: griffe.Object, forms: Sequence[Overload]) -> griffe.Object:
    """Return the object in which griffe's parsers find the types for the prose of *forms*."""
    function = function_of(obj, forms)
    if not isinstance(obj, griffe.Class):
        return function
    # The prose of a class may list attributes as well as parameters.
    cls = griffe.Class(obj.name, bases=obj.bases, parent=obj.parent)
    cls.members = {**obj.members, "__init__": function}
    return cls


def any_arguments() -> griffe.Parameters:
    """Return ``(*args, **kwargs)``, because no parameters at all would be a claim."""
    kinds = griffe.ParameterKind
    return griffe.Parameters(
        griffe.Parameter("args", kind=kinds.var_positional, default=_STAR_DEFAULTS["*"]),
        griffe.Parameter("kwargs", kind=kinds.var_keyword, default=_STAR_DEFAULTS["**"]),
    )


def expression(
    text: str | None, forms: Sequence[Overload], scope: griffe.Object
) -> str | griffe.Expr | None:
    """Return a type of some *forms* for griffe's tables, which link the names in it."""
    if not text:
        return None
    holder = griffe.Docstring("", parent=scope)
    parsed = griffe.parse_docstring_annotation(text, holder, griffe.LogLevel.debug)
    if not isinstance(parsed, griffe.Expr):
        return parsed
    links = dict(link for form in forms for link in form.links)
    for part in parsed.iterate(flat=True):
        if isinstance(part, griffe.ExprName) and part.parent is scope:
            home, _, last = full_name(part.name, links).rpartition(".")
            if home and last == part.name:
                part.parent = home
    return parsed


def _parameter(name: str, forms: Sequence[Overload], scope: griffe.Object) -> griffe.Parameter:
    own = [parameter for form in forms for parameter in form.parameters if parameter.name == name]
    annotation = expression(_union(parameter.annotation for parameter in own), forms, scope)
    default = _STAR_DEFAULTS.get(own[0].stars, own[0].default)
    return griffe.Parameter(name, annotation=annotation, kind=_KINDS[own[0].kind], default=default)


def _union(types: Iterable[str | None]) -> str:
    return " | ".join(dict.fromkeys(filter(None, types)))
