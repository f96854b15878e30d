"""The Sphinx extension. No other part of the package imports Sphinx or docutils.

autodoc shows one signature for a compiled function, and leaves its other forms in the docstring as
plain text. The extension lets autodoc run as usual, but steps in at two points:

1. When autodoc emits its events for an object, the extension looks the object up and replaces the
   docstring with the prose of its forms. See ``hooks/run.py`` and ``callables/plan.py``.
2. When autodoc runs the directive that it has generated, such as ``py:function``, the extension
   turns that directive into one description for each block. See ``callables/description.py``.

The folders ``hooks``, ``callables``, ``attributes``, ``text`` and ``links`` each list their own
files. These are the files beside them:

- ``features.py`` connects everything to Sphinx, and ``context.py`` holds the state of a build.
- ``config_values.py`` reads the settings, and ``misspelt_names.py`` checks the site's schemas.
- ``overloads_directive.py`` documents a library without importing it.
- ``page_records.py`` and ``rebuilds.py`` keep incremental and parallel builds correct.
- ``log.py`` gives warnings, and ``messages.py`` translates the extension's own words.

The words *form*, *box*, *block*, *entry* and *stock* are in the glossary of docs/architecture.rst.
"""

from sphinx.application import Sphinx

from . import config_values
from .hooks import sphinx_release
from .log import warn


def register(app: Sphinx) -> None:
    """Add the extension to *app*, or only its settings if this release of Sphinx is unsupported."""
    # An extension of the site may wrap autodoc and call its ``setup``, which fails a second time.
    if "autoclass_content" not in app.config:
        app.setup_extension("sphinx.ext.autodoc")
    config_values.register(app)
    if missing_name := sphinx_release.find_missing_name(app):
        message = sphinx_release.unsupported_message(missing_name)
        # The warning waits until Sphinx has read ``suppress_warnings``.
        app.connect("builder-inited", lambda app: warn(message, "internal"))
        return

    # The features import the names that were checked above, so this import must come afterwards.
    from . import features

    features.register(app)
