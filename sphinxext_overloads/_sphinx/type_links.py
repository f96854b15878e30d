"""Link the names in a type. One that resolves nowhere stays plain text, without a warning.

Sphinx's own references scan every object of the site for each unresolved name, and copy
nodes for each resolved one. This asks once for each name on a page.
"""

import functools
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import NoUri
from sphinx.util.nodes import make_refnode

from .._model.loaded import is_class
from .._model.values import full_name
from .._objects.locate import try_import
from .._signatures.scan import dotted_names
from .boxes import TYPE

#: Every other kind of object may be a type, also one that a site adds, such as ``py:enum``.
_NO_TYPES = ("module", "function", "method", "classmethod", "staticmethod", "property")
_NO_CLASSES = (*_NO_TYPES, "data", "attribute")


class TypeLinker:
    def __init__(self, app: Sphinx) -> None:
        self._app = app
        domain: Any = app.env.get_domain("py")
        self._objects = domain.objects
        self._page = ""
        self._references: dict[str, nodes.reference | None] = {}

    def link(self, node: nodes.Element) -> None:
        docname, owner, links = node.attributes.pop(TYPE)
        if docname != self._page:
            self._page, self._references = docname, {}
        text, position = node[0].astext(), 0
        parts: list[nodes.Node] = []
        for start, end, target in _names(text, links):
            target = self._local(target, owner) or target
            if target not in self._references:
                self._references[target] = self._reference(target)
            if (model := self._references[target]) is not None:
                parts += [nodes.Text(text[position:start])] if start > position else []
                attributes = {key: value for key, value in model.attributes.items() if value != []}
                parts.append(nodes.reference("", text[start:end], **attributes))
                position = end
        if parts:
            node[:] = [*parts, nodes.Text(text[position:])] if text[position:] else parts

    def _local(self, target: str, owner: str) -> str | None:
        """The name under which this site describes a type that is written in *owner*."""
        if self._is_type(target):
            return target
        if target in self._private:
            return self._private[target]
        if home := self._private_home(target):
            return home
        while owner:  # Only a class is taken for granted in an enclosing scope.
            if self._is_type(name := f"{owner}.{target}", _NO_CLASSES):
                return name
            owner = owner.rpartition(".")[0]
        return None

    def _private_home(self, target: str) -> str | None:
        """Return ``pkg._core.plane.Point`` for ``pkg.Point``, if both are the same class."""
        package, last = target.partition(".")[0], target.rpartition(".")[2]
        for name in self._private_by_last_name.get(last, ()):
            cls = try_import(name) if name.startswith(f"{package}.") else None
            if is_class(cls) and cls is try_import(target):
                return name
        return None

    @functools.cached_property
    def _private_by_last_name(self) -> dict[str, set[str]]:
        names: dict[str, set[str]] = {}
        for name in self._private.values():
            names.setdefault(name.rpartition(".")[2], set()).add(name)
        return names

    def _is_type(self, name: str, but: tuple[str, ...] = _NO_TYPES) -> bool:
        return name in self._objects and self._objects[name].objtype not in but

    @functools.cached_property
    def _private(self) -> dict[str, str]:
        """For a class that the site knows as ``pkg._core.Point``, its public spellings."""
        spellings: dict[str, set[str]] = {}
        for name, entry in self._objects.items():
            if entry.objtype not in _NO_CLASSES and "._" in name:
                public = ".".join(part for part in name.split(".") if not part.startswith("_"))
                for spelling in (public, name.replace("._", ".")):
                    spellings.setdefault(spelling, set()).add(name)
        return {spelling: names.pop() for spelling, names in spellings.items() if len(names) == 1}

    def _reference(self, target: str) -> nodes.reference | None:
        app, label = self._app, nodes.Text(target)
        try:
            if self._is_type(target):
                entry = self._objects[target]
                return make_refnode(
                    app.builder, self._page, entry.docname, entry.node_id, label, target
                )
            reftype = "obj" if target == "None" or "typing." in target else "class"
            request = addnodes.pending_xref(
                "", label, refdomain="py", reftype=reftype, reftarget=target, refdoc=self._page
            )
            found = app.emit_firstresult(
                "missing-reference", app.env, request, label, allowed_exceptions=(NoUri,)
            )
        except NoUri:
            return None
        return found if isinstance(found, nodes.reference) else None


@functools.lru_cache(maxsize=4096)
def _names(text: str, links: tuple[tuple[str, str], ...]) -> list[tuple[int, int, str]]:
    return [(*match.span(), full_name(match[1], dict(links))) for match in dotted_names(text)]
