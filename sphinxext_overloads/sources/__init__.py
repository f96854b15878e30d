"""What a source of forms needs: the question it is asked and the records it answers with."""

from .._model import Found, Origin, Overload, Parameter, Problem
from .._objects.subject import Subject
from .._signatures.parse import parse_signature
from ._plugins import Source

__all__ = [
    "Found",
    "Origin",
    "Overload",
    "Parameter",
    "Problem",
    "Source",
    "Subject",
    "parse_signature",
]
