"""Prose, free of the indentation and control characters that it was stored with."""

import re
import textwrap

_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_AT_MARGIN = re.compile(r"\n[^ \n]")
#: A first line whose indented sequel means something: a list item, a field, a directive, a heading.
_OPENS_BLOCK = re.compile(r"(?:\.\. |[-*+] |\d+[.)] |:\w[^:`]*:(?![`\w])|>>> ).*|.*:")
#: Two texts that have so many words in a row in common were not written independently.
_PHRASE_LENGTH = 5


def escape_controls(text: str) -> str:
    """*text* with each control character written as its escape, so that it stays text."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def clean_docstring(doc: str) -> str:
    """Like ``inspect.cleandoc``, but a block that the first line opens stays indented."""
    if "\r" in doc:
        doc = doc.replace("\r\n", "\n").replace("\r", "\n")
    if "\t" in doc:
        doc = doc.expandtabs()
    if " \n" in doc:
        doc = "\n".join(map(str.rstrip, doc.split("\n")))
    first, _, rest = doc.partition("\n")
    if rest and not _AT_MARGIN.search(doc):
        # One space before the first line is how some people open a docstring, and no margin.
        if first.startswith("  ") and rest.lstrip("\n").startswith(first[: indent_width(first)]):
            return textwrap.dedent(doc).strip("\n").rstrip()
        if not _OPENS_BLOCK.fullmatch(first) or first.endswith(") :") or "->" in first:
            doc = f"{first}\n{textwrap.dedent(rest)}"
    return doc.lstrip(" ").strip("\n").rstrip()


def dedent_block(text: str) -> str:
    """A run of lines cut out of a docstring, moved to the margin."""
    text = text.strip("\n").rstrip()
    return textwrap.dedent(text).lstrip("\n") if text.startswith(" ") else text


def indent_width(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def join_paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))


def contains_text(whole: str, part: str) -> bool:
    """Whether *whole* says *part* already, however either is wrapped."""
    return part in whole or " ".join(part.split()) in " ".join(whole.split())


def append_new_text(text: str, *more: str) -> str:
    """*text* and then each piece that it does not say already."""
    for piece in dict.fromkeys(more):
        if piece and not (text and contains_text(text, piece)):
            text = piece if not text or contains_text(piece, text) else join_paragraphs(text, piece)
    return text


def overlaps(one: str, other: str) -> bool:
    """Return whether *other* is a copy of some of *one*, even if it was edited afterwards."""
    if contains_text(one, other):
        return True
    return not _phrases(one).isdisjoint(_phrases(other))


def _phrases(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"\w+", text.lower())
    starts = range(len(words) - _PHRASE_LENGTH + 1)
    return {tuple(words[start : start + _PHRASE_LENGTH]) for start in starts}
