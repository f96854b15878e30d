"""What is kept of each page between builds, in Sphinx's environment."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sphinx.environment import BuildEnvironment

from .._model import Problem

if TYPE_CHECKING:
    from .._display.link_targets import LinkTarget


@dataclass
class Page:
    has_forms: bool = False
    #: The forms that can be linked to, by the name of their callable.
    targets: dict[str, list[LinkTarget]] = field(default_factory=dict)
    #: The last part of each name that the page links to a form of.
    linked: set[str] = field(default_factory=set)
    #: Names whose schema entry the page shows or would show. One that ends in a dot stands
    #: for all the names beneath it.
    schema_names: set[str] = field(default_factory=set)
    #: Files that were looked for; once the page is read, only those that did not exist.
    files: set[str] = field(default_factory=set)
    #: Warnings still to give, each with its subtype.
    problems: list[tuple[str, Problem]] = field(default_factory=list)


def pages_of(env: BuildEnvironment) -> dict[str, Page]:
    pages: dict[str, Page] = vars(env).setdefault("overloads_pages", {})
    return pages
