"""Convert forms and their types into griffe's own classes.

A form holds its types as text. griffe's docstring parsers and the templates of mkdocstrings need
``griffe.Function`` objects instead, whose types are expression trees with names that can be linked.
"""

from collections.abc import Iterable, Sequence

import griffe

from .._model import Overload, Parameter
from .._model.values import full_name

#: griffe lists the kinds of parameter in the same order as ``inspect`` does, so a kind from
#: ``inspect``, which is an integer, is an index into this list.
_PARAMETER_KINDS = list(griffe.ParameterKind)
#: The label that griffe shows beside a function, for each kind of form that has one.
_KIND_LABELS = {"static": "staticmethod", "classmethod": "classmethod"}
#: All the labels that ``make_function`` may give to a function.
FORM_LABELS = {*_KIND_LABELS.values(), "async"}
#: griffe gives these defaults to ``*args`` and ``**kwargs``.
_STAR_DEFAULTS = {"*": "()", "**": "{}"}


def make_function(obj: griffe.Object, forms: Sequence[Overload]) -> griffe.Function:
    """Return a new function that has the name and parent of *obj*, and the parameters of *forms*.

    Several forms are pooled by parameter name: ``(a: int)`` and ``(a: str, b)`` give
    ``(a: int | str, b)``. A single form also gives the function its docstring and labels.
    """
    parameters_by_name: dict[str, list[Parameter]] = {}
    for form in forms:
        for parameter in form.parameters:
            parameters_by_name.setdefault(parameter.name, []).append(parameter)

    parameters = []
    for namesakes in parameters_by_name.values():
        # A pooled parameter has the kind and the default of the first one with its name.
        first = namesakes[0]
        union = _join_as_union(parameter.annotation for parameter in namesakes)
        pooled = griffe.Parameter(
            first.name,
            annotation=parse_type(union, forms, obj.module),
            kind=_PARAMETER_KINDS[first.kind],
            default=_STAR_DEFAULTS.get(first.stars, first.default),
        )
        parameters.append(pooled)

    return_type = _join_as_union(form.returns for form in forms)
    function = griffe.Function(
        obj.name,
        parameters=griffe.Parameters(*parameters),
        returns=parse_type(return_type, forms, obj.module),
        parent=obj.parent,
    )
    if len(forms) == 1:
        form = forms[0]
        if form.doc:
            function.docstring = griffe.Docstring(form.doc, parent=function)
        function.deprecated = form.deprecated
        if form.kind in _KIND_LABELS:
            function.labels.add(_KIND_LABELS[form.kind])
        if form.asynchronous:
            function.labels.add("async")
    return function


def make_docstring_parent(obj: griffe.Object, forms: Sequence[Overload]) -> griffe.Object:
    """Return a temporary object to be the parent of a docstring that describes *forms* of *obj*.

    When a section such as ``Args:`` gives no type for a name, griffe's parser takes the type from
    the docstring's parent. *obj* itself will not do, because each form has different types.
    """
    function = make_function(obj, forms)
    if not isinstance(obj, griffe.Class):
        return function
    # The prose of a class may list attributes as well as parameters, so the members are needed too.
    cls = griffe.Class(obj.name, bases=obj.bases, parent=obj.parent)
    cls.members = {**obj.members, "__init__": function}
    return cls


def make_placeholder_parameters() -> griffe.Parameters:
    """Return ``(*args, **kwargs)``, for a function whose real parameters are not known.

    An empty parameter list would wrongly tell the reader that the function takes no arguments.
    """
    kinds = griffe.ParameterKind
    return griffe.Parameters(
        griffe.Parameter("args", kind=kinds.var_positional, default=_STAR_DEFAULTS["*"]),
        griffe.Parameter("kwargs", kind=kinds.var_keyword, default=_STAR_DEFAULTS["**"]),
    )


def parse_type(
    text: str | None, forms: Sequence[Overload], scope: griffe.Object
) -> str | griffe.Expr | None:
    """Return a type from *forms* as a griffe expression, whose names mkdocstrings can link.

    In ``list[Point]``, the name ``Point`` leads to ``planegeom.Point`` if the forms record that
    full name. griffe resolves other names in *scope*. Text that it cannot parse stays a string.
    """
    if not text:
        return None
    # griffe's parser of annotations takes its scope from the parent of a docstring.
    empty_docstring = griffe.Docstring("", parent=scope)
    expression = griffe.parse_docstring_annotation(text, empty_docstring, griffe.LogLevel.debug)
    if isinstance(expression, griffe.Expr):
        _qualify_names(expression, forms, scope)
    return expression


def _qualify_names(
    expression: griffe.Expr, forms: Sequence[Overload], scope: griffe.Object
) -> None:
    """Make the short names in an expression lead to the full names that the forms record."""
    links: dict[str, str] = {}
    for form in forms:
        links.update(form.links)
    for part in expression.iterate(flat=True):
        if isinstance(part, griffe.ExprName) and part.parent is scope:
            parent_name, _, short_name = full_name(part.name, links).rpartition(".")
            if parent_name and short_name == part.name:
                # If the parent of a name is a string, griffe links to ``<parent>.<name>``.
                part.parent = parent_name


def _join_as_union(types: Iterable[str | None]) -> str:
    """Return the distinct types as a union: ``["int", None, "str", "int"]`` gives ``int | str``."""
    distinct_types = dict.fromkeys(text for text in types if text)
    return " | ".join(distinct_types)
