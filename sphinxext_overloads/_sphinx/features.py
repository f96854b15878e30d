"""Connect the features of the extension to an application.

A site of Python code pays only for watching its directives. The sources, and all that makes a
page of forms, are imported when the first native object appears.
"""

from collections.abc import Iterable

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from . import autodoc, directive_spec, form_links, patches, release, summary
from .context import Context
from .log import warn
from .records import pages_of


def register(app: Sphinx) -> None:
    context = Context(app, _load)
    for feature in (autodoc, summary, directive_spec, form_links):
        feature.register(app, context)

    def find_targets(app: Sphinx) -> None:
        try:
            context.functions = patches.find_targets(app)
        except patches.MovedError as error:
            context.is_off = True
            warn(release.message(str(error)), "internal")

    def resume(app: Sphinx) -> None:
        # A schema's faults are reported even if no page shows it.
        if pages_of(app.env) or app.config.overloads_schemas:
            context.load()

    def start(*given: object) -> list[str]:
        context.start()
        return []

    def merge(
        app: Sphinx, env: BuildEnvironment, docnames: Iterable[str], other: BuildEnvironment
    ) -> None:
        """Take over what a parallel reader has recorded."""
        if theirs := pages_of(other):
            context.load()
            pages_of(env).update({name: theirs[name] for name in docnames if name in theirs})

    app.connect("builder-inited", find_targets, priority=100)
    app.connect("builder-inited", resume)
    app.connect("env-get-outdated", start, priority=400)
    app.connect("env-merge-info", merge)


def _load(context: Context) -> None:
    from . import layout, other_forms, pages, references, stylesheet, unlisted

    for feature in (pages, unlisted, layout, other_forms, references, stylesheet):
        feature.register(context.app, context)
