"""Recognise Qt's signals, and read the C++ signatures that they record.

A signal is a class attribute that passes arguments to whatever is connected to it. Like a method,
it may have several overloads, which it lists as text: ``finished(int,QProcess::ExitStatus)``.
"""

import re
from typing import NamedTuple

from .._model.loaded import safe_getattr
from .identity import module_of
from .native_types import is_signal_type

#: Matches one signature. A signal that no ``QObject`` class has named yet lacks the name, and may
#: lack the opening parenthesis too, as in ``int)``.
_SIGNATURE = re.compile(r"(?:(?P<name>\w*)\()?(?P<types>.*)\)")


class SignalSignature(NamedTuple):
    """One overload of a signal, as Qt records it."""

    #: The name of the signal, or an empty string if it has none yet.
    name: str
    #: The C++ types of the arguments, with commas between them.
    types: str


def is_signal(obj: object) -> bool:
    """Return whether *obj* is a signal, as a class holds it, whose overloads can be read."""
    return bool(signal_signatures(obj))


def signal_signatures(obj: object) -> list[SignalSignature]:
    """Return the overloads of a signal, or none if *obj* is no signal or one is unreadable."""
    cls = type(obj)
    if not is_signal_type(module_of(cls), cls.__name__):
        return []
    signatures = []
    for text in safe_getattr(obj, "signatures", ()):
        match = _SIGNATURE.fullmatch(text)
        if match is None:
            return []
        signatures.append(SignalSignature(match["name"] or "", match["types"]))
    return signatures
