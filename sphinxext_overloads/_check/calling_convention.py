"""Report hand-written signatures that the C calling convention of the function rules out.

CPython records how each C function receives its arguments. A ``METH_NOARGS`` function takes none,
a ``METH_O`` function takes exactly one, and only a ``METH_KEYWORDS`` function takes keywords. So
the docstring ``f(a, b=1)`` is certainly wrong for a ``METH_O`` function.
"""

from collections.abc import Iterator, Sequence

from .._model import Answer, Convention, Overload
from .._model.parameters import KEYWORD_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .._objects.subject import Subject
from .findings import Finding

_ARGUMENT_COUNTS = {0: "no argument", 1: "exactly one argument"}


def check_convention(subject: Subject, answers: Sequence[Answer]) -> Iterator[Finding]:
    """Yield a finding for each hand-written form that offers calls which the function refuses."""
    # The calling convention is known only if the function takes no keywords.
    conventions = (answer.convention for answer in answers if answer.convention is not None)
    convention = next(conventions, None)
    if convention is None:
        return
    for answer in answers:
        # Only the sources that people write by hand are checked.
        if answer.provenance.is_in_schema:
            source_name = "schema"
        elif answer.provenance.is_stub:
            source_name = "stub"
        elif answer.provenance.is_docstring_line:
            source_name = "docstring"
        else:
            continue
        # A stub may write ``__add__(self, other)`` without a ``/``, because type checkers treat
        # the parameters of an operator as positional-only.
        is_slash_implied = answer.provenance.is_stub and subject.attribute.endswith("__")
        for form in answer.forms:
            if not is_slash_implied:
                yield from _check_keywords(subject.name, form, source_name)
            yield from _check_argument_count(subject.name, form, source_name, convention)


def _check_keywords(name: str, form: Overload, source_name: str) -> Iterator[Finding]:
    """Yield a finding if the form offers a keyword. The function is known to take none."""
    keywords = [
        parameter.stars + parameter.name
        for parameter in form.parameters
        if parameter.by_keyword or parameter.kind is VAR_KEYWORD
    ]
    if not keywords:
        return
    message = f"the {source_name} offers {keywords[0]!r} as a keyword, but the function takes none"
    if not form.takes(KEYWORD_ONLY) and not form.takes(VAR_KEYWORD):
        message += "; end its parameters with '/'"
    origin = form.origin
    yield Finding("keyword-not-taken", name, message, origin.file, origin.line, about=source_name)


def _check_argument_count(
    name: str, form: Overload, source_name: str, convention: Convention
) -> Iterator[Finding]:
    """Yield a finding if the function takes a fixed number of arguments, and the form differs."""
    if convention.max_arguments is None:
        return
    least = sum(parameter.required for parameter in form.positional)
    most = len(form.positional)
    if Convention(least, most) == convention and not form.takes(VAR_POSITIONAL):
        return
    true_count = _ARGUMENT_COUNTS[convention.max_arguments]
    message = f"the {source_name} has {form}, but the function takes {true_count}"
    about = f"{source_name} {form}"
    yield Finding("wrong-count", name, message, form.origin.file, form.origin.line, about)
