"""Check what a stub says of a property, an enum member or a constant against the compiled code."""

from collections.abc import Iterator, Sequence

from .._model import Attribute, Conversions, Entry
from .._objects.attribute_subject import AttributeSubject
from .._signatures.scan import split_union
from ..sources._binders.source import conversions_of
from .bindings import check_cxx_names
from .findings import Finding, OptInFinding
from .type_comparer import TypeComparer


def check_stub_attribute(subject: AttributeSubject, answers: Sequence[Entry]) -> Iterator[Finding]:
    """Yield the findings for the *answers* about one property, enum member or constant."""
    binary = next((entry.attribute for entry in answers if entry.provenance.is_recorded), None)
    stub = next((entry.attribute for entry in answers if entry.provenance.is_stub), None)
    if binary is None:
        return
    yield from check_cxx_names(subject.name, (binary.type, binary.setter))
    if stub is None:
        return
    if subject.kind == "enum-member":
        # Only an integer can be compared, and not a value such as ``...`` or ``auto()``.
        is_integer = (stub.value or "").lstrip("-").isdigit()
        if is_integer and stub.value != binary.value:
            message = f"the stub gives the value {stub.value}, but it is {binary.value}"
            yield _make_finding("different-value", subject, message, stub)
    else:
        binder = max(answer.snapshot.binder for answer in answers)
        yield from _check_types(subject, stub, binary, conversions_of(binder))
        yield from _check_access(subject, stub, binary)


def _check_types(
    subject: AttributeSubject, stub: Attribute, binary: Attribute, conversions: Conversions
) -> Iterator[Finding]:
    """Yield a finding if the stub has the wrong type, or else the wrong type for the setter."""
    comparer = TypeComparer(subject.places, conversions)
    stated_types = [stub.type]
    if subject.kind == "constant" or binary.field:
        # A variable may get a value of another type, and a Cython field may always hold ``None``.
        stated_types += split_union(stub.type) if stub.type else ()
    is_unknown = binary.access == "write-only" or (
        subject.kind == "constant" and binary.type == "None"
    )
    if not (
        is_unknown or any(comparer.agrees_on_result(each, binary.type) for each in stated_types)
    ):
        message = f"the stub gives the type {stub.type}, but it is {binary.type}"
        yield _make_finding("different-type", subject, message, stub)
        return
    # A stub may declare the setter with the getter's type, even if the true setter takes more.
    if comparer.agrees(stub.setter, binary.setter) or comparer.agrees(stub.setter, binary.type):
        return
    message = f"the stub's setter takes {stub.setter}, but the true one takes {binary.setter}"
    yield _make_finding("different-type", subject, message, stub, about="setter")


def _check_access(
    subject: AttributeSubject, stub: Attribute, binary: Attribute
) -> Iterator[Finding]:
    """Yield a finding if the stub is wrong about whether a property can be set."""
    if not binary.access or not stub.access:
        return
    if binary.access == "read-only" and stub.access != "read-only":
        message = "the stub has it as writable, but it is read-only"
        # People write a plain ``x: int`` for any attribute, without meaning that it can be set.
        finding_class = OptInFinding if stub.field else Finding
        place = stub.origin
        yield finding_class("different-access", subject.name, message, place.file, place.line)
    elif binary.access != "read-only" and stub.access == "read-only":
        message = "the stub has it as read-only, but it is writable"
        yield _make_finding("different-access", subject, message, stub)


def _make_finding(
    code: str, subject: AttributeSubject, message: str, stub: Attribute, about: str = ""
) -> Finding:
    """Return a finding at the line where the stub declares the attribute."""
    return Finding(code, subject.name, message, stub.origin.file, stub.origin.line, about)
