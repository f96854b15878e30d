"""Translate the words that the extension puts on a page into the site's ``language``.

The catalogs are in the package's ``locale`` folder. A lower layer, which knows nothing of Sphinx,
gives its words as a ``Phrase``.
"""

from importlib.resources import files

from sphinx.application import Sphinx
from sphinx.locale import get_translation

from .._model.phrases import phrase

_CATALOG = "sphinxext_overloads"
_translate = get_translation(_CATALOG)
#: An attribute's traits are data, so this line is what puts them in the catalog.
_TRAITS = (phrase("static"), phrase("read-only"), phrase("write-only"))


def register(app: Sphinx) -> None:
    app.add_message_catalog(_CATALOG, str(files(_CATALOG) / "locale"))


def _(message: str) -> str:
    """Return the translation of a message, or the message itself if the catalog has none."""
    return str(_translate(message))
