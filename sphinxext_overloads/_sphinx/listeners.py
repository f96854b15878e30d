"""Ask the site's autodoc listeners about each form, and about each piece of prose."""

import difflib
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import sphinx
from sphinx.application import Sphinx

from .._display.blocks import Box
from .._docstrings import prose
from .._model import Overload
from .._objects.identity import module_of
from .._signatures.parse import parse_signature
from .._signatures.scan import SignatureError
from . import patches
from .context import Context
from .events import DOCSTRING, SIGNATURE, Event

#: Packages whose signature listener is known to fail on a form. numpydoc answers with the
#: docstring's first line, or raises on its second "Parameters"; Sphinx's only takes notes.
_NEVER_ASKED = ("numpydoc", "sphinx")
#: This one answers with the object's own signature, whichever form it is asked about.
_ASKED_OF_ONE_FORM = ("sphinx_autodoc_typehints",)
_ARGUMENTS_AS_BULLETS = re.compile(
    r"^((?:keyword |other )?(?:args|arguments|parameters)):(?=\n++ ++[-*+] )", re.M | re.I
)
_RECEIVER = re.compile(r"\A\((self(?:: [\w.]+)?)(?:, (?:/(?:, )?)?|(?=\)))")
_SHORTENED = re.compile(r"~((?:\w+\.)+(\w+))")
_ANY_CALL = parse_signature("(*args, **kwargs)")


def signature_listeners(app: Sphinx, several_forms: bool) -> list[Any]:
    skipped = _NEVER_ASKED + _ASKED_OF_ONE_FORM if several_forms else _NEVER_ASKED
    return [
        listener
        for listener in patches.listeners_of(app, SIGNATURE)
        if module_of(listener.handler).partition(".")[0] not in skipped
    ]


def revised(
    app: Sphinx, listeners: list[Any], event: Event, form: Overload, stock: str = ""
) -> Box:
    """The box for *form*, as the first listener that answers wants it.

    If autodoc's own signature, *stock*, has a ``self``, the listeners still get that.
    """
    receiver = _RECEIVER.match(stock) if form.kind == "method" else None
    items = [*([receiver[1]] if receiver else ()), *map(str, form.items())]
    asked = f"({', '.join(items)})", form.returns or ""
    answers = patches.emit_to(app, listeners, SIGNATURE, *event, *asked)
    arguments, returns = next((answer for answer in answers if answer is not None), None) or asked
    if arguments is None:  # Before Sphinx 9, that asks for no signature at all.
        return Box(form, "" if sphinx.version_info < (9,) else None)
    if form.kind == "method":
        arguments = _RECEIVER.sub("(", arguments)
    text = f"{arguments} -> {returns}" if returns else arguments
    if text == str(form) or "\n" in text:  # Several lines are about the callable, not this form.
        return Box(form)
    links = {short: full for full, short in _SHORTENED.findall(text)} | dict(form.links)
    try:
        answer = parse_signature(shown := _SHORTENED.sub(r"\2", text))
    except SignatureError:
        return Box(form, text)
    if str(answer).replace(" ", "") != shown.replace(" ", ""):
        return Box(form, text)  # Such as ``(a[, b])``, which Sphinx has its own way to show.
    if answer.placeholder:
        return Box(form)
    return Box(
        replace(
            form, parameters=answer.parameters, returns=answer.returns, links=tuple(links.items())
        )
    )


def without_blanket_answer(
    boxes: dict[Overload, Box], ask: Callable[[Overload], Box]
) -> dict[Overload, Box]:
    """A listener that gives one signature whatever it is asked has not corrected every form.

    Its answer stands for the forms that have its names, if they also share their prose.
    """
    answer, *others = boxes.values()
    if not others or answer.verbatim is not None or any(box.text != answer.text for box in others):
        return boxes
    if ask(replace(_ANY_CALL, kind=answer.form.kind)).text != answer.text:
        return boxes
    names = [p.name for p in answer.form.parameters]
    meant = [form for form in boxes if [p.name for p in form.parameters] == names]
    if len({form.doc for form in meant} - {""}) > 1:
        meant = []
    return {form: box if form in meant else Box(form) for form, box in boxes.items()}


def processed(context: Context, event: Event, texts: Sequence[str]) -> list[list[str]]:
    """The lines of each text, the opening first, after napoleon and the other listeners."""
    if "sphinx.ext.napoleon" in context.app.extensions:
        texts = list(map(_keeping_bullet_lists, texts))
    pieces = [lines_of(text) for text in texts]
    is_class = event.what in ("class", "exception")
    # Listeners see an empty text only where they would without us.
    asked = [piece for piece in pieces if piece or (is_class and piece is pieces[0])] or pieces[:1]
    later = event._replace(what="method") if is_class else event
    for listener in patches.listeners_of(context.app, DOCSTRING):
        before = [piece.copy() for piece in asked]
        patches.emit_to(context.app, [listener], DOCSTRING, *event, asked[0])
        for piece in asked[1:]:
            with context.guarded(event.name):
                patches.emit_to(context.app, [listener], DOCSTRING, *later, piece)
        if len(asked) > 1 and asked != before:
            _keep_additions_once(before, asked)
    return pieces


def _keeping_bullet_lists(text: str) -> str:
    """Escape a heading that napoleon would misread, because a bullet list stands under it.

    A binder indents the text of each form, which hides its headings from napoleon. We move that
    text to the margin, where ``- mol - the molecule`` would become the name of a parameter.
    """
    return _ARGUMENTS_AS_BULLETS.sub(r"\1\\:", text)


def lines_of(text: str) -> list[str]:
    return [*prose.escape_controls(text).splitlines(), ""] if text else []


def _keep_additions_once(before: list[list[str]], after: list[list[str]]) -> None:
    """Take what one listener has added to every piece alike out of all but the first."""
    additions = list(map(_additions, before, after))
    for lines, added in zip(after[1:], additions[1:], strict=True):
        for text, place in reversed(added.items()):
            # A parameter's type is about that parameter, in each list that has it.
            if all(text in other for other in additions) and not text[0].startswith(":type "):
                del lines[place]


def _additions(before: list[str], after: list[str]) -> dict[tuple[str, ...], slice]:
    """Each run of lines that is new, and stands for none that was there, with its place."""
    places = [index for index, line in enumerate(after) if line.strip()]
    old, new = [line for line in before if line.strip()], [after[index] for index in places]
    return {
        tuple(new[start:end]): slice(places[start], places[end - 1] + 1)
        for change, _, _, start, end in difflib.SequenceMatcher(None, old, new, False).get_opcodes()
        if change == "insert"
    }
