"""Every call form of a native function: on a Sphinx site, in ``help()`` and for ``inspect``."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._model import Origin, Overload, OverloadsError, Parameter
    from ._runtime.install import install, uninstall
    from ._runtime.public import clear_cache, overloads, signature, signatures

__version__ = "0.1.0"
__all__ = [
    "Origin",
    "Overload",
    "OverloadsError",
    "Parameter",
    "clear_cache",
    "install",
    "overloads",
    "signature",
    "signatures",
    "uninstall",
]
_HOMES = {
    **dict.fromkeys(("Origin", "Overload", "OverloadsError", "Parameter"), "._model"),
    **dict.fromkeys(("clear_cache", "overloads", "signature", "signatures"), "._runtime.public"),
    **dict.fromkeys(("install", "uninstall"), "._runtime.install"),
}


if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> Any:
        """Import a public name when it is first used: a Sphinx build may need none of them."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
        return globals()[name]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


def setup(app: Any) -> dict[str, Any]:
    """Sphinx calls this; nothing else imports Sphinx."""
    from ._sphinx import register

    register(app)
    return {
        "version": __version__,
        "env_version": 3,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }


def load_ipython_extension(ipython: object) -> None:
    from ._runtime.install import install

    install()


def unload_ipython_extension(ipython: object) -> None:
    from ._runtime.install import uninstall

    uninstall()
