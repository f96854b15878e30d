"""Detect that a release of Sphinx, griffe or mkdocstrings lacks something that this package uses.

The Sphinx and MkDocs extensions patch or call some undocumented names of those tools. If a release
moved one, the patches would do nothing, or only half of their work. So each extension first checks
that the names exist, and leaves every page unchanged if one is missing.
"""

import pkgutil
from collections.abc import Iterable


def find_missing_target(targets: Iterable[str]) -> str | None:
    """Return the dotted name of the first target that does not exist, or ``None`` if all do.

    A target is written as ``module:attribute``, such as ``sphinx.events:EventManager.emit``.
    """
    for target in targets:
        try:
            pkgutil.resolve_name(target)
        except (ImportError, AttributeError):
            return target.replace(":", ".")
    return None


def moved_message(tool: str, version: str, target: str) -> str:
    """Return the warning that a version of a tool, such as Sphinx, lacks the name *target*."""
    return (
        f"{tool} {version} has moved or changed {target}, so sphinxext-overloads leaves the pages"
        f" as they are; upgrade sphinxext-overloads, or use an earlier release of {tool}"
    )
