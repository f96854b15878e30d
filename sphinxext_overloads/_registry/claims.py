"""Reconcile a stub with a hand-written docstring, neither of which proves anything.

What the docstring states stays, because the stock page shows it. The stub adds types and
further forms.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from .._docstrings.match import Matcher
from .._model import UNKNOWN, Overload, Parameter
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_ONLY, POSITIONAL_OR_KEYWORD
from .._signatures.align import counterparts

#: By the name of a stub's parameter, the docstring's parameter that means the same.
_Pairs = dict[str, Parameter]


class _Match(NamedTuple):
    written: Overload
    typed: Overload
    pairs: _Pairs


def reconcile(
    stub: Sequence[Overload], docstring: Sequence[Overload]
) -> tuple[list[Overload], dict[str, tuple[str, ...]]]:
    """The forms, and for each name of the docstring's the other names that the stub has for it."""
    matches = [
        _Match(written, typed, _pairs(written, typed))
        for written, typed in _matching(stub, docstring)
    ]
    matches = [match for match in matches if not _clashes(match)]
    forms = []
    for typed in stub:
        forms += [_overlaid(match, matches) for match in matches if match.typed is typed] or [typed]
    forms += [
        written for written in docstring if all(match.written is not written for match in matches)
    ]
    synonyms: dict[str, tuple[str, ...]] = {}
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
    matcher = Matcher(stub)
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
    return {ours.name: theirs for ours, theirs in counterparts(typed, written).items()}


def _clashes(match: _Match) -> bool:
    """Whether one has as ``*size`` what the other has as ``size``: these are two calls."""
    stars = {p.name: p.stars for p in match.typed.parameters}
    return any(stars.get(p.name, p.stars) != p.stars for p in match.written.parameters)


def _overlaid(match: _Match, matches: Sequence[_Match]) -> Overload:
    """The stub's form, with all that the docstring's line states."""
    written, typed, pairs = match
    same_line = [other for other in matches if other.written is written]
    same_form = [other for other in matches if other.typed is typed]
    # Where several lines share one form of the stub, it is their types that tell them apart.
    by_line = len(same_form) > 1
    parameters: list[Parameter] = []
    for own in typed.parameters:
        if said := pairs.get(own.name):
            annotation = (said.annotation if by_line else None) or own.annotation or said.annotation
            default = (
                said.default
                if by_line and said.default != UNKNOWN
                else _default(said, own, same_line)
            )
            kind = own.kind if said.kind is POSITIONAL_OR_KEYWORD else said.kind
            parameters.append(Parameter(said.name, kind, annotation, default))
        elif own.required or all(own.name not in other.pairs for other in same_form):
            parameters.append(own)
    order = [p.name for p in written.positional]
    stated = iter(
        sorted((p for p in parameters if p.name in order), key=lambda p: order.index(p.name))
    )
    parameters = [next(stated) if p.name in order else p for p in parameters]
    at = 0
    for said in written.parameters:
        if said.name in (names := [p.name for p in parameters]):
            at = names.index(said.name) + 1
        elif said.required or all(said not in other.pairs.values() for other in same_line):
            parameters.insert(at, said)
            at += 1
    returns = (written.returns if by_line else None) or typed.returns or written.returns
    return replace(
        typed,
        parameters=_in_order(parameters),
        returns=returns,
        spread=written.spread and len(typed.positional) == 1,
    )


def _default(said: Parameter, own: Parameter, same_line: Sequence[_Match]) -> str | None:
    """The docstring's default, on those of the stub's variants that it can be meant for."""
    variants = [
        next((p for p in other.typed.parameters if other.pairs.get(p.name) == said), None)
        for other in same_line
    ]
    defaults = {p.default for p in variants if p}
    if said.default is None or said.default in defaults:
        return own.default
    if said.default == UNKNOWN:
        return own.default or (UNKNOWN if defaults == {None} and all(variants) else None)
    return said.default if own.default or defaults == {None} else None


def _in_order(parameters: list[Parameter]) -> tuple[Parameter, ...]:
    """With ``/`` after the last parameter that either side closes, and ``*`` before the first."""
    named = [p for p in parameters if not p.stars]
    closed = max((i for i, p in enumerate(named) if p.kind is POSITIONAL_ONLY), default=-1)
    keywords = next(
        (i for i, p in enumerate(named) if i > closed and p.kind is KEYWORD_ONLY), len(named)
    )
    kinds = (
        POSITIONAL_ONLY if i <= closed else KEYWORD_ONLY if i >= keywords else p.kind
        for i, p in enumerate(named)
    )
    marked = [replace(p, kind=kind) for p, kind in zip(named, kinds, strict=True)]
    return tuple(sorted([*marked, *(p for p in parameters if p.stars)], key=lambda p: p.kind))
