"""The true forms of one callable, and the comparisons that docstrings and stubs share."""

from collections.abc import Iterator, Sequence

from .._docstrings.match import FormMatcher
from .._model import Answer, Entry, Origin, Overload, Parameter, Rank
from .._model.loaded import MISSING
from .._model.values import literal_value
from .findings import Finding, advice


class TrueForms:
    def __init__(self, entry: Entry, best: Answer) -> None:
        #: What to call the best source if it is only a claim, which the docstring may dispute.
        self.claim = _claim_name(best)
        # The entry may have the docstring's word over that of a claim.
        forms = best.forms if self.claim else entry.forms
        self.name, self.forms, self.best, self.origin = (
            entry.name,
            forms,
            best,
            entry.forms[0].origin,
        )
        self.spellings = [spelling for form in forms for spelling in form.spellings]
        self.matcher = FormMatcher(forms)
        self.names = {p.name for form in forms for p in form.parameters}
        #: The names, and whatever else the binary takes for them.
        self.keywords = self.names.union(*(best.synonyms.get(each, ()) for each in self.names))

    def finding(self, code: str, message: str, origin: Origin, about: str, *likely: str) -> Finding:
        return Finding(code, self.name, message, origin.file, origin.line, about, *likely)

    def unknown(self, name: str, where: str, likely: Sequence[str], origin: Origin) -> Finding:
        message = f"the {where} names a parameter {name!r} that no form has{advice(likely)}"
        return self.finding("unknown-parameter", message, origin, f"{name} {where}", *likely)

    def meanings(self, written: Overload) -> dict[Parameter, list[Parameter]]:
        """For each written parameter, its twins in the forms that *written* describes best."""
        near = [(d[:2], form) for form in self.forms if (d := self.matcher.distance(written, form))]
        closest = min((distance for distance, _ in near), default=None)
        twins: dict[Parameter, list[Parameter]] = {}
        for form in (form for distance, form in near if distance == closest):
            for parameter, twin in self.matcher.pairs(written, form):
                twins.setdefault(parameter, []).extend([twin] if twin else [])
        return twins

    def defaults(self, written: Overload, where: str) -> Iterator[Finding]:
        for parameter, twins in self.meanings(written).items():
            actual = [twin.default for twin in twins if twin.default]
            said, real = literal_value(parameter.default), list(map(literal_value, actual))
            # A true default of ``None`` often stands for a value that the docstring spells out.
            if said is MISSING or not real or any(value in real for value in (said, None, MISSING)):
                continue
            given = f"{parameter.name}={parameter.default}"
            message = f"the {where} gives {given}, but the default is {actual[0]}"
            about = f"{parameter.name} {where}"
            yield self.finding("different-default", message, written.origin, about, actual[0])


def _claim_name(best: Answer) -> str | None:
    if best.rank is Rank.STUB:
        return "stub"
    return "text signature" if best.is_text_signature else None
