"""What a reader sees of one object: its forms, and which text stands under which of them.

A form is a box, or a signature that stands in the text, as in a binder's numbered list.
``sphinx_pages.py`` and the tests of MkDocs each read their HTML into these records.
"""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from real.sites.forms import plain_text, read_form

#: Matches the number, and nanobind's backquotes, around a signature in a raw docstring.
LIST_ITEM = re.compile(r"\d+\. (?:``)?(?P<signature>.*?)(?:``)?")


class Line(NamedTuple):
    text: str
    #: The forms that the line stands under. There are none if it is about the whole object.
    forms: tuple = ()
    #: One of "prose", "code", "label" for a heading such as "Parameters", and "type".
    role: str = "prose"
    #: For the role "type", the name of the parameter, or "return".
    owner: str = ""

    @property
    def words(self):
        return words_of(self.text)


def words_of(text):
    """Return the words of a text with a space around each, so that ``in`` finds whole words."""
    return "".join(f" {word} " for word in re.findall(r"\w+", text))


@dataclass
class Description:
    """One object, without its members."""

    name: str = ""
    kind: str = ""
    boxes: list = field(default_factory=list)
    #: The signatures that stand in the text.
    listed: list = field(default_factory=list)
    lines: list = field(default_factory=list)
    bases: list = field(default_factory=list)
    lines_above_bases: int = 0
    #: The type and the value of an attribute.
    type: str = ""
    value: str = ""
    #: The name of the instance in a method's code, if the text does not use that name.
    receiver: str = field(default="", compare=False)
    _current: list = field(default_factory=list, compare=False)
    _has_text_below: bool = field(default=False, compare=False)

    @property
    def words(self):
        return "".join(line.words for line in self.lines)

    def start_block(self):
        """Note that the text from here on stands under no earlier form."""
        self._current = []

    def add_box(self, text):
        if form := read_form(text):
            self.boxes.append(form)
            self._put_above_text(form, is_alone=False)
            return
        declaration, _, self.value = " ".join(text.split()).partition(" = ")
        self.type = declaration.partition(": ")[2]

    def add_text(self, text, role="prose", *, is_numbered=False, owner=""):
        """Add a paragraph. Its lines that are signatures of this callable are listed as forms."""
        lines = list(filter(None, map(plain_text, text.splitlines())))
        whole = read_form(text)
        is_open = lines and lines[0].count("(") > lines[0].count(")")
        if is_open and whole and self._is_own_signature(whole, role):
            lines = [whole.text]  # The signature is wrapped over several lines.
        for line in lines:
            item = LIST_ITEM.fullmatch(line)
            form = read_form(item["signature"] if item else line)
            if form and role != "type" and self._is_own_signature(form, role):
                self.listed.append(form)
                self._put_above_text(form, is_alone=is_numbered or bool(item))
            else:
                self.lines.append(Line(line, tuple(self._current), role, owner))
                self._has_text_below = True

    def _is_own_signature(self, form, role):
        """Return whether a line declares this callable, and is no example such as ``f(1)``."""
        *_, parent, name = ["", *self.name.split(".")]
        names = {name, "__init__", "__new__"} if self.kind == "class" else {name}
        if name == "__init__":
            names.add(parent)
        names |= {each.strip("_") for each in names}  # Markdown shows ``__eq__`` as a bold "eq".
        is_declared = form.parameters is not None and (role != "code" or bool(form.result))
        return is_declared and form.name in names and form.text.startswith(form.name)

    def _put_above_text(self, form, *, is_alone):
        if is_alone or self._has_text_below:
            self._current = []
        self._current.append(form)
        self._has_text_below = False
