"""What changed between the snapshots of two releases. Nothing but the two is asked."""

import builtins
from collections.abc import Iterator
from dataclasses import replace

from .._model import ATTRIBUTE_KINDS, Api, Attribute, Entry
from .._objects.native_types import BINDER_PLUMBING
from .._signatures.call_search import ExampleCall
from .._signatures.relation import is_uninformative, simple_types
from .._signatures.type_parser import accepted_type, type_of
from .._signatures.types import NONE
from .changes import Change
from .form_changes import form_successions
from .narrowing import ReleaseClasses
from .parameter_changes import refused_types, values_differ

#: Special methods whose uses work without them, or that come and go with Python and the binders.
_DISPENSABLE = BINDER_PLUMBING.union(
    "__repr__ __str__ __eq__ __ne__ __hash__ __buffer__ __release_buffer__".split()
)
_NOUNS = {
    "static": "static method",
    "classmethod": "class method",
    "enum-member": "enum member",
    "python": "Python member",
}


def changes_between(old: Api, new: Api) -> list[Change]:
    """The breaking changes first, then by name."""
    found = dict.fromkeys(_Comparison(old, new).members(""))
    return sorted(found, key=lambda change: (not change.breaking, change.name, change.key))


def could_hold(api: Api, entry: Entry, other: Api) -> bool:
    """Whether the format of *api* has a place for an *entry* of the *other* snapshot."""
    if api.format >= 2:
        return True
    members = (other.get(f"{entry.name}.{child}") for child in other.children(entry.name))
    return bool(entry.forms) or any(member and member.forms for member in members)


class _Comparison:
    def __init__(self, old: Api, new: Api) -> None:
        self._old, self._new, self._classes = old, new, ReleaseClasses(new)
        self._seen: set[tuple[str, str]] = set()

    def members(self, parent: str) -> Iterator[Change]:
        old, new = self._old, self._new
        lineages = old.class_and_bases(parent), new.class_and_bases(parent)
        # With the same bases, what is inherited is compared under those.
        holders = {parent} if lineages[0] == lineages[1] else {*lineages[0], *lineages[1]}
        names = {child for api in (old, new) for each in holders for child in api.children(each)}
        is_enum = old.is_enum(parent) or new.is_enum(parent)
        for last in sorted(names.difference(_DISPENSABLE)):
            name = f"{parent}.{last}" if parent else last
            before, now = _entry(old, name), _entry(new, name)
            by_python = last.startswith("__") or last in ("name", "value")
            if is_enum and by_python and "enum-member" not in (e and e.kind for e in (before, now)):
                continue
            if before and now:
                yield from self._kept(name, before, now)
            elif before and self._is_gone(name, before):
                yield Change(name, "name-removed", f"this {_noun(before)} is gone", _text(before))
            elif now and could_hold(old, now, new) and not self._said_elsewhere(name, None, now):
                yield Change(name, "name-added", f"this {_noun(now)} is new", new=_text(now))

    def _is_gone(self, name: str, before: Entry) -> bool:
        old, new = self._old, self._new
        parent, _, last = name.rpartition(".")
        if not could_hold(new, before, old) or self._said_elsewhere(name, before, None):
            return False
        # What a base from another package has, no snapshot tells.
        for base in (each for each in new.class_and_bases(parent)[1:] if each not in new):
            own = getattr(builtins, base.removeprefix("builtins."), None)
            if hasattr(own, last) if own else base not in old.class_and_bases(parent):
                return False
        # Python code may set an attribute on each instance.
        return not (before.attribute and parent in new and new[parent].kind == "python")

    def _said_elsewhere(self, name: str, before: Entry | None, now: Entry | None) -> bool:
        """Whether this is an alias or an inherited member, and the same change shows at home."""
        homes = {entry.name for entry in (before, now) if entry} - {name}
        inherited = name not in self._old.aliases and name not in self._new.aliases
        return any(
            (_entry(self._old, home), _entry(self._new, home)) == (before, now)
            # A name that comes or goes counts by itself, unless its base class says so too.
            and ((before and now) or (inherited and self._in_both(home.rpartition(".")[0])))
            for home in homes
        )

    def _in_both(self, name: str) -> bool:
        return bool(_entry(self._old, name) and _entry(self._new, name))

    def _kept(self, name: str, before: Entry, now: Entry) -> Iterator[Change]:
        if self._said_elsewhere(name, before, now):
            return
        if _is_used_otherwise(before, now):
            message = f"this {_noun(before)} is now a {_noun(now)}"
            yield Change(name, "kind-changed", message, _text(before), _text(now))
            return
        if before.attribute and now.attribute:
            yield from self._attribute(name, before, before.attribute, now.attribute)
        elif _essence(before) != _essence(now) and self._can_compare(before, now):
            for step in form_successions(before.forms, now.forms, self._classes):
                texts = [str(form) if form else None for form in (step.old, step.new)]
                for code, words in step.differences:
                    change = Change(name, code, words, *texts)
                    if step.broken is not None and change.breaking:
                        typed = code in ("type-narrowed", "form-removed")
                        change = replace(change, example=_example(name, step.broken, typed))
                    yield change
        has_members = self._old.children(name) or self._new.children(name)
        if has_members and (before.name, now.name) not in self._seen:
            self._seen.add((before.name, now.name))
            yield from self.members(name)

    def _can_compare(self, before: Entry, now: Entry) -> bool:
        """No forms are no knowledge, except for a class that is known to have no constructor."""
        return all(
            entry.forms
            or (
                entry.kind == "class"
                and self._old.format == self._new.format
                and not (entry.snapshot.is_opaque or api.is_enum(entry.name))
            )
            for api, entry in ((self._old, before), (self._new, now))
        )

    def _attribute(
        self, name: str, entry: Entry, old: Attribute, new: Attribute
    ) -> Iterator[Change]:
        def change(code: str, message: str) -> Change:
            return Change(name, code, message, _spelt(old), _spelt(new))

        settable = [each.access and each.access != "read-only" for each in (old, new)]
        if settable == [True, False]:
            yield change("setter-removed", "it is now read-only")
        elif settable == [False, True]:
            yield change("setter-added", "it can now be set")
        elif all(settable):
            ours, theirs = (type_of(each.setter or each.type, each.links) for each in (old, new))
            takes = self._classes.takes_after([replace(old, setter=old.setter or old.type).as_form])
            if refused := refused_types(ours, theirs, takes):
                yield change("type-narrowed", f"its setter no longer takes {refused}")
            elif (old.setter or new.setter) and self._classes.differ(ours, theirs):
                yield change("type-changed", f"its setter now takes {new.setter or new.type}")
        if new.access == "write-only" and old.access not in (None, "write-only"):
            yield change("getter-removed", "it can no longer be read")
        if self._classes.differ(type_of(old.type, old.links), type_of(new.type, new.links)):
            yield change("return-changed", f"its type is now {new.type}")
        if values_differ(old.value, new.value):
            code = "value-changed" if entry.kind == "enum-member" else "constant-changed"
            yield change(code, f"its value is now {new.value}")


def _entry(api: Api, name: str) -> Entry | None:
    """Also for a module or class that only the names beneath it show."""
    return api.find(name) or (Entry(name, None) if api.children(name) else None)


def _essence(entry: Entry) -> list[object]:
    """All of its forms that a change can be about."""
    return [(f.parameters, f.returns, f.kind, f.spread, f.deprecated, f.links) for f in entry.forms]


def _is_used_otherwise(before: Entry, now: Entry) -> bool:
    if {before.kind, now.kind} & {None, "python", "module"}:
        return False
    if before.attribute and now.attribute:
        on_class = before.kind != "property" or before.attribute.static
        return on_class and now.kind == "property" and not now.attribute.static
    is_data = [entry.kind in ATTRIBUTE_KINDS for entry in (before, now)]
    return is_data[0] != is_data[1] or before.kind == "class" != now.kind


def _noun(entry: Entry) -> str:
    return _NOUNS.get(entry.kind or "", entry.kind or "name")


def _text(entry: Entry) -> str | None:
    return _spelt(entry.attribute) if entry.attribute else "\n".join(map(str, entry.forms)) or None


def _spelt(attribute: Attribute) -> str | None:
    remarks = [attribute.access, attribute.setter and f"the setter takes {attribute.setter}"]
    return ", ".join(filter(None, [str(attribute).lstrip(": "), *remarks])) or None


def _example(name: str, call: ExampleCall, typed: bool) -> str:
    """A call with each argument as its old name, and its type where that may matter."""
    arguments = []
    for parameter, keyword, value in call:
        has_several = sum(each != NONE for each in simple_types(accepted_type(parameter))) > 1
        if value == NONE:
            text = "None"
        elif (typed or has_several) and not is_uninformative(value):
            text = f"<{parameter.name}: {value.recorded}>"
        else:
            text = f"<{parameter.name}>"
        arguments.append(f"{keyword}={text}" if keyword else text)
    return f"{name}({', '.join(arguments)})"
