"""Cut a docstring into the signatures written in it and the prose that goes with each.

Three layouts are read: signatures at the margin, each with its prose after it; the numbered
list under "Overloaded function."; and ``.. function::`` blocks.
"""

import itertools
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from .._model import DEPRECATED, Overload, limits
from . import prose
from .signature_line import HEAD, SignatureLine, signature_at

_OVERLOADED = re.compile(r"^Overloaded function\.\n", re.MULTILINE)
_HEADED_LIST = re.compile(r"\S.*\n +[-*+] ")
_NUMBERED = re.compile(r"^(\d+)\. (?:``)?(?=[\w.]*\()", re.MULTILINE)
_INDENTED = re.compile(r"(?:(?: [^\n]*+)?\n)*+")
_DIRECTIVE = re.compile(r"\n\.\. (?:py:)?(?:function|method):: +")
_OPTIONS = re.compile(r"(?: +:[\w-]+:[^\n]*+\n)*+")
_CALL_OR_FENCE = re.compile(r"\n(?=[\w.]++\(|(```|~~~))")
_NOTICE = re.compile(r"Deprecated(?:\.|: (.+))(?:\n\n|$)")


class Docstring(NamedTuple):
    #: Each with its own prose, and still with ``self`` if it was written.
    forms: tuple[Overload, ...] = ()
    doc: str = ""
    notes: str = ""
    #: The forms place the prose, but are not a list to rely on: one of them could not be
    #: read, or they bear another name.
    has_unreliable_forms: bool = False
    #: Some forms come from ``.. function::`` blocks.
    blocks: bool = False


@dataclass(slots=True)
class _Run:
    """Signatures on adjacent lines, and their prose."""

    forms: list[Overload] = field(default_factory=list)
    text: str = ""
    #: Words that stand after the arrow in place of a type.
    result: str = ""


def fully_typed(written: SignatureLine) -> bool:
    """No example or sentence has an arrow, and annotations or ``self`` too."""
    parameters = [p for p in written.form.parameters if not p.stars]
    typed = (p.annotation or (p.name == "self" and p is parameters[0]) for p in parameters)
    return bool(written.form.returns and parameters) and all(typed)


def is_declaration(written: SignatureLine) -> bool:
    """For a binder whose authors write a line above each overload's prose, also ``f() -> int``."""
    returns = written.form.returns or ""
    return fully_typed(written) or (not written.form.parameters and returns[:1].isalpha())


def read_docstring(
    doc: str, names: Collection[str], amid_prose: Callable[[SignatureLine], bool] = fully_typed
) -> Docstring:
    """*amid_prose* says whether a signature that follows unindented prose is a form."""
    text = prose.clean_docstring(doc) + "\n"
    if "Overloaded function." in text and (listed := _numbered(doc, text, names)):
        return listed
    runs, end = _leading(text, names)
    head = HEAD.match(text, end)
    doubtful = bool(head and head[1] in names and text[end - 2 : end] != "\n\n" and end)
    if not runs and head and (other := signature_at(text, 0, None)) and other.arrow:
        runs, end = [_Run([other.form], result=other.remark)], other.end
        doubtful = bool(other.name)  # Some pybind11 functions have no name at all.
    if ("function::" in text or "method::" in text) and (
        blocks := _with_blocks(text, end, runs, names)
    ):
        return blocks
    common = _following(text, end, runs, names, amid_prose) if runs else text.rstrip("\n")
    return Docstring(_forms(runs), common, has_unreliable_forms=doubtful)


def _numbered(doc: str, text: str, names: Collection[str]) -> Docstring | None:
    # Each form's prose has a margin of its own, so the raw text is read where it can be.
    text = doc + "\n" if _OVERLOADED.search(doc) else text
    header = _OVERLOADED.search(text)
    if not header:
        return None
    items: list[tuple[int, SignatureLine]] = []
    unread = False
    for item in _first(_NUMBERED.finditer(text, header.end())):
        if item[1] != str(len(items) + 1) or len(items) > limits.FORMS:
            continue
        written = signature_at(text, item.end(), names)
        head = HEAD.match(text, item.end())
        if written and (written.arrow or not items or not items[0][1].arrow):
            items.append((item.start(), written))
            unread = False
        elif not written and head and head[1] in names:
            unread = unread or " -> " in text[item.end() : text.find("\n\n", item.end())]
    if unread or not items:
        return Docstring(doc=text.strip(), has_unreliable_forms=True)
    ends = [start for start, _ in items[1:]] + [len(text)]
    runs = [
        _Run([written.form], _text_of_item(text[written.end : end]))
        for (_, written), end in zip(items, ends, strict=True)
    ]
    return Docstring(_forms(runs), prose.clean_docstring(text[header.end() : items[0][0]]))


def _text_of_item(text: str) -> str:
    """Return the text under one numbered signature, at the margin."""
    text = text.removeprefix("\n")
    # A word above an indented list is its heading, and not a first line that lacks the margin.
    if _HEADED_LIST.match(text):
        return prose.clean_docstring(f"\n{text}")
    return prose.clean_docstring(text)


def _leading(text: str, names: Collection[str]) -> tuple[list[_Run], int]:
    """The signatures that open *text*, up to the first prose at the margin."""
    runs: list[_Run] = []
    position, gap, count = 0, "\n", 0
    while count <= limits.FORMS and (written := signature_at(text, position, names)):
        body = _INDENTED.match(text, written.end)
        assert body is not None
        own = prose.dedent_block(body[0])
        if (
            gap
            and runs
            and not (runs[-1].text or runs[-1].result or own or written.arrow or written.form.typed)
        ):
            break  # A bare call after a blank line is an example.
        if gap or written.remark or runs[-1].text or runs[-1].result:
            runs.append(_Run())
        runs[-1].forms.append(written.form)
        continued = written.remark and body[0].startswith(" ")
        if continued:
            runs[-1].text = f"{written.remark}\n{own}"
        elif written.arrow and not written.form.returns:
            runs[-1].text, runs[-1].result = own, written.remark
        else:
            runs[-1].text = prose.join_paragraphs(written.remark, own)
        position, gap, count = body.end(), body[0], count + 1
    return runs, position


def _following(
    text: str,
    start: int,
    runs: list[_Run],
    names: Collection[str],
    amid_prose: Callable[[SignatureLine], bool],
) -> str:
    """Give the prose after the leading signatures to its forms; return what all share."""
    leading = len(runs)
    fenced = False
    for line in _first(_CALL_OR_FENCE.finditer(text, start - 1)):
        fenced ^= bool(line[1])
        if fenced or line.end() < start or len(runs) > limits.FORMS:
            continue
        written = signature_at(text, line.end(), names)
        if written and amid_prose(written):
            runs[-1].text = prose.join_paragraphs(
                runs[-1].text, prose.dedent_block(text[start : line.end()])
            )
            if line.end() > start or len(runs) == leading:
                runs.append(_Run())
            runs[-1].forms.append(written.form)
            start = written.end
    rest = prose.dedent_block(text[start:])
    if len(runs) == leading > 1:
        return rest
    runs[-1].text = prose.join_paragraphs(runs[-1].text, rest)
    return ""


def _with_blocks(
    text: str, start: int, runs: list[_Run], names: Collection[str]
) -> Docstring | None:
    blocks = [
        (directive.start(), written)
        for directive in _first(_DIRECTIVE.finditer("\n" + text, start))
        if (written := signature_at(text, directive.end() - 1, names))
    ][: limits.FORMS + 1]
    if not blocks:
        return None
    opening = prose.dedent_block(text[start : blocks[0][0]])
    own: list[_Run] = []
    notes = ""
    nested = False
    for (_, written), end in zip(blocks, [at for at, _ in blocks[1:]] + [len(text)], strict=True):
        options = _OPTIONS.match(text, written.end, end)
        body = options and _INDENTED.match(text, options.end(), end)
        inside, after = (body[0], text[body.end() : end]) if body else ("", "")
        # An empty block is a heading for the text after it. One with a body is complete,
        # and the text around it is about the callable as a whole.
        own.append(_Run([written.form], prose.dedent_block(inside) or prose.dedent_block(after)))
        if inside.strip():
            nested, notes = True, prose.join_paragraphs(notes, prose.dedent_block(after))
    if runs and not nested:
        runs[-1].text, opening = prose.join_paragraphs(runs[-1].text, opening), ""
    return Docstring(_forms(runs + own), opening, notes, blocks=True)


def _first(candidates: Iterator[re.Match[str]]) -> Iterator[re.Match[str]]:
    """Lines that may be signatures, up to several times the limit on forms."""
    return itertools.islice(candidates, 4 * limits.FORMS)


def _forms(runs: list[_Run]) -> tuple[Overload, ...]:
    forms: list[Overload] = []
    for run in runs:
        notice = _NOTICE.match(run.text)
        doc = run.text[notice.end() :] if notice else run.text
        if run.result:  # They must not open a description that has other prose.
            doc = f"{doc}\n\nReturns: {run.result}" if doc else run.result
        deprecated = (notice[1] or DEPRECATED) if notice else None
        for form in run.forms:
            if forms and _is_spread_of(forms[-1], form):
                forms[-1] = replace(forms[-1], spread=True)
            else:
                forms.append(
                    Overload(
                        form.parameters,
                        form.returns,
                        doc,
                        deprecated,
                        asynchronous=form.asynchronous,
                    )
                )
    return tuple(forms)


def _is_spread_of(listed: Overload, form: Overload) -> bool:
    """Whether *form* is *listed* again, with ``*size: int`` for ``size: Sequence[int]``."""
    if len(listed.parameters) != len(form.parameters) or listed.returns != form.returns:
        return False
    changed = [(a, b) for a, b in zip(listed.parameters, form.parameters, strict=True) if a != b]
    return (
        len(changed) == 1
        and str(changed[0][1]) == f"*{changed[0][0].name}: int"
        and [p for p in listed.positional if p.name != "self"] == [changed[0][0]]
    )
