"""The forms of any callable, as they are seen from outside its wrappers."""

import functools
import types
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from .._model import Entry, Overload
from .._objects.locate import try_import
from .._objects.subject import Subject
from .._objects.wrappers import PresetArguments, unwrap_layers
from .._signatures.bind import apply_partial
from .lookup import look_up
from .registry import AttributeResult, Registry


class ResolvedCallable(NamedTuple):
    subject: Subject
    entry: Entry
    #: Its methods still need an instance as their first argument.
    unbound: bool = False
    #: The keyword arguments that ``functools.partial`` holds.
    keywords: Mapping[str, Any] = types.MappingProxyType({})


def resolve_callable(registry: Registry, obj: Any, follow_wrapped: bool = True) -> ResolvedCallable:
    """The call of a callable or a dotted name."""
    if type(obj) is str:
        name, obj = obj, try_import(obj)
        result = look_up(registry, name, obj)
        if isinstance(result, AttributeResult):
            return ResolvedCallable(Subject("", name), Entry(name))
        # Otherwise the name may be that of a wrapper around something that has forms.
        if result.entry.forms or result.subject.native or not callable(obj):
            return ResolvedCallable(result.subject, result.entry, unbound=True)
    found = None
    for layer in unwrap_layers(obj, follow_wrapped):
        found = ResolvedCallable(
            layer.subject, registry.callable(layer.subject).entry, layer.unbound
        )
        if found.entry.forms:
            return functools.reduce(_after, layer.given, found)
    return found or ResolvedCallable(Subject("", type(obj).__name__), Entry(type(obj).__name__))


def _after(call: ResolvedCallable, given: PresetArguments) -> ResolvedCallable:
    """The call that is left once some arguments are given in advance."""
    forms, unlisted = (
        tuple(_left(each, call, given)) for each in (call.entry.forms, call.entry.hidden_forms)
    )
    entry = replace(call.entry, forms=forms, hidden_forms=unlisted)
    return ResolvedCallable(
        call.subject,
        entry,
        call.unbound and (not given.positional or 0 in given.skipped),
        {**call.keywords, **given.keywords},
    )


def _left(
    forms: Sequence[Overload], call: ResolvedCallable, given: PresetArguments
) -> Iterator[Overload]:
    count, keywords, skipped = given
    # A compiled class method is bound to its class already.
    in_python = type(call.subject.obj) is types.FunctionType
    for form in forms:
        needs_receiver = form.kind == "method" or (form.kind == "classmethod" and in_python)
        filled = max(count - 1, 0) if call.unbound and needs_receiver else count
        gaps = [place - (count - filled) for place in skipped]
        left = [apply_partial(spelling, filled, keywords, gaps) for spelling in form.spellings]
        if form.spread and not filled and left[0] and form.parameters[0].name not in keywords:
            yield replace(left[0], spread=True)
        else:
            yield from filter(None, left)
