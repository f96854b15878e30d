"""Find out which parameter a docstring means by a name that its function does not have.

Some of PyTorch's docstrings describe ``A`` where the function takes ``input``, and pybind11 records
``arg0`` where the author's ``Args:`` section says ``key``. The text is never edited. A name is
paired with a parameter only by its position, and only if the rest of its list agrees too.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .._model import Overload, Parameter
from .._signatures.align import GENERATED_NAME, has_generated_name
from .._signatures.type_parser import type_of

#: An ``Args:`` title, and the lines below it that are indented at least as far as the first.
ARGS_SECTION = re.compile(
    r"Arg(?:ument)?s:\n(?P<body>(?P<indent> ++).*+\n?(?:\n*+(?P=indent).*+\n?)*+)"
)
#: The start of an entry in an ``Args:`` section: ``dim: ``, ``*size (int...): `` or ``x,``.
ARGS_ENTRY = re.compile(r"\*{0,2}(?P<name>\w++)(?: ?\((?P<type>.*?)\))? ?(?::(?: |$)|,)")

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


def find_names_in_text(forms: Sequence[Overload], lines: Sequence[Overload]) -> dict[str, str]:
    """Return the docstring's name for each parameter that it misnames: ``{"input": "A"}``.

    *lines* are the docstring's signatures. The evidence is an entry under ``Args:`` with the
    parameter's position and type, or a line with as many positional parameters as the form.
    """
    true_names = {parameter.name for form in forms for parameter in form.parameters}
    names_in_text: dict[str, str] = {}
    for form in forms:
        if not form.doc:
            continue
        entries = _list_entries(form.doc)
        misnamed = _find_misnamed([entry["name"] for entry in entries], form, true_names)
        pairs = [
            (entries[position]["name"], parameter)
            for position, parameter in misnamed
            if _describes_type(entries[position]["type"], parameter)
        ]
        for line in lines:
            names = [parameter.name for parameter in line.positional]
            if len(names) == len(form.positional) and line.doc in form.doc:
                misnamed = _find_misnamed(names, form, true_names)
                pairs += [(names[position], parameter) for position, parameter in misnamed]
        for name, parameter in pairs:
            names_in_text.setdefault(parameter.name, name)
    return names_in_text


def with_documented_names(form: Overload) -> Overload:
    """Return ``(key: str, /)`` for ``(arg0: str, /)``, if ``Args:`` lists just ``key (str)``."""
    if "Arg" not in form.doc or not all(map(has_generated_name, form.parameters)):
        return form
    entries = _list_entries(form.doc)
    names = {entry["name"] for entry in entries if not GENERATED_NAME.fullmatch(entry["name"])}
    if not len(entries) == len(names) == len(form.parameters):
        return form
    parameters = []
    for entry, parameter in zip(entries, form.parameters, strict=True):
        if parameter.by_keyword or not _describes_type(entry["type"], parameter):
            return form
        parameters.append(replace(parameter, name=entry["name"]))
    return replace(form, parameters=tuple(parameters))


def _list_entries(doc: str) -> list[re.Match[str]]:
    """Return the entries of the first ``Args:`` section."""
    section = ARGS_SECTION.search(doc)
    if not section:
        return []
    margin = len(section["indent"])
    matches = (ARGS_ENTRY.match(line, margin) for line in section["body"].split("\n"))
    return [match for match in matches if match]


def _find_misnamed(
    names: Sequence[str], form: Overload, true_names: set[str]
) -> Iterator[tuple[int, Parameter]]:
    """Yield the position of each of the *names* that no form has, with the parameter there.

    A position says nothing unless the correct names all stand at their own.
    """
    pairs = list(zip(names, form.positional, strict=False))
    # A text may call ``self`` by the name that the parameter has in another form.
    true_names = true_names - {name for name, each in pairs if each.name == "self" != name}
    if all(name == parameter.name for name, parameter in pairs if name in true_names):
        for position, (name, parameter) in enumerate(pairs):
            if name not in (*true_names, "self") and parameter.name not in names:
                yield position, parameter


def _describes_type(description: str | None, parameter: Parameter) -> bool:
    """Return whether English words, such as "list of ints", name the type of a parameter."""
    type_words: tuple[str, ...] = ()
    for alternative in type_of(parameter.annotation).alternatives:
        name = alternative.short_name
        if name != "None":
            type_words += tuple(_WORDS_FOR_TYPE.get(name, name.lower().split()))
    for word in re.findall(r"\w+", (description or "").lower()):
        singular = word.removesuffix("s")
        if word in type_words or singular in type_words:
            return True
        if len(singular) > _LONGEST_SIMPLE_WORD and singular.endswith(type_words):
            return True
    return False
