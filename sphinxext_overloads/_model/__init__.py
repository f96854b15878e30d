"""The records that every other layer passes around."""

from .answer import Answer, Found
from .entry import Api, Entry, Rank
from .forms import DEPRECATED, Kind, Origin, Overload
from .parameters import (
    KEYWORD_ONLY,
    POSITIONAL_ONLY,
    POSITIONAL_OR_KEYWORD,
    UNKNOWN,
    VAR_KEYWORD,
    VAR_POSITIONAL,
    Parameter,
    ParameterKind,
)
from .problems import OverloadsError, Problem

__all__ = [
    "DEPRECATED",
    "KEYWORD_ONLY",
    "POSITIONAL_ONLY",
    "POSITIONAL_OR_KEYWORD",
    "UNKNOWN",
    "VAR_KEYWORD",
    "VAR_POSITIONAL",
    "Answer",
    "Api",
    "Entry",
    "Found",
    "Kind",
    "Origin",
    "Overload",
    "OverloadsError",
    "Parameter",
    "ParameterKind",
    "Problem",
    "Rank",
]
