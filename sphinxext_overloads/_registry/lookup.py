"""Go from a dotted name to its entry.

A name may be that of a callable or of an attribute, and its object may or may not be imported.
Every front end calls ``look_up``, so that all of them decide these cases in the same way.
"""

from dataclasses import replace
from typing import Any, TypeAlias

from .._model import Entry
from .._model.loaded import MISSING
from .._objects.attribute_subject import AttributeSubject, attribute_at
from .._objects.locate import subject_at
from .._objects.packages import binaries_of
from .._objects.subject import Subject
from .registry import AttributeResult, CallableResult, Registry
from .unimported import make_unimported_subject

Result: TypeAlias = CallableResult | AttributeResult


def look_up(registry: Registry, name: str, obj: Any, mocked: bool = False) -> Result:
    """Return what the sources know of *obj*, which was found under *name*.

    *obj* is ``MISSING`` if it is not imported. Only schemas and stubs can then say what the name
    is. The same holds if the site has *mocked* the name, as with ``autodoc_mock_imports``, except
    that installed stubs are not read.
    """
    if mocked or obj is MISSING:
        return _look_up_unimported(registry, name, mocked=mocked)
    attribute = attribute_at(name)
    if attribute:
        return registry.attribute(attribute)
    return registry.callable(subject_at(name, obj))


def binaries_behind(result: Result) -> tuple[str, ...]:
    """Return the shared libraries that an entry was read from.

    A page that shows the entry has to be rebuilt when one of them changes.
    """
    if isinstance(result, CallableResult):
        if not result.subject.native:
            return ()
        return binaries_of(result.subject)
    attribute = result.subject
    # An attribute has no kind if it is not imported.
    if not attribute.kind:
        return ()
    return binaries_of(Subject(attribute.module, attribute.short_name, attribute.owner))


def user_schema_names(registry: Registry, result: Result) -> list[str]:
    """Return each name under which the user's schema could describe the subject of a *result*.

    A page that shows the entry has to be rebuilt when the schema changes under one of these names.
    """
    if isinstance(result, CallableResult):
        return list(registry.user_schema_names(result.subject))
    names = []
    for name in result.subject.names:
        names += registry.user_schema.names_through_bases(name)
    return names


def _look_up_unimported(registry: Registry, name: str, *, mocked: bool) -> Result:
    """Return what schemas and stubs know of a name whose object cannot be inspected.

    The name is tried as a callable first, and as an attribute if that gives no forms.
    """
    callable_result = registry.callable(make_unimported_subject(registry, name, mocked=mocked))
    # A snapshot also lists modules, and members that are written in Python. Neither has forms.
    for schema in registry.schemas(name):
        listed = schema.find(name)
        if listed and listed.kind in ("module", "python"):
            entry = Entry(name, listed.kind, doc=listed.doc, bases=listed.bases)
            if listed.provenance.is_written_for_site:
                entry = replace(entry, site_texts=(listed.doc,))
            return callable_result._replace(entry=entry)
    if callable_result.entry.forms:
        return callable_result
    attribute_result = registry.attribute(AttributeSubject(name, mocked=mocked))
    if attribute_result.entry.attribute:
        # The faults that were met in the stubs concern the attribute just as much.
        entry = replace(attribute_result.entry, problems=callable_result.entry.problems)
        return attribute_result._replace(entry=entry)
    return callable_result
