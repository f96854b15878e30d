"""Report the entries of a schema file whose names do not exist in the library.

Such an entry is misspelt or out of date, and it has no effect on the object that it was meant for.
"""

from collections.abc import Iterator

from .._model import Origin
from .._model.loaded import MISSING
from .._objects.locate import try_import
from .._registry.registry import Registry
from .findings import Finding, did_you_mean, find_similar_name


def check_schema_names(
    registry: Registry, prefix: str, *, recursive: bool = True
) -> Iterator[Finding]:
    """Yield a finding for each schema entry beneath the dotted name *prefix* that does not exist.

    If *recursive* is false, only the direct members of *prefix* are checked.
    """
    for schema in registry.schemas(prefix):
        pending_parents = [prefix]
        while pending_parents:
            parent = pending_parents.pop()
            for child in sorted(schema.children(parent)):
                name = f"{parent}.{child}"
                if recursive:
                    pending_parents.append(name)
                if name in schema and try_import(name) is MISSING:
                    yield _extra_name_finding(name, schema[name].origin)


def _extra_name_finding(name: str, origin: Origin) -> Finding:
    """Return the finding for a name that does not exist, with a similar name that does."""
    parent, _, short_name = name.rpartition(".")
    suggestion = find_similar_name(short_name, dir(try_import(parent)))
    message = "the schema has it, but it does not exist" + did_you_mean(suggestion)
    return Finding(
        "schema-extra-name", name, message, origin.file, origin.line, suggestion=suggestion
    )
