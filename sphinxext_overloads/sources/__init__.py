"""What a source of forms needs: the question it is asked and the records it answers with."""

from .._model import Origin, Overload, Parameter, Problem
from .._text.parse import parse_signature
from ._protocol import Found, Source, Subject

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
