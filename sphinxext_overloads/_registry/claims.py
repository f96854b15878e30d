"""Combine two claims about one callable into one list of forms.

A claim is a signature that a person typed and that nothing checks, so either claim may be wrong.
The signature lines of the docstring are the *leading* claim, because Sphinx shows them without
this extension. Their parameters stay as written: names, order, ``/``, ``*`` and defaults. The
*lower* claim, which is a stub or a ``__text_signature__``, may only add types, optional parameters
at the end, and further forms::

    leading:  f(a, *, b=1)
    lower:    f(a: int, b: int = 2, c: int = 3)
    result:   f(a: int, *, b: int = 1, c: int = 3)

If several lower forms match one leading form, they are called its *variants*, and the leading form
is shown once for each of them.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._docstrings.match import FormMatcher
from .._model import UNKNOWN, Overload, Parameter
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .._signatures.align import parameter_mapping
from .._signatures.scan import private_names
from .type_choice import TypeChooser, refine_type

#: Maps the name of a parameter in the leading claim to its other names in the lower claim. For
#: ``f(item)`` in a docstring and ``f(value)`` in a stub, it is ``{"item": ("value",)}``.
Synonyms = dict[str, tuple[str, ...]]


class _Match(NamedTuple):
    """A form of the leading claim and a form of the lower claim that describe the same call."""

    leading: Overload
    lower: Overload
    #: Maps the name of a parameter of ``lower`` to the corresponding parameter of ``leading``.
    leading_by_lower_name: dict[str, Parameter]

    def paired_leading_names(self) -> set[str]:
        """Return the names of the leading form's parameters that the lower form has too."""
        return {parameter.name for parameter in self.leading_by_lower_name.values()}

    def lower_by_leading_name(self) -> dict[str, Parameter]:
        """Return the lower form's parameters, by their names in the leading form."""
        return {
            self.leading_by_lower_name[parameter.name].name: parameter
            for parameter in self.lower.parameters
            if parameter.name in self.leading_by_lower_name
        }

    def find_lower_parameter(self, leading_name: str) -> Parameter | None:
        """Return the lower form's first parameter that corresponds to a leading one, if any."""
        for parameter in self.lower.parameters:
            leading_parameter = self.leading_by_lower_name.get(parameter.name)
            if leading_parameter and leading_parameter.name == leading_name:
                return parameter
        return None


class _Candidate(NamedTuple):
    """A possible match between two forms, given by their indexes. The closest sorts first."""

    #: The result of ``FormMatcher.distance``. Its first item counts the parameters whose names
    #: differ, and its second item measures how much their types differ.
    distance: tuple[int, ...]
    leading_index: int
    lower_index: int


def docstring_leads(docstring_forms: Sequence[Overload], text_signature: Overload) -> bool:
    """Return whether the docstring's signature lines are trusted over ``__text_signature__``.

    They are, unless a line names a parameter that the text signature lacks and has no ``**kwargs``
    for. The line ``f(x, b=1)`` does not lead the text signature ``(a, /, b=1)``, because of ``x``.
    """
    if text_signature.takes(VAR_KEYWORD):
        return True
    names = {parameter.name for parameter in text_signature.parameters}
    for form in docstring_forms:
        for parameter in form.parameters:
            if not parameter.stars and parameter.name not in names:
                return False
    return True


def reconcile(
    lower_forms: Sequence[Overload], leading_forms: Sequence[Overload]
) -> tuple[list[Overload], Synonyms]:
    """Return the combined forms of two claims, and the synonyms of their parameters.

    The leading forms come first, with the details that the lower claim adds. The lower forms that
    match no leading form follow unchanged.
    """
    matches = _find_matches(lower_forms, leading_forms)
    forms = []
    for leading in leading_forms:
        forms += _expand_leading_form(leading, matches)
    for lower in lower_forms:
        if not any(match.lower is lower for match in matches):
            forms.append(lower)
    return forms, _collect_synonyms(matches)


def _find_matches(
    lower_forms: Sequence[Overload], leading_forms: Sequence[Overload]
) -> list[_Match]:
    """Return the pairs of forms that describe the same call, in the order of the leading forms."""
    matches = []
    for leading_index, lower_index in _pair_forms(lower_forms, leading_forms):
        leading = leading_forms[leading_index]
        lower = lower_forms[lower_index]
        if _disagree_on_stars(leading, lower):
            continue
        leading_by_lower_name = {
            lower_parameter.name: leading_parameter
            for lower_parameter, leading_parameter in parameter_mapping(lower, leading).items()
        }
        matches.append(_Match(leading, lower, leading_by_lower_name))
    return matches


def _pair_forms(
    lower_forms: Sequence[Overload], leading_forms: Sequence[Overload]
) -> list[tuple[int, int]]:
    """Return the index of a leading form and of a lower form, for each pair that fits best.

    A form may be in several pairs, because either claim may write as two forms what the other
    writes as one. A form that fits no form of the other claim is in no pair.
    """
    # If each claim has one form, both describe the same call, however much they differ.
    if len(lower_forms) == len(leading_forms) == 1:
        return [(0, 0)]
    matcher = FormMatcher(lower_forms)
    candidates = []
    for leading_index, leading in enumerate(leading_forms):
        candidates += _find_candidates(matcher, leading, leading_index, lower_forms)
    candidates.sort()

    pairs: list[tuple[int, int]] = []
    # Give each lower form its closest leading form.
    for _, leading_index, lower_index in candidates:
        if all(lower_index != paired for _, paired in pairs):
            pairs.append((leading_index, lower_index))
    # Give each leading form that is still unpaired its closest lower form.
    for _, leading_index, lower_index in candidates:
        if all(leading_index != paired for paired, _ in pairs):
            pairs.append((leading_index, lower_index))
    return sorted(pairs)


def _find_candidates(
    matcher: FormMatcher, leading: Overload, leading_index: int, lower_forms: Sequence[Overload]
) -> list[_Candidate]:
    """Return a candidate for each lower form that fits *leading* best by names and by types.

    The line ``f(size)`` could describe both ``(size: int)`` and ``(path: str)``, but only the
    first is a candidate, because it has the same name.
    """
    candidates = []
    for lower_index, lower in enumerate(lower_forms):
        distance = matcher.distance(leading, lower)
        if distance:
            candidates.append(_Candidate(distance, leading_index, lower_index))
    if not candidates:
        return []
    # Compare the distance in names, and also the distance in types if the leading form has types.
    compared_items = 2 if leading.typed else 1
    smallest = min(candidates).distance[:compared_items]
    return [
        candidate for candidate in candidates if candidate.distance[:compared_items] == smallest
    ]


def _disagree_on_stars(leading: Overload, lower: Overload) -> bool:
    """Return whether one form has ``*size`` where the other has ``size``. Those calls differ."""
    lower_stars = {parameter.name: parameter.stars for parameter in lower.parameters}
    for parameter in leading.parameters:
        if parameter.name in lower_stars and lower_stars[parameter.name] != parameter.stars:
            return True
    return False


def _collect_synonyms(matches: Sequence[_Match]) -> Synonyms:
    """Return the other names that the lower claim has for the leading claim's parameters."""
    synonyms: Synonyms = {}
    for match in matches:
        for lower_name, parameter in match.leading_by_lower_name.items():
            other_names = synonyms.get(parameter.name, ())
            if lower_name != parameter.name and lower_name not in other_names:
                synonyms[parameter.name] = (*other_names, lower_name)
    return synonyms


def _expand_leading_form(leading: Overload, matches: Sequence[_Match]) -> list[Overload]:
    """Return the forms to show for a leading form: one for each lower form that matches it.

    At least one of them must keep all the leading form's parameters and defaults. Otherwise the
    leading form is returned unchanged: ``(a=1, b=2)`` is not split into ``(a: int)`` and
    ``(*, b: str)``, which would lose the call that passes both.
    """
    variants = [match for match in matches if match.leading is leading]
    forms = [_combine_match(variant, variants, matches) for variant in variants]
    if any(_keeps_parameters(form, leading) for form in forms):
        return forms
    return [leading]


def _keeps_parameters(form: Overload, leading: Overload) -> bool:
    """Return whether *form* has all the parameters of *leading*, and drops none of its defaults.

    An unknown default may be dropped, so that ``f([a])`` can be shown as ``f()`` and ``f(a)``.
    """
    shown = {(parameter.name, parameter.kind): parameter for parameter in form.parameters}
    for parameter in leading.parameters:
        shown_parameter = shown.get((parameter.name, parameter.kind))
        if shown_parameter is None:
            return False
        if shown_parameter.required and not parameter.required and not parameter.default_unknown:
            return False
    return True


def _combine_match(
    match: _Match, variants: Sequence[_Match], all_matches: Sequence[_Match]
) -> Overload:
    """Return the leading form of *match* with the details that its lower form adds.

    *variants* are all the matches of the same leading form, including *match*.
    """
    leading = match.leading
    lower = match.lower
    matches_of_lower = [other for other in all_matches if other.lower is lower]
    # The lower form's types win only if it is one of several variants, and of this form alone.
    choose_type: TypeChooser = refine_type
    if len(variants) > 1 and len(matches_of_lower) == 1:
        choose_type = _prefer_variant_type

    lower_parameters = match.lower_by_leading_name()
    parameters = []
    for parameter in _select_leading_parameters(match, variants):
        lower_parameter = lower_parameters.get(parameter.name)
        if lower_parameter:
            annotation = choose_type(parameter.annotation, lower_parameter.annotation)
            default = _choose_default(parameter, lower_parameter, variants)
            parameter = replace(parameter, annotation=annotation, default=default)
        parameters.append(parameter)
    for extra in _find_unpaired_parameters(lower, matches_of_lower):
        parameters = _with_optional_parameter(parameters, extra, lower)
    return replace(
        lower,
        parameters=tuple(parameters),
        returns=choose_type(leading.returns, lower.returns),
        spread=leading.spread and len(lower.positional) == 1,
    )


def _prefer_variant_type(leading_type: str | None, lower_type: str | None) -> str | None:
    """Return the type to show in one of several variants of a leading form.

    Variants often differ only in their types. They would all read the same with the leading form's
    type, so the lower form's type wins unless it has a private name.
    """
    if lower_type and not private_names(lower_type):
        return lower_type
    return refine_type(leading_type, lower_type)


def _select_leading_parameters(match: _Match, variants: Sequence[_Match]) -> list[Parameter]:
    """Return the leading form's parameters, without optional ones that only other variants have.

    A stub may split ``get(key, default=None)`` into ``(key)`` and ``(key, default)``. The form that
    is shown for the first variant then has no ``default``.
    """
    names_in_any_variant: set[str] = set()
    for variant in variants:
        names_in_any_variant |= variant.paired_leading_names()
    names_only_in_others = names_in_any_variant - match.paired_leading_names()

    # Go from right to left, because the parameters that follow one decide whether it can be
    # dropped. If any of them can be passed only by position, no earlier position may be removed.
    kept: list[Parameter] = []
    for parameter in reversed(match.leading.parameters):
        is_position_needed = any(later.kind in (POSITIONAL_ONLY, VAR_POSITIONAL) for later in kept)
        if parameter.required or is_position_needed or parameter.name not in names_only_in_others:
            kept.insert(0, parameter)
        elif parameter.by_position or parameter.kind is VAR_POSITIONAL:
            # The parameters after a dropped position can be passed only by keyword.
            kept = [replace(later, kind=max(later.kind, KEYWORD_ONLY)) for later in kept]
    return kept


def _choose_default(
    leading_parameter: Parameter, lower_parameter: Parameter, variants: Sequence[_Match]
) -> str | None:
    """Return the default of a parameter in one variant, or ``None`` if it is required there.

    The leading claim's default does not suit every variant. If a stub splits ``f(raw=False)`` into
    ``(raw: bool = False)`` and ``(raw: int)``, the second variant gets no default.
    """
    if leading_parameter.default is None:
        return None
    in_variants = [variant.find_lower_parameter(leading_parameter.name) for variant in variants]
    lower_defaults = {parameter.default for parameter in in_variants if parameter}
    # If some variant has the same default, the lower claim knows which variants it belongs to.
    if leading_parameter.default in lower_defaults:
        return lower_parameter.default
    if leading_parameter.default == UNKNOWN:
        return _resolve_unknown_default(lower_parameter, in_variants)
    # The claims disagree, so the leading default wins. It goes to the variants that have a default,
    # or to all of them if none has.
    if lower_parameter.default or lower_defaults == {None}:
        return leading_parameter.default
    return None


def _resolve_unknown_default(
    lower_parameter: Parameter, in_variants: Sequence[Parameter | None]
) -> str | None:
    """Return the default of a parameter that the leading claim marks as optional: ``f(a[, b])``.

    *in_variants* has the parameter as each variant declares it, or ``None`` where one lacks it.
    """
    if lower_parameter.default:
        return lower_parameter.default
    # If no variant lets a caller leave the parameter out, an unknown default has to show that.
    if all(parameter and parameter.default is None for parameter in in_variants):
        return UNKNOWN
    return None


def _find_unpaired_parameters(lower: Overload, matches: Sequence[_Match]) -> list[Parameter]:
    """Return the parameters of a lower form that none of the leading forms in its *matches* has."""
    paired_names: set[str] = set()
    for match in matches:
        paired_names.update(match.leading_by_lower_name)
    return [parameter for parameter in lower.parameters if parameter.name not in paired_names]


def _with_optional_parameter(
    parameters: list[Parameter], extra: Parameter, lower: Overload
) -> list[Parameter]:
    """Return the *parameters* with *extra*, which only the *lower* form has, added at the end.

    Nothing is added if *extra* is required, or if adding it would change another parameter. It
    becomes keyword-only unless it lands at the position that it has in the lower form. So ``b``
    from ``(a, b=0, c=1)`` turns ``(a, c=1)`` into ``(a, c=1, *, b=0)``.
    """
    if extra.default is None or any(extra.name == parameter.name for parameter in parameters):
        return parameters
    before_kwargs = [parameter for parameter in parameters if parameter.kind is not VAR_KEYWORD]
    kwargs = parameters[len(before_kwargs) :]
    if _can_follow_by_position(before_kwargs, extra, lower):
        return [*before_kwargs, extra, *kwargs]
    if extra.by_keyword:
        return [*before_kwargs, replace(extra, kind=KEYWORD_ONLY), *kwargs]
    return parameters


def _can_follow_by_position(earlier: list[Parameter], extra: Parameter, lower: Overload) -> bool:
    """Return whether *extra* can follow *earlier* at the position that it has in *lower*."""
    if extra not in lower.positional or lower.positional.index(extra) != len(earlier):
        return False
    # The kinds of parameter compare in the order that Python requires in a signature.
    return all(parameter.kind <= extra.kind for parameter in earlier)
