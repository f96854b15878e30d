"""English text that remembers its template, so that a page can translate it.

The commands print ``'margin' is new``. A German page needs ``'margin' ist neu``, and gets it from
the template ``{name} is new``. The catalogs in ``locale`` list each template of a ``phrase`` call.
"""

import functools
from collections.abc import Callable, Iterable, Mapping


class Phrase(str):
    """The result of ``phrase``. Any edit gives a plain ``str``, which is never translated."""

    template: str
    arguments: Mapping[str, object]


def phrase(template: str, **arguments: object) -> Phrase:
    text = Phrase(template.format_map(arguments))
    text.template, text.arguments = template, arguments
    return text


def join_phrases(texts: Iterable[str]) -> str:
    """Return some texts with semicolons between them, each of which can still be translated."""
    template = "{first}; {second}"
    return functools.reduce(
        lambda first, second: phrase(template, first=first, second=second), texts
    )


def translated(text: str, translate: Callable[[str], str]) -> str:
    """Return a phrase with *translate* applied to its templates, and any other text as it is."""
    if not isinstance(text, Phrase):
        return text
    arguments = {
        name: translated(value, translate) if isinstance(value, str) else value
        for name, value in text.arguments.items()
    }
    return translate(text.template).format_map(arguments)
