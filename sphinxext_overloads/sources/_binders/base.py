"""How a docstring becomes forms. A binder overrides only what differs."""

import functools
import re
import sys
from typing import ClassVar

from ..._docstrings.signature_line import SignatureLine
from ..._docstrings.split import Docstring, fully_typed, read_docstring
from ..._model import Answer, Found, Kind, Origin, Overload, Rank, StubStyle, TypeQuality
from ..._model.copying import copy_with
from ..._model.loaded import is_class, is_module
from ..._objects.identity import get_text_attribute, module_of, mro_of
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.parse import parse_signature
from ..._signatures.receiver import starts_with_receiver, without_receiver
from ..._signatures.scan import SignatureError
from ..._signatures.tidy import tidy_form
from .capi import text_signature

#: What CPython says of every constructor.
_BOILERPLATE = re.compile(
    r"\s*(?:Initialize self|Create and return a new object)\.  See help\(type.*"
)
#: The line that a binder writes for a getter or a setter. Its first parameter is the receiver.
ACCESSOR_LINE = re.compile(r"\w*\((?:self|arg\d*|\*args)\b.*\) -> .*")


class Binder:
    name: ClassVar[str]
    rank: ClassVar[Rank] = Rank.BINDER
    #: Text that only this binder writes, for objects whose type does not give it away.
    mark: ClassVar[re.Pattern[str] | None] = None
    #: The names that it makes up. Such a parameter cannot be passed by keyword.
    unnamed: ClassVar[re.Pattern[str] | None] = None
    #: It always writes ``self``, so a member's form without one is static.
    writes_self: ClassVar[bool] = False
    #: Stubs for it come from its own generator, so they hold no variants for type checkers.
    stub_style: ClassVar[StubStyle] = StubStyle.HAND_WRITTEN
    #: The types that it writes come from the code that converts the arguments.
    type_quality: ClassVar[TypeQuality] = TypeQuality.WRITTEN

    def made(self, subject: Subject) -> bool:
        """Whether the object's type shows that this binder made it."""
        return False

    def declared(self, subject: Subject) -> tuple[Overload, ...]:
        """The forms that the object records outside its docstring."""
        return text_signature(subject)

    def clean(self, doc: str) -> str:
        """The docstring without this binder's noise."""
        return doc

    def amid_prose(self, line: SignatureLine) -> bool:
        """Whether a signature that follows unindented prose is a form."""
        return fully_typed(line)

    def docstring(self, subject: Subject) -> Docstring:
        doc = subject.doc
        if "See help(type" in doc:
            doc = _BOILERPLATE.sub("", doc)
        return read_docstring(self.clean(doc), self.names(subject), self.amid_prose)

    def names(self, subject: Subject) -> set[str]:
        """The names that a signature in the docstring may bear."""
        own = get_text_attribute(subject.obj, "__name__")
        # A submodule's function may carry the module's name as a prefix: ``linalg_norm``.
        short = own and own.removeprefix(module_of(subject.obj).rpartition("._")[2] + "_")
        names = {subject.attribute, own, short} - {""}
        return names | {"__init__"} if subject.kind == "class" else names

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        """Whether the first parameter is the instance or the class."""
        takes_class = subject.kind in ("classmethod", "class") or subject.attribute == "__new__"
        # Binders write ``self`` also where we cannot tell that the object is a method.
        return starts_with_receiver(form, "method") or (
            takes_class and starts_with_receiver(form, "classmethod")
        )

    def refine(self, form: Overload, subject: Subject) -> Overload:
        """One form as Python sees it; its receiver is gone already."""
        return form

    def tidy(self, form: Overload) -> Overload:
        return tidy_form(form)

    def is_garbled(self, signature: str) -> bool:
        """Return whether the *signature* that autodoc takes from a docstring is of no use."""
        return False

    def accessor(self, subject: Subject) -> tuple[Overload, ...]:
        """Return the forms of a property's getter or setter, which may have no name."""
        line, _, rest = subject.doc.partition("\n")
        if not ACCESSOR_LINE.fullmatch(line):
            return ()
        try:
            return (parse_signature(line).with_doc(rest),)
        except SignatureError:
            return ()

    def field(self, subject: Subject) -> tuple[str | None, str]:
        """Return the type that the docstring of a compiled field records, and its prose."""
        return None, subject.doc

    def read(self, subject: Subject) -> Answer:
        read = self.docstring(subject)
        forms = read.forms
        # In a ``.. function::`` block of a plain function, ``self`` is a parameter like any other.
        literal = read.blocks and subject.kind == "function"
        receives = [
            bool(f.parameters) and not literal and self.has_receiver(f, subject) for f in forms
        ]
        mixed = subject.owner is not None and (
            self.writes_self or (any(receives) and subject.kind != "class" and not read.blocks)
        )
        finished, origin = [], Origin(self.name)
        for form, receiver in zip(forms, receives, strict=True):
            kind: Kind = "function"
            if mixed and subject.kind != "classmethod":
                kind = "method" if receiver else "static"
            form = without_receiver(form) if receiver else form
            form = copy_with(form, origin=origin, kind=kind)
            finished.append(self.tidy(self._mark_unnamed(self.refine(form, subject))))
        return Answer(
            self.rank if forms else Rank.DOCSTRING,  # Prose alone is the author's.
            Found(tuple(finished), read.doc, read.notes),
            has_unreliable_forms=read.has_unreliable_forms,
            stub_style=self.stub_style,
            type_quality=self.type_quality,
        )

    def _mark_unnamed(self, form: Overload) -> Overload:
        if self.unnamed is None:
            return form
        unnamed = [i for i, p in enumerate(form.positional) if self.unnamed.fullmatch(p.name)]
        return make_positional_only(form, unnamed[-1] + 1) if unnamed else form


class HandWritten(Binder):
    """The docstrings that people write themselves."""

    name = "docstring"
    rank = Rank.DOCSTRING


def home_class(subject: Subject) -> type | None:
    """The class that the subject is, or is a member of."""
    return subject.obj if subject.kind == "class" else subject.owner


def derives_from(subject: Subject, module: str) -> bool:
    """Whether the subject's class has a base from the binder's own runtime *module*."""
    cls = home_class(subject)
    return cls is not None and module in _base_modules(cls)


@functools.lru_cache(maxsize=256)
def _base_modules(cls: type) -> frozenset[str]:
    return frozenset(module_of(base).rpartition(".")[2] for base in mro_of(cls))


def beside_metaclass(subject: Subject, metaclass: str) -> bool:
    """A plain function shows no trace of its binder, but the classes in its module do."""
    module = sys.modules.get(module_of(subject.obj))
    return is_module(module) and metaclass in _metaclasses(module)


@functools.lru_cache(maxsize=64)
def _metaclasses(module: object) -> frozenset[str]:
    home = get_text_attribute(module, "__name__")
    classes = [value for value in tuple(vars(module).values()) if is_class(value)]
    return frozenset(type(cls).__name__ for cls in classes if module_of(cls) == home)
