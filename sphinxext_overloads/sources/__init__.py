"""Everything that you need to write a source: a class that finds the forms of callables.

A source is given a :class:`Subject`, the callable that is being looked up, and returns a
:class:`Found` with what it knows of that callable.
"""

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
