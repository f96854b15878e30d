"""``overloads_history``: Sphinx's own version notes, written into the generated text."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from docutils.statemachine import StringList
from sphinx.ext.autodoc.mock import ismock

from .._diff.form_changes import form_key
from .._diff.history import Note
from .._display.benefit import is_left_out
from .._display.blocks import Block
from .._display.link_targets import link_targets
from .._docstrings.prose import escape_controls
from .._model import Entry, Overload, Rank
from .._model.loaded import MISSING, find_loaded
from .._objects.attribute_subject import attribute_at
from .._objects.enums import is_native_enum
from .._objects.locate import split_name
from .._objects.walk import Walk
from .._registry.lookup import look_up
from .._registry.registry import AttributeResult
from .._registry.unimported import subject_named
from .context import Context
from .plan import Plan, marker_lines
from .unlisted import first_member_line

_ADDED = re.compile(r"(?i)versionadded|\b(?:new|added) in (?:version |v)?\d")
_CHANGED = r"(?i)(?:versionchanged\W+|changed in (?:version )?)v?{}(?!\.?\d)"


def add_notes(context: Context, name: str, directive: Any, marked: dict[str, Plan]) -> None:
    """Put the notes for *name* into the content of its directive."""
    context.page.files.update(context.settings.history.values())
    if not context.history or context.settings.excludes(name):
        return
    content: StringList = directive.content
    cuts = marker_lines(content, marked)
    plan = marked[content[cuts[0]]] if cuts else None
    entry, names = _described(context, name)
    if entry is None:
        return
    after = cuts[-1] + 1 if cuts else 0
    end = after + first_member_line(content[after:])
    places: dict[int, list[str]] = {}
    added = context.history.addition(entry, names)
    if (
        added
        and not _ADDED.search("\n".join(content.data[:end]))
        and _is_sure(context, added, name)
    ):
        places[end] = _lines(context, added, "", "")
    notes = context.history.form_notes(plan.entry if plan else entry, names)
    if plan:
        closing = "\n".join(content.data[after:end])
        for block, start, cut in zip(plan.blocks, [0, *cuts], cuts, strict=False):
            said = "\n".join([*content.data[start:cut], closing])
            places[cut] = list(_of_block(context, plan, block, notes, said))
    elif len(notes) == 1:  # autodoc shows this one form by itself.
        said = "\n".join(content.data[:end])
        own = (line for note in notes[entry.forms[0]] for line in _lines(context, note, "", said))
        places[end] = [*places.get(end, ()), *own]
    for at, lines in sorted(places.items(), reverse=True):
        if lines:
            content = content[:at] + StringList(["", *lines], f"history of {name}") + content[at:]
    directive.content = content


def _described(context: Context, name: str) -> tuple[Entry | None, list[str]]:
    """The entry of something native, and the names that a snapshot may have for it."""
    obj = find_loaded(name)
    is_imported = obj is not MISSING and not ismock(obj)
    if is_imported and not (callable(obj) or attribute_at(name)):
        return None, []
    result = look_up(context.registry, name, obj if is_imported else MISSING)
    entry = result.entry
    if not is_imported:
        is_known = entry.forms or entry.attribute or entry.is_final
        return entry if is_known and entry.kind not in ("python", "module") else None, [name]
    if isinstance(result, AttributeResult):
        return entry, [name, *map(".".join, result.member.places)]
    subject = result.subject
    if not (subject.native or is_native_enum(obj) or entry.rank is Rank.SCHEMA):
        return None, []
    names = [name, *map(".".join, subject.places)]
    if subject.attribute == "__init__":  # Its forms are listed under the class.
        entry, names = replace(entry, forms=()), [each.rpartition(".")[0] for each in names]
    return replace(entry, forms=()) if is_left_out(entry, subject) else entry, names


def _is_sure(context: Context, added: Note, name: str) -> bool:
    """A name that no snapshot has is new only if an export of today would list it."""
    assert context.history is not None
    if added.release < len(context.history.snapshots):
        return True
    newest = context.history.snapshots[-1]
    if find_loaded(name) is MISSING or ismock(find_loaded(name)):
        module = subject_named(context.registry, name).module
        return newest.is_module(module) and any(
            entry.is_final
            for schema in context.registry.schemas(name)
            if (entry := schema.find(name))
        )
    module = split_name(name)[0]
    return newest.is_module(module) and name in _exported(module, find_loaded(module))


@functools.lru_cache(maxsize=16)
def _exported(name: str, module: Any) -> set[str]:
    walk = Walk(submodules=False)
    names = {subject.name for subject in walk.subjects(name, module)}
    for namespace in walk.namespaces.values():
        names.update(f"{namespace.name}.{last}" for last in namespace.data_names())
    return names


def _of_block(
    context: Context, plan: Plan, block: Block, notes: dict[Overload, list[Note]], said: str
) -> Iterator[str]:
    """A note that is not about all the forms of a block names its own."""
    by_identity = {form_key(form): each for form, each in notes.items()}
    forms: dict[Note, list[Overload]] = {}
    for form in block.forms:
        for note in by_identity.get(form_key(form), ()):
            forms.setdefault(note, []).append(form)
    if not forms:
        return
    spelt = {
        form_key(form): target.label
        for form, target in zip(plan.entry.forms, link_targets(plan.entry.forms), strict=True)
    }
    for note, own in sorted(forms.items()):
        which = ", ".join(spelt[form_key(form)] for form in own)
        label = f"the form{'s' * (len(own) > 1)} {which}" if len(own) < len(block.forms) else ""
        yield from _lines(context, note, label, said)


def _lines(context: Context, note: Note, label: str, said: str) -> list[str]:
    """*said* is the prose, which may have the note already."""
    config, listed = context.app.config, list(context.settings.history)
    own = "".join(str(config.release or config.version).split())
    # A release whose snapshot lacks something did not add it.
    version = [*listed, "" if own in listed else own][note.release]
    marked = re.search(_CHANGED.format(re.escape(version)) if note.words else _ADDED, said)
    if not version or marked:
        return []
    text = f"in {label}, {note.words}" if label and note.words else label or note.words
    text = re.sub(r"([^\w ]|_)", r"\\\1", escape_controls(text[:1].upper() + text[1:]))
    head = f".. version{'changed' if note.words else 'added'}:: {version}"
    return [head, *([f"   {text}."] if text else ()), ""]
