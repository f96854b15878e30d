"""Fill the gaps in the most trusted forms from a less trusted source.

The source that knows best which forms exist often leaves out details. A binder may record
``(arg0, size=..., /)`` where a stub has ``(name: str, size: int = 1, /)``. The functions here copy
such names, types and defaults, and never contradict the trusted form.

A *counterpart* of a trusted form is a form of the less trusted source that describes the same
call. If a form has several counterparts, a detail is copied only if they all agree on it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from .._model import Answer, Overload, Parameter, Rank
from .._model.parameters import KEYWORD_ONLY, VAR_KEYWORD
from .._signatures.align import GENERATED_NAME, align, has_generated_name
from .._signatures.compare import form_similarity, have_same_shape
from .._signatures.cxx import is_cxx
from .type_choice import TypeChooser, fill_missing_type, is_vague, refine_type, replace_cxx_type


def has_gaps(form: Overload) -> bool:
    """Return whether a form has a type, a default or a parameter name that a stub could improve."""
    annotations = [form.returns, *(parameter.annotation for parameter in form.parameters)]
    for annotation in annotations:
        if annotation is None or is_vague(annotation) or is_cxx(annotation):
            return True
    return any(
        parameter.default_unknown or has_generated_name(parameter) for parameter in form.parameters
    )


def fill_gaps(forms: Sequence[Overload], rank: Rank, less_trusted: Answer) -> list[Overload]:
    """Return the *forms*, which come from a source of that *rank*, with their gaps filled.

    Any answer may supply missing types and unknown defaults. A stub may also improve types, name
    the parameters that have no name, and mark a form as deprecated or asynchronous.
    """
    is_stub = less_trusted.rank is Rank.STUB
    choose_type = _type_chooser_for(rank, less_trusted.rank)
    filled = []
    for form in forms:
        counterparts = _find_counterparts(form, forms, less_trusted)
        if counterparts and has_gaps(form):
            form = _with_types_and_defaults(form, counterparts, choose_type)
            if is_stub:
                form = _with_parameter_names(form, counterparts)
        if counterparts and is_stub:
            form = _with_deprecation_and_async(form, counterparts)
        filled.append(form)
    return filled


def split_by_type(forms: Sequence[Overload], stub: Answer) -> list[Overload]:
    """Return the forms, with each untyped one replaced by the stub's typed variants of it.

    Some binders record one untyped form for several C++ overloads, and list each overload in the
    stub that they generate. The form ``(a)`` then becomes ``(a: int)`` and ``(a: str)``.
    """
    split_forms = []
    for form in forms:
        variants = _find_typed_variants(form, stub)
        if not variants:
            split_forms.append(form)
        for variant in variants:
            filled = _with_types_and_defaults(form, [variant], refine_type)
            filled = _with_parameter_names(filled, [variant])
            split_forms.append(replace(filled, origin=variant.origin))
    return split_forms


def fill_from_docstring_line(form: Overload, line: Overload) -> Overload:
    """Return an object's own signature with the details that its docstring's signature adds.

    The docstring's *line* may supply unknown defaults, and name the keywords that ``**kwargs``
    takes. The form ``(a, b=..., **kw)`` and the line ``(x, b=1, deep=True)`` give
    ``(a, b=1, *, deep=True, **kw)``.
    """
    defaults = {
        parameter.name: parameter.default for parameter in line.parameters if parameter.default
    }
    parameters = []
    for parameter in form.parameters:
        if parameter.default_unknown and parameter.name in defaults:
            parameter = replace(parameter, default=defaults[parameter.name])
        parameters.append(parameter)
    keywords = _find_keywords_behind_kwargs(form, line)
    if not keywords:
        return replace(form, parameters=tuple(parameters))
    *before_kwargs, kwargs = parameters
    return replace(form, parameters=(*before_kwargs, *keywords, kwargs), origin=line.origin)


def agreed_value(values: Iterable[str | None]) -> str | None:
    """Return the value that all the *values* have, or ``None`` if they differ or there are none."""
    distinct = set(values)
    if len(distinct) == 1:
        return distinct.pop()
    return None


def _type_chooser_for(trusted_rank: Rank, less_trusted_rank: Rank) -> TypeChooser:
    """Return the rule that chooses between the types from two sources of these ranks."""
    if less_trusted_rank is not Rank.STUB:
        return fill_missing_type
    # If a schema, PyTorch or a plug-in says ``object``, that is deliberate and must stay.
    if trusted_rank <= Rank.PLUGIN:
        return replace_cxx_type
    return refine_type


def _find_counterparts(
    form: Overload, trusted_forms: Sequence[Overload], less_trusted: Answer
) -> Sequence[Overload]:
    """Return the less trusted forms that describe the same call as *form*.

    *trusted_forms* are all the forms of the callable, including *form*.
    """
    candidates = less_trusted.found.forms
    counterparts = _forms_with_shape_of(form, candidates)
    if counterparts and form.typed:
        look_alikes = _forms_with_shape_of(form, trusted_forms)
        if len(counterparts) > 1 or len(look_alikes) > 1:
            return _closest_by_type(form, counterparts, look_alikes)
    if less_trusted.rank is Rank.STUB and len(trusted_forms) == 1:
        # The callable has one form, so each overload of the stub is a variant of that form.
        if counterparts:
            return candidates
        # An outdated stub may lack the newest parameters, and still be right about the others.
        if len(candidates) == 1 and _has_only_parameters_of(candidates[0], form):
            return candidates
    return counterparts


def _forms_with_shape_of(form: Overload, candidates: Iterable[Overload]) -> list[Overload]:
    """Return the candidates that have the parameters of *form*, apart from types and defaults."""
    return [candidate for candidate in candidates if have_same_shape(form, candidate)]


def _closest_by_type(
    form: Overload, candidates: Sequence[Overload], look_alikes: Sequence[Overload]
) -> list[Overload]:
    """Return the candidates whose types are closest to those of *form*.

    *look_alikes* are the trusted forms that have the same parameters as *form*. A candidate is
    left out if it is closer to one of them: a stub's ``(a: str)`` must not fill in the form
    ``(a: int)`` if there is also a form ``(a: str)``.
    """
    best_score = max(form_similarity(form, candidate) for candidate in candidates)
    closest = []
    for candidate in candidates:
        if form_similarity(form, candidate) != best_score:
            continue
        if max(form_similarity(other, candidate) for other in look_alikes) == best_score:
            closest.append(candidate)
    return closest


def _has_only_parameters_of(stub_form: Overload, form: Overload) -> bool:
    """Return whether *form* has a parameter of each name that *stub_form* has."""
    names = {parameter.name for parameter in form.parameters}
    return all(parameter.name in names for parameter in stub_form.parameters)


def _find_typed_variants(form: Overload, stub: Answer) -> list[Overload]:
    """Return the stub's forms with the parameters of *form*, if those parameters have no types."""
    if not form.parameters or any(parameter.annotation for parameter in form.parameters):
        return []
    return _forms_with_shape_of(form, stub.forms)


def _with_types_and_defaults(
    form: Overload, counterparts: Sequence[Overload], choose_type: TypeChooser
) -> Overload:
    """Return *form* with the types and the unknown defaults that its counterparts agree on."""
    parameters = []
    for parameter, partners in _pair_parameters(form, counterparts):
        default = parameter.default
        if parameter.default_unknown:
            default = agreed_value(partner.default for partner in partners) or default
        agreed_type = agreed_value(partner.annotation for partner in partners)
        annotation = choose_type(parameter.annotation, agreed_type)
        parameters.append(Parameter(parameter.name, parameter.kind, annotation, default))
    agreed_returns = agreed_value(counterpart.returns for counterpart in counterparts)
    returns = choose_type(form.returns, agreed_returns)
    return replace(form, parameters=tuple(parameters), returns=returns)


def _with_parameter_names(form: Overload, stub_forms: Sequence[Overload]) -> Overload:
    """Return *form* with the stub's name for each parameter that has a made-up one, like ``arg0``.

    The parameter stays positional-only, because the compiled function does not know the new name.
    """
    if not any(has_generated_name(parameter) for parameter in form.parameters):
        return form
    names_in_use = {parameter.name for parameter in form.parameters}
    parameters = []
    for parameter, partners in _pair_parameters(form, stub_forms):
        if has_generated_name(parameter):
            name = agreed_value(partner.name for partner in partners)
            if name and name not in names_in_use and not GENERATED_NAME.fullmatch(name):
                parameter = replace(parameter, name=name)
        parameters.append(parameter)
    return replace(form, parameters=tuple(parameters))


def _with_deprecation_and_async(form: Overload, stub_forms: Sequence[Overload]) -> Overload:
    """Return *form* marked as deprecated or as asynchronous, if all the *stub_forms* are."""
    if not form.deprecated and all(stub_form.deprecated for stub_form in stub_forms):
        form = replace(form, deprecated=stub_forms[0].deprecated)
    if all(stub_form.asynchronous for stub_form in stub_forms):
        form = replace(form, asynchronous=True)
    return form


def _pair_parameters(
    form: Overload, counterparts: Sequence[Overload]
) -> list[tuple[Parameter, list[Parameter]]]:
    """Return each parameter of *form* with the counterparts' parameters that correspond to it.

    Parameters that are passed in different ways do not correspond, even at the same position.
    Examples are ``size`` and ``*size``, or two keywords with different names.
    """
    pairs = []
    for counterpart in counterparts:
        for pair in align(form, counterpart):
            if pair.has_same_stars and not pair.is_renamed_keyword:
                pairs.append(pair)
    paired_parameters = []
    for parameter in form.parameters:
        partners = [pair.right for pair in pairs if pair.left is parameter]
        paired_parameters.append((parameter, partners))
    return paired_parameters


def _find_keywords_behind_kwargs(form: Overload, line: Overload) -> list[Parameter]:
    """Return the optional parameters of a docstring's *line* that *form* takes in ``**kwargs``."""
    if not form.takes(VAR_KEYWORD):
        return []
    names = {parameter.name for parameter in form.parameters}
    keywords = []
    # Skip the positions that the form has too. A different name there is not another parameter.
    for parameter in line.parameters[len(form.positional) :]:
        if parameter.by_keyword and parameter.default and parameter.name not in names:
            keywords.append(replace(parameter, kind=KEYWORD_ONLY))
    return keywords
