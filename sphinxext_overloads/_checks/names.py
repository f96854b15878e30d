"""Names that a stub or schema has, and the library does not."""

import difflib
from collections.abc import Iterator
from typing import Any

from .._model.loaded import MISSING, attribute
from .._objects.locate import imported
from .._objects.native import binary_of, is_native_class
from .._registry.registry import Registry
from .findings import Finding, advice


def check_stub_names(registry: Registry, name: str, namespace: Any) -> Iterator[Finding]:
    """Functions and classes that the stub of a compiled module or class has, and it lacks."""
    compiled = is_native_class(namespace) if isinstance(namespace, type) else binary_of(namespace)
    scope = registry.stub_scope(name)
    if scope is None or not (compiled or scope.stub.path.endswith("__init__.pyi")):
        return
    for member in scope.names:
        if member.startswith("_") or attribute(namespace, member, MISSING) is not MISSING:
            continue
        if line := scope.runtime_line(member):
            message = "the stub has it, but the binary does not"
            yield Finding("stub-extra-name", f"{name}.{member}", message, scope.stub.path, line)


def check_schema_names(registry: Registry, prefix: str, deep: bool = True) -> Iterator[Finding]:
    """Entries under *prefix* that name nothing. Unless *deep*, only those right under it."""
    for schema in registry.schemas(prefix):
        pending = [prefix]
        while pending:
            parent = pending.pop()
            for name in sorted(f"{parent}.{child}" for child in schema.children(parent)):
                pending += [name] if deep else []
                if name in schema and imported(name) is MISSING:
                    near = difflib.get_close_matches(
                        name.rpartition(".")[2], dir(imported(parent)), n=1
                    )
                    message = "the schema has it, but it does not exist" + advice(near)
                    file, line = schema[name].origin.file, schema[name].origin.line
                    yield Finding("schema-extra-name", name, message, file, line, "", *near)
