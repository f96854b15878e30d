"""The enum members and constants that autodoc passes over.

Ours give way to any description that the site has of its own: on the same page they are taken
out again, and elsewhere they leave it the name.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from docutils import nodes
from docutils.statemachine import StringList
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.nodes import make_id

from .._display.attribute_text import is_exported_member
from .._model import Entry
from .._objects.attribute_subject import attribute_at
from .._objects.enums import enum_members, lists_members
from .._objects.namespace import Namespace
from .._objects.native import is_compiled_module
from . import patches
from .context import Context
from .events import Event
from .records import pages_of

#: The attribute of a description of ours: its full name, and whether it gets an anchor.
_MARK = "overloads_unlisted"
_MEMBER = re.compile(r"\.\. py:\w+:: ")


def register(app: Sphinx, context: Context) -> None:
    # Before the table of contents is collected.
    app.connect("doctree-read", lambda app, doctree: _settle(context, doctree), priority=400)


def of_enum(context: Context, event: Event, nested: bool, content: StringList) -> list[Entry]:
    """A *nested* class has all its members listed. So has one whose docstring listed them."""
    names = list(enum_members(event.obj))
    if (event.option("member-order") or context.app.config.autodoc_member_order) != "bysource":
        names.sort()
    every = nested or lists_members(event.obj)
    written = {line.rpartition(".")[2] for line in content.data if _MEMBER.match(line)}
    wanted = [n for n in names if n not in written and (every or event.lists("members", n))]
    return list(_kept(context, event, wanted))


def of_module(context: Context, event: Event) -> list[Entry]:
    listed = event.option("members")
    if isinstance(listed, list):
        return list(_kept(context, event, listed))
    offered = (
        is_compiled_module(event.obj)
        or "__all__" in vars(event.obj)
        or event.option("imported-members")
    )
    if listed is None or not offered:
        return []
    names = Namespace(event.name, event.obj).data_names()
    return [
        entry
        for entry in _kept(context, event, names)
        if (entry.doc or event.option("undoc-members")) and not is_exported_member(entry)
    ]


def first_member_line(content: StringList) -> int:
    return next((i for i, line in enumerate(content.data) if _MEMBER.match(line)), len(content))


def run_unlisted(
    directive: Any, name: str, run: Callable[[Any], list[nodes.Node]]
) -> list[nodes.Node]:
    """Run a directive without claiming its name, which is settled once the page is read."""
    anchored = "no-index" not in directive.options
    directive.add_target_and_index = lambda *arguments: None
    made: list[Any] = run(directive)
    patches.leave_out_of_contents(made[-1][0])
    made[-1][_MARK] = name, anchored
    return made[-1:]


def _kept(context: Context, event: Event, names: list[str]) -> Iterator[Entry]:
    for name in names:
        member = attribute_at(f"{event.name}.{name}")
        if (
            not member
            or event.lists("exclude-members", name)
            or context.settings.excludes_attribute(member.name)
        ):
            continue
        question = event.what, name, member.obj, False, event.options
        if not context.app.emit_firstresult("autodoc-skip-member", *question):
            entry = context.look_up(member.name, member.obj).entry
            if entry.attribute:
                yield entry


def _settle(context: Context, doctree: nodes.document) -> None:
    env = context.app.env
    page = pages_of(env).get(env.docname)
    descriptions = list(doctree.findall(addnodes.desc)) if page and page.has_forms else []
    if not (ours := [desc for desc in descriptions if _MARK in desc]):
        return
    boxes = (desc[0] for desc in descriptions if _MARK not in desc)
    described = {
        f"{box.get('module')}.{box.get('fullname')}"
        for box in boxes
        if isinstance(box, nodes.Element)
    }
    domain: Any = env.get_domain("py")
    for desc in ours:
        name, anchored = desc.attributes.pop(_MARK)
        if name in described:
            desc.parent.remove(desc)
        elif anchored and name not in doctree.ids:
            box: Any = desc[0]
            box["ids"].append(make_id(env, doctree, "", name))
            doctree.ids[box["ids"][-1]] = box
            if name not in domain.objects:
                domain.note_object(name, desc["objtype"], box["ids"][-1], aliased=True)
