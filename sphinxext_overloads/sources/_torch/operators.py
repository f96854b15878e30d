"""Find the forms of the operators in ``torch.ops``, including those that libraries register.

Such an operator is called exactly as its schemas say, without the changes that PyTorch's generator
makes for ``torch.add`` and its like. So each schema is one form, and ``self`` keeps its name.
"""

from typing import Any

from ..._model import Answer, Found, Origin, Overload, Rank, TypeQuality
from ..._model.loaded import find_loaded
from ..._objects.native import is_binder_function
from ..._objects.subject import Subject
from . import python_types
from .grammar import parse_schema


def registered_operator_answer(subject: Subject) -> Answer | None:
    """Return the forms of an operator in ``torch.ops``, or ``None`` for any other subject."""
    if not subject.native or not is_binder_function(subject.obj):
        return None
    schemas = _find_schemas(subject.obj)
    if schemas is None:
        return None
    forms = tuple(operator_form(str(schema), Origin("torch.ops")) for schema in schemas)
    return Answer(
        Rank.OPERATOR_SCHEMA, Found(forms, wants="prose"), type_quality=TypeQuality.LINKED
    )


def _find_schemas(operator: Any) -> list[Any] | None:
    """Return PyTorch's schema objects for an operator, or ``None`` if the object is not one."""
    attributes = getattr(operator, "__dict__", {})
    if "_opoverload" in attributes:
        # The result of ``torch.library.custom_op`` wraps the operator that it registered.
        attributes = vars(attributes["_opoverload"])
    if "_schema" in attributes:
        # The object is a single overload, such as ``torch.ops.aten.add.Tensor``.
        return [attributes["_schema"]]
    if "_qualified_op_name" in attributes:
        # The object stands for all the overloads of a name, as ``torch.ops.aten.add`` does.
        get_schemas = find_loaded("torch._C._jit_get_schemas_for_operator")
        return list(get_schemas(attributes["_qualified_op_name"]))
    return None


def operator_form(text: str, origin: Origin) -> Overload:
    """Return the form that a schema has in ``torch.ops``.

    ``aten::neg(Tensor self) -> Tensor`` gives ``(self: Tensor) -> Tensor``.
    """
    schema = parse_schema(text)
    parameters = python_types.make_parameters(schema.positional, schema.keywords)
    returns: str | None = python_types.return_type(schema.returns, python_types.LIST_AS_LIST)
    if returns == "...":  # A schema that ends in ``-> ...`` may return anything.
        returns = None
    links = python_types.find_links(parameters, returns)
    return Overload(tuple(parameters), returns, origin=origin, links=links)
