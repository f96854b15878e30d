"""Give a form a "[source]" link to the line of the schema or stub that it was read from.

The address comes from ``overloads_source_url``. That setting is either a template, such as
``"https://example.org/src/{file}#L{line}"``, or a function that takes the form's ``Origin``.
"""

import os
from typing import Any
from urllib.parse import quote

from docutils import nodes
from sphinx import addnodes
from sphinx.locale import _

from ..._model import Origin
from ..._objects.packages import install_roots
from ..context import Context


def source_link(context: Context, name: str, origin: Origin) -> list[nodes.Node]:
    """Return the link for a form of the callable *name*, or no nodes if the form has no address."""
    setting = context.settings.source_url
    if setting is None or origin.file is None:
        return []
    url: str | None
    if isinstance(setting, str):
        base_folder = _find_base_folder(context, name, origin.file)
        try:
            file = os.path.relpath(origin.file, base_folder).replace(os.sep, "/")
        except ValueError:
            return []  # The file is on another Windows drive, and so not in the site's repository.
        url = setting.format(file=quote(file), line=origin.line or 1, source=origin.source)
    else:
        url = setting(origin)
    if not url:
        return []

    label = nodes.inline("", str(_("[source]")), classes=["viewcode-link"])
    link = nodes.reference("", "", label, internal=False, refuri=url)
    return [addnodes.only("", link, expr="html")]


def _find_base_folder(context: Context, name: str, file: str) -> str | os.PathLike[str]:
    """Return the folder that ``{file}`` in the template is relative to.

    For a file that is installed with the package of the callable *name*, this is the folder that
    holds the package. For a file that ``conf.py`` names, and for any other, it is the folder of
    ``conf.py``.
    """
    is_named_in_conf = file.startswith((*context.settings.schemas, *context.settings.stubs))
    if not is_named_in_conf:
        package = name.partition(".")[0]
        for folder in install_roots(package):
            if file.startswith(os.path.join(folder, "")):
                return folder
    return context.app.confdir


def setting_fingerprint(setting: Any) -> str:
    """Return text that changes whenever the value of ``overloads_source_url`` changes.

    A function cannot be stored until the next build. Its fingerprint is made of its bytecode, and
    of the strings and integers that it uses as constants or as global variables.
    """
    code = getattr(setting, "__code__", None)
    if code is None:
        if isinstance(setting, str):
            return setting
        return type(setting).__name__
    global_values = [setting.__globals__.get(name) for name in code.co_names]
    values = [*code.co_consts, *global_values]
    plain_values = [value for value in values if isinstance(value, str | int)]
    return repr([code.co_code, code.co_names, plain_values])
