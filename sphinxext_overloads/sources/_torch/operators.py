"""``torch.ops``: each registered schema is a form, just as it is written."""

from ..._model import Answer, Found, Origin, Overload, Rank, TypeQuality
from ..._model.loaded import find_loaded
from ..._objects.native import is_binder_function
from ..._objects.subject import Subject
from . import python_types
from .grammar import parse_schema


def registered_operator(subject: Subject) -> Answer | None:
    if not subject.native or not is_binder_function(subject.obj):
        return None
    fields = getattr(subject.obj, "__dict__", {})
    if "_opoverload" in fields:  # What ``torch.library.custom_op`` returns.
        fields = vars(fields["_opoverload"])
    if "_schema" in fields:
        schemas = [fields["_schema"]]
    elif "_qualified_op_name" in fields:
        schemas = find_loaded("torch._C._jit_get_schemas_for_operator")(
            fields["_qualified_op_name"]
        )
    else:
        return None
    forms = tuple(operator_form(str(schema), Origin("torch.ops")) for schema in schemas)
    return Answer(Rank.PYTORCH, Found(forms, wants="prose"), type_quality=TypeQuality.LINKED)


def operator_form(text: str, origin: Origin) -> Overload:
    schema = parse_schema(text)
    parameters = python_types.parameters(schema)
    returns = python_types.returned(schema.returns, "list[{}]")
    links = python_types.links([returns, *(p.annotation for p in parameters)])
    return Overload(parameters, None if returns == "..." else returns, origin=origin, links=links)
