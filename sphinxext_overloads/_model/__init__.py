"""The records that every other layer passes around.

A ``Parameter`` is part of an ``Overload``, which is one call form. A source returns its forms in
an ``Answer``, and the answers about one name are merged into an ``Entry``. An ``Api`` holds the
entries of a whole library.

This is the lowest layer, so it also holds a few helpers that several of the others need.
"""

from .answer import Answer, Convention, Found, StubStyle, TypeQuality
from .api import Api
from .attributes import ATTRIBUTE_KINDS, Access, Attribute, AttributeKind
from .conversions import Conversions
from .entry import Entry, EntryKind, SnapshotInfo
from .forms import DEPRECATED, Kind, Origin, Overload
from .parameters import UNKNOWN, Parameter, ParameterKind
from .problems import OverloadsError, Problem
from .provenance import Provenance, Rank
