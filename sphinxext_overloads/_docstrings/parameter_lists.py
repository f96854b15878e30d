"""Find the parameters that a piece of prose documents, and the types that it gives them.

The names show whether a description suits a form, and whether a docstring documents a parameter
that does not exist. The Google, NumPy, Sphinx and Doxygen styles are understood.
"""

import re
from collections.abc import Iterator

from .prose import indent_width

_SECTION_TITLE = r"(?:Args|Arguments|(?:Other )?Parameters|Keyword [Aa]rg(?:ument)?s)"
#: A Google-style title such as ``Args:``, and the lines below it that are indented further.
_GOOGLE_SECTION = re.compile(
    rf"^(?P<indent> *+){_SECTION_TITLE}:\n(?P<body>(?:(?:(?P=indent) .*+)?\n)*+)", re.MULTILINE
)
#: A NumPy-style title underlined with dashes, and the lines up to the next underlined title.
_NUMPY_SECTION = re.compile(
    rf"^{_SECTION_TITLE}\n---++\n(?P<body>(?:(?!.*+\n---).*+\n)*+)", re.MULTILINE
)

#: One identifier, or several that share a description, such as ``x, y``.
_NAMES = r"(?P<names>[^\W\d]\w*+(?:, ?[^\W\d]\w*+)*+)"
#: The start of an item in a Google-style section: ``x: ...`` or ``x, y (int): ...``.
_GOOGLE_ITEM = re.compile(rf"{_NAMES}(?: ?\(.*\))? ?:(?: |$)")
#: The start of an item in a NumPy-style section: ``x : int``, or ``x`` alone on its line.
_NUMPY_ITEM = re.compile(rf"{_NAMES}(?: :(?: |$)|$)")
#: Labels that look like items but name no parameter, as in ``Default: 0``.
_NOT_PARAMETERS = ("Default", "Note", "Example")

#: A Sphinx field such as ``:param int x:``, or a Doxygen command such as ``@param[in] x``.
_FIELD = re.compile(
    r"^ *+(?::(?:param|parameter|arg|keyword) (?:[^:\n]* )?(?P<sphinx_name>\w++):"
    r"|@param(?:\[[\w,]++\])? ++(?P<doxygen_name>\w++))",
    re.MULTILINE,
)
#: Each pattern matches a documented type with the name of its parameter, which a result lacks.
_TYPED_ITEMS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^ +(?P<name>\w+) ?\((?P<type>.+?)\):",  # Google:   x (int): Text.
        r"^(?P<name>\w+) : (?P<type>.+)",  # NumPy:    x : int
        r"^:param (?P<type>[^:\n]+) (?P<name>\w+):",
        r"^:type (?P<name>\w+): (?P<type>.+)",
        r"^:rtype:(?P<name>) (?P<type>.+)",
        r"^Returns:(?P<name>)\n +(?P<type>(?::class:)?`[^`\n]+`|[\w.]+(?:\[.*?\])?):",
        r"^Returns(?P<name>)\n---+\n(?:\w+ : )?(?P<type>\S+(?:, \S+)*)$",
    )
]
#: Matches the words that may follow a documented type, as in ``int, optional``.
_AFTER_TYPE = re.compile(r", (?:[Oo]ptional|[Dd]efault|shape)\b.*")


def documented_names(text: str) -> Iterator[str]:
    """Yield the name of each parameter that *text* documents.

    For example, this text gives ``x``, ``y`` and ``scale``::

        Args:
            x, y (int): The position.

        :param float scale: The size.
    """
    text += "\n"  # The patterns expect every line to end with a newline.
    for section in _GOOGLE_SECTION.finditer(text):
        yield from _names_in_section(section["body"], _GOOGLE_ITEM)
    for section in _NUMPY_SECTION.finditer(text):
        yield from _names_in_section(section["body"], _NUMPY_ITEM)
    for field in _FIELD.finditer(text):
        yield field["sphinx_name"] or field["doxygen_name"]


def documented_types(text: str) -> Iterator[tuple[str | None, str]]:
    """Yield each parameter that *text* gives a type, with that type. ``None`` is the result."""
    for pattern in _TYPED_ITEMS:
        for item in pattern.finditer(text):
            yield item["name"] or None, _AFTER_TYPE.sub("", item["type"])


def _names_in_section(body: str, item_pattern: re.Pattern[str]) -> Iterator[str]:
    """Yield the parameter names that the items in the body of one section start with."""
    lines = [line for line in body.split("\n") if line]
    if not lines:
        return
    # Every item is indented like the first line. Deeper lines continue an item's description.
    margin = indent_width(lines[0])
    for line in lines:
        if indent_width(line) != margin:
            continue
        if item := item_pattern.match(line, margin):
            names = re.split(r", ?", item["names"])
            yield from (name for name in names if name not in _NOT_PARAMETERS)
