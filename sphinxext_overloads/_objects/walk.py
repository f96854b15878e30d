"""Visit every public callable in a module or class, including those in its classes and submodules.

The commands that handle a whole library, such as ``export`` and ``check``, all use this walk.
"""

from collections.abc import Callable, Iterator
from typing import Any

from .._model.loaded import is_module
from .locate import subject_at
from .namespace import Namespace
from .subject import Subject
from .submodules import FailedImport, with_submodules

#: The walk enters nested classes only to this depth, because a class may contain itself.
_DEEPEST_CLASS = 5


class Walk:
    """A traversal of modules and classes, which records where it has been and what went wrong."""

    def __init__(
        self, submodules: bool, on_module: Callable[[str], None] = lambda name: None
    ) -> None:
        """Prepare a walk, which also imports and enters submodules if *submodules* is true.

        The walk calls *on_module* with the name of each module that it enters.
        """
        self._enters_submodules = submodules
        self._on_module = on_module
        #: The submodules that have failed to import so far.
        self.failed_imports: list[FailedImport] = []
        #: The modules and classes that the walk has entered so far, by dotted name.
        self.namespaces: dict[str, Namespace] = {}

    def subjects(self, name: str, obj: Any) -> Iterator[Subject]:
        """Yield *obj* itself unless it is a module, and then each callable inside it."""
        if not is_module(obj):
            subject = subject_at(name, obj)
            yield subject
            if subject.kind == "class":
                # The walk will not visit the bases of this class, so include their members here.
                yield from self._enter(Namespace(subject.name, obj, with_inherited=True))
        elif self._enters_submodules:
            for outcome in with_submodules(name, obj):
                if isinstance(outcome, FailedImport):
                    self.failed_imports.append(outcome)
                else:
                    yield from self._enter_module(outcome.name, outcome.module)
        else:
            yield from self._enter_module(name, obj)

    def _enter_module(self, name: str, module: Any) -> Iterator[Subject]:
        self._on_module(name)
        yield from self._enter(Namespace(name, module))

    def _enter(self, namespace: Namespace) -> Iterator[Subject]:
        """Yield the callables of a module or class. Each class is followed by its own members."""
        self.namespaces[namespace.name] = namespace
        for subject in namespace.callables():
            yield subject
            if subject.kind == "class" and subject.qualname.count(".") < _DEEPEST_CLASS:
                inner = Namespace(subject.name, subject.obj, namespace.with_inherited)
                yield from self._enter(inner)
