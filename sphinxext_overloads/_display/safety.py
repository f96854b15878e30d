"""The safety net: compare an object's description with the one that it would replace.

Every rule that splits or places text was written with some libraries in mind. On another library
it may drop a paragraph, or show one twice. So each front end asks ``harm`` before it replaces a
description, and leaves the object alone if the answer is not ``None``. The comparison uses none of
those rules.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .._model import Entry, Rank
from .._objects.constructors import constructors
from .._objects.subject import Subject
from ..sources._binders.source import binder_of

#: The start of a signature, alone or in a list: ``f(``, ``2. ``Pot.f(``, ``.. method:: f(``.
_SIGNATURE = re.compile(r"\s*(?:\d+\. |\.\. (?:py:)?\w+:: +)?`*(?:async )?[\w.]*\(")
#: The lines that come with a list of signatures, and what CPython says of every constructor.
_BOILERPLATE = re.compile(r"\s*(?:Overloaded function\.|:[\w-]+:\s*$|.*See help\(type)")
_WORD = re.compile(r"\w+")
#: A shorter line, such as "Args:", may rightly stand under several forms.
_SHORTEST_REPEAT = 5
_LONGEST_QUOTE = 60


class Description(NamedTuple):
    """What a reader sees of one object, apart from its signatures."""

    text: str
    value: str | None = None


def find_harm(stock: Description, ours: Description, may_rename: bool = False) -> str | None:
    """Return what *ours* loses or repeats of *stock*, or ``None`` if it does no harm.

    With *may_rename*, a line may have another first word, as an entry of ``Args:`` may in PyTorch.
    """
    if stock.value and not ours.value:
        return f"the value {stock.value:.{_LONGEST_QUOTE}} would be lost"
    written = Counter(map(_words, stock.text.splitlines()))
    shown = Counter(map(_words, ours.text.splitlines()))
    all_shown = " ".join(_WORD.findall(ours.text))
    for line in map(_words, _prose_lines(stock.text)):
        is_long = line.count(" ") + 1 >= _SHORTEST_REPEAT
        if is_long and shown[line] > written[line]:
            return f"the text '{line:.{_LONGEST_QUOTE}}' would be repeated"
        required = line.partition(" ")[2] if may_rename else line
        if not shown[line] and required not in all_shown:
            return f"the text '{line:.{_LONGEST_QUOTE}}' would be lost"
    return None


def find_harm_to_callable(
    entry: Entry, subject: Subject, texts: Iterable[str], content: str = "both"
) -> str | None:
    """Return the harm of showing *texts* in place of a callable's docstring, if there is any.

    For a class, *content* says which docstrings the reader would see without us. It has the
    values of ``autoclass_content``.
    """
    # The user, or the author of a plug-in, may replace a docstring on purpose.
    if subject.obj is None or entry.rank in (Rank.SCHEMA, Rank.PLUGIN):
        return None
    notices = {f"Deprecated: {form.deprecated}" for form in entry.forms if form.deprecated}
    ours = Description("\n".join([*texts, *notices]))
    stock = Description(stock_text(subject, content))
    return find_harm(stock, ours, may_rename=entry.rank is Rank.PYTORCH)


def stock_text(subject: Subject, content: str) -> str:
    """Return the docstrings that describe a callable, without their binder's noise."""
    parts = [subject]
    if subject.kind == "class" and content != "class":
        described = [method for method in constructors(subject) if method.doc][:1]
        parts = described if content == "init" else [subject, *described]
    return "\n\n".join(binder_of(part).clean(part.doc) for part in parts)


def _prose_lines(text: str) -> Iterator[str]:
    """Yield the lines that are neither part of a signature nor a binder's boilerplate."""
    open_brackets = 0
    for line in text.splitlines():
        if open_brackets > 0 and line.strip():
            open_brackets += line.count("(") - line.count(")")
        elif _SIGNATURE.match(line):
            open_brackets = line.count("(") - line.count(")")
        else:
            open_brackets = 0
            if not (_BOILERPLATE.match(line) or line.lstrip().startswith("->")):
                yield line


def _words(line: str) -> str:
    return " ".join(_WORD.findall(line))
