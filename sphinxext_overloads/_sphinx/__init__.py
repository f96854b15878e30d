"""The Sphinx extension. No other part of the package imports Sphinx or docutils."""

from sphinx.application import Sphinx

from . import (
    autodoc,
    directive,
    layout,
    other_forms,
    pages,
    references,
    settings,
    stylesheet,
    summary,
)
from .context import Context


def register(app: Sphinx) -> None:
    app.setup_extension("sphinx.ext.autodoc")
    settings.register(app)
    context = Context(app)
    for feature in (
        pages,
        autodoc,
        layout,
        other_forms,
        summary,
        directive,
        references,
        stylesheet,
    ):
        feature.register(app, context)
