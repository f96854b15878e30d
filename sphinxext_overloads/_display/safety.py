"""Check that a new description of an object neither loses nor repeats any of the stock one.

Every rule that splits or places text was written with some libraries in mind. On another library a
rule may drop a paragraph, or show one twice. So each front end calls ``find_harm`` before it
replaces a description, and leaves the object alone if any harm is found. The comparison shares no
code with those rules, so that it does not share their mistakes.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._model import Entry
from .._objects.constructors import constructor_subjects
from .._objects.subject import Subject
from ..sources._binders.source import binder_of

#: Matches the start of a signature, as in ``f(``, ``2. Pot.f(`` or ``.. method:: f(``.
_SIGNATURE_START = re.compile(
    r"""
    \s*
    (?:
        \d+\.[ ]                    # The number of an item in a list of overloads,
      | \.\.[ ](?:py:)?\w+::[ ]+    # or a directive.
    )?
    `*                              # The signature may be marked up as code.
    (?:async[ ])?
    [\w.]*\(
    """,
    re.VERBOSE,
)
#: Matches the lines that tell a reader nothing about the object, and so may be dropped.
_BOILERPLATE = re.compile(
    r"""
    \s*
    (?:
        Overloaded[ ]function\.     # The heading of a binder's list of signatures.
      | :[\w-]+:\s*$                # An option of a directive, such as ":noindex:".
      | .*See[ ]help\(type          # CPython's docstring for every __init__ and __new__.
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
    """What a reader sees of one object, apart from its signatures."""

    text: str
    #: The value that is shown for an attribute, if any.
    value: str | None = None


def find_harm(stock: Description, ours: Description, may_rename: bool = False) -> str | None:
    """Return a message that says what a new description loses or repeats, or ``None`` if nothing.

    Only words are compared, so punctuation, indentation and line wrapping may change.

    Args:
        stock: The description that is shown without this extension.
        ours: The description that would replace it.
        may_rename: Whether the first word of a line may change. That happens when a misnamed entry
            in the ``Args:`` list of a PyTorch docstring is corrected.
    """
    if stock.value and not ours.value:
        return f"the value {stock.value:.{_LONGEST_QUOTE}} would be lost"
    stock_counts = _count_lines(stock.text)
    new_counts = _count_lines(ours.text)
    new_words = _words_only(ours.text)
    for prose_line in _prose_lines(stock.text):
        line = _words_only(prose_line)
        is_long = len(line.split()) >= _FEWEST_WORDS_IN_REPEAT
        if is_long and new_counts[line] > stock_counts[line]:
            return f"the text '{line:.{_LONGEST_QUOTE}}' would be repeated"
        required_words = line
        if may_rename:
            _first_word, _, required_words = line.partition(" ")
        # A line that is not found whole may have been wrapped differently, so search all the words.
        if line not in new_counts and required_words not in new_words:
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
    if subject.obj is None:
        return None
    if entry.provenance.may_replace_text:
        return None
    # A docstring's "Deprecated: ..." line becomes the notice of its form, so it is still shown.
    notices = {f"Deprecated: {form.deprecated}" for form in entry.forms if form.deprecated}
    replacement = Description("\n".join([*texts, *notices]))
    stock = Description(stock_text(subject, content))
    return find_harm(stock, replacement, may_rename=entry.provenance.renames_arguments)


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
    return "\n\n".join(binder_of(part).normalise_docstring(part.doc) for part in described)


def _prose_lines(text: str) -> Iterator[str]:
    """Yield the lines of a docstring that are neither part of a signature nor boilerplate.

    A signature may span several lines. It ends when its parentheses are closed, or at a blank
    line. A line that starts with ``->`` is the return type of the signature above it.
    """
    open_parentheses = 0
    for line in text.splitlines():
        balance = line.count("(") - line.count(")")
        if open_parentheses > 0 and line.strip():
            open_parentheses += balance
        elif _SIGNATURE_START.match(line):
            open_parentheses = balance
        else:
            open_parentheses = 0
            if not (_BOILERPLATE.match(line) or line.lstrip().startswith("->")):
                yield line


def _count_lines(text: str) -> Counter[str]:
    """Return how often each line occurs in a text, with each line reduced to its words."""
    return Counter(_words_only(line) for line in text.splitlines())


def _words_only(text: str) -> str:
    """Return the words of a text with one space between them: ``x int`` for ``x (int):``."""
    return " ".join(_WORD.findall(text))
