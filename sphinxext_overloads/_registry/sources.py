"""The sources that one registry asks. Each reads its files when it is first asked."""

import functools
from collections.abc import Callable, Iterator, Sequence

from .._model import Answer, Api
from .._objects.subject import Subject
from ..sources._plugins import Plugin, plugins
from ..sources._schema.source import ShippedSource
from ..sources._stubs.source import StubSource
from ..sources._torch.by_hand import bound_by_hand
from ..sources._torch.operators import registered_operator
from ..sources._torch.source import AtenSource
from ..sources._user_files import read_user_files

#: A source is a function that says what it knows of a subject, if anything.
SourceFunction = Callable[[Subject], Answer | None]


class Sources:
    def __init__(
        self, schemas: Sequence[str], stubs: Sequence[str], python: bool, read_stubs: bool
    ) -> None:
        """The arguments are those of ``Registry``."""
        self.reads_python = python
        self.stubs = StubSource(stubs, read_stubs)
        self.aten = AtenSource(self.stubs.declaring_stub)
        self.user = read_user_files(schemas, self.aten)
        self._has_user_schema = bool(self.user.api)
        self.shipped = ShippedSource()

    def leading(self) -> Iterator[SourceFunction]:
        """Yield the sources that outrank the object itself, the most trusted first.

        They are asked about any subject, and each of them may stop the asking.
        """
        if self._has_user_schema:
            yield self.user.answer
        yield self.shipped.answer
        yield self.aten.answer
        yield registered_operator
        yield bound_by_hand
        for plugin in self._plugins:
            yield plugin.answer

    def schemas(self, name: str) -> list[Api]:
        """Return the schemas that may speak of a dotted name, the user's first."""
        return [self.user.api, *self.shipped.schemas(name)]

    @functools.cached_property
    def _plugins(self) -> list[Plugin]:
        return plugins()
