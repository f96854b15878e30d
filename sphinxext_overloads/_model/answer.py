"""What one source says of one callable."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .copying import changed
from .entry import Rank
from .forms import Kind, Overload
from .problems import Problem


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
    #: What less trusted sources are still asked for.
    wants: Literal["anything", "prose", "nothing"] = "anything"


class Convention(NamedTuple):
    """The calls that reach a compiled function which takes no keywords."""

    least: int = 0
    most: int | None = None


@dataclass(slots=True)
class Answer:
    """A ``Found`` with its rank, and with what only the built-in sources can tell."""

    rank: Rank
    found: Found = Found()
    #: For a subject that is not imported: what it is, and a class's bases.
    kind: Kind | None = None
    bases: tuple[str, ...] = ()
    #: The forms only say where the prose belongs; they never decide which forms exist.
    doubtful: bool = False
    #: The types are spelt as they are shown, and have their links.
    linked: bool = False
    #: A stub that a tool wrote, or the forms of a binder that writes its own stubs.
    generated: bool = False
    #: Its types are those that the binary converts, so a stub can be held to them.
    exact_types: bool = False
    #: Overloads that speak to a type checker: they use type variables or a typed ``self``.
    generic: bool = False
    #: More keywords that the binary takes for a parameter: ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    #: What the binary proves of every form, whoever lists it.
    convention: Convention | None = None
    #: Its form is a ``__text_signature__``, which people type by hand and nothing checks.
    is_text_signature: bool = False
    #: For a class: the text of a constructor whose docstring lists no forms.
    constructor_doc: str = ""
    #: The whole docstring, which a stub has copied from an object that is not at hand.
    copied: Answer | None = None
    #: The forms that it vouches for.
    forms: Sequence[Overload] = field(init=False)

    def __post_init__(self) -> None:
        self.forms = () if self.doubtful else self.found.forms
        if self.forms and self.rank not in (Rank.SCHEMA, Rank.PYTORCH, Rank.BARE):
            real = [form for form in self.forms if not form.placeholder]
            # Among a binder's other forms, ``(*args, **kwargs)`` is one that it really has.
            if not real or self.rank is Rank.DOCSTRING:
                self.forms = real

    @property
    def is_docstring(self) -> bool:
        """Whether it is the object's docstring, whoever wrote that."""
        return self.rank in (Rank.BINDER, Rank.DOCSTRING)

    def saying(self, **changes: Any) -> Answer:
        """This answer with some fields of its ``Found`` replaced."""
        return changed(self, found=changed(self.found, **changes))
