"""The records that every other layer passes around."""

from .answer import Answer, Convention, Found, StubStyle, TypeQuality
from .api import Api
from .attributes import ATTRIBUTE_KINDS, Access, Attribute, AttributeKind
from .entry import Entry, EntryKind, Rank, SnapshotInfo
from .forms import DEPRECATED, Kind, Origin, Overload
from .parameters import UNKNOWN, Parameter, ParameterKind
from .problems import OverloadsError, Problem
