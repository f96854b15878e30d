"""The forms of a callable that its docstring and its stub are checked against.

Throughout this package, the *true* forms, parameters and types are those of the most trusted
source. The *stated* ones are those of the docstring or stub that is being checked.
"""

import functools
from collections.abc import Iterator, Sequence

from .._docstrings.match import FormMatcher
from .._model import Answer, Entry, Origin, Overload, Parameter
from .._model.loaded import MISSING
from .._model.values import literal_value
from .findings import Finding, did_you_mean


class TrueForms:
    """The most trusted forms of one callable, with the checks that docstrings and stubs share."""

    def __init__(self, entry: Entry, best_answer: Answer) -> None:
        self.name = entry.name
        self.origin = entry.forms[0].origin
        #: The answer of the most trusted source that knows the callable.
        self.best_answer = best_answer
        #: "stub" or "text signature" if the best source was itself written by hand, and otherwise
        #: ``None``. Where such a source and the docstring disagree, either may be wrong.
        self.claim_name: str | None = None
        if best_answer.provenance.is_stub:
            self.claim_name = "stub"
        elif best_answer.is_text_signature:
            self.claim_name = "text signature"

        self.forms: Sequence[Overload] = entry.forms
        if self.claim_name:
            # The merged entry may prefer the docstring's parameters to those of a hand-written
            # source. Checking against the entry would compare the docstring with itself.
            self.forms = best_answer.forms
        #: The forms, and also ``(*size)`` for a form whose list may be passed as ``f(4, 1)``.
        self.spellings = [spelling for form in self.forms for spelling in form.spellings]

        self.parameter_names = {
            parameter.name for form in self.forms for parameter in form.parameters
        }
        #: The parameter names and their synonyms. PyTorch, for example, takes ``axis`` for ``dim``.
        self.accepted_names = set(self.parameter_names)
        for name in self.parameter_names:
            self.accepted_names.update(best_answer.synonyms.get(name, ()))

    @functools.cached_property
    def matcher(self) -> FormMatcher:
        return FormMatcher(self.forms)

    def make_finding(
        self, code: str, message: str, origin: Origin, about: str, suggestion: str | None = None
    ) -> Finding:
        """Return a finding about this callable, at the file and line of *origin*."""
        return Finding(code, self.name, message, origin.file, origin.line, about, suggestion)

    def unknown_parameter_finding(
        self, name: str, source_name: str, origin: Origin, suggestion: str | None
    ) -> Finding:
        """Return the finding for a parameter that a docstring or stub names and no form has."""
        message = f"the {source_name} names a parameter {name!r} that no form has"
        message += did_you_mean(suggestion)
        about = f"{name} {source_name}"
        return self.make_finding("unknown-parameter", message, origin, about, suggestion)

    def match_parameters(self, stated_form: Overload) -> dict[Parameter, list[Parameter]]:
        """Map each parameter of a docstring's or stub's form to the true ones that it may mean.

        There may be several, because one line can describe several forms equally well. Given the
        true forms ``(x: int)`` and ``(x: str)``, the ``x`` of the line ``f(x)`` means both.
        """
        forms_by_distance: dict[tuple[int, ...], list[Overload]] = {}
        for form in self.forms:
            distance = self.matcher.distance(stated_form, form)
            if distance is not None:
                # The first two parts of a distance measure the names and the types. The others
                # only break ties, and every form that ties is wanted here.
                forms_by_distance.setdefault(distance[:2], []).append(form)
        if not forms_by_distance:
            return {}
        closest_forms = forms_by_distance[min(forms_by_distance)]

        matches: dict[Parameter, list[Parameter]] = {}
        for form in closest_forms:
            for stated_parameter, true_parameter in self.matcher.pairs(stated_form, form):
                true_parameters = matches.setdefault(stated_parameter, [])
                if true_parameter:
                    true_parameters.append(true_parameter)
        return matches

    def check_defaults(self, stated_form: Overload, source_name: str) -> Iterator[Finding]:
        """Yield a finding for each default in a docstring's or stub's form that is wrong."""
        if all(literal_value(each.default) is MISSING for each in stated_form.parameters):
            return
        for parameter, true_parameters in self.match_parameters(stated_form).items():
            true_defaults = [match.default for match in true_parameters if match.default]
            if not _is_wrong_default(parameter.default, true_defaults):
                continue
            true_default = true_defaults[0]
            message = (
                f"the {source_name} gives {parameter.name}={parameter.default}, "
                f"but the default is {true_default}"
            )
            about = f"{parameter.name} {source_name}"
            yield self.make_finding(
                "different-default", message, stated_form.origin, about, suggestion=true_default
            )


def _is_wrong_default(stated_default: str | None, true_defaults: Sequence[str]) -> bool:
    """Return whether a stated default is certain to differ from all the true ones.

    Only literals are compared, and by value: ``1.0`` equals ``1``, and ``Mode.FAST`` may be
    anything.
    """
    stated_value = literal_value(stated_default)
    true_values = [literal_value(default) for default in true_defaults]
    if stated_value is MISSING or not true_values or MISSING in true_values:
        return False
    # A true default of ``None`` often stands for a value that the docstring spells out.
    if None in true_values:
        return False
    return stated_value not in true_values
