"""Notice if a site corrects a binder's list of overloads in its own docstring listener.

Such a listener may turn ``2. move(arg0: int)`` into ``2. move(steps: int)``. It never sees that
list once the extension has made a box of each line, so its correction would be lost. The callable
is then left to autodoc.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from sphinx.util.docstrings import prepare_docstring
from sphinx.util.logging import suppress_logging

from ..._display.blocks import Block
from ..._docstrings.signature_line import signature_at
from ..._model import Overload
from ..._objects.identity import module_of
from ..._signatures.receiver import starts_with_receiver, without_receiver
from ..._signatures.tidy import tidy_form
from ..context import Context
from ..hooks import patches
from ..hooks.events import DOCSTRING_EVENT, Event

#: The listeners of these packages change no signature line.
_HARMLESS_PACKAGES = ("sphinx", "numpydoc", "sphinx_autodoc_typehints")
#: Matches what stands before a signature in a line, such as ``2. `` or ``.. py:method:: ``.
_BEFORE_SIGNATURE = re.compile(r"\s*(?:\d+\. |[-*] |\.\. [\w:]+:: +)?[`*]*")
_MODULE = re.compile(r"\w+\.")


def site_rewrites_forms(
    context: Context, event: Event, stock_text: str, blocks: Iterable[Block]
) -> bool:
    """Return whether the site's listeners drop a listed signature, or write one that no box has."""
    listeners = [
        listener
        for listener in patches.get_listeners(context.app, DOCSTRING_EVENT)
        if module_of(listener.handler).partition(".")[0] not in _HARMLESS_PACKAGES
    ]
    # autodoc leaves a line without a name in the text. A listener that expects it there and drops
    # it would drop the first paragraph in its place.
    if listeners and stock_text.lstrip().startswith("("):
        return True
    if not listeners or "Overloaded function." not in stock_text:
        return False
    # autodoc has taken the first line for the signature before any listener sees the text.
    original_lines = prepare_docstring(stock_text[stock_text.index("Overloaded function.") :])
    lines = list(original_lines)
    # The listeners get their usual turn later, and any warning or error of theirs is reported then.
    with suppress_logging(), suppress(Exception):
        patches.emit_to(context.app, listeners, DOCSTRING_EVENT, *event, lines)
    forms, original_forms = list(_find_signatures(lines)), list(_find_signatures(original_lines))
    if len(forms) < len(original_forms):
        return True
    shown_forms = [box.form for block in blocks for box in block.boxes]
    new_forms = set(forms) - set(original_forms)
    return not all(any(_shows(shown, form) for shown in shown_forms) for form in new_forms)


def _find_signatures(lines: Iterable[str]) -> Iterator[Overload]:
    for text in lines:
        prefix = _BEFORE_SIGNATURE.match(text)
        assert prefix is not None  # Every part of the pattern is optional.
        line = signature_at(text.rstrip("*"), prefix.end(), names=None)
        if line and line.has_arrow:
            has_self = starts_with_receiver(line.form, "method")
            yield tidy_form(without_receiver(line.form) if has_self else line.form)


def _shows(shown: Overload, form: Overload) -> bool:
    """Return whether a box has the names and the types of a *form*, apart from their modules."""
    if [each.name for each in shown.parameters] != [each.name for each in form.parameters]:
        return False
    pairs = zip(shown.parameters, form.parameters, strict=True)
    types = [(one.annotation, other.annotation) for one, other in pairs]
    return all(
        not (one and other) or _MODULE.sub("", one) == _MODULE.sub("", other)
        for one, other in [*types, (shown.returns, form.returns)]
    )
