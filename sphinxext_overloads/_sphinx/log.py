"""Send the extension's messages to Sphinx's log.

This module is separate so that any other can import it without an import circle, even before the
release of Sphinx has been checked.
"""

from typing import Any

from sphinx.util import logging

from .._docstrings.prose import escape_controls

_logger = logging.getLogger("sphinxext_overloads")


def warn(message: str, subtype: str, location: Any = None) -> None:
    """Log a warning, which a site can silence with ``overloads.<subtype>``.

    *location* is a node, the name of a document, or a string such as ``"conf.py:12"``.
    """
    _logger.warning(
        "%s", escape_controls(message), type="overloads", subtype=subtype, location=location
    )


def inform(message: str) -> None:
    """Log a message that does not fail a build under ``-W``."""
    _logger.info("[overloads] %s", escape_controls(message))


def log_left_alone(name: str, reason: str) -> None:
    """Log why an object is left to autodoc: changing it would lose or repeat some of its text.

    This is a debug message, which ``sphinx-build -vv`` shows.
    """
    _logger.debug("[overloads] %s is left as it is: %s", name, escape_controls(reason))
