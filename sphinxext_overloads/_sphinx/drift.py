"""``overloads_check``: the findings of the ``check`` command, for what the site documents."""

from __future__ import annotations

from typing import Any

from .._checks import (
    DEFAULT_CODES,
    Finding,
    check_callable,
    check_schema_names,
    check_stub_names,
)
from .._model import Problem
from .._objects.locate import from_standard_library, subject_at
from .context import Context


def note_drift(context: Context, what: str, name: str, obj: Any) -> None:
    findings: list[Finding] = []
    if what in ("module", "class", "exception"):
        context.page.schema_names.add(f"{name}.")
        findings += check_stub_names(context.registry, name, obj)
        findings += check_schema_names(context.registry, name, deep=False)
    if what in ("function", "method", "class", "exception"):
        subject = subject_at(name, obj)
        if not from_standard_library(subject):
            findings += check_callable(context.registry, subject)
    for finding in findings:
        # What cannot be read is reported with or without this setting.
        if finding.code in DEFAULT_CODES and finding.code != "unreadable":
            message = f"{finding.name}: {finding.message} [{finding.code}]"
            context.page.problems.append(("check", Problem(message, finding.file, finding.line)))
