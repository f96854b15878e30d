"""Compare what docstrings, stubs and schemas say with the source that outranks them."""

from collections.abc import Iterator
from typing import Any

from .._model import Rank, TypeQuality
from .._model.loaded import is_class, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.locate import from_standard_library, subject_at
from .._objects.namespace import Namespace
from .._objects.native import SLOTS
from .._objects.subject import Subject
from .._registry.merge import apply_calling_convention, most_trusted
from .._registry.registry import Registry
from .bindings import check_binding
from .calling_convention import check_convention
from .docstrings import check_docstring
from .findings import CODES, DEFAULT_CODES, Finding, unreadable
from .names import check_schema_names, check_stub_names
from .stub_attributes import check_attribute
from .stub_forms import check_stub
from .stub_types import type_judge
from .true_forms import TrueForms


def check_object(registry: Registry, name: str, obj: Any) -> Iterator[Finding]:
    """The findings of one module, class or function, without those of its members."""
    if is_module(obj) or is_class(obj):
        yield from check_namespace(registry, Namespace(name, obj))
        yield from check_schema_names(registry, name, deep=False)
    if not is_module(obj) and not from_standard_library(subject := subject_at(name, obj)):
        yield from check_callable(registry, subject)


def check_namespace(registry: Registry, namespace: Namespace) -> Iterator[Finding]:
    """The names in a module or class, and its attributes."""
    yield from check_stub_names(registry, namespace.name, namespace.obj)
    for last in namespace.data_names():
        if member := attribute_at(f"{namespace.name}.{last}"):
            yield from check_attribute(registry, member)


def check_callable(registry: Registry, subject: Subject) -> Iterator[Finding]:
    if not subject.native:
        return
    entry, _, inquiry = registry.callable(subject)
    yield from map(unreadable, entry.problems)
    answers = inquiry.all_answers()
    yield from check_convention(subject, answers)
    answers = apply_calling_convention(answers)
    if not entry.forms or (best := most_trusted(answers)) is None:
        # An operator's shape is Python's, and many compiled classes cannot be called at all.
        special = issubclass(type(subject.obj), SLOTS) or subject.attribute.endswith("__")
        if subject.kind != "class" and not special and not entry.problems and not entry.forms:
            yield Finding("no-known-form", subject.name, "no source knows its forms")
        return
    truth = TrueForms(entry, best)
    if docstrings := [answer for answer in answers if answer.is_docstring]:
        yield from check_docstring(truth, docstrings[-1])  # A stub's copy stands for a missing one.
    for answer in answers:
        if answer.rank is Rank.STUB and answer is not best and answer.forms:
            exact = best.type_quality is TypeQuality.EXACT or best.rank is Rank.SCHEMA
            agrees = type_judge(map(".".join, subject.places)) if exact else None
            yield from check_stub(truth, answer.forms, agrees)
        elif answer.rank is Rank.BINDER:
            yield from check_binding(subject.name, answer.forms)
