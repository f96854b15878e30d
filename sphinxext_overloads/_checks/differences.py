"""How one form differs from the form that took its place, each difference as a code and words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._model import UNKNOWN, Overload, Parameter
from .._model.loaded import MISSING
from .._model.parameters import VAR_KEYWORD, VAR_POSITIONAL
from .._model.values import literal_value
from .._signatures.calls import Takes, types_of
from .._signatures.compare import UNNAMED
from .._signatures.types import UNREADABLE, Type, read_type
from .narrowing import takes_surely

_QUALIFIER = re.compile(r"(?:[^\W\d]\w*(?:\.|::))+(?=[^\W\d])")


class Difference(NamedTuple):
    code: str
    words: str


def twins(old: Overload, new: Overload) -> dict[Parameter, Parameter]:
    """Each old parameter that has a successor: by its name, or else by its place."""
    named = {_label(p): p for p in new.parameters if not _is_made_up(p)}
    found = {p: named[_label(p)] for p in old.parameters if _label(p) in named}
    for ours, theirs in zip(old.positional, new.positional, strict=False):
        if ours not in found and theirs not in found.values():
            found[ours] = theirs
    return found


def losses(old: Overload, new: Overload, takes: Takes) -> Iterator[Difference]:
    """Why *new* refuses calls of *old*."""
    successors = twins(old, new)
    for index, p in enumerate(old.parameters):
        name, q = repr(p.stars + p.name), successors.get(p)
        if q is None:
            absorbed = (new.takes(VAR_KEYWORD) or not p.by_keyword) and (
                new.takes(VAR_POSITIONAL) or not p.by_position
            )
            if p.stars or not absorbed:
                yield Difference("parameter-removed", f"{name} is gone")
            continue
        if p.by_keyword and not q.by_keyword:
            yield Difference("parameter-positional-only", f"{name} is now positional-only")
        elif p.by_keyword and q.name != p.name:
            yield Difference("parameter-renamed", f"{name} is now named {q.name!r}")
        if p.by_position and not q.by_position:
            yield Difference("parameter-keyword-only", f"{name} is now keyword-only")
        elif p.by_position and (place := new.parameters.index(q)) != index:
            yield Difference(
                "parameter-moved", f"{name} moved from place {index + 1} to {place + 1}"
            )
        if q.required and not p.required:
            yield Difference("parameter-required", f"{name} is now required")
        if refused := refused_types(types_of(p), types_of(q), takes):
            yield Difference("type-narrowed", f"{name} no longer takes {refused}")
    for q in new.parameters:
        if q.required and q not in successors.values():
            yield Difference("parameter-required", f"{q.name!r} is new, and required")


def gains(old: Overload, new: Overload) -> Iterator[Difference]:
    """What *new* takes that *old* did not."""
    successors = twins(old, new)
    for q in new.parameters:
        if not q.required and q not in successors.values():
            yield Difference("parameter-added", f"{q.stars + q.name!r} is new")
    for p, q in successors.items():
        ways = {
            "left out": p.required and not q.required,
            "named": q.by_keyword and not p.by_keyword,
            "passed by position": q.by_position and not p.by_position,
        }
        if now := " and ".join(way for way, is_new in ways.items() if is_new):
            yield Difference("parameter-relaxed", f"{q.name!r} can now be {now}")
        if types_differ(types_of(p), types_of(q)):
            yield Difference("type-changed", f"{q.name!r} now takes {q.annotation}")


def side_effects(old: Overload, new: Overload) -> Iterator[Difference]:
    """What differs for a call that both take."""
    for p, q in twins(old, new).items():
        if values_differ(p.default, q.default):
            yield Difference("default-changed", f"the default of {q.name!r} is now {q.default}")
    if types_differ(read_type(old.returns), read_type(new.returns)):
        yield Difference("return-changed", f"it now returns {new.returns}")
    if new.deprecated and not old.deprecated:
        yield Difference("deprecated", "this form is now deprecated")


def known_type(annotation: str | None) -> str | None:
    """Without ``Self``, and without ``Any``, which unlike ``object`` says nothing."""
    return annotation and re.sub(r"\b(?:typing\.)?(?:Any|Self)\b", UNREADABLE, annotation)


def refused_types(old: frozenset[Type], new: frozenset[Type], takes: Takes) -> str:
    return " | ".join(sorted(str(value) for value in old if not takes(new, value)))


def types_differ(old: frozenset[Type], new: frozenset[Type]) -> bool:
    return any(refused_types(a, b, takes_surely) for a, b in ((old, new), (new, old)))


def values_differ(old: str | None, new: str | None) -> bool:
    """Whether it is certain. A name may stand for a number, and may have gained its module."""
    if old == new or not (old and new) or UNKNOWN in (old, new):
        return False
    one, other = literal_value(old), literal_value(new)
    if one is MISSING and other is MISSING:
        return _QUALIFIER.sub("", old).split() != _QUALIFIER.sub("", new).split()
    return bool(one != other) and (MISSING not in (one, other) or None in (one, other))


def _label(parameter: Parameter) -> str:
    return parameter.stars or parameter.name


def _is_made_up(parameter: Parameter) -> bool:
    return not parameter.by_keyword and bool(UNNAMED.fullmatch(parameter.name))
