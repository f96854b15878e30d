"""Read the docstrings of Shiboken, the binder of PySide.

A docstring has one line for each form, and no prose. Operators and ``__init__`` have such
docstrings too. A form without ``self`` is static::

    exists(self, /) -> bool
    exists(fileName: str, /) -> bool
"""

import re

from ..._model import UNKNOWN, StubStyle
from ..._objects.subject import Subject
from .base import Binder
from .class_clues import has_base_from_module, module_uses_metaclass

#: Matches the wrapper that Shiboken prints around a default or a type which it has not evaluated,
#: as in ``timerType: TimerType = Instance(Qt.CoarseTimer)``.
_UNEVALUATED = re.compile(
    r"\b(?P<wrapper>Instance|Default|Invalid|Missing|Virtual)"
    r"\((?P<content>[^()]*+(?:\([^()]*+\))?)\)"
)


class Shiboken(Binder):
    """Reads functions, methods and classes that were bound with Shiboken."""

    name = "Shiboken"
    # Matches a first signature that has a default such as "Default(PySide6.QtCore.QSize)".
    identifying_text = re.compile(r"\A\w+\(.* = (?:Instance|Default|Invalid)\(PySide")
    invented_name = re.compile(r"arg__\d+")
    always_writes_self = True
    stub_style = StubStyle.GENERATED

    def recognises(self, subject: Subject) -> bool:
        if subject.kind == "function":
            return module_uses_metaclass(subject, "ObjectType")
        return has_base_from_module(subject, "Shiboken")

    def normalise_docstring(self, doc: str) -> str:
        """Return the docstring with ordinary Python in place of wrappers like ``Default(...)``."""
        return _UNEVALUATED.sub(_unwrap_unevaluated, doc)


def _unwrap_unevaluated(match: re.Match[str]) -> str:
    """Return the Python text for one of Shiboken's wrappers.

    ``Default(QLocale)`` gives ``QLocale()``, and ``Instance(Qt.CoarseTimer)`` gives
    ``Qt.CoarseTimer``.
    """
    wrapper = match["wrapper"]
    content = match["content"]
    if wrapper in ("Default", "Invalid"):
        return f"{content}()"
    # In ``timer: QTimer = Instance(QTimer)``, the wrapper holds only a class, so the default is
    # some unknown instance of it. A class is recognised by its also being written as a type.
    is_written_as_type = f" {content} " in match.string
    if wrapper == "Instance" and is_written_as_type:
        return UNKNOWN
    return content


BINDER = Shiboken()
