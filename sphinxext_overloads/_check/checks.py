"""Decide which checks apply to a module, a class or a function, and run them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from .._model import Problem, TypeQuality
from .._model.loaded import is_class, is_module
from .._objects.attribute_subject import AttributeSubject, attribute_at
from .._objects.locate import is_from_standard_library, subject_at
from .._objects.namespace import Namespace
from .._objects.native import SLOT_WRAPPER_TYPES
from .._objects.subject import Subject
from .._registry.merge import apply_calling_convention, most_trusted
from .._registry.registry import CallableResult, Registry
from ..sources._binders.source import conversions_of
from .bindings import check_binding
from .calling_convention import check_convention
from .docstrings import check_docstring
from .findings import Finding, unreadable_finding
from .schema_names import check_schema_names
from .stub_attributes import check_stub_attribute
from .stub_forms import check_stub
from .stub_names import check_stub_names
from .true_forms import TrueForms
from .type_comparer import TypeComparer


def check_object(registry: Registry, name: str, obj: Any) -> Iterator[Finding]:
    """Yield the findings for one module, class or function.

    The functions, methods and classes inside *obj* are not checked. Sphinx calls this function
    for each of them that the site documents.
    """
    if is_module(obj) or is_class(obj):
        yield from check_namespace(registry, Namespace(name, obj))
        yield from check_schema_names(registry, name, recursive=False)
    if is_module(obj):
        return
    subject = subject_at(name, obj)
    if not is_from_standard_library(subject):
        yield from check_callable(registry, subject)


def check_namespace(registry: Registry, namespace: Namespace) -> Iterator[Finding]:
    """Yield the findings about the member names and the attributes of a module or class."""
    name_findings = check_stub_names(registry, namespace.name, namespace.obj)
    yield from _unless_unreadable(namespace.name, name_findings)
    for short_name in namespace.data_names():
        subject = attribute_at(f"{namespace.name}.{short_name}")
        if subject:
            yield from check_attribute(registry, subject)


def check_callable(registry: Registry, subject: Subject) -> Iterator[Finding]:
    """Yield the findings for one compiled function, method or constructor."""
    if not subject.native:
        return
    result = registry.callable(subject, is_thorough=True)
    problems = result.entry.problems
    try:
        findings = list(_check_looked_up_callable(result))
    except Exception as error:
        findings = []
        # The look-up has usually met the same error, and has a problem for it.
        problems = problems or (_describe_error(subject.name, error),)
    yield from map(unreadable_finding, problems)
    yield from _join_twin_findings(findings)


def _join_twin_findings(findings: Sequence[Finding]) -> Iterator[Finding]:
    """Yield the findings, with one for each fault that the docstring and the stub both have."""
    messages = {finding.message for finding in findings}
    for finding in findings:
        source, _, fault = finding.message.removeprefix("the ").partition(" ")
        if source == "stub" and f"the docstring {fault}" in messages:
            yield replace(finding, message=f"the stub, like the docstring, {fault}")
        elif not (source == "docstring" and f"the stub {fault}" in messages):
            yield finding


def check_attribute(registry: Registry, subject: AttributeSubject) -> Iterator[Finding]:
    """Yield the findings for one property, enum member or constant."""
    result = registry.attribute(subject)
    yield from map(unreadable_finding, result.entry.problems)
    yield from _unless_unreadable(subject.name, check_stub_attribute(subject, result.answers))


def _unless_unreadable(name: str, findings: Iterator[Finding]) -> list[Finding]:
    """Return the findings of a check, or one that says why the check of *name* has failed."""
    try:
        return list(findings)
    except Exception as error:
        return [unreadable_finding(_describe_error(name, error))]


def _describe_error(name: str, error: Exception) -> Problem:
    return Problem(f"{name} could not be checked: {type(error).__name__}: {error}")


def _check_looked_up_callable(result: CallableResult) -> Iterator[Finding]:
    """Yield the findings for the docstring, the stub and the binder's own signatures."""
    entry, subject, inquiry = result
    answers = inquiry.all_answers()
    yield from check_convention(subject, answers)
    # Correct what the calling convention rules out, so that later checks do not report it again.
    answers = apply_calling_convention(answers)

    if not entry.forms:
        # Many compiled classes cannot be called at all, and Python itself defines the parameters of
        # special methods such as ``__add__``.
        is_slot_wrapper = issubclass(type(subject.obj), SLOT_WRAPPER_TYPES)
        is_special_method = is_slot_wrapper or subject.attribute.endswith("__")
        if not entry.problems and subject.kind != "class" and not is_special_method:
            yield Finding("no-known-form", subject.name, "no source knows its forms")
        return
    best_answer = most_trusted(answers)
    if best_answer is None:
        return
    truth = TrueForms(entry, best_answer)

    docstrings = [answer for answer in answers if answer.is_docstring]
    if docstrings:
        # A stub may hold a copy of a docstring that the object lacks. That copy comes last.
        yield from check_docstring(truth, docstrings[-1])
    for answer in answers:
        if answer.provenance.is_stub and answer is not best_answer and answer.forms:
            # Only exact types and those of a schema are precise enough to check a stub's types.
            comparer = None
            if best_answer.type_quality is TypeQuality.EXACT or best_answer.provenance.is_in_schema:
                binder = max(each.binder for each in answers)
                comparer = TypeComparer(subject.places, conversions_of(binder))
            yield from check_stub(truth, answer.forms, comparer)
        elif answer.provenance.is_recorded:
            yield from check_binding(subject.name, answer.forms)
