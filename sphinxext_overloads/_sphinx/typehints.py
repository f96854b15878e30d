"""``autodoc_typehints = "description"`` and ``"both"``: the types as fields under the prose."""

from collections.abc import Sequence
from dataclasses import replace

from docutils import nodes
from sphinx.environment import BuildEnvironment

from .._display.blocks import Block
from .._signatures.scan import join_union
from .boxes import type_node

_PARAMETER_FIELDS = ("param", "parameter", "arg", "argument", "keyword", "kwarg", "kwparam")


def describe_types(
    env: BuildEnvironment, name: str, block: Block, content: Sequence[nodes.Node]
) -> list[nodes.Node]:
    """Add the types of a block's forms to the field list in *content*, or return a new one."""
    forms = block.forms
    if env.config.autodoc_typehints not in ("description", "both") or not forms:
        return []
    lists = [node for node in content if isinstance(node, nodes.field_list)]
    heads = [
        field[0].astext().split()
        for each in lists
        for field in each.children
        if isinstance(field, nodes.field)
    ]
    described = {
        head[-1].lstrip("*") for head in heads if head[1:] and head[0] in _PARAMETER_FIELDS
    }
    typed = {
        head[-1].lstrip("*")
        for head in heads
        if head[2:] or head[:1] in (["type"], ["paramtype"], ["kwtype"], ["rtype"])
    }
    target = env.config.autodoc_typehints_description_target
    linked = replace(forms[0], links=tuple(sorted({link for form in forms for link in form.links})))
    annotations: dict[str, list[str]] = {}
    for parameter in (p for form in forms for p in form.parameters if p.annotation):
        annotations.setdefault(parameter.name, []).append(parameter.annotation or "")

    def field(head: str, types: list[str]) -> nodes.field:
        # With a second child, Sphinx takes the type as it is and makes no links of its own.
        body = [type_node(env, name, join_union(types), linked), nodes.Text("")] if types else []
        return nodes.field(
            "", nodes.field_name("", head), nodes.field_body("", nodes.paragraph("", "", *body))
        )

    fields = []
    for parameter_name, types in annotations.items():
        if parameter_name not in described and target == "all":
            fields.append(field(f"param {parameter_name}", []))
        if parameter_name not in typed and (parameter_name in described or target == "all"):
            fields.append(field(f"type {parameter_name}", types))
    in_the_box = env.config.autodoc_typehints == "description" and block.boxes[0].form.returns
    returns = [form.returns for form in forms if form.returns and not in_the_box]
    wanted = target == "all" or any(head in (["return"], ["returns"]) for head in heads)
    if (
        returns
        and "rtype" not in typed
        and (wanted or (target == "documented_params" and set(returns) != {"None"}))
    ):
        fields.append(field("rtype", returns))
    if lists:
        lists[0].extend(fields)
    return [nodes.field_list("", *fields)] if fields and not lists else []
