"""The one way from a dotted name to its entry, for callables and attributes alike."""

from typing import Any, TypeAlias

from .._model import Entry
from .._model.loaded import MISSING
from .._objects.attribute_subject import AttributeSubject, attribute_at
from .._objects.locate import subject_at
from .._objects.packages import binaries_of
from .._objects.subject import Subject
from .registry import AttributeResult, CallableResult, Registry
from .unimported import subject_named

Result: TypeAlias = CallableResult | AttributeResult


def look_up(registry: Registry, name: str, obj: Any, mocked: bool = False) -> Result:
    """Return what is known of *obj*, which was found under *name*.

    *obj* is ``MISSING`` if it is not imported. Then only schemas and stubs can say what the name
    is. The same goes for a name that the site has *mocked*, but without the installed stubs.
    """
    if mocked or obj is MISSING:
        return _look_up_unimported(registry, name, mocked)
    if member := attribute_at(name):
        return registry.attribute(member)
    return registry.callable(subject_at(name, obj))


def binaries_behind(result: Result) -> tuple[str, ...]:
    """Return the shared libraries whose change may change the entry."""
    if isinstance(result, CallableResult):
        return binaries_of(result.subject) if result.subject.native else ()
    member = result.member
    return (
        binaries_of(Subject(member.module, member.short_name, member.owner)) if member.kind else ()
    )


def user_schema_names(registry: Registry, result: Result) -> list[str]:
    """Return each name under which the user's schema could change the entry."""
    if isinstance(result, CallableResult):
        return list(registry.user_schema_names(result.subject))
    names = result.member.names
    return [each for name in names for each in registry.user_schema.names_through_bases(name)]


def _look_up_unimported(registry: Registry, name: str, mocked: bool) -> Result:
    result = registry.callable(subject_named(registry, name, mocked))
    for schema in registry.schemas(name):
        listed = schema.find(name)
        if listed and listed.kind in ("module", "python"):
            return result._replace(
                entry=Entry(name, listed.kind, doc=listed.doc, bases=listed.bases)
            )
    if result.entry.forms or result.entry.problems:
        return result
    data = registry.attribute(AttributeSubject(name, mocked=mocked))
    return data if data.entry.attribute else result
