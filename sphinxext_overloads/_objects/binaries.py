"""The shared libraries whose recompilation may change a subject."""

from __future__ import annotations

import functools
import sys

from .._model.loaded import attribute
from .native import binary_of, module_of
from .subject import Subject


def binaries_of(subject: Subject) -> tuple[str, ...]:
    homes = [
        attribute(subject.obj, "__self__"),
        sys.modules.get(module_of(subject.owner or subject.obj)),
        sys.modules.get(subject.module),
    ]
    if own := next(filter(None, map(binary_of, homes)), None):
        return (own,)
    # It names a Python module as its home, so any library of its package may hold it.
    return _package_binaries(subject.module.partition(".")[0], len(sys.modules))


@functools.lru_cache(maxsize=16)
def _package_binaries(package: str, module_count: int) -> tuple[str, ...]:
    """*module_count* is only there to tell the cache when more has been imported."""
    names = [
        name for name in tuple(sys.modules) if name.partition(".")[0] in (package, f"_{package}")
    ]
    return tuple(filter(None, (binary_of(sys.modules.get(name)) for name in names)))
