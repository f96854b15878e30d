"""Work out what a dotted name is, and what members it has, without importing it.

A documentation build often cannot import the compiled library. Only schemas, stubs and the
spelling of a name can then tell whether ``lib.Pot.fill`` is a function in the module ``lib.Pot`` or
a method of the class ``Pot``.
"""

from collections.abc import Iterator

from .._model import Api, Kind
from .._objects.subject import Subject
from .registry import Registry

#: A stub's class or module may contain itself, so the listing stops at names with this many dots.
_MOST_DOTS = 12


def make_unimported_subject(registry: Registry, name: str, mocked: bool = False) -> Subject:
    """Return a subject without an object, for the callable that has a dotted name.

    For ``lib.Pot.fill``, where ``Pot`` is a class, that is the method ``Pot.fill`` in the module
    ``lib``. *mocked* says that the site has mocked the name.
    """
    module = name.rpartition(".")[0]
    while "." in module and is_class_name(registry, module):
        module = module.rpartition(".")[0]
    qualname = name.removeprefix(f"{module}.") if module else name
    kind: Kind
    if is_class_name(registry, name):
        kind = "class"
    elif "." in qualname:
        kind = "method"
    else:
        kind = "function"
    return Subject(module, qualname, kind=kind, mocked=mocked)


def is_class_name(registry: Registry, name: str) -> bool:
    """Return whether a dotted name is that of a class.

    A schema decides if it can, and otherwise a stub. If neither knows the name, it counts as a
    class if its last part starts with a capital letter, as PEP 8 recommends.
    """
    for schema in registry.schemas(name):
        is_class = _is_class_in_schema(schema, name)
        if is_class is not None:
            return is_class
    is_class = _is_class_in_stubs(registry, name)
    if is_class is not None:
        return is_class
    short_name = name.rpartition(".")[2]
    return "." in name and short_name[:1].isupper()


def member_names(registry: Registry, name: str, inherited: bool = False) -> list[str]:
    """Return the sorted names of the direct members of a module or class.

    The names come from the schemas, or from the stub if the schemas list none. With *inherited*,
    they include the members that a schema lists for the bases of a class.
    """
    names: set[str] = set()
    for schema in registry.schemas(name):
        parents = schema.class_and_bases(name) if inherited else [name]
        for parent in parents:
            names.update(schema.children(parent))
    prefix = f"{name}."
    for operator in registry.user_operators():
        if operator.startswith(prefix):
            # The operator ``torch.linalg.norm`` makes ``linalg`` a member of ``torch``.
            names.add(operator.removeprefix(prefix).partition(".")[0])
    if not names:
        names.update(registry.stub_members(name))
    return sorted(names)


def unimported_names(registry: Registry, name: str) -> Iterator[str]:
    """Yield *name*, and each public or special name that schemas or stubs list beneath it."""
    yield name
    if name.count(".") >= _MOST_DOTS:
        return
    for member in member_names(registry, name):
        if not member.startswith("_") or member.endswith("__"):
            yield from unimported_names(registry, f"{name}.{member}")


def _is_class_in_schema(schema: Api, name: str) -> bool | None:
    """Return whether a schema has *name* as a class, or ``None`` if the schema cannot tell."""
    entry = schema.get(name)
    if entry:
        has_members = bool(schema.children(name))
        # A snapshot gives the kind "python" to Python classes and Python functions alike.
        if entry.kind == "python":
            return has_members
        if entry.kind:
            return entry.kind == "class"
        # A hand-written schema may leave the kind out. A callable with members is a class.
        if has_members:
            return True
    if schema.is_module(name):
        return False
    return None


def _is_class_in_stubs(registry: Registry, name: str) -> bool | None:
    """Return whether a stub defines *name* as a class, or ``None`` if the stubs cannot tell."""
    scope = registry.stub_scope(name)
    if scope:
        is_module = scope is scope.stub.scope
        return not is_module
    parent_name, _, short_name = name.rpartition(".")
    parent_scope = registry.stub_scope(parent_name)
    if parent_scope and short_name in parent_scope.names:
        # A scope stores an imported name as a string, and that name may still be a class. Any other
        # definition is a function or a variable, because a class would have been found above.
        is_import = isinstance(parent_scope.names[short_name], str)
        if not is_import:
            return False
    return None
