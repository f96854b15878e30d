"""Decide which form of a callable a documented signature describes.

The forms of a callable often come from one source, such as PyTorch's schemas, and its prose from
another, such as a docstring. The signatures in the docstring were typed by hand, so they may
misname a parameter or leave one out. They are therefore matched by similarity, not by equality.

In this module, a *signature* is what the less trusted source wrote, and a *form* is one of the
ways in which the callable can really be called. Both are ``Overload`` records.
"""

from collections.abc import Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.align import GENERATED_NAME, align
from .._signatures.compare import type_similarity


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
                if documented.required and "None" not in (documented.annotation or ""):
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

        undocumented = [each for each in form.parameters if each.name not in paired_names]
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
