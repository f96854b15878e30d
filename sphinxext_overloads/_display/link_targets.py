"""How a link names one form: ``max(input, dim)``, ``eq(input, other: Tensor)``, ``now(void)``."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.relation import shared_alternatives
from .._signatures.scan import SignatureError, partition_outside_brackets, split_outside_brackets
from .._signatures.type_parser import type_of

#: Stands for no parameters, because a role reads ``f()`` as the plain name.
VOID = "void"

_Asked = list[tuple[str, str | None]]


class LinkTarget(NamedTuple):
    #: The canonical text between the parentheses.
    spelling: str
    parameters: tuple[tuple[str, str | None], ...]
    required: tuple[str, ...]

    @property
    def label(self) -> str:
        """The spelling as a reader sees it, in its parentheses."""
        return "()" if self.spelling == VOID else f"({self.spelling})"


def link_targets(forms: Sequence[Overload]) -> list[LinkTarget]:
    """A target for each form. No spelling depends on the order of the forms.

    It starts as the required names, and grows only as far as it must to differ from the rest.
    """
    chosen = [[p for p in f.parameters if p.required] or list(f.parameters[:1]) for f in forms]
    spellings = [_spell(parameters, ()) for parameters in chosen]
    # Types first, then the optional names. Growing may make a new clash, hence a third round.
    for attempt in range(3):
        for clash in _clashes(spellings):
            for index in clash if attempt else ():
                chosen[index] = list(forms[index].parameters)
            for twins in _groups([(i, _spell(chosen[i], ())) for i in clash]):
                columns = zip(*(chosen[i] for i in twins), strict=False)
                differing = [
                    n for n, column in enumerate(columns) if len({p.annotation for p in column}) > 1
                ]
                for index in twins:
                    spellings[index] = _spell(chosen[index], differing)
    for clash in _clashes(spellings):  # They differ only in defaults, results or being static.
        ordered = sorted(clash, key=lambda i: (forms[i].kind, str(forms[i])))
        for number, index in enumerate(ordered[1:], start=2):
            spellings[index] += f", #{number}"
    return list(map(_target, spellings, forms))


def with_shown_names(target: LinkTarget, shown: Overload) -> LinkTarget:
    """A target that keeps its anchor, and answers to the names that a site shows in its box."""
    if [name for name, _ in target.parameters] == [p.name for p in shown.parameters]:
        return target
    return _target(target.spelling, shown)


def _target(spelling: str, form: Overload) -> LinkTarget:
    parameters = tuple((p.name, p.annotation) for p in form.parameters)
    return LinkTarget(spelling, parameters, tuple(p.name for p in form.parameters if p.required))


def target_from_spelling(spelling: str) -> LinkTarget:
    """A target that is known only by its spelling, as in another site's inventory."""
    asked = _read(spelling)
    return LinkTarget(spelling, tuple(asked), tuple(name for name, _ in asked))


def matching_targets(text: str, known: Sequence[LinkTarget]) -> list[LinkTarget]:
    """The targets that *text* may mean, by the closest rule that any of them meets."""
    asked = _read(text)
    names = tuple(name for name, _ in asked)
    if exact := [target for target in known if _read(target.spelling) == asked]:
        return exact
    required = [t for t in known if t.required == names]
    leading = [
        t for t in known if names and tuple(n for n, _ in t.parameters[: len(names)]) == names
    ]
    for candidates in (required, leading):
        for exactly in (True, False):
            if found := [t for t in candidates if _has_types(t, asked, exactly)]:
                return found
    return []


def anchor_suffix(spelling: str) -> str:
    """The words of a spelling, for the end of an address."""
    return "-".join(re.findall(r"\w+", spelling.replace("|", "or")))


def _spell(parameters: Sequence[Parameter], typed: Sequence[int]) -> str:
    words = (
        f"{p.name}: {p.annotation}" if index in typed and p.annotation else p.name
        for index, p in enumerate(parameters)
    )
    return " ".join(", ".join(words).split()) or VOID


def _groups(keyed: list[tuple[int, str]]) -> list[list[int]]:
    groups: dict[str, list[int]] = {}
    for index, key in keyed:
        groups.setdefault(key, []).append(index)
    return list(groups.values())


def _clashes(spellings: list[str]) -> list[list[int]]:
    return [group for group in _groups(list(enumerate(spellings))) if len(group) > 1]


def _read(text: str) -> _Asked:
    """The names and types in a link. Stars, slashes, defaults and spacing do not count."""
    try:
        pieces = [
            partition_outside_brackets(partition_outside_brackets(piece, "=")[0], ":")
            for piece in split_outside_brackets(text, ",")
        ]
    except SignatureError:
        return [(text, None)]
    asked = [
        (name.lstrip("*"), kind and _squeezed(kind)) for name, kind in pieces if name.strip("*/")
    ]
    return asked[1:] if asked[:1] == [(VOID, None)] else asked


def _has_types(target: LinkTarget, asked: _Asked, exactly: bool) -> bool:
    """Return whether a form has the types that a link asks for.

    Unless *exactly*, a link may spell a type in another way, or name only some alternatives.
    """
    annotations = dict(target.parameters)
    for name, wanted in asked:
        actual = _squeezed(annotations.get(name) or "")
        if not wanted or wanted == actual:
            continue
        wanted_type = type_of(wanted)
        shared = shared_alternatives(wanted_type, type_of(actual))
        if exactly or len(shared) < len(wanted_type.alternatives):
            return False
    return True


def _squeezed(text: str) -> str:
    return "".join(text.split())
