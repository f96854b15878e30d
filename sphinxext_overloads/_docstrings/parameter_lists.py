"""The parameters that prose documents, in the Google, NumPy, Sphinx and Doxygen styles."""

import re
from collections.abc import Iterator

from .prose import indent_width

_TITLES = r"(?:Args|Arguments|(?:Other )?Parameters|Keyword [Aa]rg(?:ument)?s)"
_GOOGLE = re.compile(rf"^( *+){_TITLES}:\n((?:(?:\1 .*+)?\n)*+)", re.MULTILINE)
_NUMPY = re.compile(rf"^{_TITLES}\n---++\n((?:(?!.*+\n---).*+\n)*+)", re.MULTILINE)
_NAMES = r"([^\W\d]\w*+(?:, ?[^\W\d]\w*+)*+)"
_GOOGLE_ITEM = re.compile(rf"{_NAMES}(?: ?\(.*\))? ?:(?: |$)")
_NUMPY_ITEM = re.compile(rf"{_NAMES}(?: :(?: |$)|$)")
_FIELD = re.compile(
    r"^ *+(?::(?:param|parameter|arg|keyword) (?:[^:\n]* )?(\w++):"
    r"|@param(?:\[[\w,]++\])? ++(\w++))",
    re.MULTILINE,
)


def documented_names(text: str) -> Iterator[str]:
    text += "\n"
    for section in _GOOGLE.finditer(text):
        yield from _items(section[2], _GOOGLE_ITEM)
    for section in _NUMPY.finditer(text):
        yield from _items(section[1], _NUMPY_ITEM)
    yield from (field[1] or field[2] for field in _FIELD.finditer(text))


def _items(body: str, item: re.Pattern[str]) -> Iterator[str]:
    lines = [line for line in body.split("\n") if line]
    margin = indent_width(lines[0]) if lines else 0
    for line in lines:
        if indent_width(line) == margin and (match := item.match(line, margin)):
            yield from (
                n for n in re.split(r", ?", match[1]) if n not in ("Default", "Note", "Example")
            )
