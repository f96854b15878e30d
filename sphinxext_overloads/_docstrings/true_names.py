"""Correct the ``Args:`` section of a docstring whose author misnamed a parameter.

Some PyTorch docstrings document a parameter under a name that the function does not accept. If
the form is ``(input: Tensor)``, the entry ``tensor (Tensor): the data`` should read
``input (Tensor): the data``. This module is the only place where an author's words are edited, so
an entry is renamed only if both its position and its type agree with the parameter.
"""

import re

from .._model import Overload, Parameter
from .._signatures.type_parser import type_of

#: An ``Args:`` title, and the lines below it that are indented at least as far as the first.
_ARGS_SECTION = re.compile(
    r"Arg(?:ument)?s:\n(?P<body>(?P<indent> ++).*+\n?(?:\n*+(?P=indent).*+\n?)*+)"
)
#: The start of an entry in an ``Args:`` section: ``dim: ``, ``*size (int...): `` or ``x,``.
_ENTRY = re.compile(r"\*{0,2}(?P<name>\w++)(?: ?\((?P<type>.*?)\))? ?(?::(?: |$)|,)")

#: The words that authors use for a type. For any other type, they use its name.
_WORDS_FOR_TYPE = {
    "Number": ("number", "scalar", "float", "int"),
    "Sequence": ("sequence", "list", "tuple", "size"),
    "str": ("str", "string"),
    "bool": ("bool", "boolean"),
}
#: A longer word than this may be a compound that ends in the name of a type, like "LongTensor".
#: A shorter word must be the name itself, so that "point" is not taken for a kind of ``int``.
_LONGEST_SIMPLE_WORD = 8


def rename_misnamed_args(forms: list[Overload]) -> list[Overload]:
    """Return the forms with each misnamed ``Args:`` entry in their prose renamed.

    Forms that share a text are handled together, so they still share it afterwards.
    """
    for doc in {form.doc for form in forms if "Arg" in form.doc}:
        corrected = _correct_args_section(doc, [form for form in forms if form.doc == doc])
        if corrected != doc:
            forms = [form.with_doc(corrected) if form.doc == doc else form for form in forms]
    return forms


def _correct_args_section(doc: str, forms: list[Overload]) -> str:
    """Return *doc*, the prose that *forms* share, with its first ``Args:`` section corrected."""
    section = _ARGS_SECTION.search(doc)
    if not section:
        return doc
    true_names = {parameter.name for form in forms for parameter in form.parameters}
    # Leave the section alone if every line at its margin starts with the name of a parameter.
    first_words = re.findall(rf"\n{section['indent']}(?=\S)\**(\w*)", section[0])
    if true_names.issuperset(first_words):
        return doc

    lines, entries = _parse_entries(section["body"], margin=len(section["indent"]))
    for line_number, true_name in _find_corrections(entries, forms, true_names).items():
        wrong_name = entries[line_number]["name"]
        lines[line_number] = lines[line_number].replace(wrong_name, true_name, 1)
    return doc[: section.start("body")] + "\n".join(lines) + doc[section.end("body") :]


def _parse_entries(body: str, margin: int) -> tuple[list[str], dict[int, re.Match[str]]]:
    """Return the lines of an ``Args:`` section, and its entries by line number.

    An author may forget to indent the second line of an entry. If that line contains a colon, a
    documentation tool would take it for another entry, so it is returned indented.
    """
    lines = body.split("\n")
    entries = {}
    for line_number, line in enumerate(lines):
        starts_at_margin = bool(line[margin : margin + 1].strip())
        if not starts_at_margin:
            continue
        if entry := _ENTRY.match(line, margin):
            entries[line_number] = entry
        elif entries and ": " in line:
            lines[line_number] = f"    {line}"
    return lines, entries


def _find_corrections(
    entries: dict[int, re.Match[str]], forms: list[Overload], true_names: set[str]
) -> dict[int, str]:
    """Return the true name of each misnamed entry that can be identified, by line number."""
    listed_names = [entry["name"] for entry in entries.values()]
    if not any(_is_in_same_order(listed_names, form, true_names) for form in forms):
        return {}
    corrections = {}
    for position, (line_number, entry) in enumerate(entries.items()):
        if entry["name"] in true_names:
            continue
        true_name = _find_true_name(forms, position, entry["type"])
        # If the parameter already has an entry, this entry is about something else.
        if true_name is not None and true_name not in listed_names:
            corrections[line_number] = true_name
    return corrections


def _is_in_same_order(listed_names: list[str], form: Overload, true_names: set[str]) -> bool:
    """Return whether the correctly named entries stand at their parameters' positions in *form*.

    Only then does the position of a misnamed entry tell which parameter it describes.
    """
    return all(
        name == parameter.name
        for name, parameter in zip(listed_names, form.positional, strict=False)
        if name in true_names
    )


def _find_true_name(forms: list[Overload], position: int, type_text: str | None) -> str | None:
    """Return the name of the parameter at *position*, if an entry of that type describes it.

    The forms that have a parameter at that position must agree on its name. The name must also
    be usable as a keyword, because otherwise a wrong name does the reader no harm.
    """
    parameters = [form.positional[position] for form in forms if position < len(form.positional)]
    if len({parameter.name for parameter in parameters}) != 1 or not parameters[0].by_keyword:
        return None
    if any(_describes_type(type_text, parameter) for parameter in parameters):
        return parameters[0].name
    return None


def _describes_type(description: str | None, parameter: Parameter) -> bool:
    """Return whether English words, such as "list of ints", name the type of a parameter."""
    type_words = _words_for_type(parameter)
    for word in re.findall(r"\w+", description or ""):
        singular = word.lower().removesuffix("s")
        if singular in type_words:
            return True
        if len(singular) > _LONGEST_SIMPLE_WORD and singular.endswith(type_words):
            return True
    return False


def _words_for_type(parameter: Parameter) -> tuple[str, ...]:
    """Return the lower-case words that an author might use for the type of *parameter*."""
    words: list[str] = []
    for alternative in type_of(parameter.annotation).alternatives:
        name = alternative.short_name
        if name != "None":
            words.extend(_WORDS_FOR_TYPE.get(name, name.lower().split()))
    return tuple(words)
