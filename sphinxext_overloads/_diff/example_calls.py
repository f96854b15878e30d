"""Write out a call that a new release refuses, so that the user can see what a change breaks.

No real values are known, so each argument is a placeholder with the name of the old parameter
that it was passed for: ``lib.bounds(<points>, margin=<margin: float>)``.
"""

from .._model import Parameter
from .._signatures.call_search import ExampleCall
from .._signatures.relation import is_uninformative, simple_types
from .._signatures.type_parser import accepted_type
from .._signatures.types import NONE, Type


def format_example_call(name: str, call: ExampleCall, *, show_types: bool) -> str:
    """Return the text of a call of the function *name*.

    With *show_types*, each placeholder shows the type of its argument. Without it, the type is
    shown only where the parameter takes several, since the call may fail for just one of them.
    """
    arguments = []
    for parameter, keyword, argument_type in call:
        show_type = show_types or _takes_several_types(parameter)
        text = _format_placeholder(parameter, argument_type, show_type=show_type)
        if keyword:
            text = f"{keyword}={text}"
        arguments.append(text)
    return f"{name}({', '.join(arguments)})"


def _format_placeholder(parameter: Parameter, argument_type: Type, *, show_type: bool) -> str:
    """Return ``None``, ``<margin: float>`` or ``<margin>``."""
    if argument_type == NONE:
        return "None"
    if show_type and not is_uninformative(argument_type):
        return f"<{parameter.name}: {argument_type.recorded}>"
    return f"<{parameter.name}>"


def _takes_several_types(parameter: Parameter) -> bool:
    """Return whether the parameter takes more than one type, not counting ``None``."""
    alternatives = simple_types(accepted_type(parameter))
    return sum(alternative != NONE for alternative in alternatives) > 1
