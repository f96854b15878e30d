"""Check the types that a stub gives to the parameters and the result of a callable.

This module decides which types to compare. ``type_comparer.py`` decides whether two types agree.
"""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.call_search import accepts
from .._signatures.compare import have_same_shape
from .._signatures.scan import join_union, split_union
from .findings import Finding
from .stub_parameters import map_stub_parameters
from .true_forms import TrueForms
from .type_comparer import TypeComparer


class _TypeMismatch(NamedTuple):
    """A parameter or result that has one type in a stub's form, and another in a true form."""

    #: The stub's parameter, or ``None`` for the result.
    parameter: Parameter | None
    stub_type: str
    true_type: str


def check_types(
    truth: TrueForms,
    stub_forms: Sequence[Overload],
    doubtful_forms: Sequence[Overload],
    comparer: TypeComparer,
) -> Iterator[Finding]:
    """Yield a finding for each parameter or result of a doubtful form with the wrong type."""
    for stub_form in doubtful_forms:
        true_forms = [form for form in truth.forms if accepts(form, stub_form)]
        similar_stub_forms = [form for form in stub_forms if have_same_shape(form, stub_form)]
        # Assume that the stub's form describes the true form that it differs from least.
        mismatches_by_form = [find_mismatches(stub_form, form, comparer) for form in true_forms]
        for mismatch in min(mismatches_by_form, key=len, default=[]):
            if _agree_as_unions(mismatch, stub_form, similar_stub_forms, true_forms, comparer):
                continue
            parameter, stub_type, true_type = mismatch
            if parameter is None:
                description = "the result"
                about = f"return {stub_type}"
            else:
                description = repr(parameter.name)
                about = f"{parameter.name} {stub_type}"
            message = f"the stub gives {description} the type {stub_type}, but it is {true_type}"
            yield truth.make_finding(
                "different-type", message, stub_form.origin, about, suggestion=true_type
            )


def parameter_types_overlap(
    stub_form: Overload, true_form: Overload, comparer: TypeComparer
) -> bool:
    """Return whether each parameter's stub type and true type have an alternative in common.

    For example, the stub's ``(x: int | str)`` overlaps the true ``(x: int | None)``.
    """
    for mismatch in find_mismatches(stub_form, true_form, comparer):
        if mismatch.parameter is None:  # This mismatch is in the result, which is not compared.
            continue
        pairs = itertools.product(split_union(mismatch.stub_type), split_union(mismatch.true_type))
        if not any(comparer.agrees(stub_type, true_type) for stub_type, true_type in pairs):
            return False
    return True


def find_mismatches(
    stub_form: Overload, true_form: Overload, comparer: TypeComparer
) -> list[_TypeMismatch]:
    """Return a mismatch for each parameter, and for the result, whose two types disagree."""
    mismatches = []
    # ``None`` stands for the result.
    for parameter in (*stub_form.parameters, None):
        stub_type = _find_type(stub_form, stub_form, parameter)
        true_type = _find_type(true_form, stub_form, parameter)
        agrees = comparer.agrees if parameter else comparer.agrees_on_result
        if not stub_type or not true_type or agrees(stub_type, true_type):
            continue
        if (
            parameter
            and "float" in split_union(stub_type)
            and agrees(stub_type, f"{true_type} | float")
        ):
            continue  # The stub lets ``float`` stand for a true ``int``.
        mismatches.append(_TypeMismatch(parameter, stub_type, true_type))
    return mismatches


def _find_type(form: Overload, stub_form: Overload, stub_parameter: Parameter | None) -> str | None:
    """Return the type that *form* gives to a parameter of *stub_form*, if it gives one.

    If *stub_parameter* is ``None``, return the type of the result of *form*.
    """
    if stub_parameter is None:
        return form.returns
    parameter = map_stub_parameters(stub_form, form).get(stub_parameter)
    if parameter is None:
        return None
    if parameter.annotation and parameter.default == "None":
        # Binders and stubs may both write ``x: int = None`` for ``x: int | None = None``.
        return join_union([parameter.annotation, "None"])
    return parameter.annotation


def _agree_as_unions(
    mismatch: _TypeMismatch,
    stub_form: Overload,
    similar_stub_forms: Sequence[Overload],
    true_forms: Sequence[Overload],
    comparer: TypeComparer,
) -> bool:
    """Return whether a mismatch arises only because the stub groups the same types differently.

    The stub may have ``(x: int)`` and ``(x: str)`` where the binary has ``(x: int | str)``, or the
    other way round. No single pair of forms agrees then, but the unions over all the forms do.
    """
    has_other_form_count = len(similar_stub_forms) != len(true_forms)
    has_larger_union = len(split_union(mismatch.stub_type)) > len(split_union(mismatch.true_type))
    if not has_other_form_count and not has_larger_union:
        return False
    stub_union = _join_types(similar_stub_forms, stub_form, mismatch.parameter)
    true_union = _join_types(true_forms, stub_form, mismatch.parameter)
    return comparer.agrees(stub_union, true_union)


def _join_types(
    forms: Sequence[Overload], stub_form: Overload, stub_parameter: Parameter | None
) -> str:
    """Return the union of the types that the *forms* give to one parameter, or to the result."""
    return join_union([_find_type(form, stub_form, stub_parameter) or "" for form in forms])
