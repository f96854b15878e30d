"""Reconcile two claims: signatures that people typed, and that nothing has checked.

The claim that leads is a docstring's line, because the stock page shows it. Its parameters stay as
they are written: their names, order, ``/``, ``*`` and defaults. The other claim, a stub or a
``__text_signature__``, may add types, optional parameters at the end, and further forms.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._docstrings.match import FormMatcher
from .._model import UNKNOWN, Overload, Parameter
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .._signatures.align import parameter_mapping
from .._signatures.scan import private_names
from .fill import refine_type

#: By the name of a stub's parameter, the docstring's parameter that means the same.
_Pairs = dict[str, Parameter]
#: For a name of the docstring's, the other names that the less trusted claim has for it.
Synonyms = dict[str, tuple[str, ...]]


class _Match(NamedTuple):
    written: Overload
    typed: Overload
    pairs: _Pairs


def docstring_leads(lines: Sequence[Overload], text_signature: Overload) -> bool:
    """Return false if a line names a parameter that ``__text_signature__`` has no place for."""
    if text_signature.takes(VAR_KEYWORD):
        return True
    known = {parameter.name for parameter in text_signature.parameters}
    return all(each.stars or each.name in known for line in lines for each in line.parameters)


def reconcile(
    stub: Sequence[Overload], docstring: Sequence[Overload]
) -> tuple[list[Overload], Synonyms]:
    """Return the docstring's forms with what *stub* adds, and the stub's further forms."""
    matches = [
        _Match(written, typed, _pairs(written, typed))
        for written, typed in _matching(stub, docstring)
    ]
    matches = [match for match in matches if not _clashes(match)]
    forms = [form for written in docstring for form in _forms_of_line(written, matches)]
    forms += [typed for typed in stub if all(match.typed is not typed for match in matches)]
    synonyms: Synonyms = {}
    for name, said in (pair for match in matches for pair in match.pairs.items()):
        if name not in (said.name, *synonyms.get(said.name, ())):
            synonyms[said.name] = (*synonyms.get(said.name, ()), name)
    return forms, synonyms


def _matching(
    stub: Sequence[Overload], docstring: Sequence[Overload]
) -> list[tuple[Overload, Overload]]:
    """Each of the stub's forms with the line that describes it best, and no line left over."""
    if len(stub) == len(docstring) == 1:
        return [(docstring[0], stub[0])]
    matcher = FormMatcher(stub)
    near = []
    for row, written in enumerate(docstring):
        fits = [
            (d, row, column)
            for column, typed in enumerate(stub)
            if (d := matcher.distance(written, typed))
        ]
        # A line is not about a form of other names or types if one has its own.
        near += [
            fit
            for fit in fits
            if fit[0][:2] == min(fits)[0][:2]
            or (not written.typed and fit[0][0] == min(fits)[0][0])
        ]
    chosen: list[tuple[int, int]] = []
    for side in (1, 0):
        for _, *pair in sorted(near):
            if all(pair[side] != other[side] for other in chosen):
                chosen.append((pair[0], pair[1]))
    return [(docstring[row], stub[column]) for row, column in sorted(chosen)]


def _pairs(written: Overload, typed: Overload) -> _Pairs:
    return {ours.name: theirs for ours, theirs in parameter_mapping(typed, written).items()}


def _clashes(match: _Match) -> bool:
    """Whether one has as ``*size`` what the other has as ``size``: these are two calls."""
    stars = {p.name: p.stars for p in match.typed.parameters}
    return any(stars.get(p.name, p.stars) != p.stars for p in match.written.parameters)


def _forms_of_line(written: Overload, matches: Sequence[_Match]) -> list[Overload]:
    """Return a line once for each variant that the stub has of it."""
    variants = [_overlaid(match, matches) for match in matches if match.written is written]
    if any(_keeps_parameters(variant, written) for variant in variants):
        return variants
    return [written]


def _keeps_parameters(variant: Overload, written: Overload) -> bool:
    """Return whether a variant has all of a line's parameters, with each default that it gives.

    Brackets give no default: ``f([a])`` may be shown as ``f()`` and ``f(a)``.
    """
    shown = {(each.name, each.kind): each for each in variant.parameters}
    for said in written.parameters:
        own = shown.get((said.name, said.kind))
        if own is None or (own.required and not said.required and not said.default_unknown):
            return False
    return True


def _overlaid(match: _Match, matches: Sequence[_Match]) -> Overload:
    """Return the docstring's line with what one form of the stub adds to it."""
    written, typed, pairs = match
    same_line = [other for other in matches if other.written is written]
    same_form = [other for other in matches if other.typed is typed]
    # Where the stub splits one line into variants, it is their types that tell them apart.
    is_variant = len(same_line) > 1 and len(same_form) == 1
    partners = {pairs[own.name].name: own for own in typed.parameters if own.name in pairs}
    parameters = []
    for said in _parameters_of_variant(match, same_line):
        if own := partners.get(said.name):
            annotation = _type(said.annotation, own.annotation, is_variant)
            default = _default(said, own, same_line)
            said = replace(said, annotation=annotation, default=default)
        parameters.append(said)
    for own in typed.parameters:
        if all(own.name not in other.pairs for other in same_form):
            parameters = _with_optional(parameters, own, typed)
    return replace(
        typed,
        parameters=tuple(parameters),
        returns=_type(written.returns, typed.returns, is_variant),
        spread=written.spread and len(typed.positional) == 1,
    )


def _type(written: str | None, typed: str | None, is_variant: bool) -> str | None:
    if is_variant and typed and not private_names(typed):
        return typed
    return refine_type(written, typed)


def _parameters_of_variant(match: _Match, same_line: Sequence[_Match]) -> list[Parameter]:
    """Return the line's parameters, less the optional ones that only other variants have.

    A stub may split ``get(key, default=None)`` into ``(key)`` and ``(key, default)``.
    """
    own = {said.name for said in match.pairs.values()}
    anywhere = {said.name for other in same_line for said in other.pairs.values()}
    kept: list[Parameter] = []
    for said in reversed(match.written.parameters):
        holds_a_place = any(later.kind in (POSITIONAL_ONLY, VAR_POSITIONAL) for later in kept)
        if said.required or holds_a_place or said.name in own or said.name not in anywhere:
            kept.insert(0, said)
        elif said.by_position or said.kind is VAR_POSITIONAL:
            # What follows the gap can now be passed only by keyword.
            kept = [replace(later, kind=max(later.kind, KEYWORD_ONLY)) for later in kept]
    return kept


def _default(said: Parameter, own: Parameter, same_line: Sequence[_Match]) -> str | None:
    """Return the docstring's default, on those of the stub's variants that it can be meant for."""
    if said.default is None:
        return None
    variants = [_partner(said, other) for other in same_line]
    defaults = {variant.default for variant in variants if variant}
    if said.default in defaults:
        return own.default
    if said.default == UNKNOWN:
        is_always_required = defaults == {None} and all(variants)
        return own.default or (UNKNOWN if is_always_required else None)
    return said.default if own.default or defaults == {None} else None


def _partner(said: Parameter, match: _Match) -> Parameter | None:
    for own in match.typed.parameters:
        if own.name in match.pairs and match.pairs[own.name].name == said.name:
            return own
    return None


def _with_optional(parameters: list[Parameter], own: Parameter, typed: Overload) -> list[Parameter]:
    """Add a parameter that only the stub has, if it can stand at the end and change no other."""
    if own.default is None or any(own.name == other.name for other in parameters):
        return parameters
    named = [other for other in parameters if other.kind is not VAR_KEYWORD]
    keeps_its_place = own in typed.positional and typed.positional.index(own) == len(named)
    if keeps_its_place and all(other.kind <= own.kind for other in named):
        added = own
    elif own.by_keyword:
        added = replace(own, kind=KEYWORD_ONLY)
    else:
        return parameters
    return [*named, added, *parameters[len(named) :]]
