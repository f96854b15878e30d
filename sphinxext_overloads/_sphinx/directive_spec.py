"""The arguments and options of the ``overloads`` directive, whose code loads when it is used."""

from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from sphinx.application import Sphinx

from .context import Context


def _names(argument: str | None) -> list[str]:
    return (argument or "").replace(",", " ").split()


def register(app: Sphinx, context: Context) -> None:
    class Overloads(Directive):
        required_arguments = 1
        has_content = True
        option_spec: ClassVar = {
            "members": _names,
            "exclude-members": _names,
            "special-members": _names,
            "inherited-members": directives.flag,
            **dict.fromkeys(("no-index", "noindex", "no-index-entry"), directives.flag),
        }

        def __init__(self, *given: Any, **named: Any) -> None:
            from .directive import OverloadsDirective

            super().__init__(*given, **named)
            self._directive = OverloadsDirective(*given, **named)
            self._directive.context = context

        def run(self) -> list[nodes.Node]:
            return [] if context.is_off else self._directive.run()

    app.add_directive("overloads", Overloads, override=True)
