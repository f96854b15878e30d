"""Whether the type that a stub states is the binary's."""

import builtins
from collections.abc import Callable, Iterable

from .._model.loaded import is_class, loaded
from .._model.values import WELL_KNOWN
from .._signatures.scan import dotted_names
from .._signatures.types import read_type, states

_ALWAYS_KNOWN = (vars(builtins).keys() | WELL_KNOWN.keys() | {"PathLike"}) - {
    "Self",
    "Never",
    "NoReturn",
}

#: Gets the stub's type and the binary's.
Agrees = Callable[[str | None, str | None], bool]


def type_judge(names: Iterable[str]) -> Agrees:
    """For a member with these dotted names. An alias or a protocol may be anything."""
    scopes = {
        name.rsplit(".", cut)[0] + "." for name in names for cut in range(name.count(".") + 1)
    }

    def agrees(stated: str | None, true: str | None) -> bool:
        classes = {
            match[1].rpartition(".")[2]
            for match in dotted_names(stated or "")
            if any(_is_named(scope + match[1]) for scope in ("", *scopes))
        }
        return states(read_type(stated), read_type(true), (classes | _ALWAYS_KNOWN).__contains__)

    return agrees


def _is_named(name: str) -> bool:
    """Whether a class has this name itself, and is no protocol."""
    cls = loaded(name)
    return is_class(cls) and name.endswith(f".{cls.__name__}") and not vars(cls).get("_is_protocol")
