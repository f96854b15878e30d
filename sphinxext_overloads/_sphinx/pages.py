"""Incremental and parallel builds: which pages are out of date, and each warning once."""

import hashlib
import os
from dataclasses import replace
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .._display.link_targets import LinkTarget
from .._model import Origin
from .context import Context
from .log import warn
from .records import pages_of
from .source_links import fingerprint


def register(app: Sphinx, context: Context) -> None:
    tracker = _Tracker(context)
    app.connect("env-get-outdated", tracker.outdated)
    app.connect("env-purge-doc", lambda app, env, docname: pages_of(env).pop(docname, None))
    app.connect("doctree-read", _note_dependencies, priority=900)
    app.connect("env-updated", tracker.updated)
    if context.imported_early:  # The build has begun, and the next one needs the digests.
        tracker.outdated(app, app.env)


def all_targets(env: BuildEnvironment) -> dict[str, list[LinkTarget]]:
    pages = pages_of(env)
    return {
        name: found for docname in sorted(pages) for name, found in pages[docname].targets.items()
    }


class _Tracker:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._targets: dict[str, list[LinkTarget]] = {}

    def outdated(self, app: Sphinx, env: BuildEnvironment, *known: Any) -> list[str]:
        self._targets = all_targets(env)
        before, now = vars(env).get("overloads_digests", {}), self._digests()
        vars(env)["overloads_digests"] = now
        changed = {name for name in before.keys() | now.keys() if before.get(name) != now.get(name)}
        changed.update(
            name[: cut + 1] for name in tuple(changed) for cut, c in enumerate(name) if c == "."
        )
        return [
            docname
            for docname, page in pages_of(env).items()
            if not changed.isdisjoint(page.schema_names)
            or ("" in changed and page.has_forms)
            or any(map(os.path.exists, page.files))
        ]

    def updated(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Warn, here, because parallel readers cannot know what the others have met."""
        pages = pages_of(env)
        met: dict[Any, str | None] = {
            ("schema", p): None for p in self._context.registry.user_schema.problems
        }
        for docname in sorted(pages):
            for subtype, problem in pages[docname].problems:
                if ("schema", problem) not in met:
                    met.setdefault((subtype, problem), docname)
            pages[docname].problems.clear()
        for (subtype, problem), where in met.items():
            place = f"{problem.file}:{problem.line or ''}" if problem.file else where
            warn(problem.message, subtype, place)
        # A page that only links to a form must be written again when the forms change.
        before, now = self._targets, all_targets(env)
        changed = {
            n.rpartition(".")[2] for n in before.keys() | now.keys() if before.get(n) != now.get(n)
        }
        return [docname for docname, page in pages.items() if not changed.isdisjoint(page.linked)]

    def _digests(self) -> dict[str, str]:
        """A digest of each entry of the site's schemas, and under "" of its source links."""
        registry, url = self._context.registry, self._context.settings.source_url
        digests = {"": _digest(fingerprint(url))}
        for name, entry in registry.user_schema.items():
            # Where an entry stands in its file matters only to a link that points there.
            forms = entry.forms if url else tuple(replace(f, origin=Origin()) for f in entry.forms)
            data = entry.attribute and replace(entry.attribute, origin=Origin())
            text = repr(replace(entry, forms=forms, attribute=data, origin=Origin()))
            digests |= dict.fromkeys((name, *entry.snapshot.aliases), _digest(text))
        return dict.fromkeys(registry.user_operators(), "") | digests


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _note_dependencies(app: Sphinx, doctree: Any) -> None:
    if page := pages_of(app.env).get(app.env.docname):
        present = set(filter(os.path.exists, page.files))
        page.files -= present
        for path in sorted(present):
            app.env.note_dependency(path)
