"""Make the stubs of a set of compiled modules, which may refer to each other."""

from collections.abc import Callable
from pathlib import PurePosixPath
from typing import NamedTuple

from .._docstrings.prose import clean_docstring
from .._model import Problem
from .._objects.identity import get_text_attribute
from .._registry.contents import ListedEntry
from .._registry.registry import Registry
from .catalogue import Catalogue
from .members import Declarer
from .modules import CompiledModules
from .spelling import StubPlace
from .text import format_module


class Stubs(NamedTuple):
    """The stubs of one run, and the faults that the sources met."""

    #: The text of each stub, by its place in the output folder.
    texts: dict[PurePosixPath, str]
    problems: list[Problem]
    #: What is known of each compiled callable.
    callables: list[ListedEntry]


def make_stubs(
    registry: Registry, modules: CompiledModules, on_module: Callable[[str], None]
) -> Stubs:
    """Return the stubs of the modules, and call *on_module* with the name of each."""
    catalogue = Catalogue(modules.found)
    declarer = Declarer(registry, catalogue)
    declarations = {}
    for name in sorted(modules.found):
        on_module(name)
        declarations[name] = declarer.module(name)

    texts = {}
    for name, members in declarations.items():
        module = modules.found[name]
        doc = clean_docstring(get_text_attribute(module, "__doc__"))
        path = modules.path_of(name)
        place = StubPlace(name, ".".join(path.parent.parts), declarations.keys())
        exported = None
        all_names = vars(module).get("__all__")
        if isinstance(all_names, (list, tuple)):
            # The names are sorted, because their own order varies if they came from a set.
            exported = sorted({each for each in all_names if type(each) is str})
        texts[path] = format_module(place, doc, members, exported)
    return Stubs(texts, declarer.functions.problems, declarer.functions.callables)
