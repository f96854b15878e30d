"""Our stylesheet, on the pages that have forms and nowhere else."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .context import Context
from .records import pages_of

_FILE = Path(__file__).with_name("overloads.css")


def register(app: Sphinx, context: Context) -> None:
    app.connect("env-updated", _copy)
    app.connect("html-page-context", _link)


def _any_forms(env: BuildEnvironment) -> bool:
    return any(page.has_forms for page in pages_of(env).values())


def _copy(app: Sphinx, env: BuildEnvironment) -> None:
    # Before any page is written, because each link carries the file's checksum.
    if app.builder.format == "html" and _any_forms(env):
        copy = Path(app.outdir, "_static", _FILE.name)
        own = any(
            Path(app.confdir, folder, _FILE.name).exists() for folder in app.config.html_static_path
        )
        if not own and (not copy.exists() or copy.read_bytes() != _FILE.read_bytes()):
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(_FILE.read_bytes())


def _link(app: Sphinx, pagename: str, template: str, context: Any, doctree: Any) -> None:
    page = pages_of(app.env).get(pagename)
    whole_site = app.builder.name == "singlehtml" and doctree is not None
    if (page and page.has_forms) or (whole_site and _any_forms(app.env)):
        app.add_css_file(_FILE.name)
