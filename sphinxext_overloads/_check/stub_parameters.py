"""Drift within a form that the stub has: its types, and how its parameters may be passed."""

from collections.abc import Iterator, Sequence

from .._model import Overload, Parameter
from .._model.parameters import POSITIONAL_OR_KEYWORD
from .._signatures.align import align
from .._signatures.call_search import accepts, find_refused_call
from .._signatures.compare import same_shape
from .._signatures.scan import join_union, split_union
from .findings import Finding
from .stub_types import Agrees
from .true_forms import TrueForms


def check_kind(truth: TrueForms, stubs: Sequence[Overload]) -> Iterator[Finding]:
    ours, theirs = ({form.kind == "method" for form in forms} for forms in (truth.forms, stubs))
    is_member = truth.forms[0].kind not in ("function", "class") and stubs[0].kind != "function"
    if is_member and not ours & theirs and not truth.name.endswith("__"):
        true, said = ("an instance method", "static")[:: 1 if True in ours else -1]
        message = f"the stub has it as {said}, but it is {true}"
        yield truth.finding("different-kind", message, stubs[0].origin, "")


def check_passing(truth: TrueForms, stubs: Sequence[Overload]) -> Iterator[Finding]:
    """A stub may split one form into several, or join several, so only calls can show a fault."""
    ours, theirs = ([_named(form) for form in forms] for forms in (truth.spellings, stubs))
    for stub in stubs:
        for form in (f for f in truth.forms if _names(f) == _names(stub) or same_shape(f, stub)):
            for p in stub.parameters:
                twin = _true_parameters(stub, form).get(p)
                if twin is None or (p.required, p.by_position) == (twin.required, twin.by_position):
                    continue
                if p.by_position != twin.by_position:
                    words, stricter = ("positional", "keyword-only"), twin.by_position
                else:
                    words, stricter = ("optional", "required"), p.required
                lenient, strict = (form, theirs) if stricter else (stub, ours)
                if find_refused_call(_named(lenient), strict) is not None:
                    said, true = words[stricter], words[not stricter]
                    message = f"the stub has {p.name!r} as {said}, but it is {true}"
                    about = f"{p.name} {said}"
                    yield truth.finding("different-parameter", message, stub.origin, about)


def check_types(truth: TrueForms, stubs: Sequence[Overload], agrees: Agrees) -> Iterator[Finding]:
    for stub in stubs:
        twins = [form for form in truth.forms if accepts(form, stub)]
        faults = min(
            (list(_differences(stub, form, agrees)) for form in twins), key=len, default=[]
        )
        alike = [other for other in stubs if same_shape(other, stub)]
        for parameter, said, true in faults:
            stated, real = (_pool(forms, stub, parameter) for forms in (alike, twins))
            joined = len(alike) != len(twins) or len(split_union(said)) > len(split_union(true))
            if not joined or not agrees(stated, real):
                about = parameter.name if parameter else "return"
                what = repr(about) if parameter else "the result"
                message = f"the stub gives {what} the type {said}, but it is {true}"
                yield truth.finding("different-type", message, stub.origin, f"{about} {said}", true)


def is_stated(form: Overload, stub: Overload, agrees: Agrees) -> bool:
    """Whether each parameter's type has an alternative that the stub gives too."""
    for parameter, said, true in _differences(stub, form, agrees):
        pairs = ((a, b) for a in split_union(said) for b in split_union(true))
        if parameter and not any(agrees(a, b) for a, b in pairs):
            return False
    return True


def _differences(
    stub: Overload, form: Overload, agrees: Agrees
) -> Iterator[tuple[Parameter | None, str, str]]:
    """Each parameter, or ``None`` for the result, with the stub's type and the true one."""
    for parameter in (*stub.parameters, None):
        said, true = (_type_in(each, stub, parameter) for each in (stub, form))
        if (
            said
            and true
            and not agrees(said, true)
            and not (parameter and _promoted(said, true, agrees))
        ):
            yield parameter, said, true


def _type_in(form: Overload, stub: Overload, parameter: Parameter | None) -> str | None:
    if parameter is None:
        return form.returns
    twin = _true_parameters(stub, form).get(parameter)
    if twin and twin.annotation and twin.default == "None":
        return join_union([twin.annotation, "None"])  # Binders and stubs may leave that unsaid.
    return twin.annotation if twin else None


def _pool(forms: Sequence[Overload], stub: Overload, parameter: Parameter | None) -> str:
    return join_union([_type_in(form, stub, parameter) or "" for form in forms])


def _promoted(said: str, true: str, agrees: Agrees) -> bool:
    """To a type checker, a parameter of type ``float`` takes an ``int`` too."""
    return "float" in split_union(said) and agrees(f"{said} | int", f"{true} | float")


def _true_parameters(stub: Overload, form: Overload) -> dict[Parameter, Parameter]:
    """Map each named parameter of the stub to the one of *form* that its argument goes to."""
    pairs = (pair for pair in align(stub, form) if not pair.is_renamed_keyword)
    return {stated: true for stated, true in pairs if not stated.stars and not true.stars}


def _named(form: Overload) -> Overload:
    """Without its types, and without ``/``, which generators leave out."""
    parameters = (
        Parameter(p.name, POSITIONAL_OR_KEYWORD if p.by_position else p.kind, None, p.default)
        for p in form.parameters
    )
    return Overload(tuple(parameters))


def _names(form: Overload) -> list[str]:
    return [p.stars + p.name for p in form.parameters]
