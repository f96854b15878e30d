"""What a site's own settings change in an entry: its types, and a class's prose."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from .._docstrings.prose import contains_text
from .._model import Entry, Overload, Parameter, Rank
from .._signatures.scan import dotted_names, replace_names


def _with_types(form: Overload, show: Callable[[str | None, str], str | None]) -> Overload:
    """*show* gets a parameter's name, or ``None`` for the result, and its type."""
    parameters = tuple(
        replace(p, annotation=p.annotation and show(p.name, p.annotation)) for p in form.parameters
    )
    return replace(form, parameters=parameters, returns=form.returns and show(None, form.returns))


def fully_qualified(form: Overload) -> Overload:
    return _with_types(form, lambda name, text: replace_names(text, dict(form.links)))


def with_aliases(form: Overload, aliases: Mapping[str, str]) -> Overload:
    """With each type that the site has another name for, by its short or full name, renamed."""
    links = dict(form.links)
    meant = {short: aliases[full] for short, full in form.links if full in aliases} | dict(aliases)
    written = {
        match[1]
        for text in (form.returns, *(p.annotation for p in form.parameters))
        for match in dotted_names(text or "")
    }
    shown = {}
    for name in sorted(written & meant.keys()):
        full = meant[name].removeprefix("~")
        short = full.rpartition(".")[2]
        if re.fullmatch(r"[\w.]+", full) and (short == name or short not in {*written, *links}):
            shown[name], links[short] = short, full
        else:
            shown[name] = full
    form = _with_types(form, lambda name, text: replace_names(text, shown))
    return replace(form, links=tuple(links.items()))


def only_types_of(form: Overload, names: Collection[str | None]) -> Overload:
    return _with_types(form, lambda name, text: text if name in names else None)


def distinguishing_parameters(forms: Sequence[Overload]) -> set[str | None]:
    """Return the parameters whose types tell forms apart, with ``None`` if only the results do."""
    by_name: dict[str, list[Parameter]] = {}
    by_position: dict[int, list[Parameter]] = {}
    for form in forms:
        for parameter in form.parameters:
            by_name.setdefault(parameter.name, []).append(parameter)
        for position, parameter in enumerate(form.positional):
            by_position.setdefault(position, []).append(parameter)
    names: set[str | None] = set()
    for rivals in (*by_name.values(), *by_position.values()):
        if len({parameter.annotation for parameter in rivals}) > 1:
            names.update(parameter.name for parameter in rivals)
    if len({(form.kind, form.parameters) for form in forms}) < len(forms):
        names.add(None)
    return names


def typed_names(signature: str | None) -> set[str | None]:
    """The parameters that the text of a signature gives a type, with ``None`` for the result."""
    arguments, arrow, _ = (signature or "").partition(") -> ")
    return {*re.findall(r"(\w+) ?: ", arguments), *([None] if arrow else [])}


def with_class_prose(entry: Entry, content: str | None, own_doc: str) -> Entry:
    """A class's entry with its own prose ("class"), its constructor's ("init") or both."""
    if content == "class" and entry.rank is not Rank.SCHEMA:
        forms = (f if contains_text(own_doc, f.doc) else f.with_doc("") for f in entry.forms)
        return replace(entry, forms=tuple(forms))
    if content == "init" and any(form.doc for form in entry.forms):
        return replace(entry, doc="", notes="")
    return entry
