"""Print the modules to document for an installed wheel, as JSON: ``modules.py NAME [SAMPLE]``.

Each comes with the names to leave out. With a SAMPLE other than 0, evenly spread names are left
out until about that many members remain.
"""

import importlib
import importlib.metadata
import inspect
import json
import os
import sys
from importlib.machinery import EXTENSION_SUFFIXES


def try_import(name):
    try:
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        print(f"{name} cannot be imported: {error}", file=sys.stderr)
        return None


def compiled_module_names(distribution):
    for file in importlib.metadata.files(distribution):
        parts = [*file.parts[:-1], file.name.partition(".")[0]]
        is_module = all(map(str.isidentifier, parts)) and not parts[-1].endswith("__mypyc")
        if is_module and file.name.endswith(tuple(EXTENSION_SUFFIXES)) and "tests" not in parts:
            yield ".".join(parts).removesuffix(".__init__")


def public_members(module):
    return {name: value for name, value in vars(module).items() if not name.startswith("_")}


def offering_module(name):
    """Return the module that users import in place of the compiled module *name*.

    That is SWIG's Python half, or the highest package that offers most of its callables.
    """
    package, dot, last = name.rpartition(".")
    proxy = sys.modules.get(package + dot + last.removeprefix("_"))
    if hasattr(proxy, "_swig_repr"):
        return proxy.__name__
    own = {id(value) for value in public_members(sys.modules[name]).values() if callable(value)}
    parts = name.split(".")
    if not own and dot:
        return package  # The binary puts what it makes into its package.
    for parent in (".".join(parts[:end]) for end in range(1, len(parts))):
        offered = own & set(map(id, public_members(sys.modules[parent]).values()))
        if 2 * len(offered) > len(own):
            return parent
    return name


def inner_modules(module):
    """Yield the importable names of the submodules that a binary makes."""
    for name, value in public_members(module).items():
        full_name = f"{module.__name__}.{name}"
        is_inner = inspect.ismodule(value) and sys.modules.get(full_name) is value
        if is_inner and getattr(value, "__file__", None) in (None, vars(module).get("__file__")):
            yield full_name
            yield from inner_modules(value)


def size(value):
    return len(public_members(value)) + 1 if inspect.isclass(value) else 1


def documented_modules(distribution, sample):
    compiled = [name for name in compiled_module_names(distribution) if try_import(name)]
    names = {offering_module(name) for name in compiled}
    names.update(inner for name in compiled for inner in inner_modules(sys.modules[name]))
    members = [(m, *pair) for m in sorted(names) for pair in public_members(sys.modules[m]).items()]
    total = sum(size(value) for _, _, value in members)
    step = -(-total // sample) if sample else 1
    left_out = {name: [] for name in sorted(names)}
    for index, (module, name, value) in enumerate(members):
        # To leave out the copy of an enum member would also leave it out of its class.
        if index % step and not hasattr(type(value), "__members__"):
            left_out[module].append(name)
    return left_out


if __name__ == "__main__":
    # What a library prints while it is imported must not mix with the result.
    result = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    json.dump(documented_modules(sys.argv[1], int(sys.argv[2])), result)
    result.flush()
