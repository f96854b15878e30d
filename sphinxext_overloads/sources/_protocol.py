"""The question that every source is asked, and the shape of its answer."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from .._model import Kind, Overload, Problem
from .._objects.subject import Subject


@dataclass(frozen=True, slots=True)
class Found:
    """What one source knows of a subject. It may be only files and problems."""

    #: Without ``self``. A form's ``kind`` is left at "function" unless the source knows better.
    forms: tuple[Overload, ...] = ()
    #: Prose about the callable as a whole, before and after that of its forms.
    doc: str = ""
    notes: str = ""
    files: tuple[str, ...] = ()
    problems: tuple[Problem, ...] = ()
    #: What less trusted sources may still add.
    wants: Literal["anything", "prose", "nothing"] = "anything"
    #: The forms only say where the prose belongs; they never decide which forms exist.
    doubtful: bool = False
    #: A stub that a tool wrote, or the forms of a binder that writes its own stubs.
    generated: bool = False
    #: Overloads that speak to a type checker: they use type variables or a typed ``self``.
    generic: bool = False
    #: More keywords that the binary takes for a parameter: ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: For a subject that is not imported: what it is, and a class's bases.
    kind: Kind | None = None
    bases: tuple[str, ...] = ()


class Source(Protocol):
    """A place where forms are written down. It returns data, and neither logs nor prints."""

    @property
    def name(self) -> str:
        """What ``Origin.source`` says for its forms."""

    def find(self, subject: Subject) -> Found | None:
        """What it knows of *subject*, or ``None``."""
