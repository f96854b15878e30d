"""Write the notice that tells the reader of a deprecated PyTorch form what to call instead.

PyTorch marks forms as deprecated, but has no message for them. The advice is worked out by
comparing a deprecated form with the current ones.
"""

from collections.abc import Sequence

from ..._model import DEPRECATED, Overload
from ..._model.forms import current_forms
from ..._model.phrases import phrase
from ..._signatures.scan import parse_bracketed
from .grammar import OperatorSchema


def advise_replacement_call(
    deprecated: OperatorSchema,
    replacement: str,
    current_schemas: Sequence[OperatorSchema],
    *,
    is_method: bool,
) -> str:
    """Return the notice for an entry of ``deprecated.yaml``.

    Such an entry has a *replacement*, which is the C++ call that the deprecated form makes. For
    ``add(Tensor self, Scalar alpha, Tensor other)`` that is ``add(self, other, alpha)``, and the
    notice is "Call add(input, other, alpha=alpha) instead."
    """
    name, values = parse_bracketed(replacement, "(") or ("", [])
    for schema in current_schemas:
        if schema.name == name and _accepts_values(schema, values, deprecated):
            arguments = _spell_python_arguments(schema, values, is_method=is_method)
            return phrase("Call {call} instead.", call=f"{name}({', '.join(arguments)})")
    return DEPRECATED


def _accepts_values(schema: OperatorSchema, values: list[str], deprecated: OperatorSchema) -> bool:
    """Return whether the values of a replacement call fit *schema* in number and in type.

    A value is either the name of an argument of the *deprecated* schema, or a literal such as
    ``1``. A literal is assumed to fit.
    """
    if len(schema.arguments) != len(values):
        return False
    value_types = {argument.name: argument.type for argument in deprecated.arguments}
    for argument, value in zip(schema.arguments, values, strict=True):
        if value in value_types and value_types[value] != argument.type:
            return False
    return True


def _spell_python_arguments(
    schema: OperatorSchema, values: list[str], *, is_method: bool
) -> list[str]:
    """Return the values of a C++ call as the arguments that a Python caller would write."""
    python_arguments = []
    for argument, value in zip(schema.arguments, values, strict=True):
        if is_method and value == "self":
            continue
        if argument in schema.keywords:
            if value != argument.default:
                python_arguments.append(f"{argument.name}={value}")
        elif value == "self":
            python_arguments.append("input")  # This is what PyTorch's functions call ``self``.
        else:
            python_arguments.append(value)
    return python_arguments


def advise_renamed_parameter(deprecated: Overload, forms: list[Overload]) -> str:
    """Return the notice for a deprecated form that differs from a current one in one parameter.

    For ``Tensor.cuda`` the notice is "Pass non_blocking in place of async." If no current form is
    that close, the notice only says that the form is deprecated.
    """
    for form in current_forms(forms):
        if len(form.parameters) != len(deprecated.parameters):
            continue
        pairs = zip(deprecated.parameters, form.parameters, strict=True)
        differences = [(old, new) for old, new in pairs if old != new]
        if len(differences) == 1:
            old, new = differences[0]
            return phrase("Pass {new} in place of {old}.", new=new.name, old=old.name)
    return DEPRECATED
