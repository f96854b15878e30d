"""Fill the gaps in the forms of a source that ``defers_details``, as PyTorch's does.

Some of PyTorch's forms are read from its argument parser, which knows no return types. The compiler
may also have cut the last parameters off one of the parser's strings.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._model import Answer, Overload, Rank
from .._model.parameters import KEYWORD_ONLY
from .._signatures.scan import join_union
from .fill import fill_gaps, has_unusable_name


def fill_deferred_details(
    forms: Sequence[Overload], rank: Rank, less_trusted: Answer
) -> list[Overload]:
    """Return the forms with the types and defaults that a less trusted answer adds."""
    # A stub's ``Any`` must not keep out the result that the docstring names.
    signatures = (replace(f, returns=None) if f.returns == "Any" else f for f in less_trusted.forms)
    less_trusted = replace(less_trusted, found=replace(less_trusted.found, forms=tuple(signatures)))
    return fill_gaps(_with_return_types(forms, less_trusted), rank, less_trusted)


def complete_cut_form(form: Overload, lower_answers: Sequence[Answer]) -> list[Overload]:
    """Return a *form* with the last keywords that it lacks, or no form unless a stub has them."""
    stubs = [each.forms for each in lower_answers if each.rank is Rank.STUB]
    if len(stubs) != 1 or len(stubs[0]) != 1 or not form.takes(KEYWORD_ONLY):
        return []
    count = len(form.parameters)
    known, rest = stubs[0][0].parameters[:count], stubs[0][0].parameters[count:]
    if not rest or [each.name for each in known] != [each.name for each in form.parameters]:
        return []
    keywords = (replace(parameter, kind=KEYWORD_ONLY) for parameter in rest)
    return [replace(form, parameters=(*form.parameters, *keywords))]


def _with_return_types(forms: Sequence[Overload], less_trusted: Answer) -> list[Overload]:
    """Return the forms, with each missing return type taken from a less trusted answer.

    A stub may have several signatures for one form, so the form gets the union of their return
    types. If no signature describes the form, it gets the union of all the return types.
    """
    signatures = less_trusted.forms
    matcher = FormMatcher(forms)
    filled = []
    for form in forms:
        matching = [signature for signature in signatures if matcher.distance(signature, form)]
        if not matching:
            matching = list(signatures)
        return_types = [signature.returns for signature in matching if signature.returns]
        returns = join_union(return_types)
        if (
            returns not in ("", "Any")
            and not form.returns
            and not has_unusable_name(returns, less_trusted)
        ):
            form = replace(form, returns=returns)
        filled.append(form)
    return filled
