"""pybind11 2 and 3: one signature line, or a numbered list under "Overloaded function."."""

import re
from dataclasses import replace

from ..._docstrings import prose
from ..._docstrings.signature_line import SignatureLine
from ..._docstrings.split import Docstring, is_declaration
from ..._model import Overload, TypeQuality, limits
from ..._model.loaded import find_loaded, is_class, safe_getattr
from ..._model.parameters import ELLIPSIS, POSITIONAL_ONLY
from ..._objects.identity import find_in_mro, module_of, mro_of, unwrap_method
from ..._objects.native import in_standard_library
from ..._objects.subject import Subject
from ..._signatures.parse import parse_signature
from ..._signatures.receiver import starts_with_receiver
from ..._signatures.scan import SignatureError, is_balanced
from ..._signatures.tidy import tidy_form, tidy_type, tidy_unless_container
from .base import Binder

#: A line that pybind11 wrote, with a default: its opening, its parameters and its result.
_WITH_DEFAULTS = re.compile(r"^((?:\d+\. )?\w*\()((?=.* = ).*)(\) -> .*)$", re.MULTILINE)
#: Every parameter has a type, so only before such text can a default end.
_NEXT_PARAMETER = re.compile(r", (?=\w+: [^\W\d]|\*\*?\w*(?:[,:]|$)|/(?:,|$))")
#: The author's own signature line, right below the one that pybind11 wrote. It may be indented.
_RESTATED = re.compile(r"\w*\(.*\) -> .*\n\n\s*+[\w.]+\(")
#: Types that an instance passes for only if its class has this member.
_CONVERTIBLE = {
    "int": "__int__",
    "float": "__float__",
    "bool": "__bool__",
    "Sequence": "__getitem__",
    "list": "__getitem__",
}
_BUILTINS = {cls.__name__: cls for cls in (dict, str, bytes, tuple, set)}


#: Stands for a default that cannot be read, where ``...`` would pass for the binder's word.
_UNREADABLE = "<unreadable>"


class Pybind11(Binder):
    name = "pybind11"
    mark = re.compile(r"\A\w*\(\*args, \*\*kwargs\)\nOverloaded function\.|\A\w*\(self: [\w.]+[,)]")
    unnamed = re.compile(r"arg\d+")
    type_quality = TypeQuality.EXACT

    def made(self, subject: Subject) -> bool:
        if subject.kind == "class":
            return False  # Its docstring is the author's; the forms are on ``__init__``.
        record = type(safe_getattr(unwrap_method(subject.obj), "__self__")).__name__
        # Cython and PyO3 hang closures on capsules too, but write no arrow.
        return record.startswith("pybind11_") or (record == "PyCapsule" and "->" in subject.doc)

    def clean(self, doc: str) -> str:
        return _WITH_DEFAULTS.sub(_readable_defaults, doc) if " = " in doc else doc

    def amid_prose(self, line: SignatureLine) -> bool:
        return is_declaration(line)

    def docstring(self, subject: Subject) -> Docstring:
        read = super().docstring(subject)
        if len(read.forms) < 2 or not _RESTATED.match(subject.doc) or read.forms[0].doc:
            return read
        if not all(p.annotation or p.stars for p in read.forms[0].parameters):
            return read
        # It would have numbered its forms if it had more than one.
        doc = prose.append_new_text("", *(form.doc for form in read.forms), read.doc)
        return Docstring((read.forms[0].with_doc(doc),))

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if subject.attribute == "__new__":
            return True
        if subject.kind in ("function", "static") and self.made(subject):
            # Without its class, only the wrapper shows that this is a method.
            return subject.obj is not unwrap_method(subject.obj)
        first = form.parameters[0]
        named = (subject.kind == "method" and first.name == "arg0") or first.name == "self"
        return named and not _rules_out_instance(first.annotation, subject)

    def refine(self, form: Overload, subject: Subject) -> Overload:
        parameters = [
            replace(p, default=ELLIPSIS) if p.default == "..." else p for p in form.parameters
        ]
        if subject.kind == "method" and starts_with_receiver(form, "method"):
            # ``def`` calls the first parameter ``self`` whatever it is.
            name = "arg" if any(p.name == "arg0" for p in parameters) else "arg0"
            parameters[0] = replace(parameters[0], name=name, kind=POSITIONAL_ONLY)
            form = replace(form, kind="static")
        return replace(form, parameters=tuple(parameters))

    def tidy(self, form: Overload) -> Overload:
        return tidy_form(form, tidy_unless_container)


def _readable_defaults(line: re.Match[str]) -> str:
    """The line without the defaults whose text would be read as more parameters, or as none."""
    if len(line[0]) > limits.SIGNATURE_LENGTH:
        return line[0]
    pieces, parameters = _NEXT_PARAMETER.split(line[2]), []
    while pieces:
        # A piece that leaves a bracket or a string open goes on in those that close it.
        ends = range(1, min(len(pieces), limits.NESTING) + 1)
        end = next((end for end in ends if is_balanced(", ".join(pieces[:end]))), 1)
        declaration, equals, default = ", ".join(pieces[:end]).partition(" = ")
        if equals and not _is_parameter(f"a={default}"):
            default = _UNREADABLE
        parameters.append(declaration + equals + default)
        del pieces[:end]
    return line[1] + ", ".join(parameters) + line[3]


def _is_parameter(text: str) -> bool:
    try:
        return len(parse_signature(f"({text})").parameters) == 1
    except SignatureError:
        return False


def _rules_out_instance(annotation: str | None, subject: Subject) -> bool:
    """Whether it is certain that a member's first parameter cannot be its instance."""
    if not annotation or subject.owner is None or subject.attribute.startswith("__"):
        return False
    name = tidy_type(annotation).partition("[")[0]
    if name in _CONVERTIBLE:
        return not find_in_mro(subject.owner, _CONVERTIBLE[name])[0]
    other = _BUILTINS.get(name) or find_loaded(name)
    if not is_class(other) or (name not in _BUILTINS and in_standard_library(module_of(other))):
        return False
    return other not in mro_of(subject.owner) and subject.owner not in mro_of(other)


BINDER = Pybind11()
