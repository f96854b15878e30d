"""Print what ``getattr`` reaches in a package: ``reachable.py PACKAGE [NAMES.json]``.

This oracle shares no code with the extension. Alone, it prints each public name in the package's
compiled modules and in their classes. Given a list of names, it prints those that exist.
"""

import enum
import importlib
import json
import pkgutil
import sys
import types
import warnings
from importlib.machinery import EXTENSION_SUFFIXES

MISSING = object()


def is_compiled(module):
    return (getattr(module, "__file__", None) or ".so").endswith(tuple(EXTENSION_SUFFIXES))


def is_from(package, obj):
    home = obj.__name__ if isinstance(obj, types.ModuleType) else getattr(obj, "__module__", None)
    return str(home).lstrip("_").partition(".")[0] == package


def public_modules(name):
    try:
        module = importlib.import_module(name)
    except Exception:
        return
    yield name, module
    for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if not child.name.startswith(("_", "test")):
            yield from public_modules(f"{name}.{child.name}")


def own_names(cls, package):
    """The names of a class and of its bases in the package, whose metaclass may hide some."""
    names = {name for base in cls.__mro__ if is_from(package, base) for name in vars(base)}
    return names | set(getattr(cls, "__members__", ()))


def is_compiled_class(value, package):
    """A compiled class may name the package as its module, so its methods must tell."""
    if not isinstance(value, type) or not is_from(package, value):
        return False
    kinds = {type(member).__name__ for member in vars(value).values()}
    is_proxy = hasattr(value, "thisown") or type(value).__module__ == "Boost.Python"
    return is_proxy or bool(kinds & {"method_descriptor", "nb_method", "instancemethod"})


def is_offered(module, value):
    """A package passes names on, and so does the module that an object names as its own."""
    return hasattr(module, "__path__") or getattr(value, "__module__", None) == module.__name__


def walk(name, obj, package, parents=()):
    is_module = isinstance(obj, types.ModuleType)
    for short_name in dir(obj) if is_module else own_names(obj, package):
        if short_name.startswith("_") or not short_name.isidentifier():
            continue
        value = getattr(obj, short_name, MISSING)
        is_inner = isinstance(value, types.ModuleType) and value.__spec__ is None
        is_own_class = isinstance(value, type) and is_from(package, value)
        if is_module and not is_compiled(obj):
            # A Python module counts only where it passes on what a private binary has.
            home = value if is_inner else sys.modules.get(getattr(value, "__module__", None))
            is_binary = home and is_from(package, home) and is_compiled(home)
            if not (is_binary or is_compiled_class(value, package)) or not is_offered(obj, value):
                continue
            if short_name not in getattr(obj, "__all__", [short_name]):
                continue
        yield f"{name}.{short_name}"
        is_defined_here = is_own_class and (
            value.__module__.startswith(obj.__name__)
            if is_module
            else value.__qualname__.endswith(f".{short_name}")
        )
        if (is_inner or is_defined_here) and value not in parents:
            yield from walk(f"{name}.{short_name}", value, package, (*parents, obj))


def exists(name):
    obj = importlib.import_module(name.partition(".")[0])
    for part in name.split(".")[1:]:
        fields = getattr(obj, "__dataclass_fields__", ()) if isinstance(obj, type) else ()
        if isinstance(obj, enum.EnumType):
            fields = ("name", "value")  # Only the members have these, as with a dataclass's fields.
        # ``object`` has comparison methods, which stand for none of a class's own.
        child = getattr(obj, part, part if part in fields else MISSING)
        if child is MISSING or (part.startswith("__") and child is getattr(object, part, None)):
            return False
        obj = child
    return True


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    package = sys.argv[1]
    modules = list(public_modules(package))
    if sys.argv[2:]:
        with open(sys.argv[2]) as file:
            print(json.dumps([name for name in json.load(file) if exists(name)]))
    else:
        print(json.dumps(sorted({name for each in modules for name in walk(*each, package)})))
