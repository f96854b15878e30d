"""Connect the features of the extension to a Sphinx application."""

from sphinx.application import Sphinx

from . import messages, misspelt_names, overloads_directive, rebuilds
from .attributes import unlisted
from .callables import layout, other_forms, stylesheet
from .context import Context
from .hooks import added_members, autoapi, autodoc, autosummary, patches, sphinx_release
from .links import references
from .log import warn
from .text import added_text

_FEATURES = (
    autodoc,
    autosummary,
    overloads_directive,
    autoapi,
    rebuilds,
    unlisted,
    added_members,
    added_text,
    layout,
    misspelt_names,
    other_forms,
    references,
    stylesheet,
)


def register(app: Sphinx) -> None:
    context = Context(app)
    messages.register(app)
    for feature in _FEATURES:
        feature.register(app, context)

    def prepare_patches(app: Sphinx) -> None:
        try:
            context.function_patches = patches.find_function_patches(app)
        except patches.MovedError as error:
            context.is_disabled = True
            warn(sphinx_release.unsupported_message(str(error)), "internal")

    def start_build(*event_arguments: object) -> list[str]:
        context.start_build()
        return []  # The event asks for outdated pages, which ``rebuilds.py`` supplies.

    app.connect("builder-inited", prepare_patches, priority=100)
    app.connect("env-get-outdated", start_build, priority=400)
