"""Add the extension's stylesheet to the HTML pages that have forms.

Other pages do not link to it, so they stay byte for byte as they are without the extension.
"""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..context import Context
from ..page_records import get_page_records

_STYLESHEET = Path(__file__).with_name("overloads.css")


def register(app: Sphinx, context: Context) -> None:
    # Copy the file before any page is written, because each link to it carries its checksum.
    app.connect("env-updated", _copy_stylesheet)
    app.connect("html-page-context", _link_stylesheet)


def _any_page_has_forms(env: BuildEnvironment) -> bool:
    return any(record.uses_extension for record in get_page_records(env).values())


def _copy_stylesheet(app: Sphinx, env: BuildEnvironment) -> None:
    """Copy the stylesheet to the output folder, unless the site has its own file of that name."""
    if app.builder.format != "html" or not _any_page_has_forms(env):
        return
    for folder in app.config.html_static_path:
        if Path(app.confdir, folder, _STYLESHEET.name).exists():
            return
    destination = Path(app.outdir, "_static", _STYLESHEET.name)
    content = _STYLESHEET.read_bytes()
    if not destination.exists() or destination.read_bytes() != content:
        destination.parent.mkdir(parents=True, exist_ok=True)
        destination.write_bytes(content)


def _link_stylesheet(
    app: Sphinx, pagename: str, template: str, template_context: Any, doctree: Any
) -> None:
    """Link the page that is being written to the stylesheet, if the page has forms."""
    record = get_page_records(app.env).get(pagename)
    holds_whole_site = app.builder.name == "singlehtml" and doctree is not None
    if (record and record.uses_extension) or (holds_whole_site and _any_page_has_forms(app.env)):
        app.add_css_file(_STYLESHEET.name)
