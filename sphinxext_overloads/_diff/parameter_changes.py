"""How one form differs from the form that took its place, each difference as a code and words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .._model import UNKNOWN, Overload
from .._model.loaded import MISSING
from .._model.parameters import VAR_KEYWORD, VAR_POSITIONAL
from .._model.values import literal_value
from .._signatures.align import parameter_mapping
from .._signatures.call_search import TypeTest
from .._signatures.relation import simple_types
from .._signatures.type_parser import accepted_type, type_of
from .._signatures.types import Type
from .narrowing import ReleaseClasses

_QUALIFIER = re.compile(r"(?:[^\W\d]\w*(?:\.|::))+(?=[^\W\d])")


class Difference(NamedTuple):
    code: str
    words: str


def losses(old: Overload, new: Overload, takes: TypeTest) -> Iterator[Difference]:
    """Why *new* refuses calls of *old*."""
    successors = parameter_mapping(old, new)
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
        if refused := refused_types(accepted_type(p), accepted_type(q), takes):
            yield Difference("type-narrowed", f"{name} no longer takes {refused}")
    for q in new.parameters:
        if q.required and q not in successors.values():
            yield Difference("parameter-required", f"{q.name!r} is new, and required")


def gains(old: Overload, new: Overload, classes: ReleaseClasses) -> Iterator[Difference]:
    """What *new* takes that *old* did not."""
    successors = parameter_mapping(old, new)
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
        if classes.differ(accepted_type(p), accepted_type(q)):
            yield Difference("type-changed", f"{q.name!r} now takes {q.annotation}")


def side_effects(old: Overload, new: Overload, classes: ReleaseClasses) -> Iterator[Difference]:
    """What differs for a call that both take."""
    for p, q in parameter_mapping(old, new).items():
        if values_differ(p.default, q.default):
            yield Difference("default-changed", f"the default of {q.name!r} is now {q.default}")
    if classes.differ(type_of(old.returns), type_of(new.returns)):
        yield Difference("return-changed", f"it now returns {new.returns}")
    if new.deprecated and not old.deprecated:
        yield Difference("deprecated", "this form is now deprecated")


def refused_types(old: Type, new: Type, takes: TypeTest) -> str:
    """Return the alternatives of *old* that *new* does not take, as they were written."""
    return " | ".join(sorted(each.recorded for each in simple_types(old) if not takes(new, each)))


def values_differ(old: str | None, new: str | None) -> bool:
    """Whether it is certain. A name may stand for a number, and may have gained its module."""
    if old == new or not (old and new) or UNKNOWN in (old, new):
        return False
    one, other = literal_value(old), literal_value(new)
    if one is MISSING and other is MISSING:
        return _QUALIFIER.sub("", old).split() != _QUALIFIER.sub("", new).split()
    return bool(one != other) and (MISSING not in (one, other) or None in (one, other))
