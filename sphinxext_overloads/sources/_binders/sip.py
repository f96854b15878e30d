"""Read the docstrings of SIP, the binder of PyQt.

A docstring has one line for each form, and a form without ``self`` is static. The forms of a
constructor are in the docstring of the class::

    worn(self, /) -> bool
    worn(name: Optional[str], /) -> bool

If the author gives an overload prose, SIP writes the signature above it ("prepended") or below it
("appended"), as the author chooses.
"""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from ..._docstrings import prose
from ..._docstrings.signature_line import SignatureLine, signature_at
from ..._docstrings.split import Docstring
from ..._model import Conversions, Overload, StubStyle, limits
from ..._model.conversions import NUMBER_PROTOCOLS
from ..._objects.identity import get_text_attribute, mro_of
from ..._objects.subject import Subject
from ..._signatures.receiver import starts_with_receiver
from .base import Binder
from .class_clues import home_class, module_uses_metaclass

#: Matches the empty text at the start of each line that opens like a call, such as ``fit(``.
_START_OF_CALL_LINE = re.compile(r"^(?=\w+\()", re.MULTILINE)
#: Matches ``Self`` as a whole type name, but not as a part of one such as ``Link.Self``.
_SELF_TYPE = re.compile(r"(?<![\w.])Self(?![\w.])")


class Sip(Binder):
    """Reads functions, methods and classes that were bound with SIP."""

    name = "SIP"
    invented_name = re.compile(r"a\d+")
    always_writes_self = True
    stub_style = StubStyle.GENERATED
    conversions = Conversions(
        "sip",
        also_takes={"bytes": ("ndarray", "Buffer")},
        stub_types={**NUMBER_PROTOCOLS, "bool": ("bool", "typing.SupportsIndex")},
    )
    remedy = 'build with docstrings whose signatures are not "discarded"'

    def recognises(self, subject: Subject) -> bool:
        if subject.kind == "function":
            return module_uses_metaclass(subject, "wrappertype")
        # SIP's base class is recognised by its name and not by its module, because a library that
        # is built without the ``sip-module`` option has a copy of the class in its own module.
        cls = home_class(subject)
        return cls is not None and any(base.__name__ == "simplewrapper" for base in mro_of(cls))

    def parse_docstring(self, subject: Subject) -> Docstring:
        docstring = self._parse_appended_layout(subject)
        if docstring is None:
            docstring = super().parse_docstring(subject)

        # SIP writes a default of ``'\0'`` into the C string unescaped. The string then ends there,
        # as in ``join(self, by: bytes = '``, and any later forms are lost.
        doc = subject.doc
        may_be_truncated = doc.startswith(f"{subject.attribute}(") and doc.endswith("'")
        if may_be_truncated and (docstring.has_unreliable_forms or not docstring.forms):
            return Docstring(has_unreliable_forms=True)

        # SIP puts a form's prose directly below the signature. If a blank line separates the
        # closing prose from the last signature, that prose is about the class and not that form.
        if subject.kind == "class" and docstring.forms:
            closing = docstring.forms[-1].doc
            if closing and doc.rstrip().endswith(f")\n\n{closing}"):
                # The signatures that stand directly above the last one share that prose too.
                forms = [f.with_doc("") if f.doc == closing else f for f in docstring.forms]
                return Docstring(tuple(forms), closing)
        return docstring

    def is_form_after_prose(self, line: SignatureLine) -> bool:
        # SIP puts each signature next to the author's prose for it, so forms do follow prose. An
        # example such as ``fit(a)`` is told apart by having arguments, but no types or ``self``.
        form = line.form
        return form.typed or not form.parameters or starts_with_receiver(form, "method")

    def correct_form(self, form: Overload, subject: Subject) -> Overload:
        # SIP writes ``Self`` wherever C++ names the member's own class, as in ``parent() -> Self``.
        # In Python that would mean the instance's class, but a timer's parent need not be a timer.
        class_name = get_text_attribute(home_class(subject), "__qualname__")
        if not class_name:
            return form
        parameters = tuple(
            replace(parameter, annotation=_replace_self(parameter.annotation, class_name))
            for parameter in form.parameters
        )
        return replace(form, parameters=parameters, returns=_replace_self(form.returns, class_name))

    def _parse_appended_layout(self, subject: Subject) -> Docstring | None:
        """Return the forms of a docstring in which each signature is below its prose.

        The result is ``None`` if the docstring has any other layout than this one::

            In a hole.
            fit(self, hole: int) -> int

            Anywhere.
            fit(self) -> int
        """
        text = subject.doc.strip()
        forms: list[Overload] = []
        class_prose = ""
        prose_start = 0
        signature_lines = self._find_signature_lines(text, subject)
        for line_start, line in itertools.islice(signature_lines, limits.FORMS + 1):
            form_prose = text[prose_start:line_start]
            if forms and form_prose[:1].strip():
                return None  # Prose directly below a signature shows the "prepended" layout.
            if subject.kind == "class" and not forms:
                # Only the last paragraph above a class's first signature is about that form.
                class_prose, _, form_prose = form_prose.rpartition("\n\n")
            forms.append(line.form.with_doc(prose.dedent_block(form_prose)))
            prose_start = line.end
        has_prose = bool(class_prose) or any(form.doc for form in forms)
        ends_with_signature = prose_start == len(text)
        if has_prose and ends_with_signature:
            return Docstring(tuple(forms), class_prose)
        return None

    def _find_signature_lines(
        self, text: str, subject: Subject
    ) -> Iterator[tuple[int, SignatureLine]]:
        """Yield the offset and the parsed line of each of the subject's signatures in *text*."""
        names = self.signature_names(subject)
        for candidate in _START_OF_CALL_LINE.finditer(text):
            line = signature_at(text, candidate.start(), names)
            if line and self.is_form_after_prose(line):
                yield candidate.start(), line


def _replace_self(annotation: str | None, class_name: str) -> str | None:
    if annotation is None:
        return None
    return _SELF_TYPE.sub(class_name, annotation)


BINDER = Sip()
