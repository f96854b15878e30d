"""The sources that one registry asks, and the order in which the most trusted ones are asked.

This is a module of its own because ``registry.py`` and the modules that it imports all need it.
"""

import functools
from collections.abc import Callable, Iterator, Sequence

from .._model import Answer, Api, Entry
from .._objects.identity import module_of
from .._objects.subject import Subject
from .._signatures.meanings import TypeMeanings
from ..sources._plugins import Plugin, find_plugins
from ..sources._schema.source import ShippedSchemaSource
from ..sources._stubs.source import StubSource
from ..sources._torch.by_hand import hand_bound_answer
from ..sources._torch.documented import without_documented_details
from ..sources._torch.operators import registered_operator_answer
from ..sources._torch.source import AtenSource
from ..sources._user_files import read_user_files
from .type_meanings import meanings_in

#: A source, as a function that returns what it knows of a subject, or ``None`` if it knows nothing.
SourceFunction = Callable[[Subject], Answer | None]
#: Takes an entry of a snapshot from before format 4, and the same entry of a later one. It returns
#: the first without the details that a source has since learnt to read in another way.
without_newer_details = without_documented_details
_KEPT_ANSWERS = 100


class Sources:
    """All the sources that one registry asks. Each caches the files that it has read.

    The user's schema files are read at once. Other files are read when they are first needed.
    """

    def __init__(
        self,
        schemas: Sequence[str],
        stubs: Sequence[str],
        *,
        python: bool,
        read_stubs: bool,
        trusts_snapshots: bool,
    ) -> None:
        """Set up the sources. ``Registry.__init__`` describes the arguments."""
        #: Whether ``typing.overload`` on a function written in Python gives forms.
        self.reads_python = python
        self._trusts_snapshots = trusts_snapshots
        self.stubs = StubSource(stubs, read_stubs)
        #: The operator schemas in PyTorch's format.
        self.operators = AtenSource(self.stubs.declaring_stub)
        #: The schema files that the user has named.
        self.user = read_user_files(schemas, self.operators.add_if_own_format)
        self._has_user_schema = bool(self.user.api)
        #: The ``overloads.yaml`` files that packages ship.
        self.shipped = ShippedSchemaSource()
        self._meanings_in_modules = functools.cache(self._collect_meanings)
        self._about_constructors: dict[object, tuple[Subject, Answer | None]] = {}

    def leading(self) -> Iterator[SourceFunction]:
        """Yield the sources that are trusted more than the object itself, the most trusted first.

        These are the schemas, PyTorch's three sources and the plug-ins. They are asked about every
        subject, even one that is written in Python or is not imported.
        """
        if self._has_user_schema:
            yield self.user.answer
        yield self.shipped.answer
        yield self.operators.answer
        yield registered_operator_answer
        yield hand_bound_answer
        for plugin in self._plugins:
            yield plugin.answer

    def ask(self, source: SourceFunction, subject: Subject) -> Answer | None:
        """Return what a source says of a subject, unless that is a snapshot not to be trusted.

        A constructor is asked about for its class, and soon afterwards as a method. So the latest
        answers about constructors are kept. They are found by the identity of the object, and by
        its docstring, so a reloaded module never gets them.
        """
        key = None
        if subject.native and subject.qualname.endswith(".__init__"):
            key = (source, subject.module, subject.qualname, id(subject.obj), subject.doc)
            if known := self._about_constructors.get(key):
                return known[1]
        answer = source(subject)
        stored = answer and answer.stored_entry
        if stored and not self.trusts(stored, subject.obj is not None):
            answer = None
        if key:
            if len(self._about_constructors) > _KEPT_ANSWERS:
                self._about_constructors.clear()
            self._about_constructors[key] = subject, answer  # The subject keeps the id in use.
        return answer

    def trusts(self, entry: Entry, is_imported: bool) -> bool:
        """Return whether a schema's entry is to be used for an object."""
        return self._trusts_snapshots or not (entry.provenance.is_snapshot and is_imported)

    def schemas(self, name: str) -> list[Api]:
        """Return the user's schema, and then those that the packages above a dotted name ship."""
        return [self.user.api, *self.shipped.schemas(name)]

    def type_meanings(self, subject: Subject) -> TypeMeanings:
        """Return the ``types`` of the user's schema, and of those that a subject's packages ship.

        The package that defines the subject comes before one that only inherits or re-exports it.
        """
        return self._meanings_in_modules(module_of(subject.definition), subject.module)

    def _collect_meanings(self, defining_module: str, module: str) -> TypeMeanings:
        return meanings_in([*self.schemas(defining_module), *self.shipped.schemas(module)])

    @functools.cached_property
    def _plugins(self) -> list[Plugin]:
        return find_plugins()
