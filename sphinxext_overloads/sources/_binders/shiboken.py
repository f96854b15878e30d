"""Shiboken (PySide): one line a form, on operators and ``__init__`` too."""

import re

from ..._model import UNKNOWN, StubStyle
from ..._objects.subject import Subject
from .base import Binder, beside_metaclass, derives_from

#: What its signature module prints for values and types that it did not evaluate.
_HELPER = re.compile(r"\b(Instance|Default|Invalid|Missing|Virtual)\(([^()]*+(?:\([^()]*+\))?)\)")


class Shiboken(Binder):
    name = "Shiboken"
    mark = re.compile(r"\A\w+\(.* = (?:Instance|Default|Invalid)\(PySide")
    unnamed = re.compile(r"arg__\d+")
    writes_self = True
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        if subject.kind != "function":
            return derives_from(subject, "Shiboken")
        return beside_metaclass(subject, "ObjectType")

    def clean(self, doc: str) -> str:
        return _HELPER.sub(_evaluated, doc)


def _evaluated(match: re.Match[str]) -> str:
    if match[1] in ("Default", "Invalid"):
        return f"{match[2]}()"
    # It may name only the class, which is then among the types: some instance of that.
    return UNKNOWN if match[1] == "Instance" and f" {match[2]} " in match.string else match[2]


BINDER = Shiboken()
