"""The records that every other layer passes around."""

from .forms import DEPRECATED, Entry, Kind, Origin, Overload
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
    "Entry",
    "Kind",
    "Origin",
    "Overload",
    "OverloadsError",
    "Parameter",
    "ParameterKind",
    "Problem",
]
