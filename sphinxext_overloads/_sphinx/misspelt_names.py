"""Warn of an entry in the site's hand-written schemas whose name does not exist.

Such an entry has no effect, so the page would keep the form that it was meant to correct. A name
is judged only once the site has imported the module or class that should have it.
"""

import pkgutil
from typing import Any

from sphinx.application import Sphinx
from sphinx.ext.autodoc.mock import ismock

from .._check.findings import did_you_mean, find_similar_name
from .._model import Entry, Problem
from .._model.loaded import MISSING, find_loaded, is_class, is_module, safe_getattr
from .._objects.packages import name_and_parents
from .context import Context
from .page_records import PendingWarning


def register(app: Sphinx, context: Context) -> None:
    unjudged: list[Entry] | None = None

    def judge_names(app: Sphinx, doctree: Any) -> None:
        nonlocal unjudged
        if context.settings.check:
            return  # With ``overloads_check``, the finding ``schema-extra-name`` says the same.
        if unjudged is None:
            entries = context.registry.user_schema.values()
            unjudged = [entry for entry in entries if entry.provenance.is_written_for_site]
        for entry in unjudged.copy():
            if find_loaded(entry.name) is not MISSING:
                unjudged.remove(entry)
            elif problem := _find_fault(entry):
                unjudged.remove(entry)
                context.page_record.warnings.append(PendingWarning("schema", problem, entry.name))

    app.connect("doctree-read", judge_names)


def _find_fault(entry: Entry) -> Problem | None:
    """Return the problem of an entry if it is certain that nothing has its name."""
    for name in name_and_parents(entry.name):
        parent_name, _, short_name = name.rpartition(".")
        parent = find_loaded(parent_name) if parent_name else MISSING
        if parent is MISSING:
            continue
        if ismock(parent) or not (is_module(parent) or is_class(parent)):
            return None
        # The name may be that of a submodule that is not imported, or of an instance's attribute.
        submodules = pkgutil.iter_modules(safe_getattr(parent, "__path__") or ())
        is_on_instances = is_class(parent) and entry.attribute and parent.__dictoffset__
        if is_on_instances or short_name in (each.name for each in submodules):
            return None
        if safe_getattr(parent, short_name, MISSING) is not MISSING:
            return None
        message = f"{entry.name}: the schema has it, but it does not exist"
        message += did_you_mean(find_similar_name(short_name, dir(parent)))
        return Problem(message, entry.origin.file, entry.origin.line)
    return None
