"""Read PyTorch's YAML files with regular expressions, several times faster than a YAML parser.

The first look-up of a PyTorch function has to read all 2,500 or so entries of
``native_functions.yaml``. PyTorch writes every entry in the same simple layout::

    - func: neg(Tensor self) -> Tensor
      variants: function, method
      dispatch:
        CPU, CUDA: neg

A file that departs from this layout anywhere must be read with a real YAML parser.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

#: The keys that affect the forms. The scanner ignores all other keys.
_NEEDED_KEYS = "func|name|variants|python_module|category_override|tags|autogen|aten"
#: Matches a line such as ``  variants: function, method  # Why.``, and captures the key and the
#: value without the comment.
_FIELD = re.compile(rf"\n  ({_NEEDED_KEYS}): +((?:[ \t]*+[^\s#]\S*+)*+)")
#: Matches the rest of a line, unless the value continues on a further indented line.
_REST_OF_VALUE = r"[^\n]*+(?!\n   ++[^#\s])"
#: Matches the line break before any line that is not of one of the kinds listed here.
_UNUSUAL_LINE = re.compile(
    r"\n(?!"
    r" *+(?:#|\n|\Z)"  # A comment or a blank line.
    rf"|- (?:func|name): ++\w{_REST_OF_VALUE}"  # An entry that starts with an unquoted schema.
    r"|   "  # A line that is nested under a key, as those under ``dispatch:`` are.
    r"|  - (?!func)"  # An item of a list under a key.
    rf"|  (?:{_NEEDED_KEYS}): ++[\w\[]{_REST_OF_VALUE}"  # A needed key with a one-line value.
    rf"|  (?!{_NEEDED_KEYS})\w++:"  # Any other key.
    r")"
)


class YamlEntry(NamedTuple):
    """One item of the list that makes up a YAML file of PyTorch's."""

    line: int
    #: Each value is text, even if it is a list in the file.
    fields: dict[str, str]


def has_usual_layout(text: str) -> bool:
    """Return whether ``scan_entries`` can be trusted to read a file."""
    return not _UNUSUAL_LINE.search("\n" + text)


def scan_entries(text: str) -> Iterator[YamlEntry]:
    """Yield the entries of a file that is in PyTorch's usual layout."""
    preamble, *entry_texts = f"\n{text}".split("\n- ")
    line = preamble.count("\n") + 1
    for entry_text in entry_texts:
        # The split removed the "- " before the first key. Indent that key like the others.
        fields = dict(_FIELD.findall(f"\n  {entry_text}"))
        yield YamlEntry(line, fields)
        line += entry_text.count("\n") + 1
