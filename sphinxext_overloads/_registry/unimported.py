"""Subjects and members that are known by name alone, from schemas and stubs."""

from collections.abc import Iterator

from .._model import Kind
from .._objects.subject import Subject
from .registry import Registry


def subject_named(registry: Registry, name: str, mocked: bool = False) -> Subject:
    module = name.rpartition(".")[0]
    while "." in module and is_class_name(registry, module):
        module = module.rpartition(".")[0]
    qualname = name[len(module) + bool(module) :]
    kind: Kind = (
        "class" if is_class_name(registry, name) else "method" if "." in qualname else "function"
    )
    return Subject(module, qualname, kind=kind, mocked=mocked)


def is_class_name(registry: Registry, name: str) -> bool:
    """By what a snapshot or a stub says, or failing that by PEP 8."""
    for schema in registry.schemas(name):
        if (entry := schema.get(name)) and entry.kind:
            return entry.kind == "class" or (entry.kind == "python" and bool(schema.children(name)))
        if entry and schema.children(name):
            return True
        if schema.is_module(name):
            return False
    if scope := registry.stub_scope(name):
        return scope is not scope.stub.scope
    parent = registry.stub_scope(name.rpartition(".")[0])
    if parent and not isinstance(parent.names.get(name.rpartition(".")[2], ""), str):
        return False  # The stub has it as a function or a variable.
    return "." in name and name.rpartition(".")[2][:1].isupper()


def member_names(registry: Registry, name: str, inherited: bool = False) -> list[str]:
    """What schemas list directly under a module or class, or else what its stub does."""
    names = {
        member
        for schema in registry.schemas(name)
        for cls in (schema.class_and_bases(name) if inherited else [name])
        for member in schema.children(cls)
    }
    prefix = name + "."
    names.update(
        n[len(prefix) :].partition(".")[0]
        for n in registry.user_operators()
        if n.startswith(prefix)
    )
    return sorted(names or set(registry.stub_members(name)))


def unimported_names(registry: Registry, name: str) -> Iterator[str]:
    """Yield *name*, and all the public names that schemas or stubs list beneath it."""
    yield name
    if name.count(".") < 12:
        for member in member_names(registry, name):
            if not member.startswith("_") or member.endswith("__"):
                yield from unimported_names(registry, f"{name}.{member}")
