"""Translate the words that the extension puts on a page into the site's ``language``.

The catalogs are in the package's ``locale`` folder. The lower layers know nothing of Sphinx, and
the commands share their English phrases, such as "'margin' is new". So a page gets such a phrase
ready-made, and this module finds the message that it was made from.
"""

import functools
import re
from collections.abc import Sequence
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.locale import get_translation

_CATALOG = "sphinxext_overloads"
_LOCALE_FOLDER = Path(__file__).parent.parent / "locale"
_translate = get_translation(_CATALOG)


def N_(message: str) -> str:
    """Mark a message for the catalog without translating it yet. The name is gettext's."""
    return message


#: The traits of a property, from ``_display/attribute_text.py``.
TRAITS = (N_("static"), N_("read-only"), N_("write-only"))
#: The parts of the line that explains a docstring's names, from ``_display/blocks.py``.
NAMES = (
    N_("In this text, {meanings}."),
    N_("{name} is {meaning}"),
    N_("{name} also stands for {meaning}"),
    N_("and"),
    N_("or"),
)
#: The advice on PyTorch's deprecated forms, from ``sources/_torch/advice.py``.
ADVICE = (N_("Call {call} instead."), N_("Pass {new} in place of {old}."))
#: The changes to a form, from ``_diff``. Of two messages that fit a phrase, the first one counts.
CHANGES = (
    N_("this form is gone"),
    N_("it now needs an instance"),
    N_("it now returns {type}"),
    N_("the default of {name} is now {value}"),
    N_("{name} is gone"),
    N_("{name} is new"),
    N_("{name} is new, and required"),
    N_("{name} is now required"),
    N_("{name} is now positional-only"),
    N_("{name} is now keyword-only"),
    N_("{name} is now named {new_name}"),
    N_("{name} moved from place {old} to {new}"),
    N_("{name} now takes {type}"),
    N_("{name} no longer takes {type}"),
    N_("{name} can now be left out"),
    N_("{name} can now be named"),
    N_("{name} can now be passed by position"),
    N_("{name} can now be left out and named"),
    N_("{name} can now be left out and passed by position"),
)


def register(app: Sphinx) -> None:
    app.add_message_catalog(_CATALOG, str(_LOCALE_FOLDER))


def _(message: str) -> str:
    """Return the translation of a message, or the message itself if the catalog has none."""
    return str(_translate(message))


def translate_phrase(phrase: str, messages: Sequence[str]) -> str:
    """Return the translation of a *phrase* that was made from one of the *messages*.

    With the message "{name} is new", the phrase "'margin' is new" becomes "'margin' ist neu" in
    German. A phrase that fits no message stays as it is.
    """
    for message in messages:
        if match := _pattern_of(message).fullmatch(phrase):
            return _(message).format_map(match.groupdict())
    return phrase


@functools.cache
def _pattern_of(message: str) -> re.Pattern[str]:
    """Return a pattern for the phrases of a message, with a named group for each of its fields."""
    return re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(message)))
