"""The records that every other layer passes around."""

from .answer import Answer, Convention, Found
from .entry import Api, Entry, Rank
from .forms import DEPRECATED, Kind, Origin, Overload
from .parameters import UNKNOWN, Parameter, ParameterKind
from .problems import OverloadsError, Problem
