"""Load the sources that other packages register through an entry point.

A plug-in is code that this package does not control. Its results are checked, and an exception in
it is reported as a problem, so that it cannot break a documentation build.
"""

import os
from dataclasses import replace
from typing import Any, Protocol

from .._model import Answer, Found, Overload, Problem, Rank
from .._objects.subject import Subject

_ENTRY_POINT_GROUP = "sphinxext_overloads.sources"


class Source(Protocol):
    """The interface of a plug-in that finds the forms of callables.

    A source returns its results and its problems as data. It neither logs nor prints.
    """

    @property
    def name(self) -> str:
        """The label that this source's forms have as their ``Origin.source``."""

    def find(self, subject: Subject) -> Found | None:
        """Return what this source knows of *subject*, or ``None`` if it knows nothing."""


class Plugin:
    """Wraps another package's source, which is imported when it is first asked.

    Once the source has raised an exception, it is not asked again. Every later answer holds only
    the problem that describes the failure.
    """

    def __init__(self, entry_point: Any) -> None:
        self.name: str = entry_point.name
        self._entry_point = entry_point
        self._source: Source | None = None
        self._failure: Found | None = None

    def answer(self, subject: Subject) -> Answer | None:
        """Return the plug-in's answer, or ``None`` if it knows nothing of the subject."""
        result = self._failure or self._ask_source(subject)
        if result is None:
            return None
        return Answer(Rank.PLUGIN, result)

    def _ask_source(self, subject: Subject) -> Found | None:
        """Return the source's checked result or, if it raises, a result with only that problem."""
        try:
            if self._source is None:
                # The entry point may name a class, a factory or an instance.
                target = self._entry_point.load()
                self._source = target() if callable(target) else target
            result = self._source.find(subject)
            if result is None:
                return None
            return self._validate_result(result)
        except Exception as error:
            message = (
                f"the source {self.name!r} ({self._entry_point.value}) failed and is left out:"
                f" {type(error).__name__}: {error}"
            )
            self._failure = Found(problems=(Problem(message),))
            return self._failure

    def _validate_result(self, result: object) -> Found:
        """Return the result of ``find`` with its forms labelled, and with tuples for its lists.

        A form gets the plug-in's name as its source, unless it names one already. Raises
        ``TypeError`` if the result, or one of its forms, has the wrong type.
        """
        if not isinstance(result, Found) or not all(
            isinstance(form, Overload) for form in result.forms
        ):
            raise TypeError("find() must return None, or a Found that holds Overload records")
        forms = []
        for form in result.forms:
            origin = replace(form.origin, source=form.origin.source or self.name)
            forms.append(replace(form, origin=origin))
        return replace(
            result,
            forms=tuple(forms),
            files=tuple(os.fspath(file) for file in result.files),
            problems=tuple(result.problems),
        )


def find_plugins() -> list[Plugin]:
    """Return the installed plug-ins, sorted by name. None of them is imported yet."""
    # ``importlib.metadata`` is slow to import, and many programs never get here.
    from importlib.metadata import entry_points

    registered = sorted(entry_points(group=_ENTRY_POINT_GROUP), key=lambda point: point.name)
    return [Plugin(entry_point) for entry_point in registered]
