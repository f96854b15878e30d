"""Convert an ``inspect.Signature`` to a form.

A signature holds its annotations and defaults as live objects, while a form holds them as text.
Every source that gets a signature from ``inspect`` converts it here.
"""

import inspect
from collections.abc import Mapping
from typing import Any

from .._model import UNKNOWN, Overload, Parameter
from .._model.parameters import ELLIPSIS
from .._signatures.tidy import tidy_form


def form_from_signature(
    signature: inspect.Signature,
    implementation_parameters: Mapping[str, inspect.Parameter] | None = None,
) -> Overload:
    """Return the tidied form for a signature. A receiver such as ``self`` is not removed.

    For a ``typing.overload`` definition, pass the parameters of the function that implements it.
    A default that the overload writes as ``...`` is then taken from the implementation.
    """
    parameters = []
    for parameter in signature.parameters.values():
        default = _format_default(parameter, implementation_parameters)
        annotation = _format_annotation(parameter.annotation)
        parameters.append(Parameter(parameter.name, parameter.kind, annotation, default))
    returns = _format_annotation(signature.return_annotation)
    return tidy_form(Overload(tuple(parameters), returns))


def _format_default(
    parameter: inspect.Parameter, implementation_parameters: Mapping[str, inspect.Parameter] | None
) -> str | None:
    """Return the text of a parameter's default, or ``None`` if it has no default."""
    if parameter.default is parameter.empty:
        return None
    if parameter.default is not ...:
        return repr(parameter.default)
    if not implementation_parameters:
        return ELLIPSIS  # Outside an overload, the default really is the ``Ellipsis`` object.
    implemented = implementation_parameters.get(parameter.name)
    if implemented is None or implemented.default is parameter.empty or implemented.default is ...:
        return UNKNOWN
    return repr(implemented.default)


def _format_annotation(annotation: Any) -> str | None:
    """Return the text of an annotation, or ``None`` if there is no annotation."""
    if annotation is inspect.Parameter.empty:
        return None
    if isinstance(annotation, str):
        return annotation
    # ``typing`` prints a type variable as ``~T``, and a quoted name as ``ForwardRef('Point')``.
    return inspect.formatannotation(annotation).replace("~", "").replace("ForwardRef", "")
