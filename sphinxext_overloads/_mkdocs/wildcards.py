"""Make the objects that the extension adds visible through ``from module import *``.

Suppose that ``pkg/__init__.py`` has ``from .core import *``, and the extension adds a function
``pkg.core.fire`` that griffe had missed. Then ``pkg.fire`` must appear too. But griffe has already
expanded the wildcard by that time, and keeps no record of it. So this module records each wildcard
import while griffe reads it, and adds the missing aliases afterwards.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import griffe


class WildcardImports:
    """A record of the ``from module import *`` statements that griffe has read."""

    def __init__(self) -> None:
        #: The modules that import everything from each module, as in ``{"pkg.core": ["pkg"]}``.
        self._importer_paths: dict[str, list[str]] = defaultdict(list)

    def record(self, alias: griffe.Alias) -> None:
        """Remember an import that griffe has just read, if it is a wildcard import."""
        if alias.wildcard and alias.parent is not None:
            self._importer_paths[alias.wildcard].append(alias.parent.path)

    def add_aliases(
        self,
        added_objects: Iterable[griffe.Object],
        loader: griffe.GriffeLoader,
        is_excluded: Callable[[str], bool],
    ) -> None:
        """Put an alias of each added object into the modules that import it through a wildcard.

        *is_excluded* says whether the site's settings exclude a dotted name.
        """
        pending: list[griffe.Object | griffe.Alias] = list(added_objects)
        while pending:
            member = pending.pop()
            for path, importer in self._find_importers(member, loader):
                if is_excluded(f"{path}.{member.name}") or member.name in importer.members:
                    continue
                alias = griffe.Alias(member.name, member, parent=importer)
                importer.set_member(member.name, alias)
                # Another module may in turn import everything from this importer.
                pending.append(alias)

    def _find_importers(
        self, member: griffe.Object | griffe.Alias, loader: griffe.GriffeLoader
    ) -> Iterator[tuple[str, griffe.Module]]:
        """Yield the path and object of each module that gets *member* through a wildcard import."""
        if member.parent is None or not member.is_wildcard_exposed:
            return
        for path in self._importer_paths.get(member.parent.path, ()):
            # griffe may have dropped or replaced the module since it read the import.
            try:
                importer = loader.modules_collection.get_member(path)
            except (KeyError, griffe.AliasResolutionError, griffe.CyclicAliasError):
                continue
            if isinstance(importer, griffe.Module):
                yield path, importer
