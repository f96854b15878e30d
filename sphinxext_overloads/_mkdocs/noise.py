"""Keep members off the page that Python or a binder generated, and that no reader needs.

When griffe inspects a compiled module, it collects everything that it finds. Three kinds of special
member (one with a name like ``__this__``) count as noise: internal data such as ``__file__``, a
``__new__`` that has only CPython's default docstring, and the special members of an enumeration.
"""

import griffe

from .._model.loaded import find_loaded
from .._objects.enums import is_native_enum
from . import stock

#: Python puts these names in modules and classes. Some of their values are paths on the machine
#: that builds the site.
_BOOKKEEPING_NAMES = frozenset(
    "__all__ __cached__ __dict__ __doc__ __file__ __module__ __name__ __package__ __qualname__"
    " __path__ __slots__ __weakref__ __firstlineno__ __static_attributes__".split()
)
#: A special attribute with a value of one of these types may be meant for readers, as
#: ``__author__`` is. Other values, such as the dictionary in Cython's ``__pyx_capi__``, are not.
_READABLE_TYPES = (str, int, float, tuple, list)


def remove_if_noise(name: str, member: griffe.Object, container: stock.Container) -> bool:
    """Take the member off the page if it is noise, and return whether it was.

    Internal data is deleted from *container*. Any other noise only loses its docstring, so that
    mkdocstrings hides it by default.
    """
    parent_name, _, short_name = name.rpartition(".")
    # Only an inspected special member that no stub documents can be noise.
    is_special = short_name.startswith("__") and short_name.endswith("__")
    if not is_special or not stock.is_inspected(member) or stock.parsed_text(member):
        return False
    if member.is_attribute and _is_internal_data(name, member):
        _remove_docstring(member, container)
        container.del_member(short_name)
        return True
    is_default_new = stock.inspected_text(member) == object.__new__.__doc__
    if is_default_new or is_native_enum(find_loaded(parent_name)):
        _remove_docstring(member, container)
        return True
    return False


def _is_internal_data(name: str, member: griffe.Object) -> bool:
    """Return whether a special attribute holds data for Python or a binder, and not for readers."""
    if member.name in _BOOKKEEPING_NAMES:
        return True
    value = find_loaded(name)
    if "property" in member.labels or callable(value) or hasattr(type(value), "__get__"):
        # griffe also lists properties, slots and some compiled methods as attributes.
        return False
    return type(value) not in _READABLE_TYPES


def _remove_docstring(member: griffe.Object, container: stock.Container) -> None:
    """Remove the member's docstring, without making its module or class vanish from the page."""
    # mkdocstrings shows an undocumented class only if one of its members has a docstring. This
    # member may be the only one, so the class gets an empty docstring in its place.
    if member.docstring and not container.docstring:
        container.docstring = griffe.Docstring("", parent=container)
    member.docstring = None
