"""All that is known of one name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal, TypeAlias

from .attributes import Attribute, AttributeKind
from .forms import Kind, Origin, Overload
from .problems import Problem

#: Of what is written in Python, only the name is kept.
EntryKind: TypeAlias = Kind | AttributeKind | Literal["module", "python"]


class Rank(IntEnum):
    """Who may say what, the most trusted first. ``Origin.source`` is only a label."""

    #: The user's schema, or the one that a package ships.
    SCHEMA = 1
    PYTORCH = 2
    PLUGIN = 3
    #: What a binder recorded, in the docstring or beside it.
    BINDER = 4
    #: The signature that a compiled object holds for ``inspect``.
    OWN = 5
    #: ``typing.overload`` on a function that is written in Python.
    PYTHON = 6
    #: These two are claims: people write them, and nothing holds them to the binary.
    STUB = 7
    DOCSTRING = 8
    #: True, but too bare to stand in another's way: ``(object, /)`` from the calling convention.
    BARE = 9


@dataclass(frozen=True, slots=True)
class SnapshotInfo:
    """The facts that a snapshot stores because its reader has no live object to ask."""

    #: The other dotted names of the same object.
    aliases: tuple[str, ...] = ()
    #: The class derives from ``BaseException``.
    is_exception: bool = False
    #: The class has no forms, but it may have a constructor all the same.
    is_opaque: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    #: ``None`` where a schema does not say.
    kind: EntryKind | None = "function"
    forms: tuple[Overload, ...] = ()
    #: Prose about the name as a whole, to read before that of its forms.
    doc: str = ""
    #: Prose about the name as a whole, to read after that of its forms.
    notes: str = ""
    #: For a class in a snapshot: where its inherited members are listed.
    bases: tuple[str, ...] = ()
    #: Who proved the forms; ``None`` if there are none.
    rank: Rank | None = None
    #: No other source may add to it: it is from a snapshot, or it could not be read.
    is_final: bool = False
    #: For a property, an enum member or a constant.
    attribute: Attribute | None = None
    snapshot: SnapshotInfo = SnapshotInfo()
    #: Calls that are taken too, or that a source says are, and that no form shows.
    hidden_forms: tuple[Overload, ...] = field(default=(), compare=False)
    #: More keywords for a parameter: ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    #: Where a schema lists it.
    origin: Origin = field(default=Origin(), compare=False)
    #: Files that were read or looked for, so that a change in one may change this entry.
    files: tuple[str, ...] = field(default=(), compare=False)
    problems: tuple[Problem, ...] = field(default=(), compare=False)

    @property
    def prose(self) -> list[str]:
        """Every piece of prose, once, in reading order."""
        pieces = (self.doc, *(form.doc for form in self.forms), self.notes)
        return [piece for piece in dict.fromkeys(pieces) if piece]

    @property
    def has_disputed_calls(self) -> bool:
        """Whether the claims about it disagree on the calls that it takes."""
        shapes = {
            tuple((each.name, each.kind, each.required) for each in form.parameters)
            for form in self.hidden_forms
        }
        return len(shapes) > 1
