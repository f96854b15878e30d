"""Declare the arguments and options of the ``overloads`` directive.

The directive must be registered on every site. Its work is done by ``overloads_directive.py``,
which needs the whole registry, and so is imported only when a page uses the directive.
"""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from sphinx.application import Sphinx

from . import autoapi
from .context import Context


def register(app: Sphinx, context: Context) -> None:
    class Overloads(Directive):
        """The registered directive, which hands its arguments to an ``OverloadsDirective``."""

        required_arguments = 1
        has_content = True
        option_spec: ClassVar = {
            "members": _parse_names,
            "exclude-members": _parse_names,
            "special-members": _parse_names,
            "inherited-members": directives.flag,
            "no-index": directives.flag,
            "noindex": directives.flag,
            "no-index-entry": directives.flag,
        }

        def __init__(self, *args: Any, **kwargs: Any) -> None:
            from .overloads_directive import OverloadsDirective

            super().__init__(*args, **kwargs)
            self._directive = OverloadsDirective(*args, **kwargs)
            self._directive.context = context

        def run(self) -> list[nodes.Node]:
            if context.is_disabled:
                return []
            return self._directive.run()

    app.add_directive("overloads", Overloads, override=True)
    autoapi.register(app, context)


def _parse_names(argument: str | None) -> list[str]:
    """Return the names in the value of an option: ``["a", "b"]`` for ``a, b``."""
    return (argument or "").replace(",", " ").split()
