"""The nodes of a signature box after its name. All text goes in as text, never as markup."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from docutils import nodes
from sphinx import addnodes
from sphinx.environment import BuildEnvironment

from .._docstrings.prose import printable
from .._model import Overload, Parameter
from .._signatures.scan import rename

#: The attribute of a node whose text is a type, to be linked once all pages are read.
TYPE = "overloads_type"
_DIFFERS = ["overloads-differs"]
_LONGEST_LINE = 88


@dataclass
class Box:
    #: As it is shown, which may be without its types.
    form: Overload
    content: list[nodes.Node]
    #: A second spelling of the form before it.
    respelling: bool
    #: The link targets that lead here.
    spellings: list[str] = field(default_factory=list)
    url: str | None = None


def boxes_for(
    env: BuildEnvironment, name: str, group: Sequence[Overload], every: Sequence[Overload]
) -> dict[Overload, list[Box]]:
    """For each form of a *group*, a box for each of its spellings."""
    config = env.config
    # Stacked boxes are compared with each other; a lone one, with the callable's other forms.
    peers = group if len(group) > 1 else [form for form in every if not form.deprecated]
    common = _in_common(peers) if len(peers) > 1 and group[0] in peers else None
    limits = (config.python_maximum_signature_line_length, config.maximum_signature_line_length)
    own_rule = any(limit is not None for limit in limits)
    longest = (limits[0] or limits[1] or 0) if own_rule else _LONGEST_LINE
    boxes: dict[Overload, list[Box]] = {}
    for form in group:
        for index, spelling in enumerate(form.spellings):
            shown = _as_shown(spelling, env)
            length = len(name.rpartition(".")[2]) + len(str(shown))
            broken = 0 < longest < length and (own_rule or len(shown.parameters) > 1)
            content = _content(env, name, shown, broken, common)
            boxes.setdefault(form, []).append(Box(shown, content, index > 0))
    return boxes


def _in_common(forms: Sequence[Overload]) -> set[object]:
    """The names, and the names with their types, that every form has."""
    keys: list[set[object]] = [
        {key for p in form.parameters for key in (p.name, (p.name, p.annotation))} for form in forms
    ]
    return keys[0].intersection(*keys)


def type_node(
    env: BuildEnvironment, name: str, text: str, form: Overload
) -> addnodes.desc_sig_name:
    node = addnodes.desc_sig_name("", printable(text))
    node[TYPE] = env.docname, name, form.links
    return node


def _as_shown(form: Overload, env: BuildEnvironment) -> Overload:
    typed = env.config.autodoc_typehints in ("signature", "both")
    if typed and env.config.autodoc_typehints_format == "short":
        return form

    def shown(text: str | None) -> str | None:
        return rename(text, dict(form.links)) if text and typed else None

    parameters = tuple(replace(p, annotation=shown(p.annotation)) for p in form.parameters)
    return replace(form, parameters=parameters, returns=shown(form.returns))


def _content(
    env: BuildEnvironment, name: str, form: Overload, broken: bool, common: set[object] | None
) -> list[nodes.Node]:
    parameters = addnodes.desc_parameterlist()
    parameters["multi_line_parameter_list"] = broken
    parameters["multi_line_trailing_comma"] = getattr(
        env.config, "python_trailing_comma_in_multi_line_signatures", True
    )
    for item in form.items():
        parts = (
            _parameter(env, name, item, form, common)
            if isinstance(item, Parameter)
            else [addnodes.desc_sig_operator("", item)]
        )
        parameters.append(addnodes.desc_parameter("", "", *parts))
    if form.returns is None:
        return [parameters]
    returns = addnodes.desc_returns("", printable(form.returns))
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
        value = printable(parameter.default)
        parts.append(nodes.inline("", value, classes=["default_value"], support_smartquotes=False))
    return parts
