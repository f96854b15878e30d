"""Convert a call form to an ``inspect.Signature``.

The classes of ``inspect`` accept only what a Python ``def`` could declare. A compiled function may
have a parameter named ``from``, a required parameter after an optional one, or a default that is
known only as text. The subclasses here allow all that. They also print types and defaults as the
form spells them, and not as the repr of the objects.
"""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, cast

from .parameters import POSITIONAL_ONLY, VAR_KEYWORD, VAR_POSITIONAL, Parameter
from .values import Unresolved, annotation_object, default_object

_EMPTY = inspect.Parameter.empty


class _Parameter(inspect.Parameter):
    """An ``inspect.Parameter`` whose name may be a Python keyword, such as ``in`` or ``from``."""

    #: The text to print, such as ``size: int = 3``. ``None`` leaves the printing to ``inspect``.
    text: str | None = None

    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        # The base class rejects keywords, so give it a valid name and then set the real one.
        super().__init__("_", *args, **kwargs)
        self._name = name

    def __str__(self) -> str:
        return self.text or super().__str__()

    def _format(self, **options: Any) -> str:
        """Return the text to print. From Python 3.14, ``Signature`` calls this and not ``str``."""
        return self.text or super()._format(**options)  # type: ignore[misc]


class _BoundArguments(inspect.BoundArguments):
    """The result of ``TextSignature.bind``, which applies only the defaults that are usable."""

    __slots__ = ()

    def apply_defaults(self) -> None:
        """Add the default of each missing argument, if it can safely be passed to the function.

        Callers go on to call ``function(*bound.args, **bound.kwargs)``. A default that is known
        only as text would reach the function as a string, so its argument stays missing.
        """
        signature = cast(TextSignature, self.signature)
        arguments: dict[str, Any] = {}
        has_missing_argument = False
        for name, parameter in signature.parameters.items():
            if name in self.arguments:
                arguments[name] = self.arguments[name]
            elif has_missing_argument and parameter.kind in (POSITIONAL_ONLY, VAR_POSITIONAL):
                # Nothing can be passed by position after an argument that is missing.
                continue
            elif parameter.kind is VAR_POSITIONAL:
                arguments[name] = ()
            elif parameter.kind is VAR_KEYWORD:
                arguments[name] = {}
            elif parameter.default is not _EMPTY and signature.can_apply(parameter, self):
                arguments[name] = parameter.default
            else:
                has_missing_argument = True
        self.arguments = cast(Any, arguments)


class TextSignature(inspect.Signature):
    """An ``inspect.Signature`` that prints as its form does, and allows any order of parameters.

    For example, ``range([start,] stop)`` has a required parameter after an optional one.
    """

    #: The text to print for the return type. ``None`` leaves the printing to ``inspect``.
    returns: str | None = None
    #: ``inspect.Signature.bind`` creates its result from this class.
    _bound_arguments_cls = _BoundArguments

    def __init__(
        self,
        parameters: Iterable[inspect.Parameter] | None = None,
        *,
        return_annotation: Any = _EMPTY,
    ) -> None:
        super().__init__(
            list(parameters or ()),
            return_annotation=return_annotation,
            __validate_parameters__=False,
        )

    def can_apply(self, parameter: inspect.Parameter, bound: inspect.BoundArguments) -> bool:
        """Return whether passing a parameter's default has the same effect as omitting it.

        That is not certain for ``...`` or for a default that is only text. *bound* is the call in
        question, which a subclass that stands for several forms needs to see.
        """
        return parameter.default is not ... and not isinstance(parameter.default, Unresolved)

    def format(self, **options: Any) -> str:
        """Return the signature as text, with the return type spelt as in ``returns``."""
        if self.returns:
            return f"{self._format_with_inspect(_EMPTY, options)} -> {self.returns}"
        return self._format_with_inspect(self.return_annotation, options)

    def _format_with_inspect(self, return_annotation: Any, options: Mapping[str, Any]) -> str:
        """Return the text of a plain ``inspect.Signature`` that has the same parameters."""
        plain: Any = inspect.Signature(
            list(self.parameters.values()),
            return_annotation=return_annotation,
            __validate_parameters__=False,
        )
        # ``Signature.format`` exists only from Python 3.13.
        if hasattr(plain, "format"):
            return cast(str, plain.format(**options))
        return str(plain)

    def __str__(self) -> str:
        return self.format()


def as_signature(
    parameters: Iterable[Parameter],
    returns: str | None,
    links: Mapping[str, str],
    defaults: Mapping[str, object],
) -> TextSignature:
    """Return the signature that has a form's parameters and return type.

    *links* has the full name behind each short type name. *defaults* has, by parameter name, the
    defaults that the caller already holds as objects.
    """
    converted: dict[str, _Parameter] = {}
    for parameter in parameters:
        # A C++ binding can give two parameters the same name, but ``inspect`` keys them by name.
        name = parameter.name
        while name in converted:
            name += "_"
        annotation = _convert_annotation(parameter.annotation, links)
        default: Any = _EMPTY
        if parameter.default is not None:
            default = defaults.get(name, default_object(parameter.default, links))
        converted[name] = _Parameter(name, parameter.kind, default=default, annotation=annotation)
        converted[name].text = str(parameter).replace(parameter.name, name, 1)

    return_annotation = _convert_annotation(returns, links)
    signature = TextSignature(converted.values(), return_annotation=return_annotation)
    signature.returns = returns
    return signature


def _convert_annotation(text: str | None, links: Mapping[str, str]) -> Any:
    if text is None:
        return _EMPTY
    return annotation_object(text, links)
