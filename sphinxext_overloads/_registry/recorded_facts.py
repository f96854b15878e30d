"""Add to an entry what ``diff`` must know beyond the forms that a page shows.

A page shows ``str`` whichever binder made the function, and shows a stub's ``Path`` where the
binder recorded ``object``. Whether a change breaks callers depends on those hidden facts.
"""

from collections.abc import Sequence
from dataclasses import replace

from .._model import Answer, Entry, Overload, Rank
from .._model.parameters import VAR_KEYWORD
from .._signatures.align import parameter_mapping
from .._signatures.compare import have_same_shape
from .lookup import Result
from .merge import most_trusted
from .registry import AttributeResult
from .type_choice import is_vague


def with_recorded_facts(result: Result) -> Entry:
    """Return the entry of a look-up with its binder, and the types that a stub has replaced."""
    entry = result.entry
    if isinstance(result, AttributeResult):
        binders = [answer.snapshot.binder for answer in result.answers]
        return replace(entry, snapshot=replace(entry.snapshot, binder=max(binders, default="")))
    if entry.rank is None:
        return entry
    answers = result.inquiry.needed_answers()
    for answer in answers:
        if answer.stored_facts:
            return replace(entry, snapshot=replace(answer.stored_facts, aliases=()))
    if entry.rank <= Rank.PLUGIN:
        return entry
    # At most one answer names a binder, and any name sorts after the empty string.
    binder = max((answer.binder for answer in answers if answer.forms), default="")
    recorded_types = _find_refined_types(entry.forms, answers) | _find_unpacked_keywords(answers)
    facts = replace(
        entry.snapshot,
        binder=binder,
        is_disputed=entry.has_disputed_calls or _has_disputed_default(entry),
        recorded_types=tuple(sorted(recorded_types.items())),
    )
    return replace(entry, snapshot=facts)


def _has_disputed_default(entry: Entry) -> bool:
    """Return whether the claims that were merged give one parameter two different defaults."""
    defaults: dict[str, set[str]] = {}
    for form in entry.hidden_forms:
        for parameter in form.parameters:
            if parameter.default and not parameter.default_unknown:
                defaults.setdefault(parameter.name, set()).add(parameter.default)
    return any(len(values) > 1 for values in defaults.values())


def _find_refined_types(forms: Sequence[Overload], answers: Sequence[Answer]) -> dict[str, str]:
    """Return the vague types that a stub has refined, such as ``{"stream": "object"}``.

    A name is left out if the forms have several types for it, because the result is for them all.
    """
    other_answers = [answer for answer in answers if answer.rank is not Rank.STUB]
    best = most_trusted(other_answers)
    if best is None or not any(answer.rank is Rank.STUB and answer.forms for answer in answers):
        return {}
    recorded: dict[str, set[str | None]] = {}
    shown: dict[str, set[str | None]] = {}
    for form in forms:
        for recorded_form in best.forms:
            if not have_same_shape(form, recorded_form):
                continue
            shown.setdefault("return", set()).add(form.returns)
            recorded.setdefault("return", set()).add(recorded_form.returns)
            for parameter, counterpart in parameter_mapping(form, recorded_form).items():
                shown.setdefault(parameter.name, set()).add(parameter.annotation)
                recorded.setdefault(parameter.name, set()).add(counterpart.annotation)
    refined = {}
    for name, annotations in recorded.items():
        annotation, *others = annotations
        if annotation and not others and is_vague(annotation) and shown[name] - {annotation, None}:
            refined[name] = str(annotation)
    return refined


def _find_unpacked_keywords(answers: Sequence[Answer]) -> dict[str, str]:
    """Return ``{"kwargs": "Unpack"}`` if a stub says ``**kwargs: Unpack[_Options]``.

    Such a parameter takes only certain keywords. The form omits the type if its name is private.
    """
    names = {}
    for answer in answers:
        for form in answer.forms:
            for parameter in form.parameters:
                is_unpacked = (parameter.annotation or "").startswith("Unpack[")
                if parameter.kind is VAR_KEYWORD and is_unpacked:
                    names[parameter.name] = "Unpack"
    return names
