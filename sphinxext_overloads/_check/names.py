"""Names that a stub or schema has and the library does not, and the other way round."""

import difflib
from collections.abc import Iterator, Sequence
from typing import Any

from .._model import Rank
from .._model.loaded import MISSING, find_loaded, get_class_attribute, is_class, safe_getattr
from .._objects.attribute_subject import attribute_at
from .._objects.constructors import CONSTRUCTORS
from .._objects.enums import is_compiled_class, is_enum, is_native_enum
from .._objects.identity import class_dict, find_in_mro, mro_of
from .._objects.locate import subject_at, try_import
from .._objects.namespace import Namespace
from .._objects.native import SLOTS, is_compiled_module
from .._objects.subject import Subject
from .._registry.registry import Registry
from ..sources._stubs.module import Scope
from ..sources._stubs.resolver import StubFunctions
from .findings import Finding, advice

#: Special methods that a stub declares for what Python does without them.
_FOR_TYPE_CHECKERS = (
    "__iter__ __contains__ __reversed__ __bool__ __buffer__ __release_buffer__"
    " __class_getitem__ __getattr__"
).split()


def check_stub_names(registry: Registry, name: str, namespace: Any) -> Iterator[Finding]:
    """Compare the names in a compiled module or class with those in its stub."""
    if is_class(namespace):
        compiled = is_compiled_class(namespace)
        scope = registry.stub_declaration(subject_at(name, namespace).places)
    else:
        compiled, scope = is_compiled_module(namespace), registry.stub_scope(name)
    if not isinstance(scope, Scope) or not (compiled or scope.stub.path.endswith("__init__.pyi")):
        return
    yield from _extra_names(name, namespace, scope)
    if "__getattr__" not in scope.names:  # That is how a stub says that it is incomplete.
        yield from _unstated_names(registry, name, namespace, scope)


def _extra_names(name: str, namespace: Any, scope: Scope) -> Iterator[Finding]:
    in_class = is_class(namespace)
    for member in scope.names:
        special = in_class and member.endswith("__") and member not in _FOR_TYPE_CHECKERS
        if member.startswith("_") and not (special and not scope.is_data(member)):
            continue
        if in_class:
            found = (
                find_in_mro(namespace, member)[0]
                or get_class_attribute(namespace, member) is not MISSING
            )
            found = found or (scope.is_data(member) and _may_have_more(namespace))
        else:
            found = safe_getattr(namespace, member, MISSING) is not MISSING
        if not found and (line := scope.runtime_line(member)):
            message = "the stub has it, but the binary does not"
            yield Finding("stub-extra-name", f"{name}.{member}", message, scope.stub.path, line)


def _may_have_more(cls: type) -> bool:
    """Whether its instances may have attributes that the class does not list."""
    hooks = (find_in_mro(cls, hook)[0] for hook in ("__getattr__", "__getattribute__"))
    return not is_enum(cls) and (
        bool(cls.__dictoffset__) or any(h not in (None, object) for h in hooks)
    )


def _unstated_names(
    registry: Registry, name: str, namespace: Any, scope: Scope
) -> Iterator[Finding]:
    """What the stub lacks, and what it takes for a method though it is a property."""
    for member, places, is_data in _native_members(registry, name, namespace):
        target = registry.stub_declaration(places)
        if isinstance(target, StubFunctions):
            stated = target.scope.is_data(member) if member in target.scope.names else is_data
            if stated != is_data:
                words = ("a method", "a property")
                message = f"the stub has it as {words[stated]}, but it is {words[is_data]}"
                place = target.scope.stub.path, target.nodes[0].line
                yield Finding("different-kind", f"{name}.{member}", message, *place)
        elif target is None and not _may_be_stated(namespace, scope, member):
            message = "the binary has it, but the stub does not"
            yield Finding(
                "stub-lacks-name", f"{name}.{member}", message, scope.stub.path, scope.line or 1
            )


def _native_members(
    registry: Registry, name: str, namespace: Any
) -> Iterator[tuple[str, Sequence[tuple[str, str]], bool]]:
    """The name and places of each that a stub should have, and whether it is data."""
    members = Namespace(name, namespace)
    if not is_enum(namespace):
        if is_class(namespace) and (places := _constructor_places(registry, name, namespace)):
            yield "__init__", places, False
        for subject in members.callables():
            if _belongs_in_stub(subject, namespace):
                yield subject.attribute, subject.places, False
    for last in members.data_names():
        member = attribute_at(f"{name}.{last}")
        wanted = "enum-member" if is_enum(namespace) else "property"
        if member and member.kind == wanted and member.access != "write-only":
            yield last, member.places, True


def _constructor_places(registry: Registry, name: str, cls: type) -> list[tuple[str, str]]:
    """Return where a stub could have the constructor, if the binder recorded parameters for it."""
    if "__init__" not in class_dict(cls):
        return []
    entry, subject, _ = registry.callable(subject_at(name, cls))
    if entry.rank is not Rank.BINDER or not any(form.parameters for form in entry.forms):
        return []
    return [(module, f"{own}.{each}") for module, own in subject.places for each in CONSTRUCTORS]


def _belongs_in_stub(subject: Subject, namespace: Any) -> bool:
    obj = subject.obj
    if is_class(namespace) and is_class(obj) and find_in_mro(obj, "__next__")[0]:
        return False  # Generators leave out the iterator that a binder nests in a container.
    return (subject.native or is_native_enum(obj)) and not issubclass(type(obj), SLOTS)


def _may_be_stated(namespace: Any, scope: Scope, member: str) -> bool:
    """Whether the stub may have it out of our reach: in a faulty statement, an import or a base."""
    if member in scope.names or any(fault.name == member for fault in scope.stub.faults):
        return True
    if not is_class(namespace) or member == "__init__":
        return False
    stated = (
        find_loaded(name)
        for base in scope.bases
        for name in (scope.stub.full_name(base), f"builtins.{base}")
    )
    bases = [*mro_of(namespace)[1:], *(safe_getattr(base, "__origin__", base) for base in stated)]
    return any(is_class(base) and find_in_mro(base, member)[0] for base in bases)


def check_schema_names(registry: Registry, prefix: str, deep: bool = True) -> Iterator[Finding]:
    """Entries under *prefix* that name nothing. Unless *deep*, only those right under it."""
    for schema in registry.schemas(prefix):
        pending = [prefix]
        while pending:
            parent = pending.pop()
            for name in sorted(f"{parent}.{child}" for child in schema.children(parent)):
                pending += [name] if deep else []
                if name in schema and try_import(name) is MISSING:
                    near = difflib.get_close_matches(
                        name.rpartition(".")[2], dir(try_import(parent)), n=1
                    )
                    message = "the schema has it, but it does not exist" + advice(near)
                    file, line = schema[name].origin.file, schema[name].origin.line
                    yield Finding("schema-extra-name", name, message, file, line, "", *near)
