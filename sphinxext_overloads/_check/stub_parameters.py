"""Check that a stub is right about which parameters are optional, and which are keyword-only."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._model.parameters import POSITIONAL_OR_KEYWORD
from .._signatures.align import align
from .._signatures.call_search import find_refused_call
from .._signatures.compare import have_same_shape
from .findings import Finding
from .true_forms import TrueForms


class _Mismatch(NamedTuple):
    """A parameter that is passed in one way in the stub, and in another in the binary."""

    parameter_name: str
    #: The words that the message uses for each side, such as "optional" and "required".
    in_stub: str
    in_binary: str
    #: This is true if the stub allows fewer calls than the binary does.
    stub_is_stricter: bool


def check_parameter_passing(
    truth: TrueForms,
    stub_forms: Sequence[Overload],
    doubtful_stub_forms: Sequence[Overload],
    doubtful_true_forms: Sequence[Overload],
) -> Iterator[Finding]:
    """Yield a finding for each parameter that is optional or keyword-only on only one side.

    A mismatch between a stub's form and a true form is a fault only if some call works on one
    side and not on the other. A stub may split ``(x, y=0)`` into ``(x)`` and ``(x, y)``: its ``y``
    is required, and yet it takes the same calls.
    """
    plain_true_forms = [_without_types_or_slash(form) for form in truth.spellings]
    plain_stub_forms = [_without_types_or_slash(form) for form in stub_forms]
    doubtful_ids = set(map(id, doubtful_stub_forms))
    for stub_form in stub_forms:
        true_forms = truth.forms if id(stub_form) in doubtful_ids else doubtful_true_forms
        stub_names = _list_names_with_stars(stub_form)
        for true_form in true_forms:
            has_same_names = _list_names_with_stars(true_form) == stub_names
            if not has_same_names and not have_same_shape(true_form, stub_form):
                continue
            for mismatch in _find_mismatches(stub_form, true_form):
                if mismatch.stub_is_stricter:
                    call = find_refused_call(_without_types_or_slash(true_form), plain_stub_forms)
                else:
                    call = find_refused_call(_without_types_or_slash(stub_form), plain_true_forms)
                if call is None:
                    continue
                name, in_stub, in_binary, _ = mismatch
                message = f"the stub has {name!r} as {in_stub}, but it is {in_binary}"
                about = f"{name} {in_stub}"
                yield truth.make_finding("different-parameter", message, stub_form.origin, about)


def map_stub_parameters(stub_form: Overload, form: Overload) -> dict[Parameter, Parameter]:
    """Map each parameter of the stub's form to the parameter of *form* that gets its argument.

    The result leaves out ``*args``, ``**kwargs``, and keywords that the two forms name differently.
    """
    mapping = {}
    for pair in align(stub_form, form):
        if not (pair.is_renamed_keyword or pair.left.stars or pair.right.stars):
            mapping[pair.left] = pair.right
    return mapping


def _list_names_with_stars(form: Overload) -> list[str]:
    return [parameter.stars + parameter.name for parameter in form.parameters]


def _find_mismatches(stub_form: Overload, true_form: Overload) -> Iterator[_Mismatch]:
    """Yield at most one mismatch for each parameter that the two forms share."""
    true_parameters = map_stub_parameters(stub_form, true_form)
    for stub_parameter in stub_form.parameters:
        true_parameter = true_parameters.get(stub_parameter)
        if true_parameter is None:
            continue
        name = stub_parameter.name
        if stub_parameter.by_position != true_parameter.by_position:
            if stub_parameter.by_position:
                yield _Mismatch(name, "positional", "keyword-only", stub_is_stricter=False)
            else:
                yield _Mismatch(name, "keyword-only", "positional", stub_is_stricter=True)
        elif stub_parameter.required != true_parameter.required:
            if stub_parameter.required:
                yield _Mismatch(name, "required", "optional", stub_is_stricter=True)
            else:
                yield _Mismatch(name, "optional", "required", stub_is_stricter=False)


def _without_types_or_slash(form: Overload) -> Overload:
    """Return the form without its types and its ``/``: ``(x: int, /)`` gives ``(x)``.

    Types have a check of their own, and stub generators often leave out the ``/``.
    """
    parameters = []
    for parameter in form.parameters:
        kind = POSITIONAL_OR_KEYWORD if parameter.by_position else parameter.kind
        parameters.append(Parameter(parameter.name, kind, default=parameter.default))
    return Overload(tuple(parameters))
