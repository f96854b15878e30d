"""Connect the features of the extension to a Sphinx application, in two stages.

The features that watch directives and links are connected at once. The others, and the sources
behind them, are imported only when they are first needed, which is usually at the first compiled
object. A site of pure Python code thus pays almost nothing for the extension.
"""

from collections.abc import Iterable

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from . import autodoc, autosummary, directive_spec, form_links, patches, sphinx_release
from .context import Context
from .log import warn
from .page_records import get_page_records


def register(app: Sphinx) -> None:
    """Connect the features that every site needs, and the listeners that keep the context."""
    context = Context(app, _register_lazy_features)
    for feature in (autodoc, autosummary, directive_spec, form_links):
        feature.register(app, context)

    def prepare_patches(app: Sphinx) -> None:
        try:
            context.function_patches = patches.find_function_patches(app)
        except patches.MovedError as error:
            context.is_disabled = True
            warn(sphinx_release.unsupported_message(str(error)), "internal")

    def load_features_if_needed(app: Sphinx) -> None:
        # The pages of an earlier build need the lazy features even if none is read again, and
        # the faults of a schema are reported even if no page shows its entries.
        if get_page_records(app.env) or app.config.overloads_schemas:
            context.load_lazy_features()

    def start_build(*event_arguments: object) -> list[str]:
        context.start_build()
        return []  # The event asks for outdated pages, which ``rebuilds.py`` supplies.

    def merge_records(
        app: Sphinx, env: BuildEnvironment, docnames: Iterable[str], worker_env: BuildEnvironment
    ) -> None:
        """Copy the records of the pages that a worker process of a parallel build has read."""
        worker_records = get_page_records(worker_env)
        if not worker_records:
            return
        context.load_lazy_features()
        records = get_page_records(env)
        for docname in docnames:
            if docname in worker_records:
                records[docname] = worker_records[docname]

    app.connect("builder-inited", prepare_patches, priority=100)
    app.connect("builder-inited", load_features_if_needed)
    app.connect("env-get-outdated", start_build, priority=400)
    app.connect("env-merge-info", merge_records)


def _register_lazy_features(context: Context) -> None:
    from . import (
        added_members,
        added_text,
        layout,
        messages,
        misspelt_names,
        other_forms,
        rebuilds,
        references,
        stylesheet,
        unlisted,
    )

    messages.register(context.app)
    for feature in (
        rebuilds,
        unlisted,
        added_members,
        added_text,
        layout,
        misspelt_names,
        other_forms,
        references,
        stylesheet,
    ):
        feature.register(context.app, context)
