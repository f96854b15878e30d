"""Check that this release of Sphinx has the undocumented names that the extension relies on.

Any release may move such a name. The user should then get one warning and the stock pages, and
not a traceback. This module does not import the names itself, so it works where they are gone.
"""

import operator

import sphinx
from sphinx.application import Sphinx

from ..._model.upstream import find_missing_target, moved_message

#: The names that every site needs, each written as ``module:qualified.name``.
REQUIRED_NAMES = (
    "docutils.parsers.rst.directives:_directives",
    "sphinx.domains.python:PythonDomain.find_obj",
    "sphinx.domains.python:PythonDomain.note_object",
    "sphinx.domains.python:PythonDomain.objects",
    "sphinx.domains.python:PyObject.get_signatures",
    "sphinx.domains.python:PyObject.handle_signature",
    "sphinx.domains.python:PyObject.add_target_and_index",
    "sphinx.domains.python:PyObject.transform_content",
    "sphinx.domains.python:PyObject.after_content",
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
#: The names that are needed only if the site uses autosummary.
AUTOSUMMARY_NAMES = (
    "sphinx.ext.autosummary:Autosummary.get_items",
    "sphinx.ext.autosummary:mangle_signature",
)
#: The attributes that the ``Sphinx`` application object must have.
APP_ATTRIBUTES = (
    "events.listeners",
    "config._raw_config",
    "config.overrides",
    "registry.domains",
    "registry.domain_directives",
    "registry.get_transforms",
)


def find_missing_name(app: Sphinx) -> str | None:
    """Return the first required name that this release of Sphinx lacks, or ``None``."""
    for attribute in APP_ATTRIBUTES:
        try:
            operator.attrgetter(attribute)(app)
        except AttributeError:
            return f"app.{attribute}"
    return find_missing_target(REQUIRED_NAMES)


def unsupported_message(target: str) -> str:
    """Return the warning that this release of Sphinx has moved or changed *target*."""
    return moved_message("Sphinx", sphinx.__version__, target)
