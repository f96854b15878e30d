"""``overloads_source_url``: the address of the schema or stub line that a form came from."""

import os
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import _

from .._model import Origin
from .._objects.packages import install_roots
from .context import Context


def source_link(context: Context, name: str, origin: Origin) -> list[nodes.Node]:
    if not (url := _url(context, name, origin)):
        return []
    label = nodes.inline("", str(_("[source]")), classes=["viewcode-link"])
    link = nodes.reference("", "", label, internal=False, refuri=url)
    return [addnodes.only("", link, expr="html")]


def _url(context: Context, name: str, origin: Origin) -> str | None:
    setting = context.settings.source_url
    if setting is None or origin.file is None:
        return None
    if not isinstance(setting, str):
        return setting(origin)
    given = origin.file.startswith((*context.settings.schemas, *context.settings.stubs))
    roots = [] if given else install_roots(name.partition(".")[0])
    root = next(
        (r for r in roots if origin.file.startswith(os.path.join(r, ""))), context.app.confdir
    )
    try:
        file = os.path.relpath(origin.file, root).replace(os.sep, "/")
    except ValueError:  # It is on another drive, and so in no repository of the site's.
        return None
    return setting.format(file=quote(file), line=origin.line or 1, source=origin.source)


def fingerprint(setting: Any) -> str:
    """Text that changes when the setting does, a function's code and plain globals included."""
    code = getattr(setting, "__code__", None)
    if code is None:
        return setting if isinstance(setting, str) else type(setting).__name__
    values = [*code.co_consts, *(setting.__globals__.get(name) for name in code.co_names)]
    return repr([code.co_code, code.co_names, [v for v in values if isinstance(v, str | int)]])
