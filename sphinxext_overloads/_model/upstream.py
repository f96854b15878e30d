"""Notice that a release of Sphinx, griffe or mkdocstrings has moved something that we rely on.

Our patches would then do nothing, or half of their work. So each front end checks its targets
first, and leaves every page alone if one is missing.
"""

import pkgutil
from collections.abc import Iterable


def first_missing(targets: Iterable[str]) -> str | None:
    """Return the first target, such as ``sphinx.events:EventManager.emit``, that is not there."""
    for target in targets:
        try:
            pkgutil.resolve_name(target)
        except (ImportError, AttributeError):
            return target.replace(":", ".")
    return None


def moved_message(tool: str, version: str, target: str) -> str:
    return (
        f"{tool} {version} has moved or changed {target}, so sphinxext-overloads leaves the pages"
        f" as they are; upgrade sphinxext-overloads, or use an earlier release of {tool}"
    )
