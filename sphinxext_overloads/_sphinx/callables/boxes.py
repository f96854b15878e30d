"""Build the nodes that follow the name in a box: the parameters, the result and the source link.

Sphinx's signature parser cannot read much of what binders write, such as C++ types or the default
``<Edge.inside: 0>``. So the nodes are built straight from the form. All text goes in as plain text,
and is never parsed as markup.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from ..._display.blocks import Block, Box
from ..._docstrings.prose import escape_controls
from ..._model import Overload, Parameter
from ..context import Context
from ..hooks import patches
from ..links.source_links import source_link

#: The key of the attribute that marks a node as a type. ``type_links.py`` links the names in such
#: nodes once all pages are read.
TYPE_MARK = "overloads_type"
#: The CSS class of a name or a type that is not the same in all the forms being compared.
_DIFFERS_CLASS = "overloads-differs"
_DEFAULT_MAX_LENGTH = 88


class _SharedParameters(NamedTuple):
    """What all the forms being compared have in common. The rest is highlighted."""

    names: set[str]
    #: The pairs of a parameter's name and its type.
    typed_names: set[tuple[str, str | None]]


def signature_nodes(context: Context, name: str, block: Block) -> list[list[nodes.Node]]:
    """Return the nodes that follow the callable's *name* in each box of *block*."""
    shared = _find_shared_parameters(block.peers)
    is_stacked = len(block.boxes) > 1
    nodes_by_box = []
    for box in block.boxes:
        box_nodes: list[nodes.Node] = []
        if box.verbatim is None:  # Sphinx itself parses the text of a verbatim box.
            builder = _FormNodeBuilder(context.app.env, name, box.form, shared)
            multi_line = _is_multi_line(context.app, name, box, is_stacked=is_stacked)
            box_nodes += builder.build(multi_line=multi_line)
        if box.targets:  # The second spelling of a form has no targets, and needs no second link.
            box_nodes += source_link(context, name, box.form.origin)
        nodes_by_box.append(box_nodes)
    return nodes_by_box


def type_node(
    env: BuildEnvironment, name: str, text: str, form: Overload
) -> addnodes.desc_sig_name:
    """Return a node for the type *text*, which occurs in a *form* of the object *name*."""
    node = addnodes.desc_sig_name("", escape_controls(text))
    _mark_as_type(node, env, name, form)
    return node


def _mark_as_type(node: nodes.Element, env: BuildEnvironment, name: str, form: Overload) -> None:
    """Store in *node* what ``TypeLinker.link`` needs to resolve the names in its text."""
    node[TYPE_MARK] = (env.docname, name, form.links)


def _find_shared_parameters(forms: Sequence[Overload]) -> _SharedParameters | None:
    """Return what all *forms* have in common, or ``None`` if there are too few to compare."""
    if len(forms) < 2:
        return None
    names = []
    typed_names = []
    for form in forms:
        names.append({parameter.name for parameter in form.parameters})
        typed_names.append(
            {(parameter.name, parameter.annotation) for parameter in form.parameters}
        )
    return _SharedParameters(set.intersection(*names), set.intersection(*typed_names))


def _is_multi_line(app: Sphinx, name: str, box: Box, *, is_stacked: bool) -> bool:
    """Return whether a box should show one parameter on each line.

    The site's own limit applies if it has one. Otherwise the extension breaks a long box that has
    several types, because it is hard to see where each of those ends. Stacked boxes always wrap
    like text, or they would push their prose off the screen. sphinx-immaterial breaks long
    signatures by itself.
    """
    length = len(name.rpartition(".")[2] + box.text)
    python_limit = app.config.python_maximum_signature_line_length
    general_limit = app.config.maximum_signature_line_length
    if python_limit is not None or general_limit is not None:
        limit: int = python_limit or general_limit or 0
        return 0 < limit < length
    if is_stacked or "sphinx_immaterial" in app.extensions:
        return False
    typed_parameters = [parameter for parameter in box.form.parameters if parameter.annotation]
    return length > _DEFAULT_MAX_LENGTH and len(typed_parameters) > 1


@dataclass
class _FormNodeBuilder:
    """Builds the nodes for the parameters and the result of one form."""

    env: BuildEnvironment
    callable_name: str
    form: Overload
    shared: _SharedParameters | None

    def build(self, *, multi_line: bool) -> list[nodes.Node]:
        """Return the parameter list, followed by the result if the form has one."""
        parameter_list = addnodes.desc_parameterlist()
        parameter_list["multi_line_parameter_list"] = multi_line
        # Older releases of Sphinx lack this setting, and always write the comma.
        parameter_list["multi_line_trailing_comma"] = getattr(
            self.env.config, "python_trailing_comma_in_multi_line_signatures", True
        )
        for item in self.form.items():
            if isinstance(item, Parameter):
                parameter_list.append(self._parameter_node(item))
            else:
                parameter_list.append(patches.separator_node(item))
        if self.form.returns is None:
            return [parameter_list]
        returns = addnodes.desc_returns("", escape_controls(self.form.returns))
        _mark_as_type(returns, self.env, self.callable_name, self.form)
        return [parameter_list, returns]

    def _parameter_node(self, parameter: Parameter) -> addnodes.desc_parameter:
        # Sphinx wraps each colon and space in an element. Here they are bare text, because the
        # build time of a large site grows with the number of elements.
        parts: list[nodes.Node] = []
        if parameter.stars:
            parts.append(addnodes.desc_sig_operator("", parameter.stars))

        name_node = addnodes.desc_sig_name("", parameter.name)
        shared = self.shared
        if shared is not None and parameter.name not in shared.names:
            name_node["classes"].append(_DIFFERS_CLASS)
        parts.append(name_node)

        if parameter.annotation is not None:
            annotation = type_node(self.env, self.callable_name, parameter.annotation, self.form)
            # The type is highlighted if all the forms have this parameter, but with other types.
            if (
                shared is not None
                and parameter.name in shared.names
                and (parameter.name, parameter.annotation) not in shared.typed_names
            ):
                annotation["classes"].append(_DIFFERS_CLASS)
            parts += [nodes.Text(": "), annotation]

        if parameter.default is not None:
            equals_sign = "=" if parameter.annotation is None else " = "
            text = escape_controls(parameter.default)
            default = nodes.inline("", text, classes=["default_value"], support_smartquotes=False)
            parts += [nodes.Text(equals_sign), default]
        return addnodes.desc_parameter("", "", *parts)


def show_only_types(
    env: BuildEnvironment, name: str, form: Overload, signature: addnodes.desc_signature
) -> None:
    """Replace the parameters in the *signature* of the signal *name* with the types in *form*."""
    for parameter_list in list(signature.findall(addnodes.desc_parameterlist)):
        types = addnodes.desc_parameterlist()
        for parameter in form.parameters:
            text = parameter.annotation or parameter.name
            types += addnodes.desc_parameter("", "", type_node(env, name, text, form))
        parameter_list.parent.replace(parameter_list, types)
