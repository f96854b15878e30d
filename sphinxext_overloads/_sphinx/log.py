"""Every warning of ours has the type ``overloads``, for ``suppress_warnings``."""

from __future__ import annotations

from typing import Any

from sphinx.util import logging

from .._docstrings.prose import printable
from .._model import Problem

_logger = logging.getLogger("sphinxext_overloads")


def warn(message: str, subtype: str, location: Any = None) -> None:
    _logger.warning("%s", printable(message), type="overloads", subtype=subtype, location=location)


def report(problem: Problem, subtype: str, location: Any = None) -> None:
    """*location* stands in for a problem that has no file."""
    warn(
        problem.message,
        subtype,
        f"{problem.file}:{problem.line or ''}" if problem.file else location,
    )
