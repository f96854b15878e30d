"""Pass the objects that we add on through ``from module import *``.

griffe expands such an import before it calls us, and keeps no record of it.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable

import griffe


class Wildcards:
    def __init__(self) -> None:
        #: The paths of the modules that import everything from a module, by that module's path.
        self._importers: dict[str, list[str]] = defaultdict(list)

    def note(self, alias: griffe.Alias) -> None:
        """Remember an import that griffe has just read, if it is a wildcard."""
        if alias.wildcard and alias.parent is not None:
            self._importers[alias.wildcard].append(alias.parent.path)

    def pass_on(
        self,
        added: Iterable[griffe.Object],
        loader: griffe.GriffeLoader,
        excludes: Callable[[str], bool],
    ) -> None:
        """Give an alias of each added object to the modules that import it by a wildcard."""
        waiting: list[griffe.Object | griffe.Alias] = list(added)
        while waiting:
            member = waiting.pop()
            if member.parent is None or not member.is_wildcard_exposed:
                continue
            for path in self._importers.get(member.parent.path, ()):
                importer = _module_at(path, loader)
                if importer is None or excludes(f"{path}.{member.name}"):
                    continue
                if member.name not in importer.members:
                    alias = griffe.Alias(member.name, member, parent=importer)
                    importer.set_member(member.name, alias)
                    waiting.append(alias)


def _module_at(path: str, loader: griffe.GriffeLoader) -> griffe.Module | None:
    """Return the module, unless griffe has since dropped it or put another member in its place."""
    try:
        found = loader.modules_collection.get_member(path)
    except (KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError):
        return None
    return found if isinstance(found, griffe.Module) else None
