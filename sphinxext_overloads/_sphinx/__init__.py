"""The Sphinx extension. No other part of the package imports Sphinx or docutils."""

from sphinx.application import Sphinx

from . import (
    attributes,
    autodoc,
    directive,
    layout,
    other_forms,
    pages,
    references,
    settings,
    stylesheet,
    summary,
    unlisted,
)
from .context import Context

_FEATURES = (
    pages,
    autodoc,
    attributes,
    unlisted,
    layout,
    other_forms,
    summary,
    directive,
    references,
    stylesheet,
)


def register(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    settings.register(app)
    context = Context(app)
    for feature in _FEATURES:
        feature.register(app, context)
