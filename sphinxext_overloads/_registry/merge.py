"""The answers of the sources as one entry. It is pure: it sees no object and no file."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from .._docstrings import prose
from .._docstrings.match import with_prose
from .._docstrings.true_names import rename_misnamed_args
from .._model import Answer, Entry, Kind, Overload, Problem, Rank, StubStyle, limits
from .._model.copying import copy_with
from .._signatures.bind import apply_convention
from .claims import docstring_leads, reconcile
from .fill import fill, split_by_type, with_meant_defaults, with_returns, with_written
from .fold import fold
from .texts import Texts, place_texts, share_general_text, without_repeats


def merge(name: str, kind: Kind, answers: Sequence[Answer]) -> Entry:
    answers = sorted(apply_calling_convention(answers), key=attrgetter("rank"))
    best = most_trusted(answers)
    rank = best.rank if best else None
    lesser = [answer for answer in answers if answer is not best]
    files = tuple([file for answer in answers for file in answer.found.files])
    forms = list(best.forms) if best else []
    if len(forms) > limits.FORMS:
        message = f"{name} has more forms than the limit of {limits.FORMS}"
        problem = Problem(message, forms[0].origin.file, forms[0].origin.line)
        return Entry(name, kind, files=files, problems=(problem,))
    unlisted: Sequence[Overload] = ()
    synonyms = best.synonyms if best else {}
    if best and (rank is Rank.STUB or most_trusted(lesser)):
        forms, unlisted, synonyms = _combined(best, lesser)
    forms, doc, notes = place_texts(forms, kind, best, lesser)
    forms = _finish(forms, kind)
    if doc or notes:
        forms, doc, notes = share_general_text(Texts(forms, doc, notes), kind, rank)
    if forms and forms[-1].deprecated:
        forms = without_repeats(forms)
    if rank is Rank.PYTORCH:
        forms = rename_misnamed_args(forms)
    return Entry(
        name,
        kind,
        tuple(forms),
        doc,
        notes,
        bases=next((answer.bases for answer in answers if answer.kind), ()),
        rank=rank,
        hidden_forms=tuple(unlisted and _finish(list(unlisted), kind)),
        synonyms=synonyms,
        files=files,
        problems=_problems(best, answers),
    )


def apply_calling_convention(answers: Sequence[Answer]) -> list[Answer]:
    """Take out what the calling convention rules out. A schema's or plug-in's word stands."""
    convention = next(
        (answer.convention for answer in answers if answer.convention is not None), None
    )
    if convention is None:
        return list(answers)
    result = []
    for answer in answers:
        if answer.rank > Rank.PLUGIN and answer.forms:
            kept = tuple(
                filter(None, (apply_convention(form, convention) for form in answer.found.forms))
            )
            docs = {form.doc for form in kept}
            orphaned = (form.doc for form in answer.found.forms if form.doc not in docs)
            answer = answer.with_found(
                forms=kept, doc=prose.append_new_text(answer.found.doc, *orphaned)
            )
        result.append(answer)
    return result


def most_trusted(answers: Sequence[Answer]) -> Answer | None:
    """The most trusted answer that knows the callable. It decides which forms exist."""
    best = None
    for answer in answers:
        if answer.forms and (best is None or answer.rank < best.rank):
            best = answer
    return best


class _Combined(NamedTuple):
    forms: list[Overload]
    #: The forms of each claim as it was written, which a program's signature must bind too.
    hidden_forms: Sequence[Overload] = ()
    synonyms: Mapping[str, tuple[str, ...]] = {}


def _combined(best: Answer, lesser: Sequence[Answer]) -> _Combined:
    """Return the forms of the best answer, with what the less trusted ones add."""
    forms = _fold_or_split(best, lesser)
    written = _written(lesser)
    if best.rank is Rank.STUB and written:
        reconciled, synonyms = reconcile(forms, written)
        return _Combined(reconciled, (*forms, *written), synonyms)
    forms = _fill_types(forms, best, lesser)
    if best.rank is not Rank.OWN:
        return _Combined(forms, (), best.synonyms)
    claims: list[Overload] = []
    if best.is_text_signature:
        claims = [form for answer in (best, *lesser) for form in answer.forms]
        if written and docstring_leads(written, best.forms[0]):
            reconciled, synonyms = reconcile(forms, written)
            # The one form of a text signature sums up the lines, and is no further form.
            lines = [form for form in reconciled if all(form is not own for own in forms)]
            lines = [copy_with(form, origin=written[0].origin) for form in lines]
            return _Combined(lines, claims, synonyms)
    if len(written) == 1:
        forms = [with_written(form, written[0]) for form in forms]
    return _Combined(forms, claims)


def _written(answers: Sequence[Answer]) -> list[Overload]:
    return [form for answer in answers if answer.rank is Rank.DOCSTRING for form in answer.forms]


def _fold_or_split(best: Answer, lesser: Sequence[Answer]) -> list[Overload]:
    if best.rank is Rank.STUB and not any(
        answer.stub_style is StubStyle.GENERATED for answer in (best, *lesser)
    ):
        return fold(best, _written(lesser))
    stub = next((answer for answer in lesser if answer.rank is Rank.STUB), None)
    return (
        split_by_type(best.forms, stub)
        if stub and best.stub_style is StubStyle.GENERATED
        else list(best.forms)
    )


def _fill_types(forms: list[Overload], best: Answer, lesser: Sequence[Answer]) -> list[Overload]:
    for answer in lesser:
        if answer.forms and answer.rank is not Rank.BARE:
            forms = with_returns(forms, answer) if best.rank is Rank.PYTORCH else forms
            forms = fill(forms, answer, may_refine=best.rank > Rank.PLUGIN)
            if best.rank is Rank.PYTORCH and answer.rank is Rank.DOCSTRING:
                forms = [with_meant_defaults(form, answer.forms) for form in forms]
    return forms


def _finish(forms: list[Overload], kind: Kind) -> list[Overload]:
    """Give each form its kind, say each once, and put the deprecated ones last."""
    unique: dict[object, Overload] = {}
    for form in forms:
        # Qt mixes static and instance forms in one callable.
        own = form.kind if kind in ("method", "static") and form.kind != "function" else kind
        returns = None if kind == "class" else form.returns
        if (own, returns) != (form.kind, form.returns):
            form = copy_with(form, kind=own, returns=returns)
        # Hashing parameters is slow, and a lone form has no twin.
        key = len(forms) > 1 and (form.parameters, form.returns, form.kind)
        if earlier := unique.get(key):
            form = copy_with(
                with_prose(earlier, form.doc), deprecated=earlier.deprecated and form.deprecated
            )
        unique[key] = form
    return sorted(unique.values(), key=lambda form: bool(form.deprecated))


def _problems(best: Answer | None, answers: Sequence[Answer]) -> tuple[Problem, ...]:
    proven = best is not None and best.rank < Rank.STUB
    return tuple(p for a in answers for p in a.found.problems if not (proven and p.minor))
