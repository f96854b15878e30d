"""Merge the answers of all the sources about one callable into one entry.

The sources overlap and may disagree. The most trusted answer that has forms, called the *best*
answer, decides which forms exist. The less trusted answers add types, defaults and text to them.
The merge works on the answers alone: it inspects no object and reads no file.
"""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

from .._docstrings.match import with_prose
from .._docstrings.prose import append_new_text
from .._docstrings.true_names import rename_misnamed_args
from .._model import (
    Answer,
    Convention,
    Entry,
    Kind,
    Overload,
    Problem,
    Provenance,
    Rank,
    StubStyle,
    limits,
)
from .._model.copying import copy_with
from .._signatures.bind import apply_convention
from .claims import docstring_leads, reconcile
from .fill import fill_from_docstring_line, fill_gaps, split_by_type
from .fill_pytorch import fill_pytorch_gaps
from .fold import fold_stub_forms
from .texts import Texts, place_texts, share_general_text, without_repeated_texts


class _CombinedForms(NamedTuple):
    """The forms that the answers give together, before any text is placed among them."""

    forms: list[Overload]
    #: The forms of each claim, before the claims were reconciled. No page shows them, but the
    #: result of ``signature()`` must accept their calls, because any of the claims may be right.
    hidden_forms: Sequence[Overload] = ()
    #: Other keywords for a parameter, such as ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = {}


def merge(name: str, kind: Kind, answers: Sequence[Answer]) -> Entry:
    """Return the entry of the callable *name*, given the sources' answers in any order."""
    answers = sorted(apply_calling_convention(answers), key=attrgetter("rank"))
    best = most_trusted(answers)
    less_trusted = [answer for answer in answers if answer is not best]
    files = _collect_files(answers)
    if best and len(best.forms) > limits.FORMS:
        origin = best.forms[0].origin
        message = f"{name} has more forms than the limit of {limits.FORMS}"
        return Entry(
            name, kind, files=files, problems=(Problem(message, origin.file, origin.line),)
        )

    rank = best.rank if best else None
    combined = _combine_forms(best, less_trusted)
    texts = place_texts(combined.forms, kind, best, less_trusted)
    texts = _tidy_forms_and_texts(texts, kind, rank)
    site_texts = tuple(
        text
        for answer in answers
        if answer.provenance.is_written_for_site
        for text in (answer.found.doc, *(form.doc for form in answer.forms), answer.found.notes)
    )
    return Entry(
        name,
        kind,
        forms=tuple(texts.forms),
        doc=texts.opening,
        notes=texts.closing,
        bases=_find_bases(answers),
        provenance=best.provenance if best else Provenance(),
        site_texts=site_texts,
        hidden_forms=tuple(_tidy_forms(combined.hidden_forms, kind)),
        synonyms=combined.synonyms,
        files=files,
        problems=_collect_problems(best, answers),
    )


def most_trusted(answers: Sequence[Answer]) -> Answer | None:
    """Return the most trusted answer that has forms, or ``None`` if no answer has any."""
    best = None
    for answer in answers:
        if answer.forms and (best is None or answer.rank < best.rank):
            best = answer
    return best


def apply_calling_convention(answers: Sequence[Answer]) -> list[Answer]:
    """Return the answers without the calls that the function's C calling convention rules out.

    For example, a ``METH_O`` function takes exactly one positional argument, so a docstring's
    ``f(a=1, b=2)`` becomes ``f(a, /)``. The answers of schemas, of PyTorch and of plug-ins are
    never corrected.
    """
    convention = _find_convention(answers)
    if convention is None:
        return list(answers)
    corrected = []
    for answer in answers:
        if answer.rank > Rank.PLUGIN and answer.forms:
            answer = _restrict_to_convention(answer, convention)
        corrected.append(answer)
    return corrected


def _find_convention(answers: Sequence[Answer]) -> Convention | None:
    for answer in answers:
        if answer.convention is not None:
            return answer.convention
    return None


def _restrict_to_convention(answer: Answer, convention: Convention) -> Answer:
    """Return an answer with only the calls that the *convention* allows, but with all its text.

    The text of a form that is ruled out becomes text about the callable as a whole.
    """
    kept_forms = []
    for form in answer.found.forms:
        restricted = apply_convention(form, convention)
        if restricted is not None:
            kept_forms.append(restricted)
    kept_texts = {form.doc for form in kept_forms}
    orphaned_texts = [form.doc for form in answer.found.forms if form.doc not in kept_texts]
    doc = append_new_text(answer.found.doc, *orphaned_texts)
    return answer.with_found(forms=tuple(kept_forms), doc=doc)


def _combine_forms(best: Answer | None, less_trusted: Sequence[Answer]) -> _CombinedForms:
    """Return the forms of the best answer, with what the forms of the other answers add."""
    if best is None:
        return _CombinedForms([])
    # If no other answer has forms, there is nothing to combine. Only a stub's forms need work then,
    # because they may have to be folded.
    if best.rank is not Rank.STUB and not most_trusted(less_trusted):
        return _CombinedForms(list(best.forms), synonyms=best.synonyms)

    forms = _fold_or_split(best, less_trusted)
    docstring_forms = _find_docstring_forms(less_trusted)
    if best.rank is Rank.STUB and docstring_forms:
        # Both are claims, and the docstring leads although its ``Rank`` comes after the stub's.
        reconciled, synonyms = reconcile(forms, docstring_forms)
        return _CombinedForms(reconciled, (*forms, *docstring_forms), synonyms)
    forms = _fill_from_answers(forms, best.rank, less_trusted)
    if best.rank is Rank.OBJECT_SIGNATURE:
        return _combine_own_signature(forms, best, less_trusted)
    return _CombinedForms(forms, synonyms=best.synonyms)


def _find_docstring_forms(answers: Sequence[Answer]) -> list[Overload]:
    """Return the forms that a person wrote as signature lines in the docstring."""
    forms: list[Overload] = []
    for answer in answers:
        if answer.rank is Rank.DOCSTRING:
            forms += answer.forms
    return forms


def _fold_or_split(best: Answer, less_trusted: Sequence[Answer]) -> list[Overload]:
    """Return the forms of the best answer, regrouped so that each is one way to call the function.

    A hand-written stub may have several overloads for one call, and those are folded into one form.
    In a generated stub each overload is a real form, so it can split a binder's untyped form.
    """
    if best.rank is Rank.STUB:
        answers = (best, *less_trusted)
        if not any(answer.stub_style is StubStyle.GENERATED for answer in answers):
            return fold_stub_forms(best, _find_docstring_forms(less_trusted))
    # A binder's answer has this style if the binder comes with its own stub generator.
    if best.stub_style is StubStyle.GENERATED:
        for answer in less_trusted:
            if answer.rank is Rank.STUB:
                return split_by_type(best.forms, answer)
    return list(best.forms)


def _fill_from_answers(
    forms: list[Overload], rank: Rank, less_trusted: Sequence[Answer]
) -> list[Overload]:
    """Return the *forms*, which have that *rank*, with their gaps filled by each answer in turn."""
    for answer in less_trusted:
        # A bare answer, such as ``(object, /)``, has no detail that is worth copying.
        if not answer.forms or answer.rank is Rank.BARE:
            continue
        if rank is Rank.PYTORCH:
            forms = fill_pytorch_gaps(forms, answer)
        else:
            forms = fill_gaps(forms, rank, answer)
    return forms


def _combine_own_signature(
    forms: list[Overload], best: Answer, less_trusted: Sequence[Answer]
) -> _CombinedForms:
    """Return the *forms* of an object's own signature, combined with its docstring's signatures.

    An own signature such as ``__signature__`` is a proof, and the docstring only adds details to
    it. A ``__text_signature__`` is typed by hand, so it is a claim, and the docstring may lead.
    """
    docstring_forms = _find_docstring_forms(less_trusted)
    claimed_forms: list[Overload] = []
    if best.is_text_signature:
        for answer in (best, *less_trusted):
            claimed_forms += answer.forms
        if docstring_forms and docstring_leads(docstring_forms, best.forms[0]):
            reconciled, synonyms = reconcile(forms, docstring_forms)
            # A text signature can hold only one form, so it sums up all the docstring's lines:
            # ``(*shape)`` stands for ``(rows)`` and ``(rows, columns)``, and is not a third form.
            reconciled = _without_forms(reconciled, forms)
            origin = docstring_forms[0].origin
            reconciled = [copy_with(form, origin=origin) for form in reconciled]
            return _CombinedForms(reconciled, claimed_forms, synonyms)
    if len(docstring_forms) == 1:
        forms = [fill_from_docstring_line(form, docstring_forms[0]) for form in forms]
    return _CombinedForms(forms, claimed_forms)


def _without_forms(forms: Sequence[Overload], unwanted: Sequence[Overload]) -> list[Overload]:
    """Return the *forms* without the *unwanted* objects. A form that only equals one stays."""
    return [form for form in forms if not any(form is other for other in unwanted)]


def _tidy_forms_and_texts(texts: Texts, kind: Kind, rank: Rank | None) -> Texts:
    """Return the forms and texts as an entry holds them. *rank* is that of the best answer."""
    texts = Texts(_tidy_forms(texts.forms, kind), texts.opening, texts.closing)
    if texts.opening or texts.closing:
        texts = share_general_text(texts, kind, rank)
    forms = texts.forms
    # Deprecated forms are sorted last, so the last form tells whether there are any.
    if forms and forms[-1].deprecated:
        forms = without_repeated_texts(forms)
    if rank is Rank.PYTORCH:
        forms = rename_misnamed_args(forms)
    return Texts(forms, texts.opening, texts.closing)


def _tidy_forms(forms: Sequence[Overload], kind: Kind) -> list[Overload]:
    """Return the forms with their kind set, without duplicates, and with deprecated ones last."""
    forms = [_with_kind(form, kind) for form in forms]
    # Most callables have one form. Skip the search for duplicates then, because hashing is slow.
    if len(forms) <= 1:
        return forms
    return sorted(_merge_duplicates(forms), key=lambda form: bool(form.deprecated))


def _with_kind(form: Overload, callable_kind: Kind) -> Overload:
    """Return *form* with the kind of its callable. The form of a class gets no return type."""
    kind = callable_kind
    # Qt mixes static and instance forms under one name, so a method's form keeps the kind that its
    # source gave it. A source that does not know the kind leaves it at "function".
    if callable_kind in ("method", "static") and form.kind != "function":
        kind = form.kind
    returns = None if callable_kind == "class" else form.returns
    if kind == form.kind and returns == form.returns:
        return form
    return copy_with(form, kind=kind, returns=returns)


def _merge_duplicates(forms: Sequence[Overload]) -> list[Overload]:
    """Return one form for each distinct signature, with the texts of all its duplicates.

    Duplicates arise where C++ overloads, such as ``f(int)`` and ``f(long)``, look the same from
    Python. The merged form is deprecated only if all its duplicates are.
    """
    unique: dict[object, Overload] = {}
    for form in forms:
        signature = (form.parameters, form.returns, form.kind)
        earlier = unique.get(signature)
        if earlier is not None:
            deprecated = form.deprecated if earlier.deprecated else earlier.deprecated
            form = copy_with(with_prose(earlier, form.doc), deprecated=deprecated)
        unique[signature] = form
    return list(unique.values())


def _find_bases(answers: Sequence[Answer]) -> tuple[str, ...]:
    """Return the base classes from the first answer that says what kind of callable this is."""
    for answer in answers:
        if answer.kind:
            return answer.bases
    return ()


def _collect_files(answers: Sequence[Answer]) -> tuple[str, ...]:
    files: list[str] = []
    for answer in answers:
        files += answer.found.files
    return tuple(files)


def _collect_problems(best: Answer | None, answers: Sequence[Answer]) -> tuple[Problem, ...]:
    """Return the problems that are worth reporting.

    A minor problem, such as a syntax error in an installed stub, is left out if a source that
    outranks stubs has given the forms anyway.
    """
    has_proven_forms = best is not None and best.rank < Rank.STUB
    problems = []
    for answer in answers:
        for problem in answer.found.problems:
            if not (problem.minor and has_proven_forms):
                problems.append(problem)
    return tuple(problems)
