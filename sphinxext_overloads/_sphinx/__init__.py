"""The Sphinx extension. No other part of the package imports Sphinx or docutils."""

from sphinx.application import Sphinx

from . import release, settings
from .log import warn


def register(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    settings.register(app)
    if target := release.missing_name(app):
        # The warning waits until ``suppress_warnings`` has been read.
        app.connect("builder-inited", lambda app: warn(release.message(target), "internal"))
        return
    from . import features

    features.register(app)
