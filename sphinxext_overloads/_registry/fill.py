"""What a lesser source may add to the true forms: names, types, defaults, a split by type."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from .._docstrings.match import FormMatcher
from .._model import UNKNOWN, Answer, Overload, Parameter, Rank
from .._model.parameters import KEYWORD_ONLY, VAR_KEYWORD
from .._signatures.align import UNNAMED, align, is_unnamed
from .._signatures.compare import form_similarity, same_shape
from .._signatures.cxx import is_container, is_cxx
from .._signatures.scan import join_union, private_names

#: It chooses between a form's own type and that of a less trusted source.
_Choice = Callable[[str | None, str | None], str | None]
_ANYTHING = ("object", "Any")
_CONTAINERS = "list dict tuple set Sequence Iterable Iterator Callable".split()


def is_vague(annotation: str) -> bool:
    """Return whether a type is ``object`` or a bare container, which a stub may refine."""
    return annotation in _ANYTHING or annotation in _CONTAINERS


def has_gaps(form: Overload) -> bool:
    """Return whether a stub could add something to a form."""
    types = [form.returns, *(parameter.annotation for parameter in form.parameters)]
    if any(each is None or is_vague(each) or is_cxx(each) for each in types):
        return True
    return any(each.default_unknown or is_unnamed(each) for each in form.parameters)


def fill(forms: Sequence[Overload], lesser: Answer, may_refine: bool = True) -> list[Overload]:
    """Return the forms with what a less trusted answer adds.

    Only a stub lends names. With *may_refine*, it also refines ``object`` and bare containers.
    """
    from_stub, others = lesser.rank is Rank.STUB, lesser.found.forms
    better: _Choice = _first_known
    if from_stub:
        better = refine_type if may_refine else replace_cxx_type
    filled = []
    for form in forms:
        twins = [other for other in others if same_shape(form, other)]
        rivals = [other for other in forms if same_shape(form, other)] if twins else []
        if form.typed and (len(twins) > 1 or len(rivals) > 1):
            # Only types tell these apart, so each side must be the other's closest.
            closest = max((form_similarity(form, twin) for twin in twins), default=0)
            twins = [
                t
                for t in twins
                if form_similarity(form, t) == closest == max(form_similarity(r, t) for r in rivals)
            ]
        elif twins and len(forms) == 1 and from_stub:
            twins = list(others)  # All are variants of the one form, so all must agree.
        elif (
            from_stub
            and len(forms) == len(others) == 1
            and _has_no_other_parameters(others[0], form)
        ):
            twins = list(others)
        if twins and from_stub and not form.deprecated and all(t.deprecated for t in twins):
            form = replace(form, deprecated=twins[0].deprecated)
        if twins and from_stub and all(twin.asynchronous for twin in twins):
            form = replace(form, asynchronous=True)
        filled.append(_fill(form, twins, from_stub, better) if twins and has_gaps(form) else form)
    return filled


def _has_no_other_parameters(stub: Overload, form: Overload) -> bool:
    """Return whether a stub is the form without some parameters, as an outdated one may be."""
    names = {parameter.name for parameter in form.parameters}
    return all(parameter.name in names for parameter in stub.parameters)


def with_returns(forms: Sequence[Overload], lesser: Answer) -> list[Overload]:
    """PyTorch's parser knows no results, and one of its forms may be several in a stub."""
    matcher, filled = FormMatcher(forms), []
    for form in forms:
        near = [other for other in lesser.forms if matcher.distance(other, form)]
        results = [other.returns for other in near or lesser.forms if other.returns]
        filled.append(replace(form, returns=form.returns or join_union(results) or None))
    return filled


def with_meant_defaults(form: Overload, written: Sequence[Overload]) -> Overload:
    """To PyTorch's parser, ``None`` means left out. The docstring says what is used then."""
    parameters = []
    for p in form.parameters:
        meant = _agreed(q.default for each in written for q in each.parameters if q.name == p.name)
        known = p.default == "None" and meant and meant != UNKNOWN
        parameters.append(replace(p, default=meant) if known else p)
    return replace(form, parameters=tuple(parameters))


def with_written(form: Overload, written: Overload) -> Overload:
    """An object's own form, with what its docstring adds and it does not contradict.

    That is a default which it does not know, and the keywords that its ``**kwargs`` takes.
    """
    defaults = {p.name: p.default for p in written.parameters if p.default}
    own = [
        replace(p, default=defaults.get(p.name, p.default)) if p.default_unknown else p
        for p in form.parameters
    ]
    # One that stands where the form has a parameter of another name is that parameter.
    later = written.parameters[len(form.positional) :] if form.takes(VAR_KEYWORD) else ()
    known = {p.name for p in own}
    named = [
        replace(p, kind=KEYWORD_ONLY)
        for p in later
        if p.by_keyword and p.default and p.name not in known
    ]
    own[-1:-1] = named
    return replace(form, parameters=tuple(own), origin=written.origin if named else form.origin)


def split_by_type(forms: Sequence[Overload], stub: Answer) -> list[Overload]:
    """Each untyped form as the typed forms that its binder's own stub gives for it."""
    result = []
    for form in forms:
        untyped = form.parameters and not any(p.annotation for p in form.parameters)
        twins = [t for t in stub.forms if untyped and same_shape(form, t)]
        result += [
            replace(_fill(form, [twin], True, refine_type), origin=twin.origin) for twin in twins
        ] or [form]
    return result


def replace_cxx_type(own: str | None, stub: str | None) -> str | None:
    """A stub's type fills a gap, and says which Python class a C++ name is."""
    if not (own and stub and is_cxx(own)):
        return own or stub
    gave_up = (
        is_cxx(stub)
        or stub.count("...") > own.count("...")
        or re.search(r"\b(Any|object)\b", stub)
        or private_names(stub)
    )
    # A container that is printed as C++ has no conversion, so no ``list`` will do for it.
    unconverted = is_container(own) and ("[" in stub or is_vague(stub))
    return own if gave_up or unconverted else stub


def refine_type(own: str | None, stub: str | None) -> str | None:
    """Return the stub's type where it says more than ``object`` or ``list`` does."""
    if not (own and stub and is_vague(own)):
        return replace_cxx_type(own, stub)
    if private_names(stub) or stub in _ANYTHING:
        return own
    return stub if own in _ANYTHING or stub.startswith(f"{own}[") else own


def _first_known(own: str | None, other: str | None) -> str | None:
    return own or other


def _fill(form: Overload, twins: list[Overload], from_stub: bool, better: _Choice) -> Overload:
    taken = {p.name for p in form.parameters}
    parameters = []
    pairs = [pair for twin in twins for pair in align(form, twin) if pair.has_same_stars]
    for parameter in form.parameters:
        others = [p.right for p in pairs if p.left is parameter and not p.is_renamed_keyword]
        name, default = parameter.name, parameter.default
        lent = (
            _agreed(other.name for other in others) if from_stub and is_unnamed(parameter) else None
        )
        if lent and lent not in taken and not UNNAMED.fullmatch(lent):
            name = lent
        if parameter.default_unknown:
            default = _agreed(other.default for other in others) or default
        annotation = better(parameter.annotation, _agreed(other.annotation for other in others))
        parameters.append(Parameter(name, parameter.kind, annotation, default))
    returns = better(form.returns, _agreed(twin.returns for twin in twins))
    return replace(form, parameters=tuple(parameters), returns=returns)


def _agreed(values: Iterable[str | None]) -> str | None:
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None
