"""``self`` and ``cls``, which no finished form lists."""

from .._model import Kind, Overload, Parameter
from .._model.copying import copy_with
from .._model.parameters import POSITIONAL_ONLY


def starts_with_receiver(form: Overload, kind: Kind) -> bool:
    """Whether a form from text, where people may or may not write the receiver, has one."""
    first = form.parameters[0].name if form.parameters else ""
    usual = {"method": "self", "class": "self", "classmethod": "cls"}.get(kind)
    return first == usual or first.startswith("$")  # CPython writes ``$self`` and ``$module``.


def without_def_receiver(form: Overload, kind: Kind) -> Overload:
    """A form from a ``def`` statement, whose receiver is whatever comes first."""
    return without_receiver(form) if kind in ("method", "classmethod") else form


def without_receiver(form: Overload) -> Overload:
    """*form* without its first parameter, unless that is ``*args``, which holds others too."""
    if not form.parameters or not form.parameters[0].by_position:
        return form
    return copy_with(form, parameters=form.parameters[1:])


def with_receiver(form: Overload) -> Overload:
    """A method's form as it is called on the class."""
    name = "self_" if any(p.name == "self" for p in form.parameters) else "self"
    return copy_with(
        form, parameters=(Parameter(name, POSITIONAL_ONLY), *form.parameters), spread=False
    )
