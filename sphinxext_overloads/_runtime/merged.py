"""One signature for all the forms of a callable, for programs that bind calls to it."""

import contextlib
import inspect
import types
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

from .._model import UNKNOWN, Convention, Overload, Rank
from .._model.forms import current_forms
from .._model.inspect_signature import TextSignature
from .._model.parameters import POSITIONAL_OR_KEYWORD
from .._objects.convention import convention_of
from .._objects.locate import from_standard_library
from .._registry.unwrap import ResolvedCallable
from .._signatures.combine import combine
from .._signatures.receiver import with_receiver


class _Merged(TextSignature):
    """It prints the current forms as one, and binds every call that the function takes."""

    #: What is bound if the printed signature refuses a call, and what a default is checked on.
    shapes: Sequence[Overload] = ()
    synonyms: Mapping[str, tuple[str, ...]] = types.MappingProxyType({})

    def bind(self, /, *args: Any, **kwargs: Any) -> inspect.BoundArguments:
        return self._first_to_bind(inspect.Signature.bind, args, kwargs)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> inspect.BoundArguments:
        return self._first_to_bind(inspect.Signature.bind_partial, args, kwargs)

    def can_apply(self, parameter: inspect.Parameter, bound: inspect.BoundArguments) -> bool:
        """A default of one form may be an unknown keyword, or one too many, to another."""
        if not super().can_apply(parameter, bound):
            return False
        for other in self._bindings(inspect.Signature.bind, bound.args, bound.kwargs):
            twin = other.signature.parameters.get(parameter.name)
            if not twin or twin.name in other.arguments or twin.default is twin.empty:
                return False
            # It is passed by position or by keyword, as the printed signature has it.
            if twin.kind not in (parameter.kind, POSITIONAL_OR_KEYWORD):
                return False
        return True

    def _first_to_bind(self, bind: Any, args: Any, kwargs: Any) -> inspect.BoundArguments:
        try:
            bound: inspect.BoundArguments = bind(self, *args, **kwargs)
        except TypeError:
            if (other := next(self._bindings(bind, args, kwargs), None)) is None:
                raise
            return other
        return bound

    def _bindings(self, bind: Any, args: Any, kwargs: Any) -> Iterator[inspect.BoundArguments]:
        """The call as each shape binds it, under the keywords that the caller has chosen."""
        used = {
            name: each
            for name, others in self.synonyms.items()
            for each in others
            if each in kwargs
        }
        for shape in self.shapes:
            own = {p.name for p in shape.parameters}
            names = {name: synonym for name, synonym in used.items() if synonym not in own}
            parameters = (replace(p, name=names.get(p.name, p.name)) for p in shape.parameters)
            with contextlib.suppress(TypeError):
                yield bind(
                    Overload(tuple(parameters), links=shape.links).signature, *args, **kwargs
                )


def merged_signature(
    call: ResolvedCallable, receiver: Literal["as called", "either", "listed"] = "as called"
) -> inspect.Signature:
    """*receiver*: whether ``self`` is as it is called, may be left out, or is listed regardless."""

    def shapes(forms: Sequence[Overload]) -> list[Overload]:
        calls = [call, call._replace(unbound=False)] if receiver == "either" else [call]
        spelt = [
            shape for form in forms for each in form.spellings for shape in _bracket_shapes(each)
        ]
        return list(dict.fromkeys(as_called(shape, each) for each in calls for shape in spelt))

    shown, every = (
        combine(shapes(current_forms(call.entry.forms))),
        shapes(call.entry.forms + call.entry.hidden_forms),
    )
    if is_loosely_described(call) and convention_of(call.subject) in (None, Convention()):
        every += shapes(list(map(_all_optional, call.entry.forms)))
    if receiver == "listed":
        shown, every = with_receiver(shown), list(map(with_receiver, every))
    plain = shown.signature_with(call.keywords)
    merged = _Merged(plain.parameters.values(), return_annotation=plain.return_annotation)
    merged.returns, merged.shapes, merged.synonyms = shown.returns, every, call.entry.synonyms
    return merged


def is_loosely_described(call: ResolvedCallable) -> bool:
    """Python's own docstrings often leave out that an argument is optional, as ``bool(x)`` does."""
    return call.entry.rank is Rank.DOCSTRING and from_standard_library(call.subject)


def _all_optional(form: Overload) -> Overload:
    parameters = (replace(p, default=UNKNOWN) if p.required else p for p in form.parameters)
    return replace(form, parameters=tuple(parameters))


def as_called(form: Overload, call: ResolvedCallable) -> Overload:
    return with_receiver(form) if call.unbound and form.kind == "method" else form


def _bracket_shapes(form: Overload) -> Iterator[Overload]:
    """``([start,] stop)`` is also called as ``(stop)``."""
    yield form
    positional = form.positional
    required = next((i for i, p in enumerate(positional) if p.required), 0)
    if required and all(p.default_unknown for p in positional[:required]):
        yield replace(form, parameters=form.parameters[required:])
