"""The public name of a class, and the class that a name in a type stands for."""

from __future__ import annotations

import builtins
import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from .._model.loaded import MISSING, find_loaded, is_class, is_module, safe_getattr
from .._signatures.scan import SignatureError
from .._signatures.tidy import tidy_type
from .identity import get_text_attribute, module_of
from .packages import is_module_name

#: What a name is shown as, and the full name behind that, if it has one.
TypeName = tuple[str, str | None]
#: A private alias is written out if it is no longer than this.
_LONGEST_ALIAS = 50


def public_name(cls: type, near: str = "") -> str:
    """The dotted name of a class, by a public module if one exports it."""
    module, qualname = module_of(cls), get_text_attribute(cls, "__qualname__")
    if module.startswith("_") or "._" in module:
        for candidate in _public_modules(module, near):
            if find_loaded(f"{candidate}.{qualname}") is cls:
                return f"{candidate}.{qualname}"
    return f"{module}.{qualname}"


def _public_modules(module: str, near: str) -> Iterator[str]:
    package = module.partition("._")[0].lstrip("_")
    yield from (name for name in (package, module.replace("._", "."), near) if "._" not in name)
    others = [n for n in tuple(sys.modules) if n.startswith(package + ".") and "._" not in n]
    # A plain module mostly imports a class to use it; a package, to offer it.
    packages = [
        name for name in others if "__path__" in safe_getattr(sys.modules[name], "__dict__", ())
    ]
    yield from sorted(packages, key=lambda name: (name.count("."), name))


def type_name(name: str, scopes: Sequence[str], near: str) -> TypeName:
    """How to show a *name* that is written in *scopes*, for a reader of the module *near*."""
    for full in _meanings(name, scopes):
        obj = _lazily(full)
        if is_class(obj):
            own = public_name(obj, near)
            if (bare := own.removeprefix("builtins.")) in vars(builtins):
                return bare, None
            hidden = _is_private(own) or find_loaded(own) is not obj
            if hidden and _is_private(full) and (offered := _offered_as(obj, near)):
                return _short(offered, near), offered
            # Keep the author's name for a class that is an alias, or that misstates its home.
            private = "._" in full
            if find_loaded(own) is obj and (private or own.endswith(full[full.rfind(".") :])):
                full = full if not private and "._" in own else own
            shown = _short(full, near)
            return _nearest_the_top(full, obj) if shown == full else shown, full
    if "." not in name:
        return name, None
    return _short(name, near), name


def _is_private(name: str) -> bool:
    return name.startswith("_") or "._" in name


def _offered_as(cls: type, near: str) -> str | None:
    """The one public name, of its own choosing, that the reader's module or package has for it."""
    for module in (near, near.partition(".")[0]):
        members = tuple(safe_getattr(find_loaded(module), "__dict__", {}).items())
        names = [f"{module}.{name}" for name, value in members if value is cls]
        if len(public := [name for name in names if not _is_private(name)]) == 1:
            return public[0]
    return None


def _nearest_the_top(full: str, cls: type) -> str:
    """The shortest name under which one of the packages on its path offers a class."""
    *path, last = full.split(".")
    names = (".".join([*path[:end], last]) for end in range(1, len(path)))
    return next((name for name in names if find_loaded(name) is cls), full)


def _meanings(name: str, scopes: Sequence[str]) -> Iterator[str]:
    if "." in name:
        yield name
    for scope in scopes:
        while scope:
            yield f"{scope}.{name}"
            scope = scope.rpartition(".")[0]


def _lazily(name: str) -> Any:
    """Like ``loaded``, but a compiled module may make a class when it is first asked for."""
    obj = find_loaded(name)
    if obj is MISSING:
        parts = name.split(".")
        for cut in range(1, len(parts)):
            module = sys.modules.get(".".join(parts[:cut]))
            if is_module(module) and "__getattr__" not in vars(module):
                safe_getattr(module, parts[cut])
        obj = find_loaded(name)
    return obj


def _short(full: str, near: str) -> str:
    """Without its module, unless that would leave a plain word such as ``dtype``."""
    parts = full.split(".")
    cut = 0
    while cut < len(parts) - 1:
        prefix = ".".join(parts[: cut + 1])
        known = f"{near}.".startswith(f"{prefix}.") or is_module_name(prefix)
        if not known and (is_class(find_loaded(prefix)) or not re.match(r"[a-z_]", parts[cut])):
            break
        cut += 1
    rest = ".".join(parts[cut:])
    return rest if not rest.islower() or rest.startswith("_") or "._" in full else full


def alias_text(name: str) -> str | None:
    """What a private name such as ``torch.types._size`` stands for, if that is short."""
    obj = find_loaded(name)
    if not name.rpartition(".")[2].startswith("_") or is_class(obj):
        return None
    if module_of(type(obj)) not in ("types", "typing") or not safe_getattr(obj, "__args__"):
        return None
    try:
        text = tidy_type(re.sub(r"ForwardRef\((['\w.]+)\)", r"\1", repr(obj)))
    except SignatureError:
        return None
    return text if len(text) <= _LONGEST_ALIAS and "~" not in text else None
