"""Make one ``inspect.Signature`` for a callable that has several forms.

Programs such as ``unittest.mock`` expect a single signature, and check calls with its ``bind()``.
The forms ``(a: int)`` and ``(a: str, b: int = 1)``, for example, are merged into
``(a: int | str, b: int = 1)``. Refusing a valid call would break such a program, so ``bind()`` also
accepts calls that the printed signature does not show, such as those of a deprecated form.
"""

import contextlib
import enum
import inspect
import types
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from .._model import UNKNOWN, Convention, Overload
from .._model.forms import current_forms
from .._model.inspect_signature import TextSignature
from .._model.parameters import POSITIONAL_OR_KEYWORD
from .._objects.convention import convention_of
from .._objects.locate import is_from_standard_library
from .._registry.unwrap import ResolvedCallable
from .._signatures.combine import combine
from .._signatures.receiver import with_receiver

#: Either ``inspect.Signature.bind`` or ``inspect.Signature.bind_partial``.
_BindMethod = Callable[..., inspect.BoundArguments]


class ReceiverMode(enum.Enum):
    """How a merged signature treats the receiver, which is ``self`` or ``cls``."""

    #: The signature has ``self`` if the caller must pass it, as in ``Circle.contains(circle, p)``.
    AS_CALLED = enum.auto()
    #: The signature accepts calls both with and without ``self``.
    OPTIONAL = enum.auto()
    #: The signature lists ``self`` even though it is already bound, as ``getfullargspec`` expects.
    ALWAYS = enum.auto()


class _Merged(TextSignature):
    """A signature that prints the non-deprecated forms as one, but binds the calls of any form."""

    #: Every form that the callable accepts. They are tried in order for a call that the printed
    #: signature refuses.
    accepted_forms: Sequence[Overload] = ()
    #: The other keywords that a parameter can be passed by, such as ``{"dim": ("axis",)}``.
    synonyms: Mapping[str, tuple[str, ...]] = types.MappingProxyType({})

    def bind(self, /, *args: Any, **kwargs: Any) -> inspect.BoundArguments:
        return self._bind_with_fallback(inspect.Signature.bind, args, kwargs)

    def bind_partial(self, /, *args: Any, **kwargs: Any) -> inspect.BoundArguments:
        return self._bind_with_fallback(inspect.Signature.bind_partial, args, kwargs)

    def can_apply(self, parameter: inspect.Parameter, bound: inspect.BoundArguments) -> bool:
        """Return whether ``apply_defaults()`` may add the parameter's default to a bound call.

        Every form that fits the call must be able to take the added argument. With the forms
        ``(a: int, b=1)`` and ``(a: str, *, b=1)``, the call ``f(x)`` must not become ``f(x, 1)``,
        which the second form refuses.
        """
        if not super().can_apply(parameter, bound):
            return False
        bindings = self._bind_to_each_form(inspect.Signature.bind, bound.args, bound.kwargs)
        return all(_can_take_default(binding, parameter) for binding in bindings)

    def _bind_with_fallback(
        self, bind: _BindMethod, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> inspect.BoundArguments:
        """Bind a call to the printed signature, or else to the first form that accepts it.

        If no form accepts the call either, raise the ``TypeError`` of the printed signature.
        """
        try:
            return bind(self, *args, **kwargs)
        except TypeError:
            fallback = next(self._bind_to_each_form(bind, args, kwargs), None)
            if fallback is None:
                raise
            return fallback

    def _bind_to_each_form(
        self, bind: _BindMethod, args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Iterator[inspect.BoundArguments]:
        """Yield the bound arguments of a call for each form that accepts the call."""
        # The call ``f(axis=0)``, for example, uses the synonyms ``{"dim": "axis"}``.
        used_synonyms = {}
        for name, synonyms in self.synonyms.items():
            for synonym in synonyms:
                if synonym in kwargs:
                    used_synonyms[name] = synonym
        for form in self.accepted_forms:
            with contextlib.suppress(TypeError):
                signature = _signature_with_synonyms(form, used_synonyms)
                yield bind(signature, *args, **kwargs)


def _can_take_default(binding: inspect.BoundArguments, parameter: inspect.Parameter) -> bool:
    """Return whether a call that is bound to one form stays valid with one more argument.

    The argument is the default of *parameter*, which belongs to the merged signature.
    """
    form_parameter = binding.signature.parameters.get(parameter.name)
    if form_parameter is None or form_parameter.name in binding.arguments:
        return False
    if form_parameter.default is form_parameter.empty:
        return False
    # The merged signature decides whether the default is passed by position or by keyword, and the
    # form must allow that way of passing it.
    return form_parameter.kind in (parameter.kind, POSITIONAL_OR_KEYWORD)


def _signature_with_synonyms(form: Overload, synonyms: Mapping[str, str]) -> inspect.Signature:
    """Return the form's signature with its parameters renamed, as from ``dim`` to ``axis``.

    A parameter keeps its name if the form already has a parameter with the new name.
    """
    existing_names = {parameter.name for parameter in form.parameters}
    parameters = []
    for parameter in form.parameters:
        new_name = synonyms.get(parameter.name, parameter.name)
        if new_name in existing_names:
            parameters.append(parameter)
        else:
            parameters.append(replace(parameter, name=new_name))
    return Overload(tuple(parameters), links=form.links).signature


def merged_signature(
    call: ResolvedCallable, receiver_mode: ReceiverMode = ReceiverMode.AS_CALLED
) -> inspect.Signature:
    """Return one signature that binds the calls of all the callable's forms."""
    entry = call.entry
    printed_form = combine(_expand_forms(current_forms(entry.forms), call, receiver_mode))
    accepted_forms = _expand_forms(entry.forms + entry.hidden_forms, call, receiver_mode)
    # A function of the standard library may accept fewer arguments than its docstring requires,
    # unless a C calling convention such as ``METH_O`` fixes their number. Neither ``None`` nor the
    # default ``Convention()`` sets any limit on that number.
    if is_from_stdlib_docstring(call) and convention_of(call.subject) in (None, Convention()):
        lenient_forms = [_with_all_parameters_optional(form) for form in entry.forms]
        accepted_forms += _expand_forms(lenient_forms, call, receiver_mode)
    if receiver_mode is ReceiverMode.ALWAYS:
        printed_form = with_receiver(printed_form)
        accepted_forms = [with_receiver(form) for form in accepted_forms]

    printed = printed_form.signature_with(call.keywords)
    merged = _Merged(printed.parameters.values(), return_annotation=printed.return_annotation)
    merged.returns = printed_form.returns
    merged.accepted_forms = accepted_forms
    merged.synonyms = entry.synonyms
    return merged


def is_from_stdlib_docstring(call: ResolvedCallable) -> bool:
    """Return whether the forms were read from a docstring of the standard library.

    Those docstrings often do not mark an argument as optional. That of ``time.ctime`` says
    ``ctime(seconds)``, although ``time.ctime()`` is a valid call.
    """
    return call.entry.provenance.is_docstring_line and is_from_standard_library(call.subject)


def with_receiver_if_unbound(form: Overload, call: ResolvedCallable) -> Overload:
    """Return the form with ``self`` in front if it is a method that was taken from its class."""
    if call.unbound and form.kind == "method":
        return with_receiver(form)
    return form


def _with_all_parameters_optional(form: Overload) -> Overload:
    """Return the form with an unknown default for each required parameter: ``(x=...)``."""
    parameters = []
    for parameter in form.parameters:
        if parameter.required:
            parameters.append(replace(parameter, default=UNKNOWN))
        else:
            parameters.append(parameter)
    return replace(form, parameters=tuple(parameters))


def _expand_forms(
    forms: Sequence[Overload], call: ResolvedCallable, receiver_mode: ReceiverMode
) -> list[Overload]:
    """Return a separate form for each way in which the forms can be called, without duplicates.

    One form may stand for several parameter lists. ``([start,] stop)`` can be called as ``(stop)``,
    and PyTorch's ``(size: Sequence[int])`` as ``(*size: int)``. The results have ``self`` where the
    caller passes it.
    """
    variants = []
    for form in forms:
        for spelling in form.spellings:
            variants.append(spelling)
            if shorter_form := _without_leading_optionals(spelling):
                variants.append(shorter_form)
    expanded = [with_receiver_if_unbound(variant, call) for variant in variants]
    if receiver_mode is ReceiverMode.OPTIONAL:
        expanded += variants
    return list(dict.fromkeys(expanded))


def _without_leading_optionals(form: Overload) -> Overload | None:
    """Return ``(stop)`` for ``([start,] stop)``, or ``None`` if the form does not begin that way.

    Python cannot skip a positional parameter before a required one, so the shorter call needs a
    form of its own. A parameter that was written in brackets has an unknown default.
    """
    for index, parameter in enumerate(form.positional):
        if parameter.required and index > 0:
            return replace(form, parameters=form.parameters[index:])
        if not parameter.default_unknown:
            return None
    return None
