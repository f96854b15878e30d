"""Remember what the extension did on each page, from one build to the next.

An incremental build reads only some pages, and a parallel build reads them in several processes.
Whatever is needed about all the pages is therefore kept in Sphinx's environment, which Sphinx
pickles between builds and sends back from each process.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from sphinx.environment import BuildEnvironment

from .._model import Problem

if TYPE_CHECKING:
    from .._display.link_targets import LinkTarget


class PendingWarning(NamedTuple):
    """A warning that is held back until all pages are read, so that it is given only once."""

    #: The part after ``overloads.`` in ``suppress_warnings``.
    subtype: str
    as_problem: Problem
    #: The warning is dropped if a page describes this name all the same, from a schema alone.
    unless_shown: str = ""


@dataclass
class PageRecord:
    """What one page shows, links to and depends on."""

    #: Whether the extension has described a callable or an attribute on the page.
    uses_extension: bool = False
    #: The forms on the page that can be linked to, by the full name of their callable.
    targets: dict[str, list[LinkTarget]] = field(default_factory=dict)
    #: The members that the page describes although stock autodoc would skip them.
    added_members: set[str] = field(default_factory=set)
    #: The short names of the callables whose forms the page links to: ``f`` for ``lib.f(a, b)``.
    linked_names: set[str] = field(default_factory=set)
    #: The names whose entry in the user's schema affects the page, or would if there were one.
    #: A name that ends in a dot, such as ``lib.``, stands for all the names beneath it.
    schema_names: set[str] = field(default_factory=set)
    #: The files that were read or looked for. Once the page is read, only the missing ones remain.
    files: set[str] = field(default_factory=set)
    warnings: list[PendingWarning] = field(default_factory=list)


def get_page_records(env: BuildEnvironment) -> dict[str, PageRecord]:
    """Return the records by document name. A page that the extension left alone has none."""
    records: dict[str, PageRecord] = vars(env).setdefault("overloads_pages", {})
    return records
