"""Decide which form of a callable a documented signature describes, and move its prose there.

The forms of a callable often come from one source, such as PyTorch's schemas, and its prose from
another, such as a docstring. The signatures in the docstring were typed by hand, so they may
misname a parameter or leave one out. They are therefore matched by similarity, not by equality.

In this module, a *signature* is what the less trusted source wrote, and a *form* is one of the
ways in which the callable can really be called. Both are ``Overload`` records.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._model import UNKNOWN, Overload, Parameter
from .._signatures.align import GENERATED_NAME, align
from .._signatures.compare import type_similarity
from .parameter_lists import documented_names
from .prose import append_new_text


class Distance(NamedTuple):
    """How much a documented signature differs from a form. A smaller distance is a better match.

    Distances compare as tuples, so each field only breaks ties in the fields before it.
    """

    #: The number of parameters that the signature lists under another name than the form does.
    renamed: int
    #: The sum of the costs of the parameters' types. A type that agrees has a negative cost.
    type_cost: int
    #: The number of optional parameters that only the signature or only the form has.
    unpaired: int
    #: Whether the two are different kinds of callable, such as a method and a static method.
    has_other_kind: bool


class FormMatcher:
    """Measures how well a documented signature describes each form of one callable."""

    def __init__(self, forms: Sequence[Overload]) -> None:
        # Each of these sets holds the ``(name, annotation)`` pairs of one form's parameters.
        typed_names = [
            {(parameter.name, parameter.annotation) for parameter in form.parameters}
            for form in forms
        ]
        self._typed_names_in_any_form = {pair for pairs in typed_names for pair in pairs}
        self._typed_names_in_every_form = self._typed_names_in_any_form.intersection(*typed_names)
        self._names_in_any_form = {name for name, _ in self._typed_names_in_any_form}

    def pairs(
        self, signature: Overload, form: Overload
    ) -> list[tuple[Parameter, Parameter | None]]:
        """Return each parameter of *signature* with its partner in *form*, or with ``None``."""
        partners = {
            id(documented): actual
            for documented, actual in align(signature, form)
            if self._may_refer_to(documented, actual)
        }
        return [(parameter, partners.get(id(parameter))) for parameter in signature.parameters]

    def distance(self, signature: Overload, form: Overload) -> Distance | None:
        """Return how much *signature* differs from *form*, or ``None`` if it cannot describe it.

        The signature ``(x)`` is close to the form ``(x, out=None)``. It cannot describe the form
        ``(x, dim)``, because it lacks a required parameter.
        """
        # A deprecated form often has the same names as a current form, in another order. Only a
        # signature with exactly the deprecated order describes it.
        if form.deprecated and _positional_names(signature) != _positional_names(form):
            return None

        paired_names = set()
        renamed = type_cost = unpaired = 0
        for documented, actual in self.pairs(signature, form):
            if actual is None:
                if not _looks_optional(documented):
                    return None
                unpaired += 1
                continue
            cost = self._type_cost(documented, actual)
            if cost is None:
                return None
            type_cost += cost
            paired_names.add(actual.name)
            if documented.name != actual.name:
                renamed += 1

        undocumented = _parameters_except(form, paired_names)
        if any(parameter.required for parameter in undocumented):
            return None
        # "function" is the default kind, so a signature of that kind contradicts no form.
        has_other_kind = signature.kind not in ("function", form.kind)
        return Distance(renamed, type_cost, unpaired + len(undocumented), has_other_kind)

    def _may_refer_to(self, documented: Parameter, actual: Parameter) -> bool:
        """Return whether a documented parameter may stand for the form's parameter *actual*."""
        if documented.name == actual.name:
            return True
        if documented.stars == "**":
            return False
        # If no form has the documented name, the author has misnamed the parameter.
        if documented.name not in self._names_in_any_form:
            return True
        # A function's first parameter may be ``self`` in one form, and have a real name in another.
        if "self" in (documented.name, actual.name):
            return True
        # The documented name belongs to another parameter, which rules the pair out unless one
        # of the two names is a binder's invention, such as ``arg0``.
        return bool(
            GENERATED_NAME.fullmatch(documented.name) or GENERATED_NAME.fullmatch(actual.name)
        )

    def _type_cost(self, documented: Parameter, actual: Parameter) -> int | None:
        """Return how strongly the type of a documented parameter speaks against a form.

        The cost is negative if the types agree, and 0 if there is no evidence either way. It is
        ``None`` if the documented type is unlike this form's and is exactly that of another form.
        """
        if not actual.annotation:
            return 0
        # A type that the parameter has in every form does not help to choose among the forms.
        if (actual.name, actual.annotation) in self._typed_names_in_every_form:
            return 0
        if documented.annotation:
            similarity = type_similarity(documented.annotation, actual.annotation)
            if similarity:
                return -similarity
            if (actual.name, documented.annotation) in self._typed_names_in_any_form:
                return None
            return 0
        # Without an annotation, a default such as ``alpha=1`` still suggests a numeric type.
        if documented.default and documented.default.lstrip("-")[:1].isdigit():
            takes_number = type_similarity(actual.annotation, "int | float | Number")
            return -1 if takes_number else 1
        return 0


def _positional_names(form: Overload) -> list[str]:
    return [parameter.name for parameter in form.positional]


def _parameter_names(form: Overload) -> set[str]:
    return {parameter.name for parameter in form.parameters}


def _parameters_except(form: Overload, names: set[str]) -> list[Parameter]:
    return [parameter for parameter in form.parameters if parameter.name not in names]


def _looks_optional(parameter: Parameter) -> bool:
    """Return whether a parameter is optional, or has a type such as ``int | None``."""
    return not parameter.required or "None" in (parameter.annotation or "")


class _Match(NamedTuple):
    """The smallest distance in a list of distances, and its position in that list."""

    distance: Distance
    position: int


def attach_prose(
    forms: Sequence[Overload], signatures: Sequence[Overload], reorder: bool
) -> tuple[list[Overload], list[str]]:
    """Return *forms* with the prose of *signatures* added, and the prose that fits no form.

    Each form gets the prose of the signature that is closest to it. Prose that no form gets in
    this way goes to the form that is closest to its signature, so that no text is lost.

    If *reorder* is true, the forms are returned in the order of the signatures that describe
    them, which keeps the prose in the order that its author chose.
    """
    if len(forms) == 1:
        return [with_prose(forms[0], *[signature.doc for signature in signatures])], []

    # A placeholder such as ``(*args, **kwargs)`` describes no form in particular.
    unplaced = [signature.doc for signature in signatures if signature.placeholder]
    candidates = [signature for signature in signatures if not signature.placeholder]

    table = _distance_table(forms, candidates)
    matches = [_find_closest(row) for row in table]
    texts_by_form, leftovers = _distribute_texts(candidates, table, matches)

    described = [with_prose(form, *texts) for form, texts in zip(forms, texts_by_form, strict=True)]
    if reorder:
        described = _sort_by_signature(described, candidates, matches)
    return described, unplaced + leftovers


def _distance_table(
    forms: Sequence[Overload], signatures: Sequence[Overload]
) -> list[list[Distance | None]]:
    """Return the distances, with one row for each form and one column for each signature."""
    matcher = FormMatcher(forms)
    return [[matcher.distance(signature, form) for signature in signatures] for form in forms]


def _find_closest(distances: Iterable[Distance | None]) -> _Match | None:
    """Return the first of the smallest distances, or ``None`` if every distance is ``None``."""
    matches = [
        _Match(distance, position)
        for position, distance in enumerate(distances)
        if distance is not None
    ]
    return min(matches, default=None)


def _distribute_texts(
    signatures: Sequence[Overload],
    table: Sequence[Sequence[Distance | None]],
    matches: Sequence[_Match | None],
) -> tuple[list[list[str]], list[str]]:
    """Return the texts that each form gets, and the texts whose signature fits no form.

    ``table[i][j]`` is the distance from form ``i`` to signature ``j``, and ``matches[i]`` points
    to the signature that is closest to form ``i``.
    """
    texts_by_form: list[list[str]] = [[] for _ in matches]
    for texts, match in zip(texts_by_form, matches, strict=True):
        if match:
            texts.append(signatures[match.position].doc)

    # A signature that is no form's first choice may still have text that must appear somewhere.
    handled_texts = {text for texts in texts_by_form for text in texts}
    leftovers = []
    for column, signature in enumerate(signatures):
        if signature.doc in handled_texts:
            continue
        handled_texts.add(signature.doc)
        closest_form = _find_closest(row[column] for row in table)
        if closest_form:
            texts_by_form[closest_form.position].append(signature.doc)
        else:
            leftovers.append(signature.doc)
    return texts_by_form, leftovers


def _sort_by_signature(
    forms: list[Overload], signatures: Sequence[Overload], matches: Sequence[_Match | None]
) -> list[Overload]:
    """Return the forms in the order of their closest signatures, and then those without one.

    Of two forms that match the same signature, the closer form comes first. But an author gives
    defaults for what most calls leave out, so a form that requires such an argument comes later.
    For ``rand(size, *, generator=None)``, the form ``(size)`` precedes ``(size, *, generator)``.
    """
    matched = []
    unmatched = []
    for index, match in enumerate(matches):
        if match:
            required = _count_required_despite_default(forms[index], signatures[match.position])
            matched.append(
                (match.position, match.distance.renamed, required, match.distance, index)
            )
        else:
            unmatched.append(forms[index])
    return [forms[index] for *_, index in sorted(matched)] + unmatched


def _count_required_despite_default(form: Overload, signature: Overload) -> tuple[int, int]:
    """Count the parameters that *form* requires although *signature* states a default for them.

    The result is the number of those that are keyword-only, and then the number of all.
    """
    defaults = {parameter.name: parameter.default for parameter in signature.parameters}
    required = [
        parameter
        for parameter in form.parameters
        if parameter.required and defaults.get(parameter.name) not in (None, UNKNOWN)
    ]
    keywords = [parameter for parameter in required if not parameter.by_position]
    return len(keywords), len(required)


def share_single_description(forms: list[Overload]) -> list[Overload]:
    """Return the forms, with the first description copied to the undescribed forms that it fits.

    A docstring often has one signature line and one description although the callable has several
    forms. The description is then usually about all of them. Deprecated forms do not get it.
    """
    described = next((form for form in forms if form.doc), None)
    if described is None:
        return list(forms)
    shared = []
    for form in forms:
        if not form.doc and not form.deprecated and _description_fits(described, form):
            shared.append(form.with_doc(described.doc))
        else:
            shared.append(form)
    return shared


def _description_fits(described: Overload, form: Overload) -> bool:
    """Return whether the prose of the form *described* also suits *form*.

    Prose that lists ``dim`` under ``Args:`` would mislead the reader of a form without ``dim``.
    Such prose only fits if it also mentions every parameter that *form* has and *described*
    lacks, because the author then wrote it for both forms.
    """
    listed_names = set(documented_names(described.doc))
    described_names = _parameter_names(described)
    form_names = _parameter_names(form)

    missing_names = (listed_names & described_names) - form_names
    if len(form.positional) == len(described.positional):
        # The two forms have the same positional parameters, though perhaps under other names.
        missing_names -= set(_positional_names(described))
    if not missing_names:
        return True
    extra_names = form_names - described_names
    return all(name in listed_names or f"`{name}`" in described.doc for name in extra_names)


def with_prose(form: Overload, *texts: str) -> Overload:
    """Return *form* with each of *texts* added to its prose, unless the prose contains it."""
    if not texts:
        return form
    return form.with_doc(append_new_text(form.doc, *texts))
