"""Show each way to call a function once, where its C++ has several overloads for one Python call.

PyTorch has these three forms, which a reader sees as ``div(other, *, rounding_mode=None)``::

    div(other: Tensor | Number)
    div(other: Tensor | Number, *, rounding_mode: str | None)
    div(other: Number, *, rounding_mode: str | None)

A joined form takes exactly the calls of the forms that it stands for. Types are compared by their
spelling alone, because PyTorch's parser does not take a ``bool`` for an ``int``, as others do.
"""

import itertools
import keyword
from dataclasses import replace

from .._model import Entry, Overload, Parameter
from .._model.parameters import KEYWORD_ONLY
from .._signatures.scan import split_union


def join_forms(entry: Entry) -> dict[Overload, list[Overload]]:
    """Return the forms to show, in order, each with the forms of the entry that it stands for."""
    shown = [(form, [form]) for form in entry.forms]
    if not entry.has_split_calls:
        return dict(shown)
    # Each round joins one pair. The result may then be joined with a further form.
    while True:
        for one, other in itertools.permutations(range(len(shown)), 2):
            if joined := _join(shown[one][0], shown[other][0]):
                first, last = sorted((one, other))
                shown[first] = (joined, shown[first][1] + shown[last][1])
                del shown[last]
                break
        else:
            return dict(shown)


def _join(wider: Overload, other: Overload) -> Overload | None:
    """Return one form with the calls of both, or ``None`` if there is no such form.

    The result is *wider* itself, or *wider* with the default ``None`` for one keyword.
    """
    has_same_notes = (wider.doc, wider.deprecated) == (other.doc, other.deprecated)
    # The parser tries the current form first, so a call that both take is not deprecated.
    is_shadowed = other.deprecated and not (other.doc or wider.deprecated)
    if (wider.returns, wider.kind) != (other.returns, other.kind):
        return None
    if (has_same_notes or is_shadowed) and _takes_all_calls(wider, other):
        return wider

    further = [parameter for parameter in wider.parameters if parameter not in other.parameters]
    if not has_same_notes or len(further) != 1 or wider.spread != other.spread:
        return None
    (extra,) = further
    if extra.kind is not KEYWORD_ONLY or "None" not in split_union(extra.annotation or ""):
        return None
    if tuple(parameter for parameter in wider.parameters if parameter != extra) != other.parameters:
        return None
    optional = replace(extra, default="None")
    return replace(wider, parameters=tuple(optional if p == extra else p for p in wider.parameters))


def _takes_all_calls(wider: Overload, other: Overload) -> bool:
    """Return whether *wider* takes every call of *other*, with the same defaults."""
    if (other.spread and not wider.spread) or len(other.positional) > len(wider.positional):
        return False
    unpaired = {parameter.name: parameter for parameter in wider.parameters}
    for position, parameter in enumerate(other.parameters):
        name = parameter.name
        if parameter.by_position:
            name = wider.positional[position].name
            # Nobody can write ``async=True``, so only the position of that parameter matters.
            if name != parameter.name and not keyword.iskeyword(parameter.name):
                return False
        partner = unpaired.pop(name, None)
        if parameter.stars or partner is None or not _takes_all_values(partner, parameter):
            return False
    return not any(parameter.required for parameter in unpaired.values())


def _takes_all_values(wider: Parameter, other: Parameter) -> bool:
    if (other.by_keyword and not wider.by_keyword) or other.default not in (None, wider.default):
        return False
    return set(split_union(other.annotation or "")) <= set(split_union(wider.annotation or ""))
