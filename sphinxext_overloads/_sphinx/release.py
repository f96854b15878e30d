"""Check that this release of Sphinx has the undocumented names that the extension relies on.

This module imports none of them, so it works where they are gone.
"""

import operator

import sphinx
from sphinx.application import Sphinx

from .._model.upstream import first_missing, moved_message

_DESCRIPTION_METHODS = (
    "run get_signatures handle_signature add_target_and_index transform_content after_content"
)
NAMES = (
    "docutils.parsers.rst.directives:_directives",
    "sphinx.domains.python:PythonDomain.find_obj",
    "sphinx.domains.python:PythonDomain.note_object",
    "sphinx.domains.python:PythonDomain.objects",
    *(f"sphinx.domains.python:PyObject.{name}" for name in _DESCRIPTION_METHODS.split()),
    "sphinx.events:EventManager.emit",
    "sphinx.ext.autodoc.mock:ismock",
    "sphinx.util.docutils:switch_source_input",
    "sphinx.util.inspect:isattributedescriptor",
    "sphinx.util.inspect:isroutine",
    "sphinx.util.inspect:getdoc",
    "sphinx.util.inspect:safe_getattr",
    "sphinx.util.nodes:make_id",
    "sphinx.util.nodes:nested_parse_with_titles",
)
#: These matter only to a site that uses autosummary.
AUTOSUMMARY_NAMES = (
    "sphinx.ext.autosummary:Autosummary.get_items",
    "sphinx.ext.autosummary:mangle_signature",
)
#: These are attributes of the application.
ATTRIBUTES = ("events.listeners", "config._raw_config", "config.overrides")


def missing_name(app: Sphinx) -> str | None:
    """Return the first name that this release lacks, or ``None``."""
    for attribute in ATTRIBUTES:
        try:
            operator.attrgetter(attribute)(app)
        except AttributeError:
            return f"app.{attribute}"
    return first_missing(NAMES)


def message(target: str) -> str:
    return moved_message("Sphinx", sphinx.__version__, target)
