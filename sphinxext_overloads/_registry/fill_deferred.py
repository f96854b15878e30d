"""Fill the gaps in the forms of a source that ``defers_details``, as PyTorch's does.

Some of PyTorch's forms are read from its argument parser, which has two gaps that other sources do
not have. The parser knows no return types, and it gives ``None`` as the default of many arguments
whose real default is chosen later.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._model import UNKNOWN, Answer, Overload, Rank
from .._signatures.scan import join_union
from .fill import agreed_value, fill_gaps, has_unusable_name


def fill_deferred_details(
    forms: Sequence[Overload], rank: Rank, less_trusted: Answer
) -> list[Overload]:
    """Return the forms with the types and defaults that a less trusted answer adds."""
    forms = _with_return_types(forms, less_trusted)
    forms = fill_gaps(forms, rank, less_trusted)
    if less_trusted.rank is Rank.DOCSTRING:
        return [_with_documented_defaults(form, less_trusted.forms) for form in forms]
    return forms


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
        if returns and not form.returns and not has_unusable_name(returns, less_trusted):
            form = replace(form, returns=returns)
        filled.append(form)
    return filled


def _with_documented_defaults(form: Overload, docstring_forms: Sequence[Overload]) -> Overload:
    """Return *form* with each default of ``None`` replaced by the one that the docstring states.

    To PyTorch's parser, ``memory_format=None`` only means that the argument may be left out. The
    docstring's ``memory_format=torch.preserve_format`` tells the reader what is used then.
    """
    parameters = []
    for parameter in form.parameters:
        if parameter.default == "None":
            default = _find_documented_default(parameter.name, docstring_forms)
            if default and default != UNKNOWN:
                parameter = replace(parameter, default=default)
        parameters.append(parameter)
    return replace(form, parameters=tuple(parameters))


def _find_documented_default(name: str, docstring_forms: Sequence[Overload]) -> str | None:
    """Return the default of the parameter *name*, if all the forms that have it agree."""
    defaults: list[str | None] = []
    for form in docstring_forms:
        defaults += [parameter.default for parameter in form.parameters if parameter.name == name]
    return agreed_value(defaults)
