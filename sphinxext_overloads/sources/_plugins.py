"""Sources that other packages add through an entry point."""

import os
from dataclasses import replace
from typing import Any, Protocol

from .._model import Answer, Found, Overload, Problem, Rank
from .._objects.subject import Subject

GROUP = "sphinxext_overloads.sources"


class Source(Protocol):
    """A place where forms are written down. It returns data, and neither logs nor prints."""

    @property
    def name(self) -> str:
        """What ``Origin.source`` says for its forms."""

    def find(self, subject: Subject) -> Found | None:
        """What it knows of *subject*, or ``None``."""


class Plugin:
    """Another package's source. Once it has raised, it is left out."""

    def __init__(self, entry_point: Any) -> None:
        self.name: str = entry_point.name
        self._entry_point = entry_point
        self._source: Source | None = None
        self._failure: Found | None = None

    def answer(self, subject: Subject) -> Answer | None:
        found = self._failure or self._find(subject)
        return Answer(Rank.PLUGIN, found) if found else None

    def _find(self, subject: Subject) -> Found | None:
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
        forms = tuple(
            replace(form, origin=replace(form.origin, source=form.origin.source or self.name))
            for form in found.forms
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
