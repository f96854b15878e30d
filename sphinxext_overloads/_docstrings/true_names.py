"""Mend the ``Args:`` list of a docstring whose author misnamed a parameter."""

import re

from .._model import Overload, Parameter
from .._signatures.type_parser import type_of

_ARGS = re.compile(r"Arg(?:ument)?s:\n(( ++).*+\n?(?:\n*+\2.*+\n?)*+)")
_ENTRY = re.compile(r"\*{0,2}(\w++)(?: ?\((.*?)\))? ?(?::(?: |$)|,)")
#: What people write for a type.
_WORDS = {
    "Number": "number scalar float int",
    "Sequence": "sequence list tuple size",
    "str": "str string",
    "bool": "bool boolean",
}


def rename_misnamed_args(forms: list[Overload]) -> list[Overload]:
    """The forms with each misnamed entry renamed, where its position and its type agree."""
    for doc in {form.doc for form in forms if "Arg" in form.doc}:
        if (mended := _mended(doc, [form for form in forms if form.doc == doc])) != doc:
            forms = [form.with_doc(mended) if form.doc == doc else form for form in forms]
    return forms


def _mended(doc: str, forms: list[Overload]) -> str:
    if not (section := _ARGS.search(doc)):
        return doc
    true = {p.name for form in forms for p in form.parameters}
    if true.issuperset(re.findall(rf"\n{section[2]}(?=\S)\**(\w*)", section[0])):
        return doc
    margin, lines = len(section[2]), section[1].split("\n")
    entries = {}
    for number, line in enumerate(lines):
        if line[margin : margin + 1].strip():
            if entry := _ENTRY.match(line, margin):
                entries[number] = entry
            elif entries and ": " in line:
                # It goes on from the last line, but would read as an entry.
                lines[number] = f"    {line}"
    listed = [entry[1] for entry in entries.values()]
    for position, (number, entry) in enumerate(entries.items()):
        meant = [form.positional[position] for form in forms if position < len(form.positional)]
        if entry[1] in true or len({p.name for p in meant}) != 1 or meant[0].name in listed:
            continue
        in_step = any(
            all(
                name not in true or name == p.name
                for name, p in zip(listed, form.positional, strict=False)
            )
            for form in forms
        )
        if in_step and meant[0].by_keyword and any(_describes(entry[2], p) for p in meant):
            lines[number] = lines[number].replace(entry[1], meant[0].name, 1)
    return doc[: section.start(1)] + "\n".join(lines) + doc[section.end(1) :]


def _describes(description: str | None, parameter: Parameter) -> bool:
    """Return whether English words, such as "list of ints", name the type of a parameter."""
    words = {word.lower().removesuffix("s") for word in re.findall(r"\w+", description or "")}
    names = {each.short_name for each in type_of(parameter.annotation).alternatives} - {"None"}
    known = tuple(word for name in names for word in _WORDS.get(name, name.lower()).split())
    # A long word may end in the name of the type: a ``LongTensor`` is a ``Tensor``.
    return any(word.endswith(known) if len(word) > 8 else word in known for word in words)
