"""Whether an entry tells a reader more than the stock tools do without it."""

from .._model import Entry, Rank
from .._objects.enums import is_enum
from .._objects.locate import from_standard_library
from .._objects.native import in_standard_library
from .._objects.subject import Subject
from ..sources._binders.source import binder_of


def adds_to_inspect(entry: Entry) -> bool:
    """``inspect`` reads the object's own signature by itself, but not the types that we add."""
    return bool(entry.forms) and (
        entry.rank not in (Rank.OWN, Rank.BARE) or len(entry.forms) > 1 or entry.forms[0].typed
    )


def adds_to_help(entry: Entry) -> bool:
    """``help()`` prints the docstring too. It is left as it is for Python code."""
    return adds_to_inspect(entry) and entry.rank not in (Rank.DOCSTRING, Rank.PYTHON)


def adds_to_page(entry: Entry, subject: Subject, stock: str | None, docstrings: bool) -> bool:
    """*stock* is the signature on the page without us; *docstrings*, whether they may give one."""
    if not entry.forms or is_left_out(entry, subject):
        return False
    if entry.rank is Rank.DOCSTRING and not docstrings:
        return False
    if len(entry.forms) > 1 or not stock or stock.startswith("(*args"):
        return True
    if entry.rank is Rank.DOCSTRING:  # autodoc reads the docstring's line too.
        return binder_of(subject).is_garbled(stock)
    return adds_to_inspect(entry) or binder_of(subject).is_garbled(stock)


def is_left_out(entry: Entry, subject: Subject) -> bool:
    """Whether the forms have no place on a page, and so none in a snapshot."""
    if subject.kind == "class" and entry.rank is not Rank.SCHEMA:
        # A stub needs such a line to satisfy type checkers, also for a class that cannot be made.
        claimed = entry.rank is Rank.STUB and not any(form.parameters for form in entry.forms)
        if claimed or is_enum(subject.obj):
            return True
    return _is_borrowed(entry, subject)


def _is_borrowed(entry: Entry, subject: Subject) -> bool:
    """Whether the forms are of something that a library inherits or imports from Python itself."""
    if subject.obj is None or entry.rank in (Rank.SCHEMA, Rank.PYTHON):
        return False
    return from_standard_library(subject) and not in_standard_library(subject.module)
