"""Pair the members of two snapshots by name, and decide which were really removed or added.

A name that only one snapshot lists is not always a change. The member may have moved to a base
class, or the other snapshot may be in a file format that cannot hold it. And one change can be
seen under several names, through aliases and subclasses, but should be reported only once.
"""

from collections.abc import Iterator
from typing import NamedTuple

from .._model import Api, Entry
from .._objects.namespace import find_standard_class
from .._objects.native_types import BINDER_PLUMBING, is_binder_base
from .._objects.packages import name_and_parents
from .base_changes import find_lost_bases
from .declared_types import ReleaseClasses

#: Special methods that are never compared. Either Python has a fallback for them, as it has for
#: ``__repr__``, or they come and go with the version of Python or of the binder.
_IGNORED_METHODS = BINDER_PLUMBING.union(
    ["__repr__", "__str__", "__ne__", "__hash__", "__buffer__", "__release_buffer__"],
    ["__replace__", "__annotate__", "__annotate_func__"],
)
#: CPython makes all of these from one C function, even if that function supports only ``==``.
_ORDERING_METHODS = ("__lt__", "__le__", "__gt__", "__ge__")


class MemberPair(NamedTuple):
    """A dotted name with its entry in each release, or ``None`` where a release lacks it."""

    name: str
    old: Entry | None
    new: Entry | None


class SnapshotPair:
    """The snapshots of the old and the new release."""

    def __init__(self, old: Api, new: Api) -> None:
        self.old = old
        self.new = new
        self.new_classes = ReleaseClasses(new)
        #: The names that may have broken, each with the reason why the snapshots cannot tell.
        self.doubts: dict[str, str] = {}

    def list_members(self, parent: str) -> Iterator[MemberPair]:
        """Yield the members of a module or class that should be compared, sorted by name."""
        old_lineage = self.old.class_and_bases(parent)
        new_lineage = self.new.class_and_bases(parent)
        owners = {parent}
        # Inherited members are normally compared under the base class that defines them. But if
        # the bases changed, this class may have gained or lost members while no base did.
        if old_lineage != new_lineage:
            owners.update(old_lineage, new_lineage)
        short_names: set[str] = set()
        for owner in owners:
            short_names.update(self.old.children(owner), self.new.children(owner))

        is_enum = self.old.is_enum(parent) or self.new.is_enum(parent)
        for short_name in sorted(short_names - _IGNORED_METHODS):
            name = f"{parent}.{short_name}" if parent else short_name
            member = MemberPair(name, _find_entry(self.old, name), _find_entry(self.new, name))
            if is_enum and _is_enum_machinery(short_name, member):
                continue
            if not self._is_unproven_ordering(parent, short_name, member):
                yield member

    def _is_unproven_ordering(self, parent: str, short_name: str, member: MemberPair) -> bool:
        """Return whether only one release has a method such as ``__lt__``, which may not work.

        A C class that defines ``==`` gets all six comparison methods, and the others then raise
        ``TypeError``. Such methods come as a complete set, and without forms.
        """
        entry = member.old or member.new
        if short_name not in _ORDERING_METHODS or entry is None or (member.old and member.new):
            return False
        snapshot = self.old if member.old else self.new
        has_all = all(snapshot.find(f"{parent}.{name}") for name in (*_ORDERING_METHODS, "__eq__"))
        return has_all and entry.kind == "method" and not entry.forms

    def came_from_lost_base(self, name: str, old_entry: Entry) -> bool:
        """Return whether a class inherited the member *name* from a base that it has lost."""
        parent = name.rpartition(".")[0]
        owner = old_entry.name.rpartition(".")[0]
        if owner == self.old.canonical(parent):
            return False
        return owner in map(self.old.canonical, find_lost_bases(self.old, self.new, parent))

    def has_members(self, name: str) -> bool:
        """Return whether either snapshot lists any name beneath this one."""
        return bool(self.old.children(name) or self.new.children(name))

    def is_added(self, name: str, new_entry: Entry) -> bool:
        """Return whether a name that only the new snapshot has should be reported as added."""
        if not format_can_hold(self.old, new_entry, self.new):
            return False
        if self.old.format < 4 and name.rpartition(".")[2][0].isdigit():
            return False  # The release that wrote the old snapshot may have skipped such names.
        if new_entry.snapshot.is_import or new_entry.snapshot.is_unexported:
            return False
        return not self.is_reported_elsewhere(name, None, new_entry)

    def is_removed(self, name: str, old_entry: Entry) -> bool:
        """Return whether a name that only the old snapshot has should be reported as removed."""
        if old_entry.snapshot.is_unexported or not format_can_hold(self.new, old_entry, self.old):
            return False
        if self.is_reported_elsewhere(name, old_entry, None):
            return False
        parent, _, short_name = name.rpartition(".")
        # An enum member belongs to its own class, so no base can provide it.
        if old_entry.kind == "enum-member":
            return True
        if self._inherits_from_unlisted_base(parent, short_name):
            return False
        # If the class was rewritten in Python, it may set the attribute on each instance, where
        # no snapshot can see it.
        if old_entry.attribute and self._is_rewritten_in_python(parent):
            self.doubts[name] = "its class is now Python code, which may set it on each instance"
            return False
        return True

    def _is_rewritten_in_python(self, name: str) -> bool:
        """Return whether a class has become Python code. The kind "python" alone does not say so.

        A compiled class has that kind too, if Python code has replaced its constructor.
        """
        if name not in self.new or self.new[name].kind != "python":
            return False
        if name in self.old and self.old[name].kind == "python":
            return False
        members = (self.new.get(f"{name}.{child}") for child in self.new.children(name))
        return all(member is None or member.kind == "python" for member in members)

    def is_reported_elsewhere(
        self, name: str, old_entry: Entry | None, new_entry: Entry | None
    ) -> bool:
        """Return whether *name* is an alias or is inherited, and its change shows under another.

        For example, if ``Circle`` inherits ``area`` from ``Shape`` in both releases, a change to
        that method is reported for ``Shape.area`` and not again for ``Circle.area``.
        """
        defining_names = {entry.name for entry in (old_entry, new_entry) if entry} - {name}
        for defining_name in defining_names:
            if _find_entry(self.old, defining_name) != old_entry:
                continue
            if _find_entry(self.new, defining_name) != new_entry:
                continue
            if old_entry and new_entry:
                return True
            # An alias that is added or removed is a change of its own.
            if name in self.old.aliases or name in self.new.aliases:
                continue
            # The members of a base class are compared only if both releases have that base.
            base, _, _ = defining_name.rpartition(".")
            if _find_entry(self.old, base) and _find_entry(self.new, base):
                return True
        return False

    def _inherits_from_unlisted_base(self, class_name: str, short_name: str) -> bool:
        """Return whether the new class inherits a member from a base that the snapshot lacks.

        A base such as ``dict`` can be inspected. For another library's base, the snapshot has the
        names of the members. Before format 4 it does not, and a new base may have any member.
        """
        lineage = self.new.class_and_bases(class_name)
        listed = [self.new[each].snapshot.foreign_members for each in lineage if each in self.new]
        if any(short_name in members for members in listed):
            return True
        for base in lineage[1:]:
            if base in self.new or is_binder_base(base):
                continue
            if standard_class := find_standard_class(base):
                # ``[:-1]`` leaves out ``object``. A class that loses its own ``__eq__``, for
                # example, has changed even though it still inherits that of ``object``.
                if any(short_name in vars(cls) for cls in standard_class.__mro__[:-1]):
                    return True
            elif not any(listed) and base not in self.old.class_and_bases(class_name):
                self.doubts[f"{class_name}.{short_name}"] = "a new base of its class may have it"
                return True
        return False


def format_can_hold(snapshot: Api, entry: Entry, entry_snapshot: Api) -> bool:
    """Return whether the file format of *snapshot* could hold an entry from *entry_snapshot*.

    Format 1 holds only callables that have forms, and their classes. If a snapshot in that format
    lacks a property, its release may have had the property all the same. Format 2 lacks the
    references, and some of the submodules that a binary creates.
    """
    if snapshot.format >= 3:
        return True
    if entry.snapshot.is_reference:
        return False
    for name in name_and_parents(entry.name):
        module = entry_snapshot.get(name)
        if module and module.snapshot.is_inner_module and not snapshot.children(name):
            return False  # The entry is, or is in, a binary's submodule that the snapshot lacks.
    if snapshot.format == 2 or _is_in_format_1(entry):
        return True
    for child in entry_snapshot.children(entry.name):
        member = entry_snapshot.get(f"{entry.name}.{child}")
        if member and _is_in_format_1(member):
            return True
    return False


def _is_in_format_1(entry: Entry) -> bool:
    """Return whether format 1 can list an entry. It has callables with forms, but no signals."""
    return bool(entry.forms) and entry.kind != "signal"


def _find_entry(snapshot: Api, name: str) -> Entry | None:
    """Return the entry that a name reaches, also through aliases and base classes.

    A snapshot may list ``lib.f`` without listing ``lib``. Such a parent gets an empty entry.
    """
    entry = snapshot.find(name)
    if entry is None and snapshot.children(name):
        return Entry(name, kind=None)
    return entry


def _is_enum_machinery(short_name: str, member: MemberPair) -> bool:
    """Return whether a member of an enum comes from Python or the binder, and not the library.

    Every enum has ``name``, ``value`` and special methods, but whether a snapshot lists them
    depends on how the binder makes its enums. A real enum member may be called ``name`` too.
    """
    if not (short_name.startswith("__") or short_name in ("name", "value")):
        return False
    return not any(entry and entry.kind == "enum-member" for entry in (member.old, member.new))
