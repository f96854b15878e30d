"""Add or remove a form's receiver, which is its ``self`` or ``cls`` parameter.

Some sources list the receiver and some do not. It is removed when a form is read, so that the
forms of all sources can be compared. It is added back only for ``inspect``, which lists it for a
method that is taken from its class.
"""

from .._model import Kind, Overload, Parameter
from .._model.copying import copy_with
from .._model.parameters import POSITIONAL_ONLY

_USUAL_RECEIVER_NAMES = {"method": "self", "class": "self", "classmethod": "cls"}


def starts_with_receiver(form: Overload, kind: Kind) -> bool:
    """Return whether the first parameter is named like the receiver of this *kind* of callable.

    This is for forms from a docstring or a schema, whose author may or may not list the receiver.
    """
    if not form.parameters:
        return False
    first_name = form.parameters[0].name
    # CPython's text signatures mark the receiver with a dollar, as in ``$self`` and ``$module``.
    return first_name == _USUAL_RECEIVER_NAMES.get(kind) or first_name.startswith("$")


def without_def_receiver(form: Overload, kind: Kind) -> Overload:
    """Return a form that was read from a ``def`` statement, without its receiver.

    The ``def`` of a method or a class method always lists the receiver first, under any name.
    """
    if kind in ("method", "classmethod"):
        return without_receiver(form)
    return form


def without_receiver(form: Overload) -> Overload:
    """Return the form without its first parameter, if that is a positional one.

    A leading ``*args`` stays, because it takes other arguments besides the receiver.
    """
    if not form.parameters or not form.parameters[0].by_position:
        return form
    return copy_with(form, parameters=form.parameters[1:])


def with_receiver(form: Overload) -> Overload:
    """Return a method's form as it is called on the class: ``(x)`` gives ``(self, /, x)``."""
    name = "self"
    if any(parameter.name == "self" for parameter in form.parameters):
        name = "self_"
    receiver = Parameter(name, POSITIONAL_ONLY)
    # ``spread`` refers to the first parameter, which is the receiver in the result.
    return copy_with(form, parameters=(receiver, *form.parameters), spread=False)
