"""Pair each form of an old release with its *successor*: the new form that is most like it.

The pairs decide only how a change is worded, such as "'margin' is now keyword-only". Whether a call
breaks is decided by all the forms together.
"""

import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .._model import Overload, Parameter
from .._signatures.align import parameter_mapping
from .._signatures.relation import shared_alternatives
from .._signatures.type_parser import accepted_type
from .declared_types import ReleaseClasses

#: Up to this many pairs of changed forms are all measured.
_MAX_MEASURED_PAIRS = 400
#: A name or a type is rare if no more than this many forms have it.
_MAX_FORMS_WITH_RARE_FEATURE = 4


def form_key(form: Overload) -> str:
    """Return text that tells a form apart from the other forms of its callable."""
    return f"{form} {form.kind}"


class Pairing(NamedTuple):
    """Each old form with its successor, and the forms of each release that are left over."""

    pairs: list[tuple[Overload, Overload]]
    unpaired_old: list[Overload]
    unpaired_new: list[Overload]


def pair_forms(
    old_forms: Sequence[Overload], new_forms: Sequence[Overload], classes: ReleaseClasses
) -> Pairing:
    """Pair each old form with the new form that is most like it, whatever their order.

    Identical forms are paired first, and then the best remaining match, again and again. If each
    release has only one form, those two are paired however much they differ.
    """
    if len(old_forms) == len(new_forms) == 1:
        return Pairing([(old_forms[0], new_forms[0])], [], [])
    unpaired_old = {form_key(form): form for form in old_forms}
    unpaired_new = {form_key(form): form for form in new_forms}
    pairs = []
    for key in sorted(unpaired_old.keys() & unpaired_new.keys()):
        pairs.append((unpaired_old.pop(key), unpaired_new.pop(key)))

    candidates = []
    for old_key, new_key in _list_pairs_worth_measuring(unpaired_old, unpaired_new):
        old, new = unpaired_old[old_key], unpaired_new[new_key]
        likeness = _measure_likeness(old, new, classes)
        if likeness is not None:
            candidates.append((likeness, old.returns == new.returns, old_key, new_key))
    # An equal result breaks a tie in likeness. The keys break any further tie, so that the pairs do
    # not depend on the order of the forms.
    for _, _, old_key, new_key in sorted(candidates, reverse=True):
        if old_key in unpaired_old and new_key in unpaired_new:
            pairs.append((unpaired_old.pop(old_key), unpaired_new.pop(new_key)))
    return Pairing(pairs, list(unpaired_old.values()), list(unpaired_new.values()))


def _list_pairs_worth_measuring(
    old_by_key: dict[str, Overload], new_by_key: dict[str, Overload]
) -> Iterable[tuple[str, str]]:
    """Return the keys of every old form with every new form, unless those pairs are too many.

    If they are, a form is tried only with the forms that share one of its rare names or types,
    and with the form at the same place in the list.
    """
    if len(old_by_key) * len(new_by_key) <= _MAX_MEASURED_PAIRS:
        return itertools.product(old_by_key, new_by_key)
    new_keys_by_feature: dict[object, list[str]] = {}
    for new_key, new in new_by_key.items():
        for feature in _list_features(new):
            new_keys_by_feature.setdefault(feature, []).append(new_key)
    pairs = set(zip(old_by_key, new_by_key, strict=False))
    for old_key, old in old_by_key.items():
        for feature in _list_features(old):
            new_keys = new_keys_by_feature.get(feature, [])
            if len(new_keys) <= _MAX_FORMS_WITH_RARE_FEATURE:
                pairs.update((old_key, new_key) for new_key in new_keys)
    return pairs


def _list_features(form: Overload) -> set[object]:
    """Return each name and each type of a form's parameters, and the whole list of each."""
    names = tuple(parameter.name for parameter in form.parameters)
    types = tuple(parameter.annotation for parameter in form.parameters)
    return {*names, *types, names, types}


def _measure_likeness(old: Overload, new: Overload, classes: ReleaseClasses) -> int | None:
    """Return a score for how alike two forms are, or ``None`` if *new* cannot succeed *old*.

    A successor must keep at least half of the old parameters. The successor of a form without
    parameters must have no required one.
    """
    scores = [
        _score_parameters(old_parameter, new_parameter, classes)
        for old_parameter, new_parameter in parameter_mapping(old, new).items()
    ]
    kept_count = sum(score > 0 for score in scores)
    if 2 * kept_count < len(old.parameters):
        return None
    if not old.parameters and any(parameter.required for parameter in new.parameters):
        return None
    unmatched_count = len(old.parameters) + len(new.parameters) - 2 * kept_count
    return sum(scores) - unmatched_count


def _score_parameters(old: Parameter, new: Parameter, classes: ReleaseClasses) -> int:
    """Return a score from 0 to 4 for how alike two parameters are in name and in type."""
    old_type = accepted_type(old)
    new_type = accepted_type(new)
    score = 0
    # The name of a positional-only parameter may be made up, as ``arg0`` is, and proves nothing.
    if old.name == new.name and (old.by_keyword or new.by_keyword):
        score += 2
    if not classes.types_differ(old_type, new_type):
        score += 1
    if shared_alternatives(old_type, new_type):
        score += 1
    return score
