"""Tell, cheaply, what is certainly Python code through and through."""

import functools
import os
import sys
import types
from typing import Any

from .._model.loaded import is_class, is_module
from .attribute_subject import attribute_at
from .constructors import has_native_constructor
from .enums import is_compiled_class
from .identity import module_of, mro_of
from .native import is_compiled_module, is_native_function, is_standard_class
from .packages import compiled_modules, shipped_schemas_above
from .wrappers import wrapped_native_function


class PlainCode:
    """It remembers which packages ship a schema, so it serves for one build."""

    def __init__(self) -> None:
        self._ships_schema = functools.cache(_ships_schema)

    def holds(self, name: str, obj: Any) -> bool:
        """Whether only the site's own schemas and plug-ins could say anything of an object."""
        homes = [name.rpartition(".")[0], module_of(obj)]
        function = obj.__func__ if type(obj) is types.MethodType else obj
        if type(function) is types.FunctionType:
            wraps_native = bool(vars(function)) and wrapped_native_function(function)
            plain = not (is_native_function(function) or wraps_native)
        elif is_class(obj):
            own = [obj, *(base for base in mro_of(obj)[1:] if not is_standard_class(base))]
            homes += map(module_of, own)
            plain = not any(is_compiled_class(cls) or has_native_constructor(cls) for cls in own)
        elif is_module(obj):  # It may pass on the constants of a binary.
            binaries = compiled_modules(name.partition(".")[0], len(sys.modules))
            plain = not (binaries or is_compiled_module(obj))
        else:
            plain = not (callable(obj) or attribute_at(name))
        return plain and not any(map(self._ships_schema, homes))


def _ships_schema(name: str) -> bool:
    return any(map(os.path.lexists, shipped_schemas_above(name)))
