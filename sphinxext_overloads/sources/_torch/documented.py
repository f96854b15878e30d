"""Take from PyTorch's docstrings the two details that its schemas and its parser lack.

To the parser, ``memory_format=None`` only means that the argument may be left out, and the
docstring's ``memory_format=torch.preserve_format`` tells what is used then. A schema also does not
say that ``argmax`` returns indexes, which the docstring's ``-> LongTensor`` does.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..._model import UNKNOWN, Entry, Overload
from ..._signatures.scan import split_union
from .python_types import types_of_value


def with_documented_details(form: Overload, lines: Sequence[Overload]) -> Overload:
    """Return *form* with the result and the defaults that the docstring's *lines* state.

    A default is shown if the lines and the text agree on it, and if the parser accepts it.
    """
    if form.returns == "Tensor" and [line.returns for line in lines] == ["LongTensor"]:
        links = tuple(sorted([*form.links, ("LongTensor", "torch.LongTensor")]))
        form = replace(form, returns="LongTensor", links=links)
    stated = [each for line in lines for each in line.parameters]
    if all(each.default in (None, "None") for each in stated):
        return form
    parameters = []
    for parameter in form.parameters:
        defaults = {each.default for each in stated if each.name == parameter.name}
        if parameter.default == "None" and len(defaults) == 1 and (default := defaults.pop()):
            fits = not types_of_value(default).isdisjoint(split_union(parameter.annotation or ""))
            if fits and not any(_contradicts(line.doc, parameter.name, default) for line in lines):
                parameter = replace(parameter, default=default)
        parameters.append(parameter)
    return replace(form, parameters=tuple(parameters))


def _contradicts(doc: str, name: str, default: str) -> bool:
    """Return whether the entry of a parameter speaks of ``None``, and not of the *default*."""
    entry = re.search(rf"^( +){name}\b.*(?:\n\1 .*)*", doc, re.MULTILINE)
    return entry is not None and "None" in entry[0] and default not in entry[0]


def without_documented_details(old: Entry, new: Entry) -> Entry:
    """Return a PyTorch entry from before format 4, without what *new* has from the docstring.

    Those snapshots have the parser's ``layout=None`` and ``Tensor``, where later ones have the
    documented ``layout=torch.strided`` and ``LongTensor``.
    """
    if old.snapshot.binder or not old.name.startswith("torch."):
        return old
    parameters = [parameter for form in new.forms for parameter in form.parameters]
    documented = {each.name for each in parameters if each.default not in (None, "None")}
    has_documented_result = any(form.returns == "LongTensor" for form in new.forms)
    forms = []
    for form in old.forms:
        reduced = tuple(
            replace(p, default=UNKNOWN) if p.default == "None" and p.name in documented else p
            for p in form.parameters
        )
        returns = None if has_documented_result else form.returns
        forms.append(replace(form, parameters=reduced, returns=returns))
    return replace(old, forms=tuple(forms))
