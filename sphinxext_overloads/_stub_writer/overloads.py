"""Put the forms of one callable in an order, and give them results, that a type checker accepts.

A checker picks the first overload that fits. It reports an overload that an earlier one hides, and
two that share a call but not their result. A binder has no such rules.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._docstrings.prose import append_new_text
from .._model import Overload
from .._model.parameters import VAR_KEYWORD, VAR_POSITIONAL
from .._signatures.types import union_of
from .declarations import ANY, OBJECT, as_annotation, either, tree_of
from .subtypes import TAKES_ANYTHING, Subtypes, pair_parameters


def arrange(forms: Sequence[Overload], subtypes: Subtypes) -> tuple[Overload, ...]:
    """Return the forms as valid overloads. Their order changes only where it has to."""
    if len(forms) == 1:
        return tuple(forms)
    ordered: list[Overload] = []
    for form in forms:
        # A form goes at the end, or else before the first form that would hide it. If the two
        # forms hide each other, they are merged into one.
        for index, earlier in enumerate(ordered):
            if not subtypes.covers(earlier, form):
                continue
            if subtypes.covers(form, earlier):
                ordered[index] = _merge(earlier, form)
            else:
                ordered.insert(index, _with_result_of_either(form, earlier))
            break
        else:
            ordered.append(form)
    for index, form in enumerate(ordered):
        ordered[index] = _allow_for_overlaps(form, ordered[:index], subtypes)
    if len(ordered) == 1:
        return tuple(ordered)
    return tuple(map(_with_plain_kwargs, ordered))


def _with_plain_kwargs(form: Overload) -> Overload:
    """Change ``**kwargs: Any`` to ``**kwargs: object`` in a form that has ``*args`` too.

    pyright would otherwise report the form as hidden by any earlier overload.
    """
    if not (form.takes(VAR_POSITIONAL) and form.takes(VAR_KEYWORD)):
        return form
    *others, kwargs = form.parameters
    if tree_of(kwargs.annotation) != ANY:
        return form
    return replace(form, parameters=(*others, replace(kwargs, annotation=as_annotation(OBJECT))))


def _merge(first: Overload, second: Overload) -> Overload:
    """Return one form for two that a type checker cannot tell apart."""
    parameters = []
    for parameter, other in pair_parameters(first, second):
        assert other is not None
        union = either([tree_of(parameter.annotation), tree_of(other.annotation)])
        default = parameter.default
        if default != other.default:
            default = "..."
        parameters.append(replace(parameter, annotation=as_annotation(union), default=default))
    return replace(
        first,
        parameters=tuple(parameters),
        returns=as_annotation(either([tree_of(first.returns), tree_of(second.returns)])),
        doc=append_new_text(first.doc, second.doc),
        deprecated=second.deprecated and first.deprecated,
    )


def _with_result_of_either(narrow: Overload, wide: Overload) -> Overload:
    """Return a form whose calls also fit an earlier form, with a result that is true of both.

    If ``f(float)`` is bound before ``f(int)``, the binder's release decides which of them ``f(1)``
    runs. If the wider form only has a type that is not known, a union would mostly be too wide
    to use, so the result is ``Any``.
    """
    if narrow.returns == wide.returns:
        return narrow
    for parameter, target in pair_parameters(narrow, wide):
        assert target is not None
        is_vague = tree_of(target.annotation) in TAKES_ANYTHING
        if is_vague and parameter.annotation != target.annotation:
            return replace(narrow, returns=as_annotation(ANY))
    result = either([tree_of(narrow.returns), tree_of(wide.returns)])
    return replace(narrow, returns=as_annotation(result))


def _allow_for_overlaps(
    form: Overload, earlier_forms: Sequence[Overload], subtypes: Subtypes
) -> Overload:
    """Add ``| Any`` to the result of a form if an earlier one with another result may run instead.

    A value that is declared as a ``Shape`` may be a ``Circle``, and so run ``f(Circle)``. Unlike
    the union of both results, ``Result | Any`` allows all that ``Result`` does.
    """
    result = tree_of(form.returns)
    if result == ANY:
        return form
    for earlier in earlier_forms:
        other_results = set(tree_of(earlier.returns).alternatives) - {ANY, *result.alternatives}
        if other_results and subtypes.may_overlap(earlier, form):
            return replace(form, returns=as_annotation(union_of([result, ANY])))
    return form
