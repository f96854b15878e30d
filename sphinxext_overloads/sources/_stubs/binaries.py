"""Find the binary of a class or function that reports a Python module as its own.

Authors often set ``Circle.__module__`` to ``geo.shapes``, the Python file that re-exports the
class, so that users see a public name. The stub still lies beside the binary, as ``geo/_core.pyi``.
"""

import sys
from collections.abc import Iterator
from typing import Any

from ..._model.loaded import find_loaded, is_class
from ..._objects.identity import get_text_attribute
from ..._objects.packages import compiled_modules


def places_in_binaries(definition: Any, module: str, member: str = "") -> Iterator[tuple[str, str]]:
    """Yield ``(module, qualname)`` for each binary in the package of *module* that has an object.

    If *member* is given, the places are those of that member of the class *definition*.
    """
    name_attribute = "__qualname__" if is_class(definition) else "__name__"
    qualname = get_text_attribute(definition, name_attribute)
    binaries = compiled_modules(module.partition(".")[0], len(sys.modules))
    for binary in sorted(get_text_attribute(binary, "__name__") for binary in binaries):
        if find_loaded(f"{binary}.{qualname}") is definition:
            yield binary, ".".join(filter(None, (qualname, member)))
