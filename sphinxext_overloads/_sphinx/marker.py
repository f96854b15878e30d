"""The private directive that ends a docstring, and parses the prose of its later forms."""

from __future__ import annotations

from typing import ClassVar

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.domains.python import PyFunction
from sphinx.util.docfields import DocFieldTransformer

from .context import Context, Run
from .patches import parse_rst
from .plan import Plan, Prose
from .typehints import describe_types

NAME = "overloads-marker"


def marker_lines(run: Run, plan: Plan) -> list[str]:
    run.marked.append(plan)
    return ["", f".. {NAME}:: {len(run.marked) - 1}", ""]


class Marker(PyFunction):
    """It runs inside the description of its callable, so roles in the prose see that context."""

    context: ClassVar[Context]
    option_spec: ClassVar = {}
    has_content = False
    domain, objtype = "py", "function"

    def run(self) -> list[nodes.Node]:
        run, number = self.context.run, self.arguments[0]
        if run is None or not number.isdecimal() or int(number) >= len(run.marked):
            raise self.error(f"{NAME} is for the extension's own use")
        plan = run.marked[int(number)]
        first, *later = plan.groups
        # The first group's fields are left for the description around us to format.
        own = list(self._parse(plan, first.prose))
        before = [node for node in self.state.parent if isinstance(node, nodes.field_list)]
        own += describe_types(self.env, plan.name, first.forms, own + before)
        for group in later:
            content = self._parse(plan, group.prose)
            content += describe_types(self.env, plan.name, group.forms, content.children)
            self._finish(content, group.prose)
        self._finish(self._parse(plan, plan.notes), plan.notes)
        plan.marker = nodes.comment()
        return [*own, plan.marker]

    def _parse(self, plan: Plan, prose: Prose) -> addnodes.desc_content:
        lines = StringList(prose.lines, source=f"docstring of {plan.name}")
        return addnodes.desc_content("", *(parse_rst(self.state, lines) if lines else ()))

    def _finish(self, content: addnodes.desc_content, prose: Prose) -> None:
        if content.children:
            content.document = self.state.document
            DocFieldTransformer(self).transform_all(content)
        prose.content = list(content.children)
