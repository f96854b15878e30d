"""Show each type by a short name, and remember the public name that it stands for."""

import builtins
import functools
from collections.abc import Sequence

from .._model import Overload, Parameter
from .._model.copying import copy_with
from .._model.loaded import find_loaded, is_class
from .._model.values import WELL_KNOWN
from .._objects.identity import module_of
from .._objects.public_names import TypeName, alias_text, type_name
from .._objects.subject import Subject
from .._signatures.scan import dotted_names, join_union, replace_names, split_union
from .._signatures.type_parser import type_of
from .._signatures.types import Annotation


class Linker:
    def __init__(self) -> None:
        self._type_name = functools.cache(type_name)
        self._is_class = functools.cache(lambda name: is_class(find_loaded(name)))

    def link(self, forms: Sequence[Overload], subject: Subject) -> tuple[Overload, ...]:
        scope = subject.name if subject.kind == "class" else subject.name.rpartition(".")[0]
        forms = [_spelt_out(form) for form in forms]
        names = [_names_in(form) for form in forms]
        shown = {name: self._show(name, scope, subject) for each in names for name in each}
        meanings: dict[str, set[str]] = {}
        for text, full in shown.values():
            meanings.setdefault(text, set()).update([full] if full else [])
        short = {
            name: _distinct(text, full, meanings[text]) for name, (text, full) in shown.items()
        }
        linked = []
        for form, used in zip(forms, names, strict=True):
            links = {short[n]: full for n in used if (full := shown[n][1]) and full != short[n]}
            links.update(form.links)
            form = _renamed(form, {name: short[name] for name in used})
            linked.append(copy_with(form, links=tuple(sorted(links.items()))) if links else form)
        return tuple(linked)

    def _show(self, name: str, scope: str, subject: Subject) -> TypeName:
        if name in WELL_KNOWN or name in vars(builtins):
            return name, None
        # Within a class, only the names of its own nested classes come first.
        inner = scope if self._is_class(f"{scope}.{name}") else subject.module
        return self._type_name(
            name, (inner, module_of(subject.owner or subject.obj)), subject.module
        )


def _distinct(short: str, full: str | None, meanings: set[str]) -> str:
    """Return a name that tells a class from the others that have the same *short* name."""
    if not full or len(meanings) == 1:
        return short
    # The others are written in full, so one class in a private module can do without it.
    private = [name for name in meanings if "._" in name]
    return short if private == [full] else full


def _spelt_out(form: Overload) -> Overload:
    aliases = {
        name: text for name in _names_in(form) if "._" in name and (text := alias_text(name))
    }
    return _renamed(form, aliases) if aliases else form


def _names_in(form: Overload) -> list[str]:
    texts = filter(None, [form.returns, *[p.annotation for p in form.parameters]])
    return [name for text in texts for name in _names_in_type(text)]


@functools.lru_cache(maxsize=4096)
def _names_in_type(text: str) -> list[str]:
    return [match[1] for match in dotted_names(text)]


@functools.lru_cache(maxsize=4096)
def _renamed_type(text: str, names: tuple[tuple[str, str], ...]) -> str:
    return join_union(split_union(replace_names(text, dict(names)))) or text


def _renamed(form: Overload, names: dict[str, str]) -> Overload:
    def in_type(text: str | None) -> str | None:
        if not text:
            return text
        shown = _renamed_type(text, tuple((n, names.get(n, n)) for n in _names_in_type(text)))
        # The tree keeps the full names, and what the binder recorded.
        return Annotation.of(type_of(text), shown) if shown != text else text

    def in_default(text: str | None) -> str | None:
        """A member of an enumeration is shown like the enumeration."""
        owner, _, member = (text or "").rpartition(".")
        return f"{names[owner]}.{member}" if owner in names and member.isidentifier() else text

    if all(old == new for old, new in names.items()):
        return form
    parameters = (
        Parameter(p.name, p.kind, in_type(p.annotation), in_default(p.default))
        for p in form.parameters
    )
    return copy_with(form, parameters=tuple(parameters), returns=in_type(form.returns))
