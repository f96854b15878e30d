"""Find the members that griffe has missed, and the entry for each member."""

from typing import Any, NamedTuple

import griffe

from .._display.benefit import adds_to_page
from .._docstrings.prose import clean_docstring
from .._model import Entry, Rank
from .._model.loaded import MISSING, find_loaded, is_class, is_module
from .._objects.attribute_subject import attribute_at
from .._objects.constructors import CONSTRUCTORS
from .._objects.enums import is_compiled_class, is_native_enum
from .._objects.identity import class_dict
from .._objects.namespace import Namespace, is_inner_module
from .._objects.native import is_compiled_module, is_native_function, is_proxy_namespace
from .._objects.subject import Subject
from .._registry.lookup import look_up
from .._registry.registry import AttributeResult, Registry
from .._registry.unimported import member_names
from . import stock
from .gain import is_users_word


class Finding(NamedTuple):
    entry: Entry
    #: The callable that the entry describes, if that is imported.
    subject: Subject | None = None


class Finder:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def missing_names(self, path: str, holder: stock.Holder) -> list[str]:
        """Return the names that the module or class at *path* has, and griffe may have missed."""
        names = set(self._candidates(path, holder)) - holder.members.keys()
        if holder.is_class and _is_authors_python(holder):
            names = {name for name in names if self.is_listed(f"{path}.{name}")}
        return sorted(names)

    def find(self, name: str, member: griffe.Object | None, holder: stock.Holder) -> Finding | None:
        """Return what we know of a member, or ``None`` if it is not ours to describe."""
        obj = find_loaded(name)
        if member is None or not _is_authors_python(member):
            return self._find(name, obj, member, holder)
        # Python source is the truth about itself, even if it is compiled, as by mypyc.
        if member.is_attribute and is_native_function(obj):
            return self._find(name, obj, member, holder)
        found = self._find(name, obj, member, holder) if self._may_be_listed(name, obj) else None
        return found if found and is_users_word(found.entry) else None

    def is_listed(self, name: str) -> bool:
        schemas = self._registry.schemas(name)
        return any(schema.find(name) or schema.children(name) for schema in schemas)

    def _candidates(self, path: str, holder: stock.Holder) -> list[str]:
        obj = _imported_holder(path)
        if obj is MISSING:
            return member_names(self._registry, path) + member_names(self._registry, holder.path)
        if not stock.is_parsed(holder):
            return _live_names(path, obj)
        # griffe drops a function of which a stub has overloads and no implementation.
        names = self._registry.stub_members(holder.path)
        names += [name for name in _live_names(path, obj) if self._is_unseen(path, name, obj)]
        return names

    def _is_unseen(self, path: str, name: str, obj: Any) -> bool:
        """Return whether a parsed file could lack a member without its author meaning it to."""
        # Python code may copy names from a binary at run time, where griffe cannot follow it.
        is_python_module = is_module(obj) and not is_compiled_module(obj)
        return is_python_module or self.is_listed(f"{path}.{name}")

    def _may_be_listed(self, name: str, obj: Any) -> bool:
        """Return whether a schema may speak of the object, which it may do under another name."""
        if obj is MISSING:
            return self.is_listed(name)
        return any(len(schema) for schema in self._registry.schemas(name))

    def _find(
        self, name: str, obj: Any, member: griffe.Object | None, holder: stock.Holder
    ) -> Finding | None:
        parent, _, last = name.rpartition(".")
        if is_module(obj):
            is_missing = member is None and is_inner_module(obj, find_loaded(parent))
            return Finding(Entry(name, "module", doc=obj.__doc__ or "")) if is_missing else None
        if obj is not MISSING:
            return self._find_imported(name, obj, member)
        if _imported_holder(parent) is not MISSING or isinstance(member, griffe.Module):
            return None  # The library is at hand, and has no such thing.
        # A stub knows an object by its own path, also if only Python code re-exports it.
        own_path = member.path if member else f"{holder.path}.{last}"
        found = map(self._find_unimported, dict.fromkeys([name, own_path]))
        return next(filter(None, found), None)

    def _find_unimported(self, name: str) -> Finding | None:
        entry = look_up(self._registry, name, MISSING).entry
        if entry.forms or entry.attribute or entry.problems:
            return Finding(entry)
        # The kind of a name that no source knows is only a guess.
        is_known = self.is_listed(name) or self._registry.stub_scope(name) is not None
        return Finding(entry) if is_known else None

    def _find_imported(self, name: str, obj: Any, member: griffe.Object | None) -> Finding | None:
        if not (callable(obj) or attribute_at(name)):
            return None
        result = look_up(self._registry, name, obj)
        if isinstance(result, AttributeResult):
            return Finding(result.entry)
        entry, subject = result.entry, result.subject
        is_compiled = is_compiled_class(obj)
        has_constructor = is_class(obj) and bool(class_dict(obj).keys() & set(CONSTRUCTORS))
        if is_class(obj) and not (is_compiled or has_constructor or entry.rank is Rank.SCHEMA):
            return None  # This Python class only inherits a native constructor.
        if adds_to_page(entry, subject, None, True):
            return Finding(entry, subject)
        if not (is_compiled or subject.native):
            return None
        # Without forms, we can only supply what griffe has missed or has taken for data, and
        # take the list of members out of the text of an enumeration.
        if member is None or member.is_attribute or is_native_enum(obj):
            bare = Entry(
                name, entry.kind, doc=clean_docstring(subject.doc), problems=entry.problems
            )
            return Finding(bare, subject)
        return Finding(Entry(name, None, problems=entry.problems))


def _is_authors_python(obj: griffe.Object) -> bool:
    """Return whether the object is Python source, but not the wrapper that SWIG writes."""
    if not stock.is_python_source(obj):
        return False
    module = find_loaded(obj.module.path)
    return not (is_module(module) and is_proxy_namespace(vars(module)))


def _imported_holder(path: str) -> Any:
    """Return the module or class at a path, or ``MISSING`` if it is not imported.

    A folder of stubs imports as an empty namespace package, which says nothing of the library.
    """
    obj = find_loaded(path)
    if is_module(obj):
        is_namespace = "__path__" in vars(obj) and not vars(obj).get("__file__")
        return MISSING if is_namespace else obj
    return obj if is_class(obj) else MISSING


def _live_names(path: str, obj: Any) -> list[str]:
    namespace = Namespace(path, obj)
    names = [subject.attribute for subject in namespace.callables()]
    names += namespace.data_names() + namespace.inner_modules()
    if is_class(obj):
        # The site asks for inherited members with ``inherited_members``.
        return [name for name in names if name in class_dict(obj)]
    return names
