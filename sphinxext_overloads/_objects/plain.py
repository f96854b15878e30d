"""Recognise cheaply the objects that are pure Python, so that Sphinx can skip them.

Most objects on a typical site have nothing to do with compiled code. The Sphinx extension runs
this test first, and looks up only an object that fails it.
"""

import functools
import os
import sys
import types
from typing import Any

from .._model.loaded import is_class, is_module
from .attribute_subject import attribute_at
from .constructors import has_native_constructor
from .enums import is_compiled_class
from .forwarding import find_forwarded_function
from .identity import module_of, mro_of
from .native import is_compiled_module, is_native_function, is_standard_class
from .packages import compiled_modules, shipped_schemas_above
from .wrappers import wrapped_native_function


class PlainCode:
    """Tests whether objects are plain Python code.

    An instance remembers which packages ship a schema, so each build needs a new one.
    """

    def __init__(self) -> None:
        self._ships_schema = functools.cache(_ships_schema)

    def is_plain(self, name: str, obj: Any) -> bool:
        """Return whether *obj* involves no compiled code, and none of its packages has a schema.

        Only a schema in the site's settings, or a plug-in, could then have forms for the object.
        """
        homes = [name.rpartition(".")[0], module_of(obj)]
        if is_class(obj):
            # A class may inherit compiled methods, or methods that a base's schema describes.
            classes = [obj, *(base for base in mro_of(obj)[1:] if not is_standard_class(base))]
            if any(is_compiled_class(cls) or has_native_constructor(cls) for cls in classes):
                return False
            homes.extend(module_of(cls) for cls in classes)
        elif _may_involve_compiled_code(name, obj):
            return False
        return not any(self._ships_schema(home) for home in homes)


def _may_involve_compiled_code(name: str, obj: Any) -> bool:
    """Return whether a function, a module or a value is not certain to be pure Python."""
    function = obj.__func__ if type(obj) is types.MethodType else obj
    if type(function) is types.FunctionType:
        if is_native_function(function) or find_forwarded_function(function):
            return True
        # ``functools.wraps`` stores ``__wrapped__`` in a function's dictionary. Most functions
        # have an empty dictionary, and are spared the slower search.
        return bool(vars(function)) and wrapped_native_function(function) is not None
    if is_module(obj):
        # A Python module may re-export the constants of any binary in its package.
        package = name.partition(".")[0]
        return bool(compiled_modules(package, len(sys.modules))) or is_compiled_module(obj)
    return callable(obj) or attribute_at(name) is not None


def _ships_schema(name: str) -> bool:
    """Return whether any package that contains the dotted *name* has a schema file."""
    return any(os.path.lexists(path) for path in shipped_schemas_above(name))
