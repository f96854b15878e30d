"""Boost.Python: ``name( (type)a [, (type)b=1]) -> type :`` and then indented prose."""

import re

from ..._docstrings.signature_line import SignatureLine
from ..._docstrings.split import is_declaration
from ..._model import Overload, StubStyle
from ..._objects.identity import module_of
from ..._objects.subject import Subject
from .base import Binder

_CXX_SIGNATURE = re.compile(r"^ *+C\+\+ signature ?:\n.*", re.MULTILINE)
_GENERATED = re.compile(r"^\w+\(\[? \(", re.MULTILINE)
#: How it describes a raw function, which takes anything.
_RAW = re.compile(r"^object (\w+)\(tuple args, dict kwds\)", re.MULTILINE)


class Boost(Binder):
    name = "Boost.Python"
    mark = re.compile(r"\A\n\w+\(\[? \(|^ *+C\+\+ signature :$", re.MULTILINE)
    unnamed = re.compile(r"arg\d+")
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        return module_of(type(subject.obj)) == "Boost.Python" and subject.kind != "class"

    def clean(self, doc: str) -> str:
        return _RAW.sub(r"\1(*args, **kwargs) -> object", _CXX_SIGNATURE.sub("", doc))

    def amid_prose(self, line: SignatureLine) -> bool:
        return is_declaration(line)

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if not _GENERATED.search(subject.doc):  # Signatures are off, and these are the author's.
            return super().has_receiver(form, subject)
        # The instance is whatever comes first, under any name.
        method = subject.kind == "method" or subject.attribute == "__init__"
        if method or self.made(subject):
            return method and not form.parameters[0].stars
        return super().has_receiver(form, subject)


BINDER = Boost()
