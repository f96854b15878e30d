"""Go through the package that griffe has loaded, and mend each member to which we can add."""

import collections
import sys

import griffe

from .._display.settings import Settings
from .._model import Entry, Problem
from .._model.loaded import MISSING, find_loaded
from .._objects.enums import is_native_enum
from .._objects.locate import try_import
from .._registry.registry import Registry
from . import stock
from .finder import Finder, Finding
from .gain import adds_to, harm_of
from .kept import with_stock_parts
from .members import Writer
from .noise import remove_noise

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
        self._package = package
        self._loader = loader
        self._settings = settings
        self._finder = Finder(registry)
        self._writer = Writer(loader, hides_deprecated=settings.deprecated == "hide")
        self._done: set[int] = set()
        self.problems: list[Problem] = []
        #: The objects that griffe had missed.
        self.added: list[griffe.Object] = []

    def run(self) -> None:
        """Mend every member, under its public name first, because settings speak of that one."""
        waiting: collections.deque[tuple[str, stock.Holder]] = collections.deque()
        waiting.append((self._package.path, self._package))
        while waiting:
            path, holder = waiting.popleft()
            if isinstance(holder, griffe.Module) and self._needs_import(holder):
                try_import(path)
            for last in [*holder.members, *self._finder.missing_names(path, holder)]:
                name = f"{path}.{last}"
                member = self._visit_safely(name, holder)
                if not isinstance(member, stock.Holder) or name.count(".") >= _DEEPEST:
                    continue
                if "._" in name:
                    waiting.append((name, member))
                else:
                    waiting.appendleft((name, member))

    def _needs_import(self, module: griffe.Module) -> bool:
        """Return whether a stub or SWIG's wrapper hides a binary that griffe has not imported."""
        hides_binary = not stock.is_in_python_file(module) or f"_{module.name}" in module.members
        allowed = self._loader.allow_inspection or self._loader.force_inspection
        return allowed and hides_binary and module.path not in sys.modules

    def _visit_safely(self, name: str, holder: stock.Holder) -> griffe.Object | None:
        try:
            return self._visit(name, holder)
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            self.problems.append(Problem(f"{name} is left as griffe reads it: {cause}"))
            return None

    def _visit(self, name: str, holder: stock.Holder) -> griffe.Object | None:
        """Mend a member. Return it, unless it is of another package or has been visited."""
        own = holder.members.get(name.rpartition(".")[2])
        member = stock.resolved(own)
        if member and (id(member) in self._done or member.package is not self._package):
            return None
        if isinstance(own, griffe.Alias) and self._is_not_its_name(name, own, member):
            return None
        if not self._settings.excludes(name):
            if own is member and member and remove_noise(name, member, holder):
                return None
            member = self._mend(name, member, holder) or member
        self._done.add(id(member))
        return member

    def _is_not_its_name(
        self, name: str, alias: griffe.Alias, member: griffe.Object | None
    ) -> bool:
        """Return whether an alias leads to an object that is visited under its own name."""
        if member is not None:
            # An import that only a type checker runs does not reach the imported object.
            is_for_checkers = (
                find_loaded(name) is MISSING and find_loaded(member.path) is not MISSING
            )
            return member.is_module or is_for_checkers
        if alias.target_path.partition(".")[0] == self._package.name:
            return False
        # A binder may name a module, such as ``builtins``, that does not have the object.
        is_import = stock.is_parsed(alias) or find_loaded(alias.target_path) is find_loaded(name)
        return is_import and not self._finder.is_listed(name)

    def _mend(
        self, name: str, member: griffe.Object | None, holder: stock.Holder
    ) -> griffe.Object | None:
        """Return the object that now describes the member, or ``None`` if nothing has changed."""
        found = self._finder.find(name, member, holder)
        if found is None:
            return None
        self.problems += found.entry.problems
        if not self._is_wanted(name, found.entry) or not adds_to(member, found.entry):
            return None
        entry = with_stock_parts(found.entry, member)
        if reason := harm_of(member, entry, found.subject):
            griffe.logger.debug("%s is left as it is: %s", name, reason)
            return None
        written = self._writer.write(name, member, holder, Finding(entry, found.subject))
        if member is None:
            self.added.append(written)
        return written

    def _is_wanted(self, name: str, entry: Entry) -> bool:
        # The text of an enumeration lists its members, which must stay if they are left alone.
        if entry.attribute or is_native_enum(find_loaded(name)):
            return not self._settings.excludes_attribute(name)
        if entry.kind == "python":
            return False
        return entry.kind is not None or bool(entry.forms)
