"""Describe, parameter by parameter, how a form differs from the form that took its place.

These functions only put differences into words. ``form_changes.py`` decides whether any call
breaks, because another form may still take the calls that this one refuses.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._model import UNKNOWN, Overload, Parameter
from .._model.loaded import MISSING
from .._model.parameters import VAR_KEYWORD, VAR_POSITIONAL
from .._model.phrases import phrase
from .._model.values import literal_value
from .._signatures.align import parameter_mapping
from .._signatures.call_search import TypeTest
from .._signatures.relation import simple_types
from .._signatures.scan import split_union
from .._signatures.tidy import tidy_default
from .._signatures.type_parser import accepted_type, type_of
from .._signatures.types import Type
from .declared_types import BinderPair, DeclaredTypes, ReleaseClasses

#: Matches all but the last part of a qualified name: ``lib.Mode.`` in ``lib.Mode.fast``, and
#: ``geo::`` in ``geo::origin``. A part cannot start with a digit, so ``1.5`` does not match.
_QUALIFIER = re.compile(r"(?:[^\W\d]\w*(?:\.|::))+(?=[^\W\d])")


class Difference(NamedTuple):
    """One way in which a form or an attribute changed."""

    #: A key of ``CHANGE_CODES``, such as "parameter-removed".
    code: str
    #: The words for the user, such as "'margin' is gone".
    message: str


def find_restrictions(old: Overload, new: Overload, takes: TypeTest) -> Iterator[Difference]:
    """Yield each reason why the new form refuses calls that the old form took."""
    successors = parameter_mapping(old, new)
    for old_index, parameter in enumerate(old.parameters):
        successor = successors.get(parameter)
        if successor is not None:
            new_index = new.parameters.index(successor)
            yield from _find_parameter_restrictions(
                parameter, successor, old_index, new_index, takes
            )
        elif not _is_absorbed(parameter, new):
            yield Difference(
                "parameter-removed", phrase("{name} is gone", name=_quote_name(parameter))
            )
    for parameter in new.parameters:
        if parameter.required and parameter not in successors.values():
            yield Difference(
                "parameter-required",
                phrase("{name} is new, and required", name=_quote_name(parameter)),
            )


def _is_absorbed(old_parameter: Parameter, new_form: Overload) -> bool:
    """Return whether ``*args`` or ``**kwargs`` takes the argument of a parameter that is gone."""
    if old_parameter.stars:
        return False
    if old_parameter.by_keyword and not new_form.takes(VAR_KEYWORD):
        return False
    return not old_parameter.by_position or new_form.takes(VAR_POSITIONAL)


def _find_parameter_restrictions(
    old: Parameter, new: Parameter, old_index: int, new_index: int, takes: TypeTest
) -> Iterator[Difference]:
    """Yield what a parameter has lost: its keyword, its position, its default or some types."""
    name = _quote_name(old)
    if old.by_keyword and not new.by_keyword:
        message = phrase("{name} is now positional-only", name=name)
        yield Difference("parameter-positional-only", message)
    elif old.by_keyword and new.name != old.name:
        message = phrase("{name} is now named {new_name}", name=name, new_name=repr(new.name))
        yield Difference("parameter-renamed", message)

    if old.by_position and not new.by_position:
        yield Difference("parameter-keyword-only", phrase("{name} is now keyword-only", name=name))
    elif old.by_position and new_index != old_index:
        message = phrase(
            "{name} moved from place {old} to {new}",
            name=name,
            old=old_index + 1,
            new=new_index + 1,
        )
        yield Difference("parameter-moved", message)

    if new.required and not old.required:
        yield Difference("parameter-required", phrase("{name} is now required", name=name))
    refused_types = format_refused_types(accepted_type(old), accepted_type(new), takes)
    if refused_types:
        message = phrase("{name} no longer takes {type}", name=name, type=refused_types)
        yield Difference("type-narrowed", message)


def find_refusals_of_none(
    old: Overload, new: Overload, new_forms: Sequence[Overload], binders: BinderPair
) -> Iterator[Difference]:
    """Yield a difference for each parameter of type ``object`` that has stopped taking ``None``.

    Most binders take ``None`` for ``object``, but some take it only for ``object | None``. So the
    same signature may refuse it after a library has moved to another binder.
    """
    if binders.new.object_takes_none:
        return
    for parameter, successor in parameter_mapping(old, new).items():
        if successor.stars or successor.annotation != "object" or successor.default == "None":
            continue
        # Another of the new forms may take ``None`` for this parameter.
        counterparts = (parameter_mapping(new, other).get(successor) for other in new_forms)
        if any(counterpart and _names_none(counterpart) for counterpart in counterparts):
            continue
        message = phrase("{name} no longer takes {type}", name=_quote_name(parameter), type="None")
        took_any_object = bool(binders.old.binder) and binders.old.object_takes_none
        if _names_none(parameter):
            yield Difference("type-narrowed", message)
        elif took_any_object and parameter.annotation == "object":
            # The old binder let ``None`` through, but the function may have refused it.
            yield Difference("type-changed", message)


def _names_none(parameter: Parameter) -> bool:
    return parameter.default == "None" or "None" in split_union(parameter.annotation or "")


def find_extensions(old: Overload, new: Overload, declared: DeclaredTypes) -> Iterator[Difference]:
    """Yield each way in which the new form takes new calls, or declares other types."""
    successors = parameter_mapping(old, new)
    for parameter in new.parameters:
        if not parameter.required and parameter not in successors.values():
            yield Difference(
                "parameter-added", phrase("{name} is new", name=_quote_name(parameter))
            )
    for parameter, successor in successors.items():
        if message := _describe_new_ways_to_pass(parameter, successor):
            yield Difference("parameter-relaxed", message)
        if declared.differ(accepted_type(parameter), accepted_type(successor)):
            name, annotation = repr(successor.name), successor.annotation
            yield Difference(
                "type-changed", phrase("{name} now takes {type}", name=name, type=annotation)
            )


def _describe_new_ways_to_pass(old: Parameter, new: Parameter) -> str:
    """Return words for the ways to pass an argument that only the new parameter allows, or ""."""
    name = repr(new.name)
    is_now_named = new.by_keyword and not old.by_keyword
    is_now_positional = new.by_position and not old.by_position
    if old.required and not new.required:
        if is_now_named:
            return phrase("{name} can now be left out and named", name=name)
        if is_now_positional:
            return phrase("{name} can now be left out and passed by position", name=name)
        return phrase("{name} can now be left out", name=name)
    if is_now_named:
        return phrase("{name} can now be named", name=name)
    return phrase("{name} can now be passed by position", name=name) if is_now_positional else ""


def find_other_changes(
    old: Overload, new: Overload, classes: ReleaseClasses
) -> Iterator[Difference]:
    """Yield the changes that do not affect which calls work: defaults, result and deprecation."""
    for parameter, successor in parameter_mapping(old, new).items():
        if values_differ(parameter.default, successor.default):
            message = phrase(
                "the default of {name} is now {value}",
                name=repr(successor.name),
                value=successor.default,
            )
            yield Difference("default-changed", message)
    if classes.types_differ(type_of(old.returns), type_of(new.returns)):
        yield Difference("return-changed", phrase("it now returns {type}", type=new.returns))
    if new.deprecated and not old.deprecated:
        yield Difference("deprecated", "this form is now deprecated")


def format_refused_types(old: Type, new: Type, takes: TypeTest) -> str:
    """Return the alternatives of the old type that the new type does not take, as a union.

    For ``int | str | None`` and ``int``, the result is ``"None | str"``. It is ``""`` if the new
    type takes them all.
    """
    refused = [old_type.recorded for old_type in simple_types(old) if not takes(new, old_type)]
    return " | ".join(sorted(refused))


def values_differ(old: str | None, new: str | None) -> bool:
    """Return whether two defaults or values, given as text, are certain to be different.

    Literals are compared by value, so ``1.0`` equals ``1``. Names are compared without their
    qualifiers, so ``Mode.fast`` equals ``lib.Mode.fast``.
    """
    if old == new or not old or not new or UNKNOWN in (old, new):
        return False
    old_value = literal_value(old)
    new_value = literal_value(new)
    if old_value is MISSING and new_value is MISSING:
        old_words, new_words = (
            _QUALIFIER.sub("", tidy_default(each)).split() for each in (old, new)
        )
        # One side may be the repr ``DataType(string)`` of the call ``utf8()`` on the other.
        if all("(" in each for each in (old, new)) and old[0].isupper() != new[0].isupper():
            return False
        return old_words != new_words
    if old_value is MISSING or new_value is MISSING:
        # A name such as ``MAX_SIZE`` may stand for the other side's literal, unless that is None.
        return None in (old_value, new_value)
    return bool(old_value != new_value)


def _quote_name(parameter: Parameter) -> str:
    """Return a parameter's name as a message shows it: ``'size'`` or ``'**options'``."""
    return repr(parameter.stars + parameter.name)
