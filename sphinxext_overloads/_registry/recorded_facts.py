"""Add to an entry what ``diff`` must know beyond the forms that a page shows.

A page shows ``str`` whichever binder made the function, and shows a stub's ``Path`` where the
binder recorded ``object``. Whether a change breaks callers depends on those hidden facts.
"""

from collections.abc import Iterator, Sequence

from .._model import Answer, Entry, Overload, Rank
from .._model.copying import copy_with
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
        return copy_with(entry, snapshot=copy_with(entry.snapshot, binder=max(binders, default="")))
    if not entry.forms:
        return entry
    answers = result.inquiry.needed_answers()
    for answer in answers:
        if answer.stored_entry:
            return copy_with(entry, snapshot=copy_with(answer.stored_entry.snapshot, aliases=()))
    if any(answer.forms and answer.rank <= Rank.PLUGIN for answer in answers):
        return entry
    # At most one answer names a binder, and any name sorts after the empty string.
    binder = max((answer.binder for answer in answers if answer.forms), default="")
    recorded_types = _find_refined_types(entry.forms, answers) | _find_unpacked_keywords(answers)
    facts = copy_with(
        entry.snapshot,
        binder=binder,
        is_disputed=entry.has_disputed_calls or _has_disputed_default(entry),
        recorded_types=tuple(sorted(recorded_types.items())),
    )
    return copy_with(entry, snapshot=facts)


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

    If there are several forms, each name is followed by the number of its form: ``"stream.2"``.
    """
    other_answers = [answer for answer in answers if answer.rank is not Rank.STUB]
    best = most_trusted(other_answers)
    if best is None or not any(answer.rank is Rank.STUB and answer.forms for answer in answers):
        return {}
    refined = {}
    for index, form in enumerate(forms):
        recorded_form = _find_recorded_form(index, forms, best.forms)
        if recorded_form is None:
            continue
        suffix = f".{index + 1}" if len(forms) > 1 else ""
        for name, shown, recorded in _pair_types(form, recorded_form):
            if shown and recorded and shown != recorded and is_vague(recorded):
                refined[name + suffix] = str(recorded)
    return refined


def _find_recorded_form(
    index: int, forms: Sequence[Overload], recorded_forms: Sequence[Overload]
) -> Overload | None:
    """Return the recorded form that ``forms[index]`` was made from, if that is certain."""
    if len(forms) == len(recorded_forms) and have_same_shape(forms[index], recorded_forms[index]):
        return recorded_forms[index]
    candidates = [form for form in recorded_forms if have_same_shape(forms[index], form)]
    return candidates[0] if len(candidates) == 1 else None


def _pair_types(
    form: Overload, recorded_form: Overload
) -> Iterator[tuple[str, str | None, str | None]]:
    """Yield "return" and each parameter's name, each with its shown and its recorded type."""
    yield "return", form.returns, recorded_form.returns
    for parameter, counterpart in parameter_mapping(form, recorded_form).items():
        yield parameter.name, parameter.annotation, counterpart.annotation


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
