"""Links to one form, with the ordinary roles, and the pass that resolves them and the types."""

from collections.abc import Iterator
from typing import Any, ClassVar

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform

from .._display.link_targets import LinkTarget, matching_targets, target_from_spelling
from . import patches
from .boxes import TYPE
from .context import Context
from .form_links import FORM, form_link
from .log import warn
from .pages import all_targets
from .records import pages_of
from .type_links import TypeLinker


class _Site:
    """The forms that links can lead to. It is built once all pages are read."""

    def __init__(self, app: Sphinx) -> None:
        self.env = app.env
        self.wanted = any(page.has_forms or page.linked for page in pages_of(self.env).values())
        self.types = TypeLinker(app)
        self._local = all_targets(self.env)
        self._remote: dict[str, list[LinkTarget]] | None = None

    def find(
        self, node: addnodes.pending_xref, name: str, fuzzy: bool
    ) -> tuple[str, list[LinkTarget]]:
        """The full name of the callable that a link means, and its forms."""
        module, cls = node.get("py:module"), node.get("py:class")
        if "intersphinx" not in node:
            domain: Any = self.env.get_domain("py")
            exact = domain.find_obj(self.env, module, cls, name, None, 0)
            matches = exact or (
                domain.find_obj(self.env, module, cls, name, None, 1) if fuzzy else []
            )
            for full, found in matches:
                # A class is also known by its private name, under the anchor of the public one.
                for each in (full, found.node_id):
                    if each in self._local:
                        return each, self._local[each]
        inventory, colon, name = name.rpartition(":")
        for full in (name, f"{module}.{name}", f"{module}.{cls}.{name}"):
            if forms := self._inventories().get(full):
                return inventory + colon + full, forms
        return name, []

    def _inventories(self) -> dict[str, list[LinkTarget]]:
        if self._remote is None:
            self._remote = {}
            for objtype, entries in getattr(self.env, "intersphinx_inventory", {}).items():
                for entry in entries if objtype.startswith("py:") else ():
                    if entry.endswith(")") and (match := FORM.fullmatch(entry)):
                        self._remote.setdefault(match[2], []).append(target_from_spelling(match[3]))
        return self._remote


class _Resolver(SphinxPostTransform):
    default_priority = 5  # Before MyST, intersphinx and Sphinx itself resolve anything.
    sites: ClassVar[list[_Site]]

    def run(self, **kwargs: Any) -> None:
        site = self.sites[0] if self.sites else None
        for node in _elements(self.document) if site and site.wanted else ():
            assert site is not None
            if TYPE in node.attributes:
                site.types.link(node)
            elif isinstance(node, addnodes.pending_xref) and (match := form_link(node)):
                self._retarget(site, node, *match.groups())

    def _retarget(
        self, site: _Site, node: addnodes.pending_xref, marks: str, name: str, asked: str
    ) -> None:
        fuzzy = bool(node.get("refspecific")) or "." in marks or node.get("refdomain") != "py"
        full, forms = site.find(node, name, fuzzy)
        if not forms:
            return
        asked = " ".join(asked.split())
        found = matching_targets(asked, forms)
        if len(found) != 1:
            valid = ", ".join(f"{full}({target.spelling})" for target in found or forms)
            fault = "matches several forms" if found else "matches no form"
            warn(f"{name}({asked}) {fault}; write one of: {valid}", "ref", node)
        written = node["reftarget"]
        node["reftarget"] = f"{full}({found[0].spelling})" if len(found) == 1 else full
        node.attributes.pop("refspecific", None)
        title = node[0]
        if not node.get("refexplicit") and isinstance(title, nodes.Element) and title.children:
            # The role has added "()", and for "~" has cut the title at a dot in any default.
            shortened = "~" in marks or title.astext().removesuffix("()") != written
            title[:] = [nodes.Text(f"{name.rpartition('.' if shortened else ':')[2]}({asked})")]


def register(app: Sphinx, context: Context) -> None:
    sites: list[_Site] = []

    def index_site(app: Sphinx, env: BuildEnvironment) -> None:
        sites[:] = [_Site(app)]
        if sites[0].wanted:
            patches.remember_searches(env.get_domain("py"))

    app.connect("env-updated", index_site, priority=900)
    app.connect(
        "build-finished", lambda app, error: patches.forget_searches(app.env.get_domain("py"))
    )
    app.add_post_transform(type("OverloadsResolver", (_Resolver,), {"sites": sites}))


def _elements(root: nodes.Element) -> Iterator[nodes.Element]:
    """Like ``findall``, which is several times slower, in document order."""
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        stack += [child for child in node.children[::-1] if isinstance(child, nodes.Element)]
