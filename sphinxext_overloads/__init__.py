"""Every call form of a native function: on a Sphinx site, in ``help()`` and for ``inspect``."""

from typing import Any

from ._model import Origin, Overload, OverloadsError, Parameter
from ._runtime.api import clear_cache, overloads, signature, signatures
from ._runtime.install import install, uninstall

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


def setup(app: Any) -> dict[str, Any]:
    """Sphinx calls this; nothing else imports Sphinx."""
    from ._sphinx import register

    register(app)
    return {
        "version": __version__,
        "env_version": 2,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }


def load_ipython_extension(ipython: object) -> None:
    install()


def unload_ipython_extension(ipython: object) -> None:
    uninstall()
