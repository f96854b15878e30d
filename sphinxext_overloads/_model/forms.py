"""A call form.

Types and defaults are text, because many real signatures are not valid Python.
"""

from __future__ import annotations

import inspect
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from .copying import copy_with
from .inspect_signature import as_signature
from .parameters import KEYWORD_ONLY, POSITIONAL_ONLY, VAR_POSITIONAL, Parameter, ParameterKind

Kind: TypeAlias = Literal["function", "method", "static", "classmethod", "class"]
KINDS: tuple[Kind, ...] = get_args(Kind)

#: The notice of a deprecated form whose source gives no advice.
DEPRECATED = "Deprecated."
_ANY_NAMES = ("args", "kwargs", "kwds", "kw")
_ANY_TYPES = (None, "Any", "typing.Any", "object")


@dataclass(frozen=True, slots=True)
class Origin:
    """Where a form was read: the source's name, and the file and line if it has them."""

    source: str = ""
    file: str | None = None
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Overload:
    """One way to call something. It never lists ``self``; ``str()`` is the text shown."""

    parameters: tuple[Parameter, ...] = ()
    returns: str | None = None
    doc: str = ""
    #: ``None``, or the notice, which is never empty.
    deprecated: str | None = None
    origin: Origin = Origin()
    kind: Kind = "function"
    #: The one positional parameter, a list of ints, may also be given as ``f(4, 1)``.
    spread: bool = False
    #: The full name behind each short type name: ``(("Tensor", "torch.Tensor"),)``.
    links: tuple[tuple[str, str], ...] = ()
    #: It is an ``async def``: ``returns`` is what awaiting the result gives.
    asynchronous: bool = False

    @property
    def signature(self) -> inspect.Signature:
        """This form for :mod:`inspect`, with real objects where they resolve safely."""
        return self.signature_with({})

    def signature_with(self, defaults: Mapping[str, object]) -> inspect.Signature:
        """The same, for a caller that holds some *defaults* as objects already."""
        return as_signature(self.parameters, self.returns, dict(self.links), defaults)

    @property
    def spellings(self) -> tuple[Overload, ...]:
        """This form, then its spread spelling if it has one."""
        if not self.spread:
            return (self,)
        first, *rest = self.parameters
        spread = Parameter(first.name, VAR_POSITIONAL, "int")
        return self, replace(self, parameters=(spread, *rest), spread=False)

    @property
    def positional(self) -> list[Parameter]:
        # The kinds of parameter are ordered as they stand in a signature.
        return [parameter for parameter in self.parameters if parameter.kind < VAR_POSITIONAL]

    @property
    def typed(self) -> bool:
        return self.returns is not None or any(p.annotation for p in self.parameters)

    @property
    def placeholder(self) -> bool:
        """Whether this is ``(*args, **kwargs)`` or ``(*args)``, which says nothing."""
        return (
            bool(self.parameters)
            and self.parameters[0].stars == "*"
            and all(
                p.stars and p.name in _ANY_NAMES and p.annotation in _ANY_TYPES
                for p in self.parameters
            )
        )

    def with_doc(self, doc: str) -> Overload:
        return self if doc == self.doc else copy_with(self, doc=doc)

    def takes(self, kind: ParameterKind) -> bool:
        return any(p.kind is kind for p in self.parameters)

    def items(self) -> Iterator[Parameter | str]:
        """The parameters, with ``"/"`` and ``"*"`` where Python writes them."""
        last = None
        for parameter in self.parameters:
            if last is POSITIONAL_ONLY and parameter.kind is not POSITIONAL_ONLY:
                yield "/"
            if parameter.kind is KEYWORD_ONLY and last not in (KEYWORD_ONLY, VAR_POSITIONAL):
                yield "*"
            yield parameter
            last = parameter.kind
        if last is POSITIONAL_ONLY:
            yield "/"

    def __str__(self) -> str:
        text = f"({', '.join(map(str, self.items()))})"
        return text if self.returns is None else f"{text} -> {self.returns}"


def current_forms(forms: Sequence[Overload]) -> list[Overload]:
    """The forms that are not deprecated, or all of them if there is no other."""
    return [form for form in forms if not form.deprecated] or list(forms)
