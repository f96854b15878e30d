"""Sources that other packages add through an entry point."""

from __future__ import annotations

from typing import Any

from .._model import Problem
from ._protocol import Found, Source, Subject

GROUP = "sphinxext_overloads.sources"


class Plugin:
    """Another package's source. Once it has raised, it is left out."""

    def __init__(self, entry_point: Any) -> None:
        self.name: str = entry_point.name
        self._entry_point = entry_point
        self._source: Source | None = None
        self._failure: Found | None = None

    def find(self, subject: Subject) -> Found | None:
        if self._failure:
            return self._failure
        try:
            if self._source is None:
                loaded = self._entry_point.load()
                self._source = loaded() if callable(loaded) else loaded
            found = self._source.find(subject)
            if not (found is None or isinstance(found, Found)):
                raise TypeError(f"find() returned {type(found).__name__}, not Found or None")
            return found
        except Exception as error:
            message = (
                f"the source {self.name!r} ({self._entry_point.value}) failed and is left out:"
                f" {type(error).__name__}: {error}"
            )
            self._failure = Found(problems=(Problem(message),))
            return self._failure


def plugins() -> list[Plugin]:
    from importlib.metadata import entry_points  # Slow to import, and often not needed.

    return [Plugin(point) for point in sorted(entry_points(group=GROUP), key=lambda p: p.name)]
