"""Forms that the C calling convention rules out."""

from collections.abc import Iterator, Sequence

from .._model import Answer, Rank
from .._model.parameters import KEYWORD_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .._objects.subject import Subject
from .findings import Finding

_WRITTEN_IN = {Rank.SCHEMA: "schema", Rank.STUB: "stub", Rank.DOCSTRING: "docstring"}
_COUNTS = ("no argument", "exactly one argument")


def check_convention(subject: Subject, answers: Sequence[Answer]) -> Iterator[Finding]:
    convention = next(
        (answer.convention for answer in answers if answer.convention is not None), None
    )
    if convention is None:
        return
    for answer in answers:
        where = _WRITTEN_IN.get(answer.rank)
        # To a type checker, the parameters of an operator are positional-only without a ``/``.
        implied = answer.rank is Rank.STUB and subject.attribute.endswith("__")
        for form in answer.forms if where else ():
            place = form.origin.file, form.origin.line
            names = [
                p.stars + p.name for p in form.parameters if p.by_keyword or p.kind is VAR_KEYWORD
            ]
            if names and not implied:
                message = (
                    f"the {where} offers {names[0]!r} as a keyword, but the function takes none"
                )
                advice = (
                    ""
                    if form.takes(KEYWORD_ONLY) or form.takes(VAR_KEYWORD)
                    else "; end its parameters with '/'"
                )
                yield Finding(
                    "keyword-not-taken", subject.name, message + advice, *place, f"{where}"
                )
            counts = sum(p.required for p in form.positional), len(form.positional)
            if convention.most is not None and (counts != convention or form.takes(VAR_POSITIONAL)):
                message = (
                    f"the {where} has {form}, but the function takes {_COUNTS[convention.most]}"
                )
                yield Finding("wrong-count", subject.name, message, *place, f"{where} {form}")
