"""Show each type by a short name, and remember the public name that it stands for."""

from __future__ import annotations

import builtins
import functools
from collections.abc import Sequence
from dataclasses import replace

from .._model import Overload, Parameter
from .._model.loaded import is_class, loaded
from .._model.values import WELL_KNOWN
from .._objects.names import TypeName, alias_text, type_name
from .._objects.native import module_of
from .._objects.subject import Subject
from .._signatures.scan import dotted_names, members, rename, union


class Linker:
    def __init__(self) -> None:
        self._shown: dict[tuple[str, str, str], TypeName] = {}

    def link(self, forms: Sequence[Overload], subject: Subject) -> tuple[Overload, ...]:
        scope = subject.name if subject.kind == "class" else subject.name.rpartition(".")[0]
        forms = [_spelt_out(form) if "._" in str(form) else form for form in forms]
        names = [_names_in(form) for form in forms]
        shown = {name: self._show(name, scope, subject) for each in names for name in each}
        meanings: dict[str, set[str]] = {}
        for text, full in shown.values():
            meanings.setdefault(text, set()).update([full] if full else [])
        # Two classes of one name keep their modules.
        short = {
            name: full if full and len(meanings[s]) > 1 else s for name, (s, full) in shown.items()
        }
        linked = []
        for form, used in zip(forms, names, strict=True):
            links = {short[n]: full for n in used if (full := shown[n][1]) and full != short[n]}
            links.update(form.links)
            form = _renamed(form, {name: short[name] for name in used})
            linked.append(replace(form, links=tuple(sorted(links.items()))) if links else form)
        return tuple(linked)

    def _show(self, name: str, scope: str, subject: Subject) -> TypeName:
        if name in WELL_KNOWN or name in vars(builtins):
            return name, None
        home = module_of(subject.owner or subject.obj)
        key = name, scope, home
        if key not in self._shown:
            # Within a class, only the names of its own nested classes come first.
            inner = scope if is_class(loaded(f"{scope}.{name}")) else subject.module
            shared = name, inner, home
            if shared not in self._shown:
                self._shown[shared] = type_name(name, [inner, home], subject.module)
            self._shown[key] = self._shown[shared]
        return self._shown[key]


def _spelt_out(form: Overload) -> Overload:
    aliases = {
        name: text for name in _names_in(form) if "._" in name and (text := alias_text(name))
    }
    return _renamed(form, aliases)


def _names_in(form: Overload) -> list[str]:
    texts = filter(None, [form.returns, *(p.annotation for p in form.parameters)])
    return [name for text in texts for name in _names_in_type(text)]


@functools.lru_cache(maxsize=4096)
def _names_in_type(text: str) -> tuple[str, ...]:
    return tuple(match[1] for match in dotted_names(text))


def _renamed(form: Overload, names: dict[str, str]) -> Overload:
    renames = tuple((old, new) for old, new in names.items() if old != new)
    if not renames:
        return form
    parameters = tuple(_renamed_parameter(parameter, renames) for parameter in form.parameters)
    return replace(form, parameters=parameters, returns=_renamed_type(form.returns, renames))


@functools.lru_cache(maxsize=8192)
def _renamed_parameter(parameter: Parameter, renames: tuple[tuple[str, str], ...]) -> Parameter:
    default, names = parameter.default, dict(renames)
    # A member of an enumeration is shown like the enumeration.
    owner, _, member = (default or "").rpartition(".")
    if owner in names and member.isidentifier():
        default = f"{names[owner]}.{member}"
    annotation = _renamed_type(parameter.annotation, renames)
    return Parameter(parameter.name, parameter.kind, annotation, default)


@functools.lru_cache(maxsize=8192)
def _renamed_type(text: str | None, renames: tuple[tuple[str, str], ...]) -> str | None:
    return text and (union(members(rename(text, dict(renames)))) or text)
