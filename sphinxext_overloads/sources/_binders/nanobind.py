"""nanobind: ``__nb_signature__`` holds each form with its own prose and defaults."""

import ast
import re
from dataclasses import replace
from typing import Any

from ..._docstrings import prose
from ..._docstrings.split import Docstring
from ..._model import DEPRECATED, UNKNOWN, Answer, Overload, Parameter, Rank, StubStyle, TypeQuality
from ..._model.loaded import safe_getattr
from ..._model.parameters import ELLIPSIS
from ..._objects.enums import value_repr
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.parse import parse_signature
from ..._signatures.scan import STRING, SignatureError, is_balanced
from .base import Binder

#: ``\0`` stands for a default value, and ``\=0`` for text that the author gave in its place.
_DEFAULT = re.compile(r"\\(=?)(\d+)")
#: ``nb::sig`` may put decorators before the ``def``, and type parameters after the name.
_DEF = re.compile(r"^(async )?def \w+", re.MULTILINE)
_DEPRECATED = re.compile(rf"^@(?:\w+\.)?deprecated\b(?:\(\s*({STRING}))?", re.MULTILINE)
_COMMENT = re.compile(rf"({STRING})|#.*")


class Nanobind(Binder):
    name = "nanobind"
    mark = re.compile(r"^Overloaded function\.\n\n1\. ``", re.MULTILINE)
    unnamed = re.compile(r"arg\d+")
    type_quality = TypeQuality.EXACT
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        return type(subject.obj).__name__ in ("nb_func", "nb_method", "nb_bound_method")

    def docstring(self, subject: Subject) -> Docstring:
        records = safe_getattr(subject.obj, "__nb_signature__")
        try:
            forms = [_form(*record) for record in records]
        except (SignatureError, TypeError):
            return super().docstring(subject)
        # ``nb::new_`` adds a form that only allocates, for pickle.
        return Docstring(
            tuple(f for f in forms if subject.attribute != "__new__" or f.returns != "object")
        )

    def read(self, subject: Subject) -> Answer:
        answer = super().read(subject)
        # ``(*args)`` in its record is what the function takes, though a stub may say more.
        bare = self.made(subject) and answer.found.forms and not answer.forms
        return replace(answer, rank=Rank.BARE) if bare else answer

    def accessor(self, subject: Subject) -> tuple[Overload, ...]:
        return self.docstring(subject).forms

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if not self.made(subject):
            return super().has_receiver(form, subject)
        return type(subject.obj).__name__ != "nb_func" or subject.attribute == "__new__"

    def refine(self, form: Overload, subject: Subject) -> Overload:
        # It calls a lone parameter without a name ``arg``, and some releases omit the ``/``.
        names = [parameter.name for parameter in form.parameters]
        return make_positional_only(form) if names == ["arg"] else form


def _form(text: str, doc: str | None, defaults: tuple[Any, ...] | None) -> Overload:
    text = _COMMENT.sub(r"\1", text)
    head = _DEF.search(text)
    rest = text[head.end() :] if head else text
    if rest.startswith("["):
        rest = next(
            (
                rest[m.end() :]
                for m in re.finditer(r"\](?=\()", rest)
                if is_balanced(rest[: m.end()])
            ),
            rest,
        )
    form = parse_signature(rest)
    notice = _DEPRECATED.search(text)
    return replace(
        form,
        parameters=tuple(_with_default(p, defaults or ()) for p in form.parameters),
        doc=prose.clean_docstring(doc or ""),
        deprecated=(notice[1] and ast.literal_eval(notice[1])) or DEPRECATED if notice else None,
        asynchronous=bool(head and head[1]),
    )


def _with_default(parameter: Parameter, defaults: tuple[Any, ...]) -> Parameter:
    slot = _DEFAULT.fullmatch(parameter.default or "")
    if not slot:
        return replace(parameter, default=ELLIPSIS) if parameter.default == "..." else parameter
    try:
        value = defaults[int(slot[2])]
        text = str(value) if slot[1] else value_repr(value)
    except Exception:
        return replace(parameter, default=UNKNOWN)
    # Dots that the author gave are no gap for a stub to fill.
    return replace(parameter, default=ELLIPSIS if text == "..." else text)


BINDER = Nanobind()
