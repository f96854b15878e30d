"""A form as an ``inspect.Signature`` that holds real objects and prints as written."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Any, cast

from .parameters import Parameter
from .values import Unresolved, annotation_object, default_object

_EMPTY = inspect.Parameter.empty


class _Parameter(inspect.Parameter):
    """A parameter that may be named ``in`` or ``from``."""

    text: str | None = None

    def __init__(self, name: str, *args: Any, **kwargs: Any) -> None:
        super().__init__("_", *args, **kwargs)
        self._name = name

    def __str__(self) -> str:
        return self.text or super().__str__()

    def _format(self, **options: Any) -> str:
        """What ``Signature.format`` calls in place of ``str`` from Python 3.14."""
        return self.text or super()._format(**options)  # type: ignore[misc]


class _BoundArguments(inspect.BoundArguments):
    __slots__ = ()

    def apply_defaults(self) -> None:
        """Add the defaults that can be passed on. One that is only text cannot."""
        signature = cast(TextSignature, self.signature)
        arguments, gap = {}, False  # After a gap, nothing can be passed by position.
        for name, p in signature.parameters.items():
            if name in self.arguments:
                arguments[name] = self.arguments[name]
            elif gap and p.kind in (p.POSITIONAL_ONLY, p.VAR_POSITIONAL):
                continue
            elif p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
                arguments[name] = () if p.kind is p.VAR_POSITIONAL else {}
            elif p.default is not _EMPTY and signature.can_apply(p, self):
                arguments[name] = p.default
            else:
                gap = True
        self.arguments = cast(Any, arguments)


class TextSignature(inspect.Signature):
    """A signature that may have a required parameter after an optional one."""

    returns: str | None = None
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
        """Whether passing a parameter's default is the same as leaving it out of this call."""
        return parameter.default is not ... and not isinstance(parameter.default, Unresolved)

    def format(self, **options: Any) -> str:
        returned = _EMPTY if self.returns else self.return_annotation
        plain: Any = inspect.Signature(
            list(self.parameters.values()),
            return_annotation=returned,
            __validate_parameters__=False,
        )
        text = plain.format(**options) if hasattr(plain, "format") else str(plain)
        return f"{text} -> {self.returns}" if self.returns else text

    def __str__(self) -> str:
        return self.format()


def as_signature(
    listed: Iterable[Parameter],
    returns: str | None,
    links: Mapping[str, str],
    values: Mapping[str, object],
) -> TextSignature:
    parameters: dict[str, _Parameter] = {}
    for source in listed:
        name = source.name
        while name in parameters:  # C++ lets a binding repeat a name; ``inspect`` cannot.
            name += "_"
        annotation: Any = _EMPTY
        default: Any = _EMPTY
        if source.annotation is not None:
            annotation = annotation_object(source.annotation, links)
        if source.default is not None:
            default = values.get(name, default_object(source.default, links))
        parameters[name] = _Parameter(name, source.kind, default=default, annotation=annotation)
        parameters[name].text = str(source).replace(source.name, name, 1)
    result = _EMPTY if returns is None else annotation_object(returns, links)
    signature = TextSignature(parameters.values(), return_annotation=result)
    signature.returns = returns
    return signature
