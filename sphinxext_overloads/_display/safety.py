"""Check that a new description of an object neither loses nor repeats any of the stock one.

Every rule that reads a signature or places text was written with some libraries in mind. On another
library a rule may drop a parameter or a paragraph, or show one twice. So each front end makes this
*last check* before it replaces a description, and leaves the object alone if any harm is found. The
comparison shares no code with those rules, so that it does not share their mistakes.
"""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._model import Entry, Overload
from .._objects.constructors import constructor_subjects
from .._objects.subject import Subject
from ..sources._binders.source import binder_of

#: Matches a signature with whatever follows it, as in ``2. Pot.f(a) -> int``. Its parameters may
#: go on over several lines.
_CALL = re.compile(
    r"""
    [ \t]*
    (?:
        \d+\.[ ]                    # The number of an item in a list of overloads,
      | \.\.[ ](?:py:)?\w+::[ ]+    # or a directive.
    )?
    `*                              # The signature may be marked up as code.
    (?:async[ ])?
    (?:\w+\.)*(?P<name>\w*)\((?P<rest>.*)
    """,
    re.VERBOSE | re.DOTALL,
)
#: Matches what may follow the parameters of a signature. Words after a dash are prose.
_TAIL = re.compile(r"[\s`:\\]*(?:(?P<arrow>--?>|→).*|--? (?P<remark>.*)|#.*)?", re.DOTALL)
_STRING = re.compile(r"""(?<!\w)b?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""")
#: Matches a bracket. Those of a type or a default are openers, but not those in ``f(a[, b])``.
_BRACKET = re.compile(r"(?P<opener>[({<]|(?:(?<=[\w=:])|(?<=[=:] ))\[(?! *,))|\[|(?<!-)>|[)}\]]")
#: Matches a parameter up to its name: ``a`` in ``a: int``, ``a=1`` and ``unsigned int a``.
_PARAMETER_NAME = re.compile(r"[^:=*]*?(?<![\w.])([^\W\d]\w*)[\s\[\]]*(?::(?!:)|=|$)")
#: Matches the names that a binder makes up, which a stub may replace.
_INVENTED_NAME = re.compile(r"arg(?:\d*|__\d+)|a\d+")
#: Matches the lines that tell a reader nothing about the object, and so may be dropped.
_BOILERPLATE = re.compile(
    r"""
    \s*
    (?:
        Overloaded[ ]function\.     # The heading of a binder's list of signatures.
      | :[\w-]+:\s*$                # An option of a directive, such as ":noindex:".
      | .*See[ ]help\(type          # CPython's docstring for every __init__ and __new__.
      | ->                          # The result of the signature on the line above.
    )
    """,
    re.VERBOSE,
)
_WORD = re.compile(r"\w+")
#: A line with fewer words than this, such as "Args:", may rightly appear under several forms.
_FEWEST_WORDS_IN_REPEAT = 5
#: A message quotes at most this many characters of the text or value that it is about.
_LONGEST_QUOTE = 60


class Description(NamedTuple):
    """What a reader sees of one object."""

    text: str
    #: The value that is shown for an attribute, if any.
    value: str | None = None
    #: The forms that stand for the signatures in the stock text. ``None`` means that they need
    #: not have the same parameters, because their source knows better than the docstring.
    forms: Sequence[Overload] | None = None


class _Line(NamedTuple):
    """A line of prose, or a whole signature."""

    text: str
    #: The text between the parentheses of a signature, or ``None`` for prose.
    parameters: str | None = None


def find_harm(stock: Description, ours: Description) -> str | None:
    """Return a message that says what a new description loses or repeats, or ``None`` if nothing.

    Only words are compared, so punctuation, indentation and line wrapping may change.

    Args:
        stock: The description that is shown without this extension.
        ours: The description that would replace it.
    """
    if stock.value and not ours.value:
        return f"the value {stock.value:.{_LONGEST_QUOTE}} would be lost"
    new_lines = list(map(_words_only, filter(None, ours.text.splitlines())))
    new_counts = Counter(new_lines)
    new_words = " ".join(filter(None, new_lines))
    for text, parameters in _split_lines(stock.text):
        if not text:
            continue
        line = _words_only(text)
        if parameters is not None:
            if not (ours.forms is None or line in new_words or _has_form(parameters, ours.forms)):
                return f"the signature {text.strip():.{_LONGEST_QUOTE}} would be lost"
            continue
        is_repeated = new_counts.get(line, 0) > 1 and len(line.split()) >= _FEWEST_WORDS_IN_REPEAT
        if is_repeated and new_counts[line] > _count_lines(stock.text)[line]:
            return f"the text '{line:.{_LONGEST_QUOTE}}' would be repeated"
        # A line that is not found whole may have been wrapped differently, so search all the words.
        if line not in new_counts and line not in new_words:
            return f"the text '{line:.{_LONGEST_QUOTE}}' would be lost"
    return None


def find_harm_to_callable(
    entry: Entry, subject: Subject, texts: Iterable[str], content: str = "both"
) -> str | None:
    """Return what showing *texts* in place of a callable's docstring loses or repeats, if anything.

    For a class, *content* says which docstrings are shown without this extension. Its values are
    those of Sphinx's ``autoclass_content``: "class", "init" or "both".
    """
    # A subject that is not imported has no docstring to lose.
    if subject.obj is None or entry.provenance.may_replace_text:
        return None
    # A docstring's "Deprecated: ..." line becomes the notice of its form, so it is still shown.
    notices = {f"Deprecated: {form.deprecated}" for form in entry.forms if form.deprecated}
    forms = None if entry.provenance.corrects_docstring else entry.forms
    replacement = Description("\n".join([*texts, *notices]), forms=forms or None)
    stock = Description(stock_text(subject, content))
    return find_harm(stock, replacement)


def stock_text(subject: Subject, content: str) -> str:
    """Return the docstrings that describe a callable, without their binder's boilerplate.

    For a class, *content* chooses its own docstring ("class"), its constructor's ("init") or both.
    """
    described = [subject]
    if subject.kind == "class" and content != "class":
        documented_constructors = [method for method in constructor_subjects(subject) if method.doc]
        if content == "init":
            described = []
        described += documented_constructors[:1]
    return "\n\n".join(binder_of(part).without_markup(part.doc) for part in described)


def _split_lines(text: str) -> Iterator[_Line]:
    """Yield the prose and the signatures of a docstring, without its boilerplate.

    ``close() -> None`` is a signature, but ``close() must be called first.`` is prose. A signature
    may span several lines. It ends when its parentheses are closed, or at a blank line.
    """
    lines = iter(text.splitlines())
    for line in lines:
        if "(" not in line or not _CALL.match(line):
            if not _BOILERPLATE.match(line):
                yield _Line(line)
            continue
        while line.count("(") > line.count(")") and (next_line := next(lines, "")).strip():
            line += f"\n{next_line}"
        call = _CALL.match(line)
        assert call is not None
        rest = _STRING.sub("''", call["rest"])
        end = _find_closing_parenthesis(rest)
        tail = _TAIL.fullmatch(rest, end + 1)
        if tail:
            yield _Line(line, rest[:end])
            yield _Line(tail["remark"] or "")
        else:
            yield from map(_Line, line.splitlines())


def _find_closing_parenthesis(text: str) -> int:
    """Return the index of the first ``)`` that closes no ``(``, or else the last index."""
    depth = 0
    for match in re.finditer(r"[()]", text):
        depth += 1 if match[0] == "(" else -1
        if depth < 0:
            return match.start()
    return len(text) - 1


def _has_form(parameter_text: str, forms: Sequence[Overload]) -> bool:
    """Return whether one of the *forms* has every parameter that a stock signature names."""
    outside_brackets = ""
    depth = start = 0
    for bracket in _BRACKET.finditer(parameter_text):
        if depth:
            depth += 1 if bracket[0] in "([{<" else -1
        elif bracket["opener"]:
            outside_brackets += parameter_text[start : bracket.start()]
            depth = 1
        else:
            continue
        start = bracket.end()
    if not depth:
        outside_brackets += parameter_text[start:]
    matches = [_PARAMETER_NAME.match(piece) for piece in outside_brackets.split(",")]
    names = [match[1] for match in matches if match and not _INVENTED_NAME.fullmatch(match[1])]
    for form in forms:
        missing = set(names).difference(parameter.name for parameter in form.parameters)
        # A form does not list its receiver, which comes first under any name.
        may_have_receiver = form.kind != "function" and matches[0] is not None
        if not missing or missing == {"self"} or (may_have_receiver and missing == {names[0]}):
            return True
    return False


@functools.lru_cache(maxsize=1)
def _count_lines(text: str) -> Counter[str]:
    return Counter(map(_words_only, text.splitlines()))


@functools.lru_cache(maxsize=256)  # Most lines are in both of the texts that are compared.
def _words_only(text: str) -> str:
    """Return the words of a text with one space between them: ``x int`` for ``x (int):``."""
    return " ".join(_WORD.findall(text))
