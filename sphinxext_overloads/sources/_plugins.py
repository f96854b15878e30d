"""Sources that other packages add through an entry point."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import Any

from .._model import Origin, Overload, Problem
from .._objects.subject import Subject
from ._protocol import Found, Source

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
            return found if found is None else self._checked(found)
        except Exception as error:
            message = (
                f"the source {self.name!r} ({self._entry_point.value}) failed and is left out:"
                f" {type(error).__name__}: {error}"
            )
            self._failure = Found(problems=(Problem(message),))
            return self._failure

    def _checked(self, found: object) -> Found:
        if not isinstance(found, Found) or not all(isinstance(f, Overload) for f in found.forms):
            raise TypeError("find() must return None, or a Found that holds Overload records")
        own = Origin(self.name)
        forms = tuple(
            form if form.origin.source else replace(form, origin=own) for form in found.forms
        )
        return replace(
            found,
            forms=forms,
            files=tuple(map(os.fspath, found.files)),
            problems=tuple(found.problems),
        )


def plugins() -> list[Plugin]:
    from importlib.metadata import entry_points  # Slow to import, and often not needed.

    return [Plugin(point) for point in sorted(entry_points(group=GROUP), key=lambda p: p.name)]
