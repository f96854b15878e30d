"""Remove the signature lines with which an author only repeats what the binder has recorded.

Authors often open their text with a signature although the binder writes one too::

    hem(self: loom.Warp, width: int) -> int

    hem(width) -> int

    Fold the edge.

The second line says nothing that the first does not, so it is removed. A line that has another
name, type or default stays in the text, because the author may mean something by it.
"""

from collections.abc import Collection, Sequence

from .._model import Overload
from .._signatures.receiver import starts_with_receiver, without_receiver
from .._signatures.relation import is_same
from .._signatures.tidy import tidy_form
from .._signatures.type_parser import type_of
from .prose import dedent_block
from .signature_line import signature_at


def without_repeated_lines(text: str, forms: Sequence[Overload], names: Collection[str]) -> str:
    """Return *text* without the signatures that open it, if each only repeats one of the *forms*.

    *names* are those that a signature of this callable may start with.
    """
    position = 0
    while line := signature_at(text, position, names):
        typed_form = tidy_form(line.form)
        if starts_with_receiver(typed_form, "method"):
            typed_form = without_receiver(typed_form)
        if line.remark or not any(_says_nothing_more(typed_form, form) for form in forms):
            return text
        position = line.end
    return dedent_block(text[position:]) if position else text


def _says_nothing_more(line: Overload, form: Overload) -> bool:
    if [each.name for each in line.parameters] != [each.name for each in form.parameters]:
        return False
    pairs = list(zip(line.parameters, form.parameters, strict=True))
    types = [(line.returns, form.returns)]
    types += [(typed.annotation, recorded.annotation) for typed, recorded in pairs]
    return all(
        not typed or typed == recorded or is_same(type_of(typed), type_of(recorded))
        for typed, recorded in types
    ) and all(
        typed.default_unknown or typed.default in (None, recorded.default)
        for typed, recorded in pairs
    )
