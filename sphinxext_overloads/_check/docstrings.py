"""Check a docstring against the true forms of its callable.

A docstring names parameters in two places: in signature lines such as ``f(size, exact=False)``,
and in the parameter lists of its prose, such as an ``Args:`` section. Both may be out of date.
"""

from collections.abc import Iterator, Sequence

from .._docstrings.parameter_lists import documented_names
from .._model import Answer, Origin, Overload, ParameterKind
from .._model.parameters import KEYWORD_ONLY, POSITIONAL_ONLY, VAR_KEYWORD
from .._signatures.align import GENERATED_NAME
from .findings import Finding, did_you_mean, find_similar_name
from .true_forms import TrueForms

#: The kinds of parameter that a ``/`` or a ``*`` makes. A message adds "-only" to the word.
_MARKED_KINDS: dict[ParameterKind, str] = {POSITIONAL_ONLY: "positional", KEYWORD_ONLY: "keyword"}


def check_docstring(truth: TrueForms, answer: Answer) -> Iterator[Finding]:
    """Yield the findings for the docstring that *answer* was read from."""
    docstring = answer.found
    signatures = [form for form in docstring.forms if not form.placeholder]
    # Signature lines are checked only if a person wrote them and a better source exists.
    should_check_signatures = (
        answer.provenance.is_docstring_line and answer is not truth.best_answer
    )

    names = []
    if should_check_signatures:
        names += _list_parameter_names(signatures)
    # Several forms often share one text, which needs to be searched only once.
    form_texts = dict.fromkeys(form.doc for form in docstring.forms)
    for text in (docstring.doc, *form_texts, docstring.notes):
        names += documented_names(text)
    # No caller ever writes the name of ``*args`` or ``**kwargs``, so it cannot be wrong.
    starred_names = set()
    for form in docstring.forms:
        starred_names |= {parameter.name for parameter in form.parameters if parameter.stars}
    names = [name for name in names if name not in starred_names]
    yield from _check_names(truth, names, signatures)

    if not should_check_signatures:
        return
    for signature in signatures:
        yield from truth.check_defaults(signature, "docstring")
        if truth.claim_name:
            yield from _check_markers(truth, signature, truth.claim_name)
        else:
            yield from _check_keywords(truth, signature)
    for form in truth.forms:
        if form.deprecated:
            continue
        if all(truth.matcher.distance(signature, form) is None for signature in signatures):
            message = f"the docstring has no signature for {form}"
            yield truth.make_finding("docstring-lacks-form", message, Origin(), about=str(form))


def _list_parameter_names(forms: Sequence[Overload]) -> list[str]:
    return [parameter.name for form in forms for parameter in form.parameters]


def _check_names(
    truth: TrueForms, names: Sequence[str], signatures: Sequence[Overload]
) -> Iterator[Finding]:
    """Yield a finding for each of the docstring's parameter *names* that no true form has."""
    if _allows_any_name(truth.best_answer.found.forms):
        return
    for name in dict.fromkeys(names):
        if name in truth.accepted_names or name in ("self", "cls"):
            continue
        # Find the true parameters that the name stands for in the docstring's signature lines.
        true_parameters = []
        for signature in signatures:
            for parameter, matches in truth.match_parameters(signature).items():
                if parameter.name == name:
                    true_parameters += matches
        if any(match.kind is POSITIONAL_ONLY or match.stars for match in true_parameters):
            # The parameter cannot be passed by keyword, so the docstring may call it anything.
            continue
        if true_parameters:
            # Of several candidates, one that the docstring has under its own name is not meant.
            unmentioned = [match for match in true_parameters if match.name not in names]
            yield _wrong_name_finding(truth, name, (unmentioned or true_parameters)[0].name)
        else:
            yield _wrong_name_finding(truth, name, _guess_true_name(truth, name, names, signatures))


def _allows_any_name(true_forms: Sequence[Overload]) -> bool:
    """Return whether no parameter name in a docstring can be shown to be wrong.

    A form with ``**kwargs`` may take any keyword. If a binder made up a name such as ``arg0``,
    the docstring is free to choose a better one.
    """
    for form in true_forms:
        for parameter in form.parameters:
            if parameter.kind is VAR_KEYWORD or GENERATED_NAME.fullmatch(parameter.name):
                return True
    return False


def _guess_true_name(
    truth: TrueForms,
    wrong_name: str,
    docstring_names: Sequence[str],
    signatures: Sequence[Overload],
) -> str | None:
    """Return the true parameter name that the docstring probably means by *wrong_name*."""
    similar_name = find_similar_name(wrong_name, sorted(truth.parameter_names))
    if similar_name is not None:
        return similar_name
    # If the prose describes every true parameter but one, the wrong name probably means that one.
    unmentioned_names = truth.parameter_names - set(docstring_names)
    if len(unmentioned_names) == 1 and wrong_name not in _list_parameter_names(signatures):
        return unmentioned_names.pop()
    return None


def _wrong_name_finding(truth: TrueForms, name: str, suggestion: str | None) -> Finding:
    """Return the finding for a parameter that the docstring names and the best source lacks."""
    if not truth.best_answer.provenance.is_stub:
        return truth.unknown_parameter_finding(name, "docstring", Origin(), suggestion)
    # People write both the stub and the docstring, so either of them may be the wrong one.
    message = f"the docstring names a parameter {name!r} that the stub lacks"
    message += did_you_mean(suggestion)
    return truth.make_finding("disputed-parameter", message, truth.origin, name, suggestion)


def _check_keywords(truth: TrueForms, signature: Overload) -> Iterator[Finding]:
    """Yield a finding for the first parameter that only the docstring takes by position."""
    for parameter, matches in truth.match_parameters(signature).items():
        is_keyword_only = matches and all(match.kind is KEYWORD_ONLY for match in matches)
        if is_keyword_only and parameter.by_position and not parameter.stars:
            message = f"the docstring has {parameter.name!r} as positional, but it is keyword-only"
            yield truth.make_finding("different-parameter", message, Origin(), parameter.name)
            return


def _check_markers(truth: TrueForms, signature: Overload, claim_name: str) -> Iterator[Finding]:
    """Yield a finding if only one of two sources has a ``/``, and one if only one has a ``*``.

    The two sources are the docstring and the stub or text signature that *claim_name* names. For
    example, ``f(a, *, b)`` in the docstring and ``f(a, b)`` in the stub disagree about ``b``.
    One marker covers several parameters, so only the first of them is reported.
    """
    reported_words = set()
    for parameter, matches in truth.match_parameters(signature).items():
        if not matches or any(match.kind is parameter.kind or match.stars for match in matches):
            continue
        if parameter.kind in _MARKED_KINDS:
            word = _MARKED_KINDS[parameter.kind]
            with_marker = "docstring"
            without_marker = claim_name
        elif matches[0].kind in _MARKED_KINDS and not parameter.stars:
            word = _MARKED_KINDS[matches[0].kind]
            with_marker = claim_name
            without_marker = "docstring"
        else:
            continue
        if word in reported_words:
            continue
        reported_words.add(word)
        message = (
            f"the {with_marker} has {parameter.name!r} as {word}-only, "
            f"and the {without_marker} does not"
        )
        about = f"{parameter.name} {word}"
        yield truth.make_finding("disputed-parameter", message, truth.origin, about)
