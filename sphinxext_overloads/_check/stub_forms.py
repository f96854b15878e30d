"""Check that a stub has the same forms as the compiled callable.

The two lists of forms need not match one for one. A stub may split ``(x, y=0)`` into ``(x)`` and
``(x, y)``, or join ``(x: int)`` and ``(x: str)`` into ``(x: int | str)``. So the forms are
compared by the calls that they take.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from .._model import UNKNOWN, Overload
from .._signatures.align import align
from .._signatures.call_search import accepts
from .._signatures.compare import have_same_shape
from .._signatures.relation import Relation, family, relation, with_int_for_float
from .._signatures.type_parser import type_of
from .findings import Finding
from .stub_parameters import check_parameter_passing
from .stub_types import check_types, find_mismatches, parameter_types_overlap
from .true_forms import TrueForms
from .type_comparer import TypeComparer


def check_stub(
    truth: TrueForms, stub_forms: Sequence[Overload], comparer: TypeComparer | None
) -> Iterator[Finding]:
    """Yield the findings for the stub of one callable. Types are checked only with a *comparer*."""
    yield from _check_static_or_instance(truth, stub_forms)

    # Nearly every form of a stub has a twin, which spares it the search through all the others.
    true_forms_by_outline = defaultdict(list)
    for form in truth.forms:
        true_forms_by_outline[_outline(form)].append(form)
    twin_ids = set()
    doubtful_stub_forms = []
    for stub_form in stub_forms:
        alike = true_forms_by_outline[_outline(stub_form)]
        twin = next((form for form in alike if _are_twins(stub_form, form, comparer)), None)
        twin_ids.add(id(twin))
        if twin is None:
            doubtful_stub_forms.append(stub_form)
    doubtful_true_forms = [form for form in truth.forms if id(form) not in twin_ids]
    if not doubtful_stub_forms and not doubtful_true_forms:
        return

    findings = list(_check_forms(truth, stub_forms, doubtful_stub_forms, doubtful_true_forms))
    yield from findings
    # A missing or extra form makes parameters and types differ too. Report only the cause.
    if any(finding.code in ("stub-lacks-form", "stub-extra-form") for finding in findings):
        return

    yield from check_parameter_passing(truth, stub_forms, doubtful_stub_forms, doubtful_true_forms)
    if comparer is None:
        return
    # If the stub has as many forms as the binary, a difference is more likely to be a wrong type.
    may_lack_forms = len(stub_forms) < len(truth.forms)
    missing_forms = [
        true_form
        for true_form in (doubtful_true_forms if may_lack_forms else ())
        if not any(parameter_types_overlap(form, true_form, comparer) for form in stub_forms)
    ]
    for form in missing_forms:
        yield _missing_form_finding(truth, form, stub_forms)
    if not missing_forms:
        yield from check_types(truth, stub_forms, doubtful_stub_forms, comparer)


def _outline(form: Overload) -> Hashable:
    """Return a key that is equal for forms with the same parameters, up to modules and defaults."""
    return tuple(
        (
            parameter.name,
            parameter.by_position or parameter.kind,
            parameter.required,
            frozenset(map(family, type_of(parameter.annotation).alternatives)),
        )
        for parameter in form.parameters
    )


def _are_twins(stub_form: Overload, twin: Overload, comparer: TypeComparer | None) -> bool:
    """Return whether two forms with the same outline also agree on their defaults and types."""
    pairs = zip(stub_form.parameters, twin.parameters, strict=True)
    if any(stated.default not in (UNKNOWN, true.default) for stated, true in pairs):
        return False
    return comparer is None or not find_mismatches(stub_form, twin, comparer)


def _check_static_or_instance(
    truth: TrueForms, stub_forms: Sequence[Overload]
) -> Iterator[Finding]:
    """Yield a finding if the stub has an instance method as static, or the other way round.

    A class method counts as static, because it too is called without an instance.
    """
    is_in_class = (
        truth.forms[0].kind not in ("function", "class") and stub_forms[0].kind != "function"
    )
    if not is_in_class or truth.name.endswith("__"):
        return
    true_kinds = {_describe_method_kind(form) for form in truth.forms}
    stub_kinds = {_describe_method_kind(form) for form in stub_forms}
    if true_kinds.isdisjoint(stub_kinds):
        message = f"the stub has it as {stub_kinds.pop()}, but it is {true_kinds.pop()}"
        yield truth.make_finding("different-kind", message, stub_forms[0].origin, about="")


def _describe_method_kind(form: Overload) -> str:
    return "an instance method" if form.kind == "method" else "static"


def _check_forms(
    truth: TrueForms,
    stub_forms: Sequence[Overload],
    doubtful_stub_forms: Sequence[Overload],
    doubtful_true_forms: Sequence[Overload],
) -> Iterator[Finding]:
    """Yield the findings for wrong parameter names, wrong defaults, and extra or missing forms."""
    # These are the true forms for which the stub has no form with the same parameters.
    unmatched_forms = [
        true_form
        for true_form in truth.spellings
        if not any(have_same_shape(stub_form, true_form) for stub_form in stub_forms)
    ]
    corrected_forms = {id(form): form for form in stub_forms}
    for stub_form in doubtful_stub_forms:
        renames = _find_renames(truth, stub_form, unmatched_forms)
        for wrong_name, true_name in renames.items():
            yield truth.unknown_parameter_finding(wrong_name, "stub", stub_form.origin, true_name)
        # Go on with the names corrected. Otherwise one wrong name would also be reported as an
        # extra form and as a missing form.
        corrected_form = _rename_parameters(stub_form, renames)
        corrected_forms[id(stub_form)] = corrected_form
        yield from truth.check_defaults(corrected_form, "stub")
        if not _is_accepted(truth, corrected_form):
            untyped = tuple(replace(each, annotation=None) for each in stub_form.parameters)
            signature = str(Overload(untyped))
            message = f"the stub has {signature}, which the binary does not take"
            yield truth.make_finding("stub-extra-form", message, stub_form.origin, about=signature)

    all_corrected = list(corrected_forms.values())
    for form in doubtful_true_forms:
        if not any(_is_covered(spelling, all_corrected) for spelling in form.spellings):
            yield _missing_form_finding(truth, form, stub_forms)


def _is_accepted(truth: TrueForms, stub_form: Overload) -> bool:
    """Return whether some true form takes the arguments of the stub's form, types aside."""
    return any(accepts(true_form, stub_form) for true_form in truth.spellings)


def _find_renames(
    truth: TrueForms, stub_form: Overload, unmatched_forms: Sequence[Overload]
) -> dict[str, str]:
    """Return the fewest changes of parameter names that turn the stub's form into a true one.

    For the stub's ``(label)`` and the true ``(name)``, the result is ``{"label": "name"}``. It is
    empty if the form is right as it is, or if renaming cannot mend it. Only *unmatched_forms* are
    tried, because a true form that the stub already has is not one that it misspells.
    """
    if _is_accepted(truth, stub_form):
        return {}
    candidates = []
    for true_form in unmatched_forms:
        pairs = align(stub_form, true_form)
        renames = {pair.left.name: pair.right.name for pair in pairs if pair.is_renamed_keyword}
        # A name that some true form has is not a misspelling.
        if not truth.accepted_names.isdisjoint(renames):
            continue
        if accepts(true_form, _rename_parameters(stub_form, renames)):
            candidates.append(renames)
    return min(candidates, key=len, default={})


def _rename_parameters(form: Overload, renames: dict[str, str]) -> Overload:
    parameters = tuple(
        replace(parameter, name=renames.get(parameter.name, parameter.name))
        for parameter in form.parameters
    )
    return replace(form, parameters=parameters)


def _is_covered(true_form: Overload, stub_forms: Sequence[Overload]) -> bool:
    """Return whether the stub has the true form, either whole or split into several forms.

    For example, ``(x, *, a)`` and ``(x, *, b)`` together cover ``(x, *, a=0, b=0)``, because
    both are valid calls of it and each of its parameters appears in one of them. The stub's
    ``(x, y=0)`` also covers the true ``(x)``, because it takes all the same calls.
    """
    similar_forms = []
    for form in stub_forms:
        if not _has_disjoint_type(true_form, form):
            if accepts(form, true_form) and not form.placeholder:
                return True
            similar_forms.append(form)
    parts = [stub_form for stub_form in similar_forms if accepts(true_form, stub_form)]
    if not parts:
        return False
    if any(have_same_shape(part, true_form) for part in parts):
        return True
    stub_names = {parameter.name for part in parts for parameter in part.parameters}
    # A stub may spell out the arguments that ``*args`` or ``**kwargs`` stands for.
    has_further_names = bool(stub_names - {parameter.name for parameter in true_form.parameters})
    return all(
        parameter.name in stub_names or (parameter.stars and has_further_names)
        for parameter in true_form.parameters
    )


def _has_disjoint_type(true_form: Overload, stub_form: Overload) -> bool:
    """Return whether a positional parameter's true type and stub type have nothing in common.

    Then the two are different forms, as ``(name: bytes)`` and ``(name: str)`` are.
    """
    for true_parameter, stub_parameter in align(true_form, stub_form):
        if not (true_parameter.by_position and stub_parameter.by_position):
            continue
        true_type = type_of(true_parameter.annotation)
        # Skip generic types. If the stub has ``dict[str, bytes]`` for ``dict[str, str]``, it has
        # the right form with a wrong type, which ``check_types`` reports.
        if any(alternative.arguments for alternative in true_type.alternatives):
            continue
        stub_type = with_int_for_float(type_of(stub_parameter.annotation))
        if relation(true_type, stub_type) is Relation.DISJOINT:
            return True
    return False


def _missing_form_finding(
    truth: TrueForms, true_form: Overload, stub_forms: Sequence[Overload]
) -> Finding:
    """Return the finding for a form that the stub lacks, at the line of the stub's first form."""
    message = f"the stub lacks {true_form}"
    origin = stub_forms[0].origin
    return truth.make_finding("stub-lacks-form", message, origin, about=str(true_form))
