"""Keep incremental and parallel builds correct.

Sphinx reads a page again when a file that the page depends on has changed. That is not enough here:

- One schema file describes many objects, and an edit should affect only the pages that show them.
- A page may depend on a stub that does not exist yet.
- A page that links to a form must be written again when the forms of that callable change.

The warnings that were queued while reading are also given here, so that each appears only once.
"""

import hashlib
import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from .._display.link_targets import LinkTarget
from .._model import Entry, Origin
from .context import Context
from .links.source_links import setting_fingerprint
from .log import inform, warn
from .page_records import PendingWarning, get_page_records

#: The keys for the digests of ``overloads_source_url`` and of the schemas' ``types``. All other
#: keys are names in a schema.
_SOURCE_URL_KEY = ""
_TYPES_KEY = "types:"


def register(app: Sphinx, context: Context) -> None:
    tracker = _ChangeTracker(context)
    app.connect("env-get-outdated", tracker.find_pages_to_read)
    app.connect("env-purge-doc", _forget_page)
    app.connect("env-merge-info", _merge_records)
    app.connect("doctree-read", _note_file_dependencies, priority=900)
    app.connect("env-updated", tracker.finish_reading)


def collect_targets(env: BuildEnvironment) -> dict[str, list[LinkTarget]]:
    """Return the forms on all pages that can be linked to, by the full name of their callable."""
    records = get_page_records(env)
    targets = {}
    for docname in sorted(records):
        targets.update(records[docname].targets)
    return targets


class _ChangeTracker:
    """Compares the schemas and the link targets with those of the previous build."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._previous_targets: dict[str, list[LinkTarget]] = {}

    def find_pages_to_read(
        self, app: Sphinx, env: BuildEnvironment, *event_arguments: Any
    ) -> list[str]:
        """Return the pages that are outdated for a reason that Sphinx cannot see by itself."""
        self._previous_targets = collect_targets(env)
        previous_digests = vars(env).get("overloads_digests", {})
        digests = self._compute_digests()
        vars(env)["overloads_digests"] = digests
        changed_names = _changed_keys(previous_digests, digests)
        # A change to ``a.b.c`` also concerns the pages that depend on ``a.`` or ``a.b.``.
        for name in list(changed_names):
            for index, character in enumerate(name):
                if character == ".":
                    changed_names.add(name[: index + 1])

        docnames = []
        for docname, record in get_page_records(env).items():
            schema_changed = not changed_names.isdisjoint(record.schema_names)
            # The ``types`` may concern any page that has looked something up.
            if record.schema_names and _TYPES_KEY in changed_names:
                schema_changed = True
            source_url_changed = record.uses_extension and _SOURCE_URL_KEY in changed_names
            # ``record.files`` holds only the files that were missing when the page was read.
            if schema_changed or source_url_changed or any(map(os.path.exists, record.files)):
                docnames.append(docname)
        return docnames

    def finish_reading(self, app: Sphinx, env: BuildEnvironment) -> list[str]:
        """Give the queued warnings, and return the pages whose links to forms may have changed."""
        self._give_warnings(env)
        changed_names = _changed_keys(self._previous_targets, collect_targets(env))
        short_names = {name.rpartition(".")[2] for name in changed_names}
        return [
            docname
            for docname, record in get_page_records(env).items()
            if not short_names.isdisjoint(record.linked_names)
        ]

    def _give_warnings(self, env: BuildEnvironment) -> None:
        """Give each distinct warning once, and empty the queues of all pages.

        This has to wait until all pages are read, because one process of a parallel build cannot
        know which problems the others have met.
        """
        first_pages: dict[PendingWarning, str | None] = {}
        for problem in self._context.registry.user_schema.problems:
            first_pages[PendingWarning("schema", problem)] = None
        records = get_page_records(env)
        for docname in sorted(records):
            for warning in records[docname].warnings:
                # A page that shows a faulty entry of the schema meets the same problem again.
                is_shown = warning.unless_shown in env.domaindata["py"]["objects"]
                if PendingWarning("schema", warning.as_problem) not in first_pages and not is_shown:
                    first_pages.setdefault(warning, docname)
            records[docname].warnings.clear()

        for (subtype, problem, _), location in first_pages.items():
            if problem.file:
                location = f"{problem.file}:{problem.line or ''}"
            if problem.minor:
                inform(str(problem))
            else:
                warn(problem.message, subtype, location)

    def _compute_digests(self) -> dict[str, str]:
        """Return a digest for each name in the site's schemas, and for ``overloads_source_url``."""
        registry = self._context.registry
        source_url = self._context.settings.source_url
        digests = {_SOURCE_URL_KEY: _digest(setting_fingerprint(source_url))}
        types = sorted((name, meaning.text) for name, meaning in registry.user_schema.types.items())
        digests[_TYPES_KEY] = _digest(repr(types))
        for name, entry in registry.user_schema.items():
            comparable = _without_origins(entry, keep_form_origins=bool(source_url))
            digest = _digest(repr(comparable))
            for entry_name in (name, *entry.snapshot.aliases):
                digests[entry_name] = digest
        # For the operators in a file of PyTorch's format, only their presence is compared here.
        for name in registry.user_operators():
            digests.setdefault(name, "")
        return digests


def _without_origins(entry: Entry, *, keep_form_origins: bool) -> Entry:
    """Return *entry* without its line numbers, so that moving it in its file is not a change.

    The line of a form does matter if the page has a source link to that line.
    """
    forms = entry.forms
    if not keep_form_origins:
        forms = tuple(replace(form, origin=Origin()) for form in forms)
    attribute = entry.attribute
    if attribute is not None:
        attribute = replace(attribute, origin=Origin())
    return replace(entry, forms=forms, attribute=attribute, origin=Origin())


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


def _changed_keys(old: Mapping[str, object], new: Mapping[str, object]) -> set[str]:
    """Return the keys that were added, were removed, or have another value."""
    return {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def _merge_records(
    app: Sphinx, env: BuildEnvironment, docnames: Iterable[str], worker_env: BuildEnvironment
) -> None:
    """Copy the records of the pages that a worker process of a parallel build has read."""
    worker_records = get_page_records(worker_env)
    for docname in worker_records.keys() & docnames:
        get_page_records(env)[docname] = worker_records[docname]


def _forget_page(app: Sphinx, env: BuildEnvironment, docname: str) -> None:
    get_page_records(env).pop(docname, None)


def _note_file_dependencies(app: Sphinx, doctree: Any) -> None:
    """Tell Sphinx of the existing files behind the page, and keep the missing ones in its record.

    Sphinx would read the page again in every build if one of its dependencies were missing.
    """
    record = get_page_records(app.env).get(app.env.docname)
    if record is None:
        return
    existing_files = {path for path in record.files if os.path.exists(path)}
    record.files -= existing_files
    for path in sorted(existing_files):
        app.env.note_dependency(path)
