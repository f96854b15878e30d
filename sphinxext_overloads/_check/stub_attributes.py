"""Drift in what a stub says of a property, an enum member or a constant."""

from collections.abc import Iterator

from .._model import Rank
from .._objects.attribute_subject import AttributeSubject
from .._registry.registry import Registry
from .bindings import check_cxx_names
from .findings import Finding
from .stub_types import type_judge


def check_attribute(registry: Registry, member: AttributeSubject) -> Iterator[Finding]:
    said = {entry.rank: entry for entry in registry.attribute(member).answers}
    true = said[Rank.BINDER].attribute if Rank.BINDER in said else None
    stub = said[Rank.STUB].attribute if Rank.STUB in said else None
    if true:
        yield from check_cxx_names(member.name, (true.type, true.setter))
    if not (true and stub):
        return
    place = stub.origin.file, stub.origin.line

    def finding(code: str, message: str, about: str = "") -> Finding:
        return Finding(code, member.name, message, *place, about)

    if member.kind == "enum-member":
        if (stub.value or "").lstrip("-").isdigit() and stub.value != true.value:
            message = f"the stub gives the value {stub.value}, but it is {true.value}"
            yield finding("different-value", message)
        return
    agrees = type_judge(map(".".join, member.places))
    if true.access != "write-only" and not agrees(stub.type, true.type):
        yield finding(
            "different-type", f"the stub gives the type {stub.type}, but it is {true.type}"
        )
    elif not agrees(stub.setter, true.setter) and not agrees(stub.setter, true.type):
        message = f"the stub's setter takes {stub.setter}, but the true one takes {true.setter}"
        yield finding("different-type", message, "setter")
    if true.access and stub.access and (true.access == "read-only") != (stub.access == "read-only"):
        words = ("writable", "read-only")[:: 1 if true.access == "read-only" else -1]
        yield finding("different-access", f"the stub has it as {words[0]}, but it is {words[1]}")
