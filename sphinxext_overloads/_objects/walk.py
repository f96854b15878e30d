"""Go through a module or class and everything beneath it."""

from collections.abc import Callable, Iterator
from typing import Any

from .._model import Problem
from .._model.loaded import is_module
from .locate import subject_at
from .namespace import Namespace
from .subject import Subject
from .submodules import with_submodules

#: A class may hold itself, so the walk enters classes only to this depth.
_DEEPEST_CLASS = 5


class Walk:
    def __init__(
        self, submodules: bool, on_module: Callable[[str], None] = lambda name: None
    ) -> None:
        """*on_module* is called with the name of each module that the walk enters."""
        self._submodules = submodules
        self._on_module = on_module
        #: There is a problem for each submodule that failed to import.
        self.problems: list[Problem] = []
        #: The modules and classes that the walk has entered, by name.
        self.namespaces: dict[str, Namespace] = {}

    def subjects(self, name: str, obj: Any) -> Iterator[Subject]:
        """Yield *obj* itself if it is no module, and then each callable beneath it."""
        if not is_module(obj):
            subject = subject_at(name, obj)
            yield subject
            if subject.kind == "class":
                yield from self._enter(Namespace(subject.name, obj, with_inherited=True))
            return
        modules = with_submodules(name, obj) if self._submodules else [(name, obj)]
        for found in modules:
            if isinstance(found, Problem):
                self.problems.append(found)
            else:
                self._on_module(found[0])
                yield from self._enter(Namespace(*found))

    def _enter(self, namespace: Namespace) -> Iterator[Subject]:
        self.namespaces[namespace.name] = namespace
        for subject in namespace.callables():
            yield subject
            if subject.kind == "class" and subject.qualname.count(".") < _DEEPEST_CLASS:
                inner = Namespace(subject.name, subject.obj, namespace.with_inherited)
                yield from self._enter(inner)
