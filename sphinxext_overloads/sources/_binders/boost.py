"""Read the docstrings of Boost.Python.

Each overload has a signature, indented prose and the C++ declaration. A type stands in parentheses
before its parameter, and square brackets enclose the optional parameters::

    Save( (Yarn)yarn [, (list)skip=[]]) -> str :
        Write the yarn out.

        C++ signature :
            std::string Save(Loom::Yarn [,list=[]])
"""

import re

from ..._docstrings.signature_line import SignatureLine
from ..._docstrings.split import is_declaration
from ..._model import Conversions, Overload, StubStyle
from ..._objects.identity import module_of
from ..._objects.subject import Subject
from .base import Binder

#: Matches the heading "C++ signature :" and the line below it.
_CXX_SIGNATURE = re.compile(r"^ *+C\+\+ signature ?:\n.*", re.MULTILINE)
#: Matches the start of a signature that Boost.Python wrote: ``Save( (`` or ``Reset([ (``.
_GENERATED_SIGNATURE = re.compile(r"^\w+\(\[? \(", re.MULTILINE)
#: Matches the signature of a function that was bound with ``raw_function`` and takes any arguments.
_RAW_FUNCTION = re.compile(r"^object (?P<name>\w+)\(tuple args, dict kwds\)", re.MULTILINE)


class Boost(Binder):
    """Reads functions and methods that were bound with Boost.Python."""

    name = "Boost.Python"
    identifying_text = re.compile(
        r"\A\n\w+\(\[? \("  # An empty first line, and then a start such as "Save( ("
        r"|^ *+C\+\+ signature :$",
        re.MULTILINE,
    )
    invented_name = re.compile(r"arg\d+")
    stub_style = StubStyle.GENERATED
    conversions = Conversions(
        "boost",
        also_takes={"str": ("bytes",)},
        class_takes_none=True,
        stub_types={"str": ("str", "bytes"), "bool": ("bool", "int")},
        writes_bare_names=True,
    )

    def recognises(self, subject: Subject) -> bool:
        # The metaclass is from the same module, but a class's docstring is written by the author.
        return module_of(type(subject.obj)) == "Boost.Python" and subject.kind != "class"

    def normalise_docstring(self, doc: str) -> str:
        """Return the docstring without C++ declarations, and with raw functions as in Python."""
        doc = _CXX_SIGNATURE.sub("", doc)
        return _RAW_FUNCTION.sub(r"\g<name>(*args, **kwargs) -> object", doc)

    def is_form_after_prose(self, line: SignatureLine) -> bool:
        # An author who turns Boost's signatures off writes one above each overload's prose.
        return is_declaration(line)

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if not _GENERATED_SIGNATURE.search(subject.doc):
            # The author wrote these signatures, and may or may not have included ``self``.
            return super().has_receiver(form, subject)
        if subject.kind in ("method", "classmethod") or subject.attribute == "__init__":
            # Boost.Python lists the receiver first under any name, such as ``(object)arg1``.
            return not form.parameters[0].stars
        if self.recognises(subject):
            return False
        return super().has_receiver(form, subject)


BINDER = Boost()
