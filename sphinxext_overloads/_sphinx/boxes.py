"""The nodes of a signature box after its name. All text goes in as text, never as markup."""

from collections.abc import Sequence

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from .._display.blocks import Block
from .._docstrings.prose import escape_controls
from .._model import Overload, Parameter
from . import patches
from .context import Context
from .source_links import source_link

#: The attribute of a node whose text is a type, to be linked once all pages are read.
TYPE = "overloads_type"
_DIFFERS = ["overloads-differs"]
_LONGEST_LINE = 88


def signature_nodes(context: Context, name: str, block: Block) -> list[list[nodes.Node]]:
    """For each box of a block, its parameters, its result and its source link."""
    env, config = context.app.env, context.app.config
    common = _in_common(block.peers) if len(block.peers) > 1 else None
    limits = (config.python_maximum_signature_line_length, config.maximum_signature_line_length)
    wraps_itself = "sphinx_immaterial" in context.app.extensions
    own_rule = wraps_itself or any(limit is not None for limit in limits)
    longest = (limits[0] or limits[1] or 0) if own_rule else _LONGEST_LINE
    made = []
    for box in block.boxes:
        length = len(name.rpartition(".")[2] + box.text)
        broken = 0 < longest < length and (own_rule or len(box.form.parameters) > 1)
        parts = _content(env, name, box.form, broken, common) if box.verbatim is None else []
        made.append(parts + (source_link(context, name, box.form.origin) if box.targets else []))
    return made


def _in_common(forms: Sequence[Overload]) -> set[object]:
    """The names, and the names with their types, that every form has."""
    keys: list[set[object]] = [
        {key for p in form.parameters for key in (p.name, (p.name, p.annotation))} for form in forms
    ]
    return keys[0].intersection(*keys)


def type_node(
    env: BuildEnvironment, name: str, text: str, form: Overload
) -> addnodes.desc_sig_name:
    node = addnodes.desc_sig_name("", escape_controls(text))
    node[TYPE] = env.docname, name, form.links
    return node


def _content(
    env: BuildEnvironment, name: str, form: Overload, broken: bool, common: set[object] | None
) -> list[nodes.Node]:
    parameters = addnodes.desc_parameterlist()
    parameters["multi_line_parameter_list"] = broken
    parameters["multi_line_trailing_comma"] = getattr(
        env.config, "python_trailing_comma_in_multi_line_signatures", True
    )
    for item in form.items():
        if isinstance(item, Parameter):
            parts = _parameter(env, name, item, form, common)
            parameters.append(addnodes.desc_parameter("", "", *parts))
        else:
            parameters.append(patches.separator(item))
    if form.returns is None:
        return [parameters]
    returns = addnodes.desc_returns("", escape_controls(form.returns))
    returns[TYPE] = env.docname, name, form.links
    return [parameters, returns]


def _parameter(
    env: BuildEnvironment,
    name: str,
    parameter: Parameter,
    form: Overload,
    common: set[object] | None,
) -> list[nodes.Node]:
    # Punctuation is bare text: on a large site, the count of elements is the cost.
    parts: list[nodes.Node] = (
        [addnodes.desc_sig_operator("", parameter.stars)] if parameter.stars else []
    )
    label = addnodes.desc_sig_name("", parameter.name)
    parts.append(label)
    if common is not None and parameter.name not in common:
        label["classes"] += _DIFFERS
    if parameter.annotation is not None:
        annotation = type_node(env, name, parameter.annotation, form)
        parts += [nodes.Text(": "), annotation]
        if (
            common
            and parameter.name in common
            and (parameter.name, parameter.annotation) not in common
        ):
            annotation["classes"] += _DIFFERS
    if parameter.default is not None:
        parts.append(nodes.Text("=" if parameter.annotation is None else " = "))
        value = escape_controls(parameter.default)
        parts.append(nodes.inline("", value, classes=["default_value"], support_smartquotes=False))
    return parts
