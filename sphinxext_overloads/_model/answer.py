"""What one source says of one callable."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from .copying import copy_with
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


class TypeQuality(Enum):
    """How far the types of an answer can be relied on."""

    #: A person or a tool wrote them, and they may be wrong.
    WRITTEN = auto()
    #: They come from the code that converts the arguments, so ``check`` holds a stub to them.
    EXACT = auto()
    #: They are already spelt as a page shows them, and already have their links.
    LINKED = auto()


class StubStyle(Enum):
    """How the stub of a callable was written, which decides whether its overloads are folded."""

    HAND_WRITTEN = auto()
    #: A person wrote it for type checkers, with type variables or a typed ``self``.
    GENERIC = auto()
    #: A tool wrote it, so each overload is a real form. A binder's answer has this style if the
    #: binder comes with its own stub generator.
    GENERATED = auto()


@dataclass(slots=True)
class Answer:
    """A ``Found`` with its rank, and with what only the built-in sources can tell."""

    rank: Rank
    found: Found = Found()
    #: For a subject that is not imported: what it is, and a class's bases.
    kind: Kind | None = None
    bases: tuple[str, ...] = ()
    #: The forms only say where the prose belongs; they never decide which forms exist.
    has_unreliable_forms: bool = False
    type_quality: TypeQuality = TypeQuality.WRITTEN
    stub_style: StubStyle = StubStyle.HAND_WRITTEN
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
        self.forms = () if self.has_unreliable_forms else self.found.forms
        if self.forms and self.rank not in (Rank.SCHEMA, Rank.PYTORCH, Rank.BARE):
            real = [form for form in self.forms if not form.placeholder]
            # Among a binder's other forms, ``(*args, **kwargs)`` is one that it really has.
            if not real or self.rank is Rank.DOCSTRING:
                self.forms = real

    @property
    def is_docstring(self) -> bool:
        """Whether it is the object's docstring, whoever wrote that."""
        return self.rank in (Rank.BINDER, Rank.DOCSTRING)

    def with_found(self, **changes: Any) -> Answer:
        """This answer with some fields of its ``Found`` replaced."""
        return copy_with(self, found=copy_with(self.found, **changes))
