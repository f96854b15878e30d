"""Take off the page the special members that griffe finds by inspection, and nobody wrote."""

import griffe

from .._model.loaded import find_loaded
from .._objects.enums import is_native_enum
from . import stock

#: Python puts these in modules and classes. Some hold paths of the machine that builds the site.
_BOOKKEEPING = frozenset(
    "__all__ __cached__ __dict__ __doc__ __file__ __module__ __name__ __package__ __qualname__"
    " __path__ __slots__ __weakref__ __firstlineno__ __static_attributes__".split()
)
#: A value of another type, such as the capsules in Cython's ``__pyx_capi__``, is for machines.
_READABLE = (str, int, float, tuple, list)


def remove_noise(name: str, member: griffe.Object, holder: stock.Holder) -> bool:
    """Remove or hide the member if it is noise, and return whether it was."""
    parent, _, last = name.rpartition(".")
    is_special = last.startswith("__") and last.endswith("__")
    if not is_special or not stock.is_inspected(member) or stock.parsed_text(member):
        return False
    is_machine_data = member.is_attribute and _is_machine_data(name, member)
    is_standard_new = stock.inspected_text(member) == object.__new__.__doc__
    if not (is_machine_data or is_standard_new or is_native_enum(find_loaded(parent))):
        return False
    # mkdocstrings shows an undocumented class only if one of its members has a docstring.
    if member.docstring and not holder.docstring:
        holder.docstring = griffe.Docstring("", parent=holder)
    member.docstring = None
    if is_machine_data:
        holder.del_member(last)
    return True


def _is_machine_data(name: str, member: griffe.Object) -> bool:
    if member.name in _BOOKKEEPING:
        return True
    value = find_loaded(name)
    if "property" in member.labels or callable(value) or hasattr(type(value), "__get__"):
        return False
    return type(value) not in _READABLE
