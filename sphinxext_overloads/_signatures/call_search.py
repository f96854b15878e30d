"""Find a call that one form takes, and that none of some others does.

For a given count of positional arguments, each argument is a choice: a keyword is passed or
not, and a value has one of the types of a union. The search makes the choices one by one, and
keeps only the distinct sets of forms that are still in the running.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._model.parameters import POSITIONAL_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .align import UNNAMED
from .relation import simple_types
from .type_parser import accepted_type
from .types import NONE, Type

#: Says whether a parameter of the first type may take a value of the second.
TypeTest = Callable[[Type, Type], bool]
#: Stands for any keyword that no form names.
OTHER_KEYWORD = "any_keyword"
#: Past this many sets, the search goes on with those that have the fewest forms.
_MOST_SETS = 1024


class PassedArgument(NamedTuple):
    #: The parameter that it is passed for.
    parameter: Parameter
    #: ``None`` if it is passed by position.
    keyword: str | None
    type: Type


ExampleCall = tuple[PassedArgument, ...]


def find_refused_call(
    form: Overload, others: Sequence[Overload], takes: TypeTest = lambda types, value: True
) -> ExampleCall | None:
    """A short call of *form* that *others* refuse or give another meaning; ``None`` if none is."""
    most = max((len(other.positional) for other in others), default=0)
    extra = max(most - len(form.positional), 0) + 1 if form.takes(VAR_POSITIONAL) else 0
    for count in range(len(form.positional) + extra + 1):
        too_few = any(p.required and not p.by_keyword for p in form.positional[count:])
        if not too_few and (call := _search(form, count, others, takes)) is not None:
            return call
    return None


def accepts(form: Overload, stated: Overload) -> bool:
    """Return whether *form* takes the calls of a *stated* form that pass all its parameters.

    Types do not count. Nor does a ``/`` that *stated* lacks, because stub generators omit it.
    """
    closed = max(_count_positional_only(form), _count_positional_only(stated))
    parameters = []
    for place, parameter in enumerate(stated.parameters):
        if place < closed and parameter.by_position:
            parameters.append(Parameter(f"arg{place}", POSITIONAL_ONLY))
        else:
            parameters.append(Parameter(parameter.name, parameter.kind))
    return find_refused_call(Overload(tuple(parameters)), [form]) is None


def _count_positional_only(form: Overload) -> int:
    return sum(parameter.kind is POSITIONAL_ONLY for parameter in form.parameters)


def _search(
    form: Overload, count: int, others: Sequence[Overload], takes: TypeTest
) -> ExampleCall | None:
    keywords = _keywords(form, count, others)
    running = frozenset(
        index
        for index, other in enumerate(others)
        if _takes_positions(other, form, count)
        and all(p.by_keyword and p.name in keywords for p in _unfilled(other, count) if p.required)
    )
    calls: dict[frozenset[int], ExampleCall] = {running: ()}
    for options in _choices(form, count, keywords, others, takes):
        later: dict[frozenset[int], ExampleCall] = {}
        for forms, call in calls.items():
            for argument, willing in options:
                later.setdefault(forms & willing, (*call, *argument))
        calls = dict(sorted(later.items(), key=lambda item: len(item[0]))[:_MOST_SETS])
    return calls.get(frozenset())


def _choices(
    form: Overload,
    count: int,
    keywords: dict[str, Parameter],
    others: Sequence[Overload],
    takes: TypeTest,
) -> Iterator[list[tuple[ExampleCall, frozenset[int]]]]:
    """For each argument: every way to pass it or leave it out, with the forms that allow that."""

    def passed(
        own: Parameter, keyword: str | None, theirs: list[Parameter | None]
    ) -> list[tuple[ExampleCall, frozenset[int]]]:
        return [
            (
                (PassedArgument(own, keyword, value),),
                frozenset(i for i, p in enumerate(theirs) if p and takes(accepted_type(p), value)),
            )
            # ``None`` comes last, because passing it in the wrong place may do no harm.
            for value in sorted(simple_types(accepted_type(own)), key=lambda each: each == NONE)
        ]

    for index in range(count):
        if own := _at(form, index):
            yield passed(own, None, [_at(other, index) for other in others])
    for name, own in keywords.items():
        theirs = [_called(other, name, count) for other in others]
        can_do_without = frozenset(i for i, p in enumerate(theirs) if not (p and p.required))
        left_out = [] if own.required else [((), can_do_without)]
        yield [*left_out, *passed(own, name, theirs)]


def _keywords(form: Overload, count: int, others: Sequence[Overload]) -> dict[str, Parameter]:
    """The keywords that can follow *count* arguments. Of ``**kwargs``, those that may matter."""
    names = [p.name for p in _unfilled(form, count) if p.by_keyword]
    if form.takes(VAR_KEYWORD):
        names += [
            *(p.name for other in others for p in other.parameters if p.by_keyword),
            OTHER_KEYWORD,
        ]
    return {name: p for name in names if (p := _called(form, name, count))}


def _takes_positions(other: Overload, form: Overload, count: int) -> bool:
    """Whether it takes so many, and none of them is a parameter that it has elsewhere."""
    if count and _at(other, count - 1) is None:
        return False
    names = {p.name for p in other.parameters if not p.stars}
    return not any(
        p.name in names
        and not UNNAMED.fullmatch(p.name)
        and (there := _at(other, index))
        and there.name != p.name
        for index, p in enumerate(form.positional[:count])
    )


def _unfilled(form: Overload, count: int) -> tuple[Parameter, ...]:
    return form.parameters[min(count, len(form.positional)) :]


def _at(form: Overload, index: int) -> Parameter | None:
    """The parameter that gets a positional argument."""
    if index < len(form.parameters) and form.parameters[index].by_position:
        return form.parameters[index]
    return next((p for p in form.parameters if p.kind is VAR_POSITIONAL), None)


def _called(form: Overload, name: str, count: int) -> Parameter | None:
    """The parameter that gets a keyword, after *count* positional arguments."""
    for index, p in enumerate(form.parameters):
        if p.name == name and p.by_keyword:
            return None if p.by_position and index < count else p
    return next((p for p in form.parameters if p.kind is VAR_KEYWORD), None)
