"""Find the base classes that a class has lost.

A lost base breaks ``except ValueError`` and ``isinstance``, and takes the inherited members with
it. It is reported once, for the class that lost it, and not for each member or subclass.
"""

from .._model import Api
from .._objects.native_types import is_binder_base
from .changes import Change

#: Callers do not depend on these bases. Most are protocols that a class satisfies by having the
#: right methods. The enum classes only combine ``Enum`` or ``Flag`` with a base that is compared.
_INCIDENTAL_BASES = frozenset(
    [
        "abc.ABC",
        "typing.Generic",
        "typing.Protocol",
        "contextlib.AbstractContextManager",
        *(f"enum.{name}" for name in ("IntEnum", "IntFlag", "ReprEnum", "StrEnum")),
        *(f"collections.abc.{name}" for name in ("Callable", "Collection", "Container")),
        *(f"collections.abc.{name}" for name in ("Hashable", "Iterable", "Iterator")),
        *(f"collections.abc.{name}" for name in ("Reversible", "Sized")),
    ]
)


def find_lost_bases(old: Api, new: Api, name: str) -> list[str]:
    """Return the direct and indirect bases that a class has only in the old release.

    A base that has moved to another module is not lost, if it has kept its name or left an alias.
    """
    # Format 1 lists a base only if the base has a method with forms.
    if name not in old or name not in new or new.format == 1:
        return []
    if old.class_and_bases(name) == new.class_and_bases(name):
        return []
    old_bases = old.class_and_bases(name)[1:]
    new_names = {new.canonical(base) for base in new.class_and_bases(name)}
    gained_names = new_names - {new.canonical(base) for base in (name, *old_bases)}
    gained_short_names = {_short_name(base) for base in gained_names}
    lost_bases = []
    for base in old_bases:
        has_moved = base not in new and _short_name(base) in gained_short_names
        if new.canonical(base) not in new_names and not has_moved:
            lost_bases.append(base)
    return lost_bases


def find_base_loss(old: Api, new: Api, name: str, *, loses_members: bool) -> Change | None:
    """Return the change for a class that lost a base, or ``None`` if there is nothing to report.

    *loses_members* says whether the class has lost members that it inherited from such a base.
    """
    lost_bases = set(find_lost_bases(old, new, name))
    if not lost_bases and not _is_no_longer_integer(old, new, name):
        return None
    is_inherited_loss = False
    for base in old.class_and_bases(name)[1:]:
        # If the class keeps a base that has itself lost bases, the report goes to that base.
        if base not in lost_bases and (losses := find_lost_bases(old, new, base)):
            lost_bases.difference_update(losses)
            is_inherited_loss = True
    reported_bases = [
        base
        for base in old.class_and_bases(name)
        if base in lost_bases and (loses_members or _matters_by_itself(old, new, base))
    ]
    if reported_bases:
        names = ", ".join(base.removeprefix("builtins.") for base in reported_bases)
        message = f"it no longer derives from {names}"
    elif _is_no_longer_integer(old, new, name) and not is_inherited_loss:
        message = "int() no longer takes its members"
    else:
        return None
    return Change(name, "base-removed", message, _format_bases(old, name), _format_bases(new, name))


def _matters_by_itself(old: Api, new: Api, base: str) -> bool:
    """Return whether losing a base breaks callers even if the class keeps all its members.

    A base that the library has dropped altogether is reported as a removed name.
    """
    is_dropped = base in old and base not in new
    return not (is_dropped or base in _INCIDENTAL_BASES or is_binder_base(base))


def _is_no_longer_integer(old: Api, new: Api, name: str) -> bool:
    if name not in old or name not in new or not (old.is_enum(name) and new.is_enum(name)):
        return False
    return _is_integer_enum(old, name) and not _is_integer_enum(new, name)


def _is_integer_enum(snapshot: Api, name: str) -> bool:
    """Return whether ``int()`` takes the members of an enum."""
    entry = snapshot[name]
    # An enum that does not derive from ``enum.Enum`` is a binder's own, which is an integer.
    return entry.snapshot.is_integer or "builtins.int" in entry.bases or not entry.bases


def _format_bases(snapshot: Api, name: str) -> str | None:
    """Return the direct and indirect bases of a class as text."""
    bases = snapshot.class_and_bases(name)[1:]
    return ", ".join(base.removeprefix("builtins.") for base in bases) or None


def _short_name(name: str) -> str:
    return name.rpartition(".")[2]
