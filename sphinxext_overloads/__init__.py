"""Show every call form of a compiled function: in Sphinx, in ``help()`` and to ``inspect``.

A compiled function often has several overloads, or *forms*, but Python has room for only one
signature, and usually knows none. This package reads the forms from docstrings, stubs and schema
files. It is a Sphinx extension, and it also offers the forms to programs.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._model import Origin, Overload, OverloadsError, Parameter
    from ._runtime.install import install, uninstall
    from ._runtime.public import clear_cache, overloads, signature, signatures

__version__ = "0.2.0"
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
#: This must rise whenever the records change that Sphinx pickles between builds.
_ENV_VERSION = 5
#: The module that each public name is imported from when the name is first used.
_DEFINING_MODULES = {
    "Origin": "._model",
    "Overload": "._model",
    "OverloadsError": "._model",
    "Parameter": "._model",
    "clear_cache": "._runtime.public",
    "install": "._runtime.install",
    "overloads": "._runtime.public",
    "signature": "._runtime.public",
    "signatures": "._runtime.public",
    "uninstall": "._runtime.install",
}


# A type checker that saw this ``__getattr__`` would accept any name from the package, even a
# misspelt one.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Import a public name when it is first used, because a Sphinx build may use none."""
        if name not in _DEFINING_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = importlib.import_module(_DEFINING_MODULES[name], __name__)
        value = getattr(module, name)
        globals()[name] = value
        return value


def __dir__() -> list[str]:
    """Return the package's names, including the public ones that are not imported yet."""
    return sorted({*globals(), *__all__})


def setup(app: Any) -> dict[str, Any]:
    """Register the extension with Sphinx, and return the extension's metadata.

    The import is inside the function so that the rest of the package works without Sphinx.
    """
    from ._sphinx import register

    register(app)
    return {
        "version": __version__,
        "env_version": _ENV_VERSION,
        "parallel_read_safe": True,
        "parallel_write_safe": True,
    }


def load_ipython_extension(ipython: object) -> None:
    """Install the hooks. IPython calls this function for ``%load_ext sphinxext_overloads``."""
    from ._runtime.install import install

    install()


def unload_ipython_extension(ipython: object) -> None:
    """Remove the hooks. IPython calls this function for ``%unload_ext sphinxext_overloads``."""
    from ._runtime.install import uninstall

    uninstall()
