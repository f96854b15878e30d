"""Go through the package that griffe has loaded, and find the entry of each native member."""

import collections
import contextlib
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

import griffe

from .._display.settings import Settings
from .._display.worth import adds_to_page
from .._model import Entry, Problem, Rank
from .._model.loaded import MISSING, is_class, is_module, loaded
from .._objects.attributes import member_at
from .._objects.constructors import CONSTRUCTORS
from .._objects.enums import is_compiled_class, is_native_enum
from .._objects.identity import members_of
from .._objects.locate import imported
from .._objects.namespace import Namespace, is_inner_module
from .._objects.packages import package_folders
from .._registry.lookup import look_up
from .._registry.registry import AttributeResult, Registry
from .._registry.unimported import member_names
from .members import Holder, describe, resolved

#: A module or class may hold itself.
_DEEPEST = 12


class PackageMender:
    def __init__(
        self,
        package: griffe.Module,
        loader: griffe.GriffeLoader,
        registry: Registry,
        settings: Settings,
    ) -> None:
        self._package, self._loader = package, loader
        self._registry, self._settings = registry, settings
        self._compiled = _holds_binary(package.name)
        self._done: set[int] = set()
        self.problems: list[Problem] = []

    def run(self) -> None:
        """Public names come first: those are what schemas and ``exclude`` speak of."""
        waiting: collections.deque[tuple[str, Holder]] = collections.deque(
            [(self._package.path, self._package)]
        )
        while waiting:
            path, holder = waiting.popleft()
            for last in self._names_in(path, holder):
                name, member = f"{path}.{last}", None
                try:
                    member = self._mend(name, holder)
                except Exception as error:
                    cause = f"{type(error).__name__}: {error}"
                    self.problems.append(Problem(f"{name} is left as griffe reads it: {cause}"))
                if isinstance(member, Holder) and name.count(".") < _DEEPEST:
                    (waiting.append if "._" in name else waiting.appendleft)((name, member))

    def _names_in(self, path: str, holder: Holder) -> list[str]:
        """Those that griffe has, and those that it could not find."""
        if isinstance(holder, griffe.Module) and self._needs_import(holder):
            imported(path)
        obj, found = loaded(path), []
        if is_module(obj) or is_class(obj):
            namespace = Namespace(path, obj)
            found = [subject.attribute for subject in namespace.callables()]
            found += namespace.data_names() + namespace.inner_modules()
            if is_class(obj):  # What it inherits, the site asks for with ``inherited_members``.
                found = [last for last in found if last in members_of(obj)]
        elif self._compiled or not _is_python(holder) or self._is_listed(path):
            found = member_names(self._registry, path)
        return [*holder.members, *sorted(set(found) - holder.members.keys())]

    def _needs_import(self, module: griffe.Module) -> bool:
        """griffe has imported the other binaries: not one behind a stub, or a SWIG proxy."""
        hides_binary = not _is_python(module) or f"_{module.name}" in module.members
        allowed = self._loader.allow_inspection or self._loader.force_inspection
        return allowed and hides_binary and module.path not in sys.modules

    def _mend(self, name: str, holder: Holder) -> griffe.Object | None:
        """The member, unless it is of another package, or has been met under another name."""
        last = name.rpartition(".")[2]
        own = holder.members.get(last)
        member = resolved(own)
        if member and (id(member) in self._done or member.package is not self._package):
            return None
        if own and own.is_alias and member and member.is_module:
            return None  # It has its turn under its own name.
        if member and not self._settings.excludes(name) and _is_noise(name, member):
            member.docstring = None  # So mkdocstrings leaves it out.
            return None
        is_foreign = own and not member and _leads_out(own, self._package.name)
        entry = None if self._settings.excludes(name) else self._entry(name, member, holder)
        if entry and not (is_foreign and not self._compiled):
            self.problems += entry.problems
            member = describe(holder, last, member, entry, self._loader, self._settings) or member
        self._done.add(id(member))
        return member

    def _entry(self, name: str, member: griffe.Object | None, holder: Holder) -> Entry | None:
        """``None`` for what is left as griffe reads it."""
        registry, obj = self._registry, loaded(name)
        if is_module(obj):
            inner = is_inner_module(obj, loaded(name.rpartition(".")[0]))
            return Entry(name, "module", doc=obj.__doc__ or "") if inner and not member else None
        if obj is MISSING:
            # In a package without a binary, a stub beside Python code describes Python code.
            may_be_native = self._compiled and not (member and member.runtime)
            if _is_python(member or holder) and not (may_be_native or self._is_listed(name)):
                return None
            if loaded(name.rpartition(".")[0]) is not MISSING or isinstance(member, griffe.Module):
                return None  # The library is at hand, and has no such thing.
            return look_up(registry, name, MISSING).entry
        if not (callable(obj) or member_at(name)):
            return None
        result = look_up(registry, name, obj)
        if isinstance(result, AttributeResult):
            return result.entry
        entry, subject = result.entry, result.subject
        compiled = is_compiled_class(obj)
        # A Python class may only inherit a native constructor.
        inherits = is_class(obj) and not (compiled or members_of(obj).keys() & set(CONSTRUCTORS))
        if adds_to_page(entry, subject, None, True) and (entry.rank is Rank.SCHEMA or not inherits):
            return entry
        doc = subject.doc if is_native_enum(obj) or not member else ""
        is_native = compiled or (subject.native and not inherits)
        return Entry(name, entry.kind, doc=doc, problems=entry.problems) if is_native else None

    def _is_listed(self, name: str) -> bool:
        schemas = self._registry.schemas(name)
        return any(schema.find(name) or schema.children(name) for schema in schemas)


def _holds_binary(package: str) -> bool:
    files = (file for folder in package_folders(package) for file in Path(folder).rglob("*"))
    return any(file.name.endswith(tuple(EXTENSION_SUFFIXES)) for file in files)


def _is_noise(name: str, member: griffe.Object) -> bool:
    """Such as ``__file__`` with the docstring of ``str``, or an enumeration's ``__setstate__``."""
    parent, _, last = name.rpartition(".")
    if not last.startswith("__") or "version" in last:
        return False
    inspected = not member.lineno and not _is_python(member)
    is_data = isinstance(member, griffe.Attribute) and not callable(loaded(name))
    says_nothing = member.docstring and member.docstring.value == object.__new__.__doc__
    return is_native_enum(loaded(parent)) or bool(inspected and (is_data or says_nothing))


def _is_python(obj: griffe.Object) -> bool:
    """Whether griffe has it from Python source, or from a folder of such."""
    with contextlib.suppress(griffe.BuiltinModuleError):
        return isinstance(obj.filepath, list) or obj.filepath.suffix == ".py"
    return False


def _leads_out(alias: Any, package: str) -> bool:
    return bool(alias.target_path.partition(".")[0] != package)
