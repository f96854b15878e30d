"""Fill the gaps in the forms of a source that ``defers_details``, as PyTorch's does.

Some of PyTorch's forms are read from its argument parser, which has two gaps that other sources do
not have. The parser knows no return types, and it gives ``None`` as the default of many arguments
whose real default is chosen later.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._model import Answer, Overload, Rank
from .._model.parameters import KEYWORD_ONLY
from .._signatures.scan import join_union, split_union
from ..sources._torch.python_types import types_of_value
from .fill import agreed_value, fill_gaps, has_unusable_name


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


def with_documented_result(form: Overload, lines: Sequence[Overload]) -> Overload:
    """Return *form* with the result ``LongTensor``, if the docstring's only line says so.

    A schema does not say that a function such as ``argmax`` returns indexes.
    """
    if form.returns != "Tensor" or [line.returns for line in lines] != ["LongTensor"]:
        return form
    links = tuple(sorted([*form.links, ("LongTensor", "torch.LongTensor")]))
    return replace(form, returns="LongTensor", links=links)


def _contradicts(doc: str, name: str, default: str) -> bool:
    """Return whether the entry of a parameter speaks of ``None``, and not of the *default*."""
    entry = re.search(rf"^( +){name}\b.*(?:\n\1 .*)*", doc, re.MULTILINE)
    return entry is not None and "None" in entry[0] and default not in entry[0]


def with_documented_defaults(form: Overload, lines: Sequence[Overload]) -> Overload:
    """Return *form* with each default of ``None`` replaced by the one that the docstring states.

    To PyTorch's parser, ``memory_format=None`` only means that the argument may be left out. The
    ``memory_format=torch.preserve_format`` in the docstring's *lines* tells what is used then. It
    is shown if the lines and the text agree on it, and if the parser accepts it.
    """
    stated = [each for line in lines for each in line.parameters]
    if all(each.default in (None, "None") for each in stated):
        return form
    parameters = []
    for parameter in form.parameters:
        if parameter.default == "None":
            defaults = (each.default for each in stated if each.name == parameter.name)
            default = agreed_value(defaults) or "None"
            types = split_union(parameter.annotation or "")
            if not types_of_value(default).isdisjoint(types) and not any(
                _contradicts(line.doc, parameter.name, default) for line in lines
            ):
                parameter = replace(parameter, default=default)
        parameters.append(parameter)
    return replace(form, parameters=tuple(parameters))
