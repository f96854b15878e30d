"""``overloads_check``: the findings of the ``check`` command, for what the site documents."""

from typing import Any

from .._check import DEFAULT_CODES, check_object
from .._model import Problem
from .context import Context

_CHECKED = ("module", "class", "exception", "function", "method")


def note_drift(context: Context, what: str, name: str, obj: Any) -> None:
    context.page.schema_names.add(f"{name}.")
    for finding in check_object(context.registry, name, obj) if what in _CHECKED else ():
        # What cannot be read is reported with or without this setting.
        if finding.code in DEFAULT_CODES and finding.code != "unreadable":
            message = f"{finding.name}: {finding.message} [{finding.code}]"
            context.page.problems.append(("check", Problem(message, finding.file, finding.line)))
