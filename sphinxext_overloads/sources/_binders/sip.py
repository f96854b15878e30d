"""SIP: one line a form; a constructor's are in the docstring of its class."""

import re

from ..._docstrings.signature_line import SignatureLine
from ..._docstrings.split import Docstring
from ..._objects.subject import Subject
from .base import Binder, beside_metaclass, derives_from


class Sip(Binder):
    name = "SIP"
    unnamed = re.compile(r"a\d+")
    writes_self = True
    writes_stubs = True

    def made(self, subject: Subject) -> bool:
        if subject.kind != "function":
            return derives_from(subject, "sip") or derives_from(subject, "siplib")
        return beside_metaclass(subject, "wrappertype")

    def docstring(self, subject: Subject) -> Docstring:
        read = super().docstring(subject)
        # A default of ``'\0'`` ends the C string, and with it the list of forms.
        cut_short = subject.doc.startswith(f"{subject.attribute}(") and subject.doc.endswith("'")
        return Docstring(doubtful=True) if cut_short and (read.doubtful or not read.forms) else read

    def amid_prose(self, line: SignatureLine) -> bool:
        # With docstrings of the author's own, each form stands above its prose.
        return super().amid_prose(line) or str(line.form).startswith("(self")
