"""Find a call that one form accepts and that a set of other forms all refuse.

``diff`` uses such a call to show that a new release breaks callers, and ``check`` to show that a
stub disagrees with the compiled code. For example, ``f(a=1)`` works with ``(a)`` but with neither
``(a, /)`` nor ``(b)``.

There are too many possible calls to try them all. So, for each count of positional arguments, the
search builds calls one argument at a time. Each argument is a choice: a keyword is passed or
omitted, and a value has one of the types of a union. A partly built call matters only for which of
the other forms still accept it, so the search keeps one call for each such set of forms. A call
whose set is empty at the end is the result.
"""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .._model import UNKNOWN, Overload, Parameter, ParameterKind
from .._model.parameters import POSITIONAL_ONLY, VAR_KEYWORD, VAR_POSITIONAL
from .align import GENERATED_NAME
from .relation import simple_types
from .type_parser import accepted_type
from .types import NONE, Type

#: A function that says whether a parameter of the first type may take a value of the second.
TypeTest = Callable[[Type, Type], bool]
#: The keyword that an example call passes to ``**kwargs``, to stand for any that no form names.
OTHER_KEYWORD = "any_keyword"
#: The most partly built calls that the search keeps, because their number can grow exponentially.
_MAX_PARTIAL_CALLS = 1024


class PassedArgument(NamedTuple):
    """One argument of an example call."""

    #: The parameter that receives the argument, in the form that accepts the call.
    parameter: Parameter
    #: The keyword, or ``None`` if the argument is passed by position.
    keyword: str | None
    #: The type of the value that is passed.
    type: Type


ExampleCall = tuple[PassedArgument, ...]
#: Some of the other forms, as their indexes in the sequence ``others``.
_FormIndexes = frozenset[int]


class _Option(NamedTuple):
    """One way to pass an argument, or to omit it."""

    #: What the option adds to the call: one argument, or nothing if the argument is omitted.
    arguments: ExampleCall
    #: The other forms that allow this option.
    accepted_by: _FormIndexes


def _takes_any_type(parameter_type: Type, value_type: Type) -> bool:
    return True


def find_refused_call(
    form: Overload, others: Sequence[Overload], takes: TypeTest = _takes_any_type
) -> ExampleCall | None:
    """Return a short call that *form* accepts and all the *others* refuse, or else ``None``.

    A form also counts as refusing a call if it would give the arguments another meaning, as
    ``(y, x)`` does with a positional call of ``(x, y)``. *takes* compares the types, which are
    ignored by default. The result is an empty tuple if the call has no arguments.
    """
    for count in _positional_counts(form, others):
        call = _search_with_count(form, count, others, takes)
        if call is not None:
            return call
    return None


def accepts(form: Overload, stated: Overload) -> bool:
    """Return whether *form* accepts the calls of *stated* that pass all of its parameters.

    *stated* is a form that needs checking, such as a stub's. Types are ignored. A ``/`` that only
    *form* has is ignored too, because stub generators omit it: ``(arg0, /)`` accepts ``(x)``.
    """
    positional_only_count = max(_count_positional_only(form), _count_positional_only(stated))
    # Rebuild *stated* without types and defaults, so that each of its parameters is required.
    parameters = []
    for index, parameter in enumerate(stated.parameters):
        if index < positional_only_count and parameter.by_position:
            parameters.append(Parameter(f"arg{index}", POSITIONAL_ONLY))
        else:
            parameters.append(Parameter(parameter.name, parameter.kind))
    untyped = tuple(Parameter(p.name, p.kind, None, p.default and UNKNOWN) for p in form.parameters)
    return _accepts_untyped(untyped, tuple(parameters))


@functools.lru_cache(maxsize=1024)  # Many overloads differ only in their types.
def _accepts_untyped(parameters: tuple[Parameter, ...], stated: tuple[Parameter, ...]) -> bool:
    return find_refused_call(Overload(stated), [Overload(parameters)]) is None


def accepts_call(other: Overload, form: Overload, call: ExampleCall, takes: TypeTest) -> bool:
    """Return whether *other* accepts a call that was found for *form*, with the same meaning."""
    count = sum(argument.keyword is None for argument in call)
    if not (_accepts_positions(other, form, count) and needs_no_more(other, call)):
        return False
    for index, argument in enumerate(call):
        if argument.keyword is None:
            parameter = parameter_for_position(other, index)
        else:
            parameter = _parameter_for_keyword(other, argument.keyword, count)
        if parameter is None or not takes(accepted_type(parameter), argument.type):
            return False
    return True


def needs_no_more(form: Overload, call: ExampleCall) -> bool:
    """Return whether a call passes every parameter that the form requires."""
    keywords = {argument.keyword: argument.parameter for argument in call if argument.keyword}
    return _can_be_completed(form, len(call) - len(keywords), keywords)


def _count_positional_only(form: Overload) -> int:
    return sum(parameter.kind is POSITIONAL_ONLY for parameter in form.parameters)


def _positional_counts(form: Overload, others: Sequence[Overload]) -> Iterator[int]:
    """Yield each count of positional arguments that is worth trying on *form*, smallest first."""
    positional = form.positional
    largest_count = len(positional)
    if form.takes(VAR_POSITIONAL):
        # ``*args`` takes any number, but one more than any form names is enough to try.
        largest_count = max(len(candidate.positional) for candidate in (form, *others)) + 1
    for count in range(largest_count + 1):
        omits_required = any(
            parameter.required and not parameter.by_keyword for parameter in positional[count:]
        )
        if not omits_required:
            yield count


def _search_with_count(
    form: Overload, count: int, others: Sequence[Overload], takes: TypeTest
) -> ExampleCall | None:
    """Return a call of *form* with *count* positional arguments that the *others* all refuse."""
    keywords = _possible_keywords(form, count, others)
    candidates = frozenset(
        index
        for index, other in enumerate(others)
        if _accepts_positions(other, form, count) and _can_be_completed(other, count, keywords)
    )
    calls: dict[_FormIndexes, ExampleCall] = {candidates: ()}
    for options in _options_for_each_argument(form, count, keywords, others, takes):
        calls = _extend_calls(calls, options)
    return calls.get(frozenset())


def _extend_calls(
    calls: dict[_FormIndexes, ExampleCall], options: Sequence[_Option]
) -> dict[_FormIndexes, ExampleCall]:
    """Return the partly built calls, each extended by every option for the next argument.

    A call is keyed by the other forms that still accept it, and only the first call for each key
    is kept. If there are too many, those that the fewest forms accept are kept, because they are
    the nearest to being refused by all.
    """
    extended: dict[_FormIndexes, ExampleCall] = {}
    for accepted_by, call in calls.items():
        for option in options:
            extended.setdefault(accepted_by & option.accepted_by, call + option.arguments)
    smallest_sets = sorted(extended, key=len)[:_MAX_PARTIAL_CALLS]
    return {accepted_by: extended[accepted_by] for accepted_by in smallest_sets}


def _options_for_each_argument(
    form: Overload,
    count: int,
    keywords: dict[str, Parameter],
    others: Sequence[Overload],
    takes: TypeTest,
) -> Iterator[list[_Option]]:
    """Yield the options for each of the *count* positional arguments, and then for each keyword."""
    for index in range(count):
        parameter = parameter_for_position(form, index)
        if parameter is not None:
            counterparts = [parameter_for_position(other, index) for other in others]
            yield _options_to_pass(parameter, None, counterparts, takes)

    for keyword, parameter in keywords.items():
        counterparts = [_parameter_for_keyword(other, keyword, count) for other in others]
        options = []
        # Omitting the keyword comes first, so that the shorter of two calls is the one kept.
        if not parameter.required:
            options.append(_option_to_omit(counterparts))
        options += _options_to_pass(parameter, keyword, counterparts, takes)
        yield options


def _options_to_pass(
    parameter: Parameter,
    keyword: str | None,
    counterparts: Sequence[Parameter | None],
    takes: TypeTest,
) -> list[_Option]:
    """Return one option for each type of value that a parameter takes.

    *counterparts* has, for each of the other forms, the parameter that would receive the same
    argument, or ``None`` if that form has no such parameter.
    """
    value_types = simple_types(accepted_type(parameter))
    options = []
    # ``None`` is tried last because it makes a poor example: passing it to the wrong parameter
    # may do no harm.
    for value_type in sorted(value_types, key=lambda tree: tree == NONE):
        accepted_by = frozenset(
            index
            for index, counterpart in enumerate(counterparts)
            if counterpart is not None and takes(accepted_type(counterpart), value_type)
        )
        argument = PassedArgument(parameter, keyword, value_type)
        options.append(_Option((argument,), accepted_by))
    return options


def _option_to_omit(counterparts: Sequence[Parameter | None]) -> _Option:
    """Return the option of omitting a keyword, which each form allows unless it requires it."""
    accepted_by = frozenset(
        index
        for index, counterpart in enumerate(counterparts)
        if counterpart is None or not counterpart.required
    )
    return _Option((), accepted_by)


def _possible_keywords(
    form: Overload, count: int, others: Sequence[Overload]
) -> dict[str, Parameter]:
    """Return the keywords that can follow *count* positional arguments, with their parameters.

    ``**kwargs`` takes any keyword. It is enough to try those that the *others* name, and one that
    no form names.
    """
    names = _keyword_names(_unfilled_parameters(form, count))
    if form.takes(VAR_KEYWORD):
        for other in others:
            names += _keyword_names(other.parameters)
        names.append(OTHER_KEYWORD)

    keywords = {}
    for name in names:
        parameter = _parameter_for_keyword(form, name, count)
        if parameter is not None:
            keywords[name] = parameter
    return keywords


def _keyword_names(parameters: Sequence[Parameter]) -> list[str]:
    return [parameter.name for parameter in parameters if parameter.by_keyword]


def _accepts_positions(other: Overload, form: Overload, count: int) -> bool:
    """Return whether *other* takes *count* positional arguments in the same sense as *form*.

    A parameter that is only renamed keeps its meaning: ``(a, b)`` accepts the positions of
    ``(x, y)``. A parameter that has moved does not: ``(y, x)`` refuses them.
    """
    if count and parameter_for_position(other, count - 1) is None:
        return False
    other_names = {parameter.name for parameter in other.parameters if not parameter.stars}
    for index, parameter in enumerate(form.positional[:count]):
        if parameter.name not in other_names or GENERATED_NAME.fullmatch(parameter.name):
            continue
        counterpart = parameter_for_position(other, index)
        if counterpart is not None and counterpart.name != parameter.name:
            return False
    return True


def _can_be_completed(form: Overload, count: int, keywords: dict[str, Parameter]) -> bool:
    """Return whether *keywords* can supply all that a form requires after *count* arguments."""
    return all(
        parameter.by_keyword and parameter.name in keywords
        for parameter in _unfilled_parameters(form, count)
        if parameter.required
    )


def _unfilled_parameters(form: Overload, count: int) -> tuple[Parameter, ...]:
    """Return the parameters that are left after *count* positional arguments."""
    return form.parameters[min(count, len(form.positional)) :]


def parameter_for_position(form: Overload, index: int) -> Parameter | None:
    """Return the parameter that receives a positional argument, which may be ``*args``."""
    if index < len(form.parameters) and form.parameters[index].by_position:
        return form.parameters[index]
    return _find_parameter_of_kind(form, VAR_POSITIONAL)


def _parameter_for_keyword(form: Overload, keyword: str, count: int) -> Parameter | None:
    """Return the parameter that receives a keyword, which may be ``**kwargs``.

    Return ``None`` if there is none, or if one of the *count* positional arguments has filled it.
    """
    for index, parameter in enumerate(form.parameters):
        if parameter.name == keyword and parameter.by_keyword:
            if parameter.by_position and index < count:
                return None
            return parameter
    return _find_parameter_of_kind(form, VAR_KEYWORD)


def _find_parameter_of_kind(form: Overload, kind: ParameterKind) -> Parameter | None:
    for parameter in form.parameters:
        if parameter.kind is kind:
            return parameter
    return None
