"""Drift in the forms of a stub."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .._model import Overload
from .._signatures.align import align
from .._signatures.call_search import accepts
from .._signatures.compare import same_shape
from .._signatures.relation import Relation, relation
from .._signatures.type_parser import type_of
from .._signatures.types import Type, union_of
from .findings import Finding
from .stub_parameters import check_kind, check_passing, check_types, is_stated
from .stub_types import Agrees
from .true_forms import TrueForms


def check_stub(
    truth: TrueForms, written: Sequence[Overload], agrees: Agrees | None
) -> Iterator[Finding]:
    """*agrees* compares types, if those of the true forms are exact enough for that."""
    yield from check_kind(truth, written)
    findings = list(_check_forms(truth, written))
    yield from findings
    # A form that is missing or in excess is that one fault.
    if any(finding.code in ("stub-lacks-form", "stub-extra-form") for finding in findings):
        return
    yield from check_passing(truth, written)
    if agrees:
        fewer = len(written) < len(truth.forms)
        missing = [
            f
            for f in truth.forms
            if fewer and not any(is_stated(f, stub, agrees) for stub in written)
        ]
        for form in missing:
            yield _lacks(truth, form, written)
        yield from () if missing else check_types(truth, written, agrees)


def _lacks(truth: TrueForms, form: Overload, stubs: Sequence[Overload]) -> Finding:
    return truth.finding("stub-lacks-form", f"the stub lacks {form}", stubs[0].origin, str(form))


def _check_forms(truth: TrueForms, written: Sequence[Overload]) -> Iterator[Finding]:
    spellings = truth.spellings
    # A form that the stub has under its right names is not one that it misspells.
    missed = [form for form in spellings if not any(same_shape(stub, form) for stub in written)]
    stubs = []
    for stub in written:
        # A form with a wrong name is that one fault, not a missing form and an extra one too.
        renames = (
            {}
            if any(accepts(form, stub) for form in spellings)
            else _renames(stub, missed, truth.keywords)
        )
        for wrong, right in renames.items():
            yield truth.unknown(wrong, "stub", [right], stub.origin)
        stubs.append(_renamed(stub, renames))
        yield from truth.defaults(stubs[-1], "stub")
        if not any(accepts(form, stubs[-1]) for form in spellings):
            shape = Overload(tuple(replace(p, annotation=None) for p in stub.parameters))
            message = f"the stub has {shape}, which the binary does not take"
            yield truth.finding("stub-extra-form", message, stub.origin, str(shape))
    for form in truth.forms:
        if not any(_is_covered(spelling, stubs) for spelling in form.spellings):
            yield _lacks(truth, form, stubs)


def _is_covered(form: Overload, stubs: Sequence[Overload]) -> bool:
    """A stub may spell one form as several, which between them have all its parameters."""
    parts = [stub for stub in stubs if accepts(form, stub) and not _has_disjoint_type(form, stub)]
    mentioned = {p.name for stub in parts for p in stub.parameters}
    return any(same_shape(stub, form) for stub in parts) or (
        bool(parts) and mentioned >= {p.name for p in form.parameters}
    )


def _renames(stub: Overload, forms: Sequence[Overload], keywords: set[str]) -> dict[str, str]:
    """The fewest changes of names that no form has which make *stub* one of *forms*."""
    found = []
    for form in forms:
        pairs = align(stub, form)
        renames = {pair.left.name: pair.right.name for pair in pairs if pair.is_renamed_keyword}
        if keywords.isdisjoint(renames) and accepts(form, _renamed(stub, renames)):
            found.append(renames)
    return min(found, key=len, default={})


def _renamed(form: Overload, names: dict[str, str]) -> Overload:
    parameters = (replace(p, name=names.get(p.name, p.name)) for p in form.parameters)
    return replace(form, parameters=tuple(parameters))


def _has_disjoint_type(form: Overload, stub: Overload) -> bool:
    """Return whether the stub gives a positional parameter none of the types that it has."""
    for true, stated in align(form, stub):
        stated_type = type_of(stated.annotation)
        # To a type checker, a parameter of type ``float`` takes an ``int`` too.
        if Type("float") in stated_type.alternatives:
            stated_type = union_of([stated_type, Type("int")])
        true_type = type_of(true.annotation)
        # ``dict[str, bytes]`` for ``dict[str, str]`` is a wrong type, and not another form.
        if any(each.arguments for each in true_type.alternatives):
            continue
        is_disjoint = relation(true_type, stated_type) is Relation.DISJOINT
        if is_disjoint and true.by_position and stated.by_position:
            return True
    return False
