"""Drift in a docstring: in its signature lines, and in the parameter lists of its prose."""

import difflib
from collections.abc import Iterator, Sequence

from .._docstrings.parameter_lists import documented_names
from .._model import Answer, Origin, Overload, ParameterKind, Rank
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_ONLY, VAR_KEYWORD
from .._signatures.align import UNNAMED
from .findings import Finding, advice
from .true_forms import TrueForms

_MARKERS: dict[ParameterKind, str] = {POSITIONAL_ONLY: "positional", KEYWORD_ONLY: "keyword"}


def check_docstring(truth: TrueForms, answer: Answer) -> Iterator[Finding]:
    outranked = answer is not truth.best and answer.rank is Rank.DOCSTRING
    docstring = answer.found
    written = [form for form in docstring.forms if not form.placeholder]
    starred = {p.name for form in docstring.forms for p in form.parameters if p.stars}
    texts = [docstring.doc, *dict.fromkeys(form.doc for form in docstring.forms), docstring.notes]
    names = [p.name for form in written for p in form.parameters] if outranked else []
    names += [name for text in texts for name in documented_names(text)]
    yield from _check_names(truth, [name for name in names if name not in starred], written)
    if not outranked:
        return
    for form in written:
        yield from truth.defaults(form, "docstring")
        if truth.claim:
            yield from _check_markers(truth, form)
    for form in truth.forms:
        if not form.deprecated and not any(truth.matcher.distance(w, form) for w in written):
            message = f"the docstring has no signature for {form}"
            yield truth.finding("docstring-lacks-form", message, Origin(), str(form))


def _check_markers(truth: TrueForms, written: Overload) -> Iterator[Finding]:
    """Yield a finding for each ``/`` or ``*`` that only one of two claims has."""
    for parameter, twins in truth.meanings(written).items():
        if not twins or any(twin.kind is parameter.kind or twin.stars for twin in twins):
            continue
        if word := _MARKERS.get(parameter.kind):
            has_it, lacks_it = "docstring", truth.claim
        elif (word := _MARKERS.get(twins[0].kind)) and not parameter.stars:
            has_it, lacks_it = str(truth.claim), "docstring"
        else:
            continue
        name = parameter.name
        message = f"the {has_it} has {name!r} as {word}-only, and the {lacks_it} does not"
        yield truth.finding("disputed-parameter", message, truth.origin, f"{name} {word}")


def _check_names(
    truth: TrueForms, names: Sequence[str], written: Sequence[Overload]
) -> Iterator[Finding]:
    # With ``**kwargs`` any name may be right; with ``arg0``, prose is free to choose one.
    recorded = [p for form in truth.best.found.forms for p in form.parameters]
    if any(p.kind is VAR_KEYWORD or UNNAMED.fullmatch(p.name) for p in recorded):
        return
    for name in dict.fromkeys(names):
        if name in truth.keywords or name in ("self", "cls"):
            continue
        twins = [
            t
            for each in written
            for p, found in truth.meanings(each).items()
            if p.name == name
            for t in found
        ]
        if any(twin.kind is POSITIONAL_ONLY or twin.stars for twin in twins):
            continue  # No call ever spells this name.
        likely = [twin.name for twin in twins[:1]]
        likely = likely or difflib.get_close_matches(name, sorted(truth.names), n=1)
        unmentioned = truth.names - set(names)
        in_signature = any(p.name == name for each in written for p in each.parameters)
        if not likely and len(unmentioned) == 1 and not in_signature:
            likely = list(unmentioned)
        if truth.best.rank is Rank.STUB:
            # People write both, and without the binary's word either may be the wrong one.
            message = (
                f"the docstring names a parameter {name!r} that the stub lacks{advice(likely)}"
            )
            yield truth.finding("disputed-parameter", message, truth.origin, name, *likely)
        else:
            yield truth.unknown(name, "docstring", likely, Origin())
