"""Tell the user of ``stubs`` or ``export`` if a library has recorded little, and what helps."""

from collections import Counter
from collections.abc import Iterable

from .._registry.contents import ListedEntry
from ..sources._binders.source import binder_of
from . import terminal

#: A library with fewer callables is small enough to be judged at a glance.
_FEWEST_CALLABLES = 10


def print_shortfall(listed: Iterable[ListedEntry]) -> None:
    """Print the shares of known forms and types, if they are below a half or a quarter."""
    callables = [
        (entry, subject)
        for entry, subject in listed
        if subject and subject.native and subject.kind != "class"
        if not subject.attribute.startswith("_")
    ]
    if len(callables) < _FEWEST_CALLABLES:
        return
    known = [entry for entry, _ in callables if entry.forms and not entry.provenance.is_bare]
    parameters = [each for entry in known for form in entry.forms for each in form.parameters]
    form_share = len(known) / len(callables)
    type_share = sum(bool(each.annotation) for each in parameters) / max(len(parameters), 1)
    if form_share >= 0.5 and (type_share >= 0.25 or not parameters):
        return
    remedies = Counter(binder_of(subject).remedy for _, subject in callables)
    print(
        f"{form_share:.0%} of {terminal.format_count(len(callables), 'public callable')} have"
        f" forms, and {type_share:.0%} of their parameters have types."
        f" To get more, {remedies.most_common(1)[0][0]}."
    )
