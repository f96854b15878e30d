"""Show each type by a short name, and remember the public name that it stands for."""

from __future__ import annotations

import builtins
import functools
import os
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.machinery import PathFinder
from typing import Any

from .._model import Overload, Parameter
from .._model.values import MISSING, WELL_KNOWN, attribute, is_class, is_module, loaded
from .._text.scan import SignatureError, dotted_names, members, rename, union
from .._text.tidy import tidy_type
from ..sources._files import install_roots, package_folders
from ..sources._native import module_of, text_attribute
from ..sources._protocol import Subject

#: What a name is shown as, and the full name behind that, if it has one.
_Shown = tuple[str, str | None]
#: A private alias is written out if it is no longer than this.
_LONGEST_ALIAS = 50


class Linker:
    def __init__(self) -> None:
        self._shown: dict[tuple[str, str, str], _Shown] = {}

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

    def _show(self, name: str, scope: str, subject: Subject) -> _Shown:
        if name in WELL_KNOWN or name in vars(builtins):
            return name, None
        home = module_of(subject.owner or subject.obj)
        key = name, scope, home
        if key not in self._shown:
            # Within a class, only the names of its own nested classes come first.
            inner = scope if is_class(loaded(f"{scope}.{name}")) else subject.module
            shared = name, inner, home
            if shared not in self._shown:
                self._shown[shared] = _show(name, [inner, home], subject.module)
            self._shown[key] = self._shown[shared]
        return self._shown[key]


def public_name(cls: type, near: str = "") -> str:
    """The dotted name of a class, by a public module if one exports it."""
    module, qualname = module_of(cls), text_attribute(cls, "__qualname__")
    if module.startswith("_") or "._" in module:
        for candidate in _public_modules(module, near):
            if loaded(f"{candidate}.{qualname}") is cls:
                return f"{candidate}.{qualname}"
    return f"{module}.{qualname}"


def _public_modules(module: str, near: str) -> Iterator[str]:
    package = module.partition("._")[0].lstrip("_")
    yield from (name for name in (package, module.replace("._", "."), near) if "._" not in name)
    others = [n for n in tuple(sys.modules) if n.startswith(package + ".") and "._" not in n]
    # A plain module mostly imports a class to use it; a package, to offer it.
    packages = [
        name for name in others if "__path__" in attribute(sys.modules[name], "__dict__", ())
    ]
    yield from sorted(packages, key=lambda name: (name.count("."), name))


def _show(name: str, scopes: list[str], near: str) -> _Shown:
    for full in _meanings(name, scopes):
        obj = _lazily(full)
        if is_class(obj):
            own = public_name(obj, near)
            if module_of(obj) == "builtins" and own[9:] in vars(builtins):
                return own[9:], None
            # Keep the author's name for a class that is an alias, or that misstates its home.
            private = "._" in full
            if loaded(own) is obj and (private or own.endswith(full[full.rfind(".") :])):
                full = full if not private and "._" in own else own
            return _short(full, near), full
    if "." not in name:
        return name, None
    return _short(name, near), name


def _meanings(name: str, scopes: list[str]) -> Iterator[str]:
    if "." in name:
        yield name
    for scope in scopes:
        while scope:
            yield f"{scope}.{name}"
            scope = scope.rpartition(".")[0]


def _lazily(name: str) -> Any:
    """Like ``loaded``, but a compiled module may make a class when it is first asked for."""
    obj = loaded(name)
    if obj is MISSING:
        parts = name.split(".")
        for cut in range(1, len(parts)):
            module = sys.modules.get(".".join(parts[:cut]))
            if is_module(module) and "__getattr__" not in vars(module):
                attribute(module, parts[cut])
        obj = loaded(name)
    return obj


def _short(full: str, near: str) -> str:
    """Without its module, unless that would leave a plain word such as ``dtype``."""
    parts = full.split(".")
    cut = 0
    while cut < len(parts) - 1:
        prefix = ".".join(parts[: cut + 1])
        known = f"{near}.".startswith(f"{prefix}.") or _is_module_name(prefix)
        if not known and (is_class(loaded(prefix)) or not re.match(r"[a-z_]", parts[cut])):
            break
        cut += 1
    rest = ".".join(parts[cut:])
    return rest if not rest.islower() or rest.startswith("_") or "._" in full else full


def _is_module_name(name: str) -> bool:
    """Also for a module that is not imported, so that the order of imports changes no page."""
    top, *parts = name.split(".")
    if is_module(loaded(name)):
        return True
    if not parts:
        return bool(install_roots(top))
    folders = [os.path.join(folder, *parts[:-1]) for folder in package_folders(top)]
    return PathFinder.find_spec(parts[-1], folders) is not None


def _spelt_out(form: Overload) -> Overload:
    aliases = {name: text for name in _names_in(form) if "._" in name and (text := _alias(name))}
    return _renamed(form, aliases)


def _alias(name: str) -> str | None:
    """What a private name such as ``torch.types._size`` stands for, if that is short."""
    obj = loaded(name)
    if not name.rpartition(".")[2].startswith("_") or is_class(obj):
        return None
    if module_of(type(obj)) not in ("types", "typing") or not attribute(obj, "__args__"):
        return None
    try:
        text = tidy_type(re.sub(r"ForwardRef\((['\w.]+)\)", r"\1", repr(obj)))
    except SignatureError:
        return None
    return text if len(text) <= _LONGEST_ALIAS and "~" not in text else None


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
