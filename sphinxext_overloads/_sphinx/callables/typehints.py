"""Show the types of a block's forms as fields, such as ``:type x:`` and ``:rtype:``.

autodoc does this if ``autodoc_typehints`` is "description" or "both", but it knows only one set of
annotations for an object. This module applies the same settings to each block.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from docutils import nodes
from sphinx.environment import BuildEnvironment

from ..._display.blocks import Block
from ..._model import Overload
from ..._signatures.scan import join_union
from .boxes import type_node

_PARAMETER_FIELDS = ("param", "parameter", "arg", "argument", "keyword", "kwarg", "kwparam")
_TYPE_FIELDS = ("type", "paramtype", "kwtype", "rtype")


@dataclass
class _ExistingFields:
    """What the author's own fields already say."""

    #: The parameters that have a description, as in ``:param x:``.
    described: set[str]
    #: The parameters that have a type, as in ``:type x:`` or ``:param int x:``. The set also holds
    #: "rtype" if the result has a type.
    typed: set[str]
    #: Whether there is a ``:return:`` or ``:returns:`` field.
    describes_result: bool = False


class _NewField(NamedTuple):
    """A field to add, such as ``type x``, whose body is the union of its *types*."""

    name: str
    types: list[str]


def add_type_fields(env: BuildEnvironment, name: str, block: Block, content: nodes.Element) -> None:
    """Add the missing types to the first field list in *content*, or append a new list of them.

    *content* is the parsed prose of a *block* of the callable *name*.
    """
    if env.config.autodoc_typehints not in ("description", "both") or not block.forms:
        return
    if env.config.autodoc_typehints == "both" and not block.prose:
        return  # The box has all the types, and there is no text for a field to go with.
    field_lists = [node for node in content.children if isinstance(node, nodes.field_list)]
    existing = _read_fields(field_lists)
    target = env.config.autodoc_typehints_description_target
    new_fields = _parameter_fields(block.forms, existing, target)
    # With "description", a box keeps the type of its result only in special cases. The type is
    # then not repeated as a field.
    box_shows_result = env.config.autodoc_typehints == "description" and block.boxes[0].form.returns
    if not box_shows_result:
        new_fields += _result_fields(block.forms, existing, target)

    form_with_links = _merge_links(block.forms)
    field_nodes = [_field_node(env, name, field, form_with_links) for field in new_fields]
    if field_lists:
        field_lists[0].extend(field_nodes)
    elif field_nodes:
        content.append(nodes.field_list("", *field_nodes))


def _read_fields(field_lists: list[nodes.field_list]) -> _ExistingFields:
    existing = _ExistingFields(described=set(), typed=set())
    for words in _field_names(field_lists):
        kind = words[0]
        parameter_name = words[-1].lstrip("*")
        if len(words) > 1 and kind in _PARAMETER_FIELDS:
            existing.described.add(parameter_name)
        if len(words) > 2 or kind in _TYPE_FIELDS:
            existing.typed.add(parameter_name)
        if words in (["return"], ["returns"]):
            existing.describes_result = True
    return existing


def _field_names(field_lists: list[nodes.field_list]) -> list[list[str]]:
    """Return the words in each field's name: ``["param", "int", "x"]`` for ``:param int x:``."""
    names = []
    for field_list in field_lists:
        for field in field_list.children:
            if isinstance(field, nodes.field) and (words := field[0].astext().split()):
                names.append(words)
    return names


def _parameter_fields(
    forms: Sequence[Overload], existing: _ExistingFields, target: str
) -> list[_NewField]:
    """Return the fields that give the parameters their types.

    *target* is ``autodoc_typehints_description_target``. With "all", every parameter with a type is
    listed. Otherwise only those that the author describes get their type.
    """
    fields = []
    for name, types in _types_by_parameter(forms).items():
        if name not in existing.described:
            if target != "all":
                continue
            # Sphinx shows a type only beside its parameter's field, so add an empty one.
            fields.append(_NewField(f"param {name}", []))
        if name not in existing.typed:
            fields.append(_NewField(f"type {name}", types))
    return fields


def _types_by_parameter(forms: Sequence[Overload]) -> dict[str, list[str]]:
    types: dict[str, list[str]] = {}
    for form in forms:
        for parameter in form.parameters:
            if parameter.annotation:
                types.setdefault(parameter.name, []).append(parameter.annotation)
    return types


def _result_fields(
    forms: Sequence[Overload], existing: _ExistingFields, target: str
) -> list[_NewField]:
    """Return the ``rtype`` field if it is missing and autodoc's rules for *target* call for it."""
    types = [form.returns for form in forms if form.returns]
    if not types or "rtype" in existing.typed:
        return []
    returns_a_value = set(types) != {"None"}
    is_wanted = (
        target == "all"
        or existing.describes_result
        or (target == "documented_params" and returns_a_value)
    )
    if is_wanted:
        return [_NewField("rtype", types)]
    return []


def _merge_links(forms: Sequence[Overload]) -> Overload:
    """Return the first form with the links of all, because a field may join types from each."""
    links = {link for form in forms for link in form.links}
    return replace(forms[0], links=tuple(sorted(links)))


def _field_node(env: BuildEnvironment, name: str, field: _NewField, form: Overload) -> nodes.field:
    paragraph = nodes.paragraph()
    if field.types:
        paragraph += type_node(env, name, join_union(field.types), form)
        # Sphinx makes its own links in a type that is a single node of text. A second, empty child
        # makes it take the type as it is.
        paragraph += nodes.Text("")
    return nodes.field("", nodes.field_name("", field.name), nodes.field_body("", paragraph))
