"""One signature that binds every call that any of several forms binds."""

from collections.abc import Iterable, Sequence

from .._model import UNKNOWN, Overload, Parameter, ParameterKind
from .._model.parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    VAR_KEYWORD,
    VAR_POSITIONAL,
)
from .scan import join_union


def combine(forms: Sequence[Overload]) -> Overload:
    """The tightest form that covers *forms*, none of which is spread.

    A position keeps a name only if the forms agree on it. From the first that they
    disagree on, positional arguments go to ``*args`` and the names become keywords.
    """
    if len(forms) == 1:
        return forms[0]
    taken = {p.name for form in forms for p in form.parameters if p.by_keyword}
    leading = _leading(forms, taken)
    placed = {p.name for p in leading}
    keywords: dict[str, list[Parameter]] = {}
    for form in forms:
        for p in form.parameters:
            if p.by_keyword and p.name not in placed:
                keywords.setdefault(p.name, []).append(p)
    every = [p for form in forms for p in form.parameters]
    overflow = [p for form in forms for p in form.positional[len(leading) :]]
    overflow += [p for p in every if p.kind is VAR_POSITIONAL]
    parameters = [*leading, *_variadic("args", VAR_POSITIONAL, overflow, taken)]
    for name, found in keywords.items():
        always = len(found) == len(forms) and all(p.kind is KEYWORD_ONLY for p in found)
        parameters.append(_combine(name, KEYWORD_ONLY, found, always))
    parameters += _variadic(
        "kwargs", VAR_KEYWORD, [p for p in every if p.kind is VAR_KEYWORD], taken
    )
    return Overload(
        tuple(parameters),
        _union(form.returns for form in forms),
        origin=forms[0].origin,
        kind=forms[0].kind,
        links=tuple(sorted({link for form in forms for link in form.links})),
    )


def _leading(forms: Sequence[Overload], taken: set[str]) -> list[Parameter]:
    positional = [form.positional for form in forms]
    variadic = [len(p) for f, p in zip(forms, positional, strict=True) if f.takes(VAR_POSITIONAL)]
    leading: list[Parameter] = []
    kind: ParameterKind = POSITIONAL_ONLY
    for index in range(min(variadic, default=max(map(len, positional)))):
        here = [(f, p[index]) for f, p in zip(forms, positional, strict=True) if index < len(p)]
        found = [p for _, p in here]
        keywords = {p.name for p in found if p.by_keyword}
        if len(keywords) > 1:
            break
        if keywords:
            name, kind = keywords.pop(), POSITIONAL_OR_KEYWORD
        else:
            same = all(p.name == found[0].name for p in found)
            name = _fresh(found[0].name if same else f"arg{index}", taken)
        if any(p.name == name for p in leading):
            break
        if kind is POSITIONAL_OR_KEYWORD and any(_clashes(f, p, name) for f, p in here):
            break
        leading.append(_combine(name, kind, found, len(found) == len(forms)))
    return leading


def _clashes(form: Overload, slot: Parameter, name: str) -> bool:
    """Whether a call of *form* can fill *slot* by position and pass *name* besides."""
    if slot.by_keyword:
        return False
    return form.takes(VAR_KEYWORD) or any(p.by_keyword and p.name == name for p in form.parameters)


def _variadic(
    usual: str, kind: ParameterKind, found: list[Parameter], taken: set[str]
) -> list[Parameter]:
    if not found:
        return []
    same = all(p.name == found[0].name and p.kind is kind for p in found)
    name = _fresh(found[0].name if same else usual, taken)
    return [Parameter(name, kind, _union(p.annotation for p in found))]


def _combine(name: str, kind: ParameterKind, found: list[Parameter], always: bool) -> Parameter:
    defaults = {p.default for p in found if p.default is not None}
    required = always and not defaults
    default = None if required else defaults.pop() if len(defaults) == 1 else UNKNOWN
    return Parameter(name, kind, _union(p.annotation for p in found), default)


def _fresh(name: str, taken: set[str]) -> str:
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def _union(annotations: Iterable[str | None]) -> str | None:
    listed = list(annotations)
    known = [annotation for annotation in listed if annotation]
    return join_union(known) if len(known) == len(listed) else None
