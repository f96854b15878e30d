"""Take off the page the special members that griffe finds by inspection, and nobody wrote."""

import griffe

from .._model.loaded import loaded
from .._objects.enums import is_native_enum
from . import stock

#: Python puts these in modules and classes. Some hold paths of the machine that builds the site.
_BOOKKEEPING = frozenset(
    "__cached__ __dict__ __doc__ __file__ __module__ __name__ __package__ __qualname__"
    " __slots__ __weakref__".split()
)
#: A value of another type, such as the capsules in Cython's ``__pyx_capi__``, is for machines.
_READABLE = (str, int, float, tuple)


def remove_noise(name: str, member: griffe.Object, holder: stock.Holder) -> bool:
    """Remove or hide the member if it is noise, and return whether it was."""
    parent, _, last = name.rpartition(".")
    is_special = last.startswith("__") and last.endswith("__")
    if not is_special or not stock.is_inspected(member) or stock.parsed_text(member):
        return False
    if member.is_attribute and _is_machine_data(name, member):
        holder.del_member(last)
        return True
    if is_native_enum(loaded(parent)) or stock.inspected_text(member) == object.__new__.__doc__:
        member.docstring = None  # mkdocstrings leaves out a member that has none.
        return True
    return False


def _is_machine_data(name: str, member: griffe.Object) -> bool:
    if member.name in _BOOKKEEPING:
        return True
    value = loaded(name)
    if "property" in member.labels or callable(value):
        return False
    return type(value) not in _READABLE
