"""SIP: one line a form; a constructor's are in the docstring of its class."""

import re

from ..._docstrings import prose
from ..._docstrings.signature_line import SignatureLine, signature_at
from ..._docstrings.split import Docstring
from ..._model import Overload, StubStyle, limits
from ..._objects.identity import mro_of
from ..._objects.subject import Subject
from ..._signatures.receiver import starts_with_receiver
from .base import Binder, beside_metaclass, home_class


class Sip(Binder):
    name = "SIP"
    unnamed = re.compile(r"a\d+")
    writes_self = True
    stub_style = StubStyle.GENERATED

    def made(self, subject: Subject) -> bool:
        if subject.kind != "function":
            # Without ``sip-module``, each module has SIP's base classes as its own.
            cls = home_class(subject)
            return cls is not None and any(base.__name__ == "simplewrapper" for base in mro_of(cls))
        return beside_metaclass(subject, "wrappertype")

    def docstring(self, subject: Subject) -> Docstring:
        read = self._appended(subject) or super().docstring(subject)
        # A default of ``'\0'`` ends the C string, and with it the list of forms.
        cut_short = subject.doc.startswith(f"{subject.attribute}(") and subject.doc.endswith("'")
        if cut_short and (read.has_unreliable_forms or not read.forms):
            return Docstring(has_unreliable_forms=True)
        last = read.forms[-1] if subject.kind == "class" and read.forms else None
        if last and last.doc and subject.doc.rstrip().endswith(f")\n\n{last.doc}"):
            return Docstring((*read.forms[:-1], last.with_doc("")), last.doc)  # The class's own.
        return read

    def amid_prose(self, line: SignatureLine) -> bool:
        # With docstrings of the author's own, each form stands next to its prose.
        return (
            line.form.typed or not line.form.parameters or starts_with_receiver(line.form, "method")
        )

    def _appended(self, subject: Subject) -> Docstring | None:
        """With ``signature="appended"``, each form stands right below its prose."""
        text, names = subject.doc.strip(), self.names(subject)
        forms: list[Overload] = []
        general, start = "", 0
        for head in re.finditer(r"^(?=\w+\()", text, re.MULTILINE):
            line = signature_at(text, head.start(), names)
            if not line or not self.amid_prose(line) or len(forms) > limits.FORMS:
                continue
            before = text[start : head.start()]
            if forms and before[:1].strip():
                return None  # Prose right below a form is that form's.
            if subject.kind == "class" and not forms:  # The class's own prose comes first.
                general, _, before = before.rpartition("\n\n")
            forms.append(line.form.with_doc(prose.dedent_block(before)))
            start = line.end
        described = general or any(form.doc for form in forms)
        return Docstring(tuple(forms), general) if described and start == len(text) else None


BINDER = Sip()
