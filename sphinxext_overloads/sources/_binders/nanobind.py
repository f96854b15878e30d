r"""Read the signatures of nanobind.

A nanobind function has the attribute ``__nb_signature__``, with one record for each overload. A
record holds the signature, the prose, and the defaults that the signature refers to by index::

    (r"def span(a: int, b: int = \0) -> list", "Between.", (10,))

The records are exact, so they are preferred. The docstring is read only if they are missing or
cannot be parsed. It looks like this::

    span(a: int, b: int = 10) -> list
    span(name: str) -> list

    Overloaded function.

    1. ``span(a: int, b: int = 10) -> list``

    Between.

    2. ``span(name: str) -> list``
"""

import ast
import re
from dataclasses import replace
from typing import Any

from ..._docstrings import prose
from ..._docstrings.split import Docstring
from ..._model import (
    DEPRECATED,
    UNKNOWN,
    Answer,
    Conversions,
    Overload,
    Parameter,
    Rank,
    StubStyle,
    TypeQuality,
)
from ..._model.conversions import NUMBER_PROTOCOLS
from ..._model.loaded import safe_getattr
from ..._objects.enums import value_repr
from ..._objects.subject import Subject
from ..._signatures.bind import make_positional_only
from ..._signatures.parse import parse_signature
from ..._signatures.scan import STRING, SignatureError, is_balanced
from .base import Binder, keep_ellipsis_default

#: Matches a reference to one of a record's defaults. ``\0`` means that the first item is the
#: default's value, and ``\=0`` means that it is text which the author wants shown in its place.
_DEFAULT_REFERENCE = re.compile(r"\\(?P<is_text>=?)(?P<index>\d+)")
#: Matches ``def name`` or ``async def name``. Lines with decorators may come before it.
_DEF_AND_NAME = re.compile(r"^(?P<async>async )?def \w+", re.MULTILINE)
#: Matches a decorator such as ``@deprecated`` or ``@warnings.deprecated("Use g().")``.
_DEPRECATED_DECORATOR = re.compile(
    rf"^@(?:\w+\.)?deprecated\b(?:\(\s*(?P<message>{STRING}))?", re.MULTILINE
)
#: Matches a comment. It matches strings too, so that a ``#`` inside a string is passed over.
_STRING_OR_COMMENT = re.compile(rf"(?P<string>{STRING})|#.*")


class Nanobind(Binder):
    """Reads functions and methods that were bound with nanobind."""

    name = "nanobind"
    # Unlike pybind11, nanobind puts each signature of its numbered list in backquotes.
    identifying_text = re.compile(r"^Overloaded function\.\n\n1\. ``", re.MULTILINE)
    invented_name = re.compile(r"arg\d+")
    cxx_name_is_unbound = True
    type_quality = TypeQuality.EXACT
    conversions = Conversions(
        "nanobind",
        also_takes={
            "list": ("str", "bytes"),
            "set": ("bytes", "list", "tuple", "dict", "ndarray", "Iterable", "Iterator"),
        },
        object_takes_none=False,
        has_strict_containers=True,
        takes_any_sequence=True,
        iterable_types=("set", "collections.abc.Set"),
        enum_takes_int=True,
        # These are the members of the classes that ``bind_vector`` and ``bind_map`` make.
        container_marks=(("append", "extend", "insert", "pop"), ("items", "keys", "update")),
        # An array parameter takes the arrays of any framework, and any buffer.
        stub_types={**NUMBER_PROTOCOLS, **dict.fromkeys(("ndarray", "NDArray"), ("Any",))},
    )
    stub_style = StubStyle.GENERATED

    def recognises(self, subject: Subject) -> bool:
        return type(subject.obj).__name__ in ("nb_func", "nb_method", "nb_bound_method")

    def build_answer(self, subject: Subject) -> Answer:
        answer = super().build_answer(subject)
        # An answer normally discards a form such as ``(*args)``, which says nothing. In nanobind's
        # own record that form is true, so it is kept at the lowest rank, where a stub outranks it.
        has_only_placeholders = bool(answer.found.forms) and not answer.forms
        if has_only_placeholders and self.recognises(subject):
            return replace(answer, rank=Rank.BARE)
        return answer

    def parse_docstring(self, subject: Subject) -> Docstring:
        """Return the forms in ``__nb_signature__`` or, failing that, those in the docstring."""
        records = safe_getattr(subject.obj, "__nb_signature__")
        try:
            forms = [_parse_record(*record) for record in records]
        except (SignatureError, TypeError):  # A missing attribute gives the ``TypeError``.
            return super().parse_docstring(subject)
        texts = {form.doc for form in forms} - {""}
        if len(texts) == 1 and "\nOverloaded function.\n" not in subject.doc:
            # All the forms have this one text, which nanobind 2 records only for the first.
            forms = [form.with_doc(*texts) for form in forms]
        if subject.attribute == "__new__":
            # ``nb::new_`` adds a form for pickle that only allocates, and that returns ``object``.
            forms = [form for form in forms if form.returns != "object"]
        return Docstring(tuple(forms))

    def has_receiver(self, form: Overload, subject: Subject) -> bool:
        if not self.recognises(subject):
            return super().has_receiver(form, subject)
        if subject.kind == "classmethod" or subject.attribute == "__new__":
            return True  # The receiver is the class.
        # Functions and static methods have the type ``nb_func``.
        return type(subject.obj).__name__ != "nb_func"

    def correct_form(self, form: Overload, subject: Subject) -> Overload:
        # nanobind calls a single unnamed parameter ``arg``, and leaves out the ``/`` after it in
        # some methods. In a plain function, the author may well have chosen that name.
        names = [parameter.name for parameter in form.parameters]
        if subject.kind == "method" and names == ["arg"]:
            return make_positional_only(form)
        return form

    def accessor_forms(self, subject: Subject) -> tuple[Overload, ...]:
        return self.parse_docstring(subject).forms


def _parse_record(signature: str, doc: str | None, defaults: tuple[Any, ...] | None) -> Overload:
    """Return the form for one record of ``__nb_signature__``.

    With ``nb::sig``, an author can replace the signature with anything that a stub may hold::

        @deprecated("Use id.")
        def same[T: (int, str)](a: T) -> T  # type: ignore
    """
    signature = _STRING_OR_COMMENT.sub(r"\g<string>", signature)
    def_and_name = _DEF_AND_NAME.search(signature)
    after_name = signature
    if def_and_name:
        after_name = signature[def_and_name.end() :]
    form = parse_signature(_remove_type_parameters(after_name))
    parameters = [_resolve_default(parameter, defaults or ()) for parameter in form.parameters]
    notice = None
    if decorator := _DEPRECATED_DECORATOR.search(signature):
        message = ast.literal_eval(decorator["message"]) if decorator["message"] else ""
        notice = message or DEPRECATED
    return replace(
        form,
        parameters=tuple(parameters),
        doc=prose.clean_docstring(doc or ""),
        deprecated=notice,
        asynchronous=bool(def_and_name and def_and_name["async"]),
    )


def _remove_type_parameters(text: str) -> str:
    """Return ``(a: T) -> T`` for ``[T: (int, str)](a: T) -> T``, and other text unchanged."""
    if not text.startswith("["):
        return text
    for closing_bracket in re.finditer(r"\](?=\()", text):
        if is_balanced(text[: closing_bracket.end()]):
            return text[closing_bracket.end() :]
    return text


def _resolve_default(parameter: Parameter, defaults: tuple[Any, ...]) -> Parameter:
    r"""Return the parameter with a reference such as ``\0`` replaced by that default's text."""
    reference = _DEFAULT_REFERENCE.fullmatch(parameter.default or "")
    if not reference:
        return keep_ellipsis_default(parameter)
    try:
        value = defaults[int(reference["index"])]
        text = str(value) if reference["is_text"] else value_repr(value)
    except Exception:  # The index may be out of range, and the library's ``__repr__`` may raise.
        return replace(parameter, default=UNKNOWN)
    return keep_ellipsis_default(replace(parameter, default=text))


BINDER = Nanobind()
