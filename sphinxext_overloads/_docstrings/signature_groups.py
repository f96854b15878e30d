"""Turn the signatures and prose that were cut out of a docstring into forms.

``split.py`` reads several layouts of docstring, and reduces each to a list of ``SignatureGroup``.
This module takes the last step, which is the same for every layout.
"""

import re
from dataclasses import dataclass, field, replace

from .._model import DEPRECATED, Overload

#: An opening paragraph that marks a form as deprecated: "Deprecated." or "Deprecated: Use g()."
_DEPRECATION_NOTICE = re.compile(r"Deprecated(?:\.|: (?P<advice>.+))(?:\n\n|$)")


@dataclass(slots=True)
class SignatureGroup:
    """One signature, or several on adjacent lines, and the prose that they share."""

    forms: list[Overload] = field(default_factory=list)
    text: str = ""
    #: The words that follow the arrow in place of a type, as in ``box() -> an empty box``.
    result_text: str = ""

    @property
    def has_prose(self) -> bool:
        return bool(self.text or self.result_text)


def forms_of_groups(groups: list[SignatureGroup]) -> tuple[Overload, ...]:
    """Return the forms of all the groups, each with the prose of its group.

    ``view(size: Sequence[int])`` followed by ``view(*size: int)`` is one form with two spellings.
    The second line is therefore dropped, and the first form is marked as ``spread``.
    """
    forms: list[Overload] = []
    for group in groups:
        notice, text = _split_deprecation_notice(group.text)
        doc = _with_result_text(text, group.result_text)
        for form in group.forms:
            if forms and _is_spread_spelling(forms[-1], form):
                forms[-1] = replace(forms[-1], spread=True)
                continue
            forms.append(
                Overload(form.parameters, form.returns, doc, notice, asynchronous=form.asynchronous)
            )
    return tuple(forms)


def _split_deprecation_notice(text: str) -> tuple[str | None, str]:
    """Return the deprecation notice that opens *text*, or ``None``, and the remaining text."""
    notice = _DEPRECATION_NOTICE.match(text)
    if not notice:
        return None, text
    return notice["advice"] or DEPRECATED, text[notice.end() :]


def _with_result_text(text: str, result_text: str) -> str:
    """Return the prose of a form, including the words that followed its arrow.

    Words such as "an empty box" would make a poor first sentence, so they go at the end under
    "Returns:" unless they are the only prose.
    """
    if text and result_text:
        return f"{text}\n\nReturns: {result_text}"
    return text or result_text


def _is_spread_spelling(previous: Overload, form: Overload) -> bool:
    """Return whether *form* repeats *previous*, with its list of ints passed one by one.

    ``zeros(size: Sequence[int])`` followed by ``zeros(*size: int)`` is one form with two
    spellings. The list must be the only positional parameter apart from ``self``.
    """
    if len(previous.parameters) != len(form.parameters) or previous.returns != form.returns:
        return False
    pairs = zip(previous.parameters, form.parameters, strict=True)
    differences = [(before, after) for before, after in pairs if before != after]
    if len(differences) != 1:
        return False
    sequence, spread = differences[0]
    positional = [parameter for parameter in previous.positional if parameter.name != "self"]
    return str(spread) == f"*{sequence.name}: int" and positional == [sequence]
