"""Shiboken (PySide): one line a form, on operators and ``__init__`` too."""

import re

from ..._objects.subject import Subject
from .base import Binder, beside_metaclass, derives_from

#: What its signature module prints for values and types that it did not evaluate.
_HELPER = re.compile(r"\b(Instance|Default|Invalid|Missing|Virtual)\(([^()]*+(?:\([^()]*+\))?)\)")


class Shiboken(Binder):
    name = "Shiboken"
    unnamed = re.compile(r"arg__\d+")
    writes_self = True
    writes_stubs = True

    def made(self, subject: Subject) -> bool:
        if subject.kind != "function":
            return derives_from(subject, "Shiboken")
        return beside_metaclass(subject, "ObjectType")

    def clean(self, doc: str) -> str:
        return _HELPER.sub(_evaluated, doc)


def _evaluated(match: re.Match[str]) -> str:
    return f"{match[2]}()" if match[1] in ("Default", "Invalid") else match[2]
