"""Help autodoc and autosummary find the members that they would pass over."""

from __future__ import annotations

import types
from contextlib import ExitStack
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.inspect import safe_getattr

from .._registry.locate import from_standard_library, subject_of
from . import compat
from .session import Session


def register(app: Sphinx, session: Session) -> None:
    def get_attribute(obj: Any, name: str, *default: Any) -> Any:
        """A native whose prose is in a schema or stub does not count as undocumented."""
        value = safe_getattr(obj, name, *default)
        if name != "__doc__" or value or session.run is None:
            return value
        with session.guarded(getattr(obj, "__name__", "an object")):
            subject = subject_of(obj)
            if (
                subject.native
                and not from_standard_library(subject)
                and not session.settings.excludes(subject.name)
            ):
                return next(iter(session.lookup(subject).prose), value)
        return value

    def add_getters(app: Sphinx) -> None:
        for cls in (types.BuiltinFunctionType, types.MethodDescriptorType, type):
            if not compat.has_attrgetter(app, cls):
                app.add_autodoc_attrgetter(cls, get_attribute)

    app.connect("builder-inited", add_getters)
    # autosummary writes its pages between these two.
    stack = ExitStack()
    app.connect(
        "builder-inited", lambda app: stack.enter_context(compat.seeing_natives()), priority=499
    )
    app.connect("builder-inited", lambda app: stack.close(), priority=501)
