"""Every warning of ours has the type ``overloads``, for ``suppress_warnings``."""

from typing import Any

from sphinx.util import logging

from .._docstrings.prose import escape_controls

_logger = logging.getLogger("sphinxext_overloads")


def warn(message: str, subtype: str, location: Any = None) -> None:
    _logger.warning(
        "%s", escape_controls(message), type="overloads", subtype=subtype, location=location
    )


def left_alone(name: str, reason: str) -> None:
    """Say why the safety net has left an object to autodoc. ``sphinx-build -vv`` shows it."""
    _logger.debug("[overloads] %s is left as it is: %s", name, escape_controls(reason))
