"""Fold several overloads of a hand-written stub into one form, if they are really one call.

The author of a stub often writes overloads only to give a type checker precise types::

    def mix(a: T, b: T, *, key: None = None) -> T: ...
    def mix(a: T, b: T, *, key: Callable) -> T: ...

To a reader of the documentation this is one way to call the function, so it is shown as
``(a: T, b: T, *, key=None) -> T``. The overloads that are folded together are called *variants*.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._docstrings.prose import append_new_text
from .._model import Answer, Overload, StubStyle
from .._signatures.combine import combine
from .._signatures.compare import have_same_shape
from .._signatures.scan import split_union

#: A union with more alternatives than this is too long for a person to read.
_LONGEST_UNION = 4


def fold_stub_forms(stub: Answer, docstring_forms: Sequence[Overload]) -> list[Overload]:
    """Return the forms of a stub, with each group of variants folded into one form."""
    forms = []
    for variants in _group_variants(stub, docstring_forms):
        forms += _fold_variants(variants, stub.stub_style)
    return forms


def _group_variants(stub: Answer, docstring_forms: Sequence[Overload]) -> list[list[Overload]]:
    """Return the forms of a stub in groups that may each be one call.

    Two forms are in one group if they have the same deprecation notice, and either:

    * one signature line of the docstring describes both, and their positional parameters have the
      same names; or
    * no line describes them, the stub is generic (it uses type variables or a typed ``self``), and
      all their parameters have the same names and kinds.
    """
    matcher = FormMatcher(stub.forms)
    groups: dict[Hashable, list[Overload]] = {}
    for index, form in enumerate(stub.forms):
        key: Hashable
        line_index = _find_describing_line(form, docstring_forms, matcher)
        if line_index is not None:
            positional_names = tuple(parameter.name for parameter in form.positional)
            key = ("docstring", line_index, form.deprecated, positional_names)
        elif stub.stub_style is StubStyle.GENERIC:
            parameters = tuple((parameter.name, parameter.kind) for parameter in form.parameters)
            key = ("generic", form.deprecated, parameters)
        else:
            key = ("alone", index)
        groups.setdefault(key, []).append(form)
    return list(groups.values())


def _find_describing_line(
    form: Overload, docstring_forms: Sequence[Overload], matcher: FormMatcher
) -> int | None:
    """Return the index of the docstring's signature line that describes a stub's *form* best.

    Return ``None`` if no line does, or if another line has the same parameters as the best one.
    In the second case the docstring itself treats different types as different forms.
    """
    # The matcher has a stricter rule for deprecated forms, which is not wanted here.
    undeprecated = replace(form, deprecated=None)
    distances = {}
    for index, line in enumerate(docstring_forms):
        distance = matcher.distance(line, undeprecated)
        if distance:
            distances[index] = distance
    if not distances:
        return None
    best_index = min(distances, key=lambda index: distances[index])
    best_line = docstring_forms[best_index]
    lines_with_same_shape = [line for line in docstring_forms if have_same_shape(best_line, line)]
    if len(lines_with_same_shape) == 1:
        return best_index
    return None


def _fold_variants(variants: list[Overload], style: StubStyle) -> list[Overload]:
    """Return one form that covers all the *variants*, or the variants if they are not one call."""
    if len(variants) == 1:
        return variants
    combined = combine(variants)
    if _has_invented_stars(combined, variants):
        return variants

    parameters = []
    for parameter in combined.parameters:
        variant_types = _types_of_parameter(parameter.name, variants)
        annotation = _readable_type(parameter.annotation, variant_types, style)
        parameters.append(replace(parameter, annotation=annotation))
    return_types = {variant.returns for variant in variants}
    folded = replace(
        combined,
        parameters=tuple(parameters),
        returns=_readable_type(combined.returns, return_types, style),
        doc=append_new_text("", *(variant.doc for variant in variants)),
        deprecated=variants[0].deprecated,
        asynchronous=variants[0].asynchronous,
    )
    return [folded]


def _has_invented_stars(combined: Overload, variants: Sequence[Overload]) -> bool:
    """Return whether the *combined* form has ``*args`` or ``**kwargs`` although no variant has.

    ``combine`` falls back on ``*args`` where the variants disagree on their positional parameters,
    which shows that they are different calls.
    """
    for parameter in combined.parameters:
        if parameter.stars and not any(variant.takes(parameter.kind) for variant in variants):
            return True
    return False


def _types_of_parameter(name: str, forms: Sequence[Overload]) -> set[str | None]:
    """Return the different types that the *forms* give to the parameter called *name*."""
    annotations = set()
    for form in forms:
        for parameter in form.parameters:
            if parameter.name == name:
                annotations.add(parameter.annotation)
    return annotations


def _readable_type(
    union: str | None, variant_types: set[str | None], style: StubStyle
) -> str | None:
    """Return the *union* of the variants' types, or ``None`` if it is better left out.

    A type that all the variants share always stays. A union of different types is left out if it
    is long, or if the stub is generic, because each type then makes sense only in its own variant.
    """
    if union is None or len(variant_types) == 1:
        return union
    if style is StubStyle.GENERIC or len(split_union(union)) > _LONGEST_UNION:
        return None
    return union
