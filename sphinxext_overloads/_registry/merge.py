"""The answers of the sources as one entry. It is pure: it sees no object and no file."""

from collections.abc import Sequence
from operator import attrgetter

from .._docstrings import prose
from .._docstrings.match import attach_prose, extend_to_bare, with_prose
from .._docstrings.true_names import with_true_names
from .._model import Answer, Entry, Kind, Overload, Problem, Rank, limits
from .._model.forms import current
from .._model.records import changed
from .._signatures.bind import conforming
from .claims import reconcile
from .fill import fill, split_by_type, with_meant_defaults, with_returns, with_written
from .fold import fold


def merge(name: str, kind: Kind, answers: Sequence[Answer]) -> Entry:
    answers = sorted(corrected(answers), key=attrgetter("rank"))
    best = choose(answers)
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
    if best and (rank is Rank.STUB or choose(lesser)):
        forms, written = _fold_or_split(best, lesser), _written(lesser)
        if best.rank is Rank.STUB and written:
            unlisted = (*forms, *written)
            forms, synonyms = reconcile(forms, written)
        else:
            forms = _fill_types(forms, best, lesser)
        if best.rank is Rank.OWN and len(written) == 1:
            forms = [with_written(form, written[0]) for form in forms]
    forms, doc, notes = _attach_prose(forms, best, lesser)
    forms, doc, notes = _share_prose(_finish(forms, kind), kind, rank, doc, notes)
    if rank and Rank.SCHEMA < rank < Rank.PYTHON:
        forms = with_true_names(forms)
    return Entry(
        name,
        kind,
        tuple(forms),
        doc,
        notes,
        bases=next((answer.bases for answer in answers if answer.kind), ()),
        rank=rank,
        unlisted=tuple(unlisted and _finish(list(unlisted), kind)),
        synonyms=synonyms,
        files=files,
        problems=_problems(best, answers),
    )


def corrected(answers: Sequence[Answer]) -> list[Answer]:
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
                filter(None, (conforming(form, convention) for form in answer.found.forms))
            )
            docs = {form.doc for form in kept}
            orphaned = (form.doc for form in answer.found.forms if form.doc not in docs)
            answer = answer.saying(forms=kept, doc=prose.extended(answer.found.doc, *orphaned))
        result.append(answer)
    return result


def choose(answers: Sequence[Answer]) -> Answer | None:
    """The most trusted answer that knows the callable. It decides which forms exist."""
    best = None
    for answer in answers:
        if answer.forms and (best is None or answer.rank < best.rank):
            best = answer
    return best


def _written(answers: Sequence[Answer]) -> list[Overload]:
    return [form for answer in answers if answer.rank is Rank.DOCSTRING for form in answer.forms]


def _fold_or_split(best: Answer, lesser: Sequence[Answer]) -> list[Overload]:
    if best.rank is Rank.STUB and not any(answer.generated for answer in (best, *lesser)):
        return fold(best, _written(lesser))
    stub = next((answer for answer in lesser if answer.rank is Rank.STUB), None)
    return split_by_type(best.forms, stub) if stub and best.generated else list(best.forms)


def _fill_types(forms: list[Overload], best: Answer, lesser: Sequence[Answer]) -> list[Overload]:
    for answer in lesser:
        if answer.forms and answer.rank is not Rank.BARE:
            forms = with_returns(forms, answer) if best.rank is Rank.PYTORCH else forms
            forms = fill(forms, answer)
            if best.rank is Rank.PYTORCH and answer.rank is Rank.DOCSTRING:
                forms = [with_meant_defaults(form, answer.forms) for form in forms]
    return forms


def _attach_prose(
    forms: list[Overload], best: Answer | None, lesser: Sequence[Answer]
) -> tuple[list[Overload], str, str]:
    """The forms with the prose that fits them, then the prose before and after them all."""
    doc = notes = ""
    if best:
        doc, notes = best.found.doc, best.found.notes
        if len(best.forms) < len(best.found.forms):
            doc = prose.extended(doc, *(form.doc for form in best.found.forms if form.placeholder))
    for answer in lesser:
        written = answer.found.forms
        # A stub mostly repeats the docstring, so it speaks only where nothing else does.
        is_stub = answer.rank is Rank.STUB
        general = ["" if is_stub and doc else answer.found.doc]
        if not best or not written:
            general += [form.doc for form in written]
        elif not is_stub:
            reorder = answer.is_docstring and best.rank is not Rank.SCHEMA
            forms, unmatched = attach_prose(forms, written, reorder)
            general += unmatched
            several = len(forms) > 1 and answer.rank is Rank.DOCSTRING
            if several and len({form.doc for form in written}) == 1:
                forms = extend_to_bare(forms)
        elif any(form.doc for form in written):
            offered, _ = attach_prose([form.with_doc("") for form in forms], written, reorder=False)
            forms = [own if own.doc else other for own, other in zip(forms, offered, strict=True)]
        doc, notes = prose.extended(doc, *general), prose.extended(notes, answer.found.notes)
    return forms, doc, notes


def _finish(forms: list[Overload], kind: Kind) -> list[Overload]:
    """Give each form its kind, say each once, and put the deprecated ones last."""
    unique: dict[object, Overload] = {}
    for form in forms:
        # Qt mixes static and instance forms in one callable.
        own = form.kind if kind in ("method", "static") and form.kind != "function" else kind
        returns = None if kind == "class" else form.returns
        if (own, returns) != (form.kind, form.returns):
            form = changed(form, kind=own, returns=returns)
        # Hashing parameters is slow, and a lone form has no twin.
        key = len(forms) > 1 and (form.parameters, form.returns, form.kind)
        if earlier := unique.get(key):
            form = changed(
                with_prose(earlier, form.doc), deprecated=earlier.deprecated and form.deprecated
            )
        unique[key] = form
    return sorted(unique.values(), key=lambda form: bool(form.deprecated))


def _share_prose(
    forms: list[Overload], kind: Kind, rank: Rank | None, doc: str, notes: str
) -> tuple[list[Overload], str, str]:
    """Prose that no form has to itself is the prose of them all, except for a class's own."""
    if doc and any(form.doc and prose.contains(form.doc, doc) for form in forms):
        return forms, "", notes
    if kind == "class" or not forms:
        return forms, doc, notes
    if any(form.doc for form in forms):
        # A first form without prose of its own is the one that the opening was written under.
        if forms[0].doc or rank in (Rank.SCHEMA, Rank.PYTHON):
            return forms, doc, notes
        return [forms[0].with_doc(doc), *forms[1:]], "", notes
    sharing = current(forms)
    return [with_prose(form, doc, notes) for form in sharing] + forms[len(sharing) :], "", ""


def _problems(best: Answer | None, answers: Sequence[Answer]) -> tuple[Problem, ...]:
    proven = best is not None and best.rank < Rank.STUB
    return tuple(p for a in answers for p in a.found.problems if not (proven and p.minor))
