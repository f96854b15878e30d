"""Decide what one callable will look like, before any of autodoc's output is touched."""

import contextlib
from dataclasses import dataclass, replace

from docutils import nodes
from docutils.statemachine import StringList
from sphinx.config import Config

from .._display.blocks import Block, Box, blocks_of, first_form_apart
from .._display.site_options import (
    distinguishing_parameters,
    fully_qualified,
    only_types_of,
    typed_names,
    with_aliases,
    with_class_prose,
)
from .._docstrings.prose import contains_text, join_paragraphs, overlaps
from .._model import Entry, Overload, Rank
from .._model.forms import current_forms
from . import patches
from .boxes import signature_nodes
from .context import Context
from .events import Event
from .listeners import processed, revised, signature_listeners, without_blanket_answer
from .markup import without_faults


@dataclass
class Plan:
    name: str
    entry: Entry
    blocks: list[Block]
    #: For each box of each block, the nodes that follow the name.
    signatures: list[list[list[nodes.Node]]]
    #: Whether autodoc has offered a docstring yet: a class may have two.
    has_content: bool = False
    #: The text that the site shows without us. Its author should hear of its faults.
    stock_text: str = ""

    @property
    def marker(self) -> str:
        """The line that ends each block's prose in the generated text."""
        return f".. overloads-marker {id(self)}"

    def content(self, context: Context, event: Event, preface: str = "") -> list[str]:
        """Return the text of the description: each block's prose and a marker, then the notes."""
        self.has_content = True
        opening, texts = (
            join_paragraphs(preface, self.entry.doc),
            [block.prose for block in self.blocks],
        )
        if texts and not self.entry.doc:
            opening, texts[0] = join_paragraphs(opening, texts[0]), ""
        texts = [opening, *texts, self.entry.notes]
        parsed = processed(context, event, texts)
        # The site's own schema and Python code are written for Sphinx.
        if self.entry.is_final or self.entry.rank not in (Rank.SCHEMA, Rank.PYTHON):
            for place, text in enumerate(texts):
                if not contains_text(self.stock_text, text.removeprefix(preface).strip()):
                    parsed[place] = without_faults(parsed[place], context.app.env)
        lines, *pieces, notes = parsed
        for piece in pieces:
            lines += ["", *piece, "", self.marker, ""]
        return [*lines, *notes, ""]


def marker_lines(content: StringList, marked: dict[str, Plan]) -> list[int]:
    """The lines of a directive's content where the prose of a block ends."""
    return [index for index, line in enumerate(content.data if marked else ()) if line in marked]


def make_plan(context: Context, event: Event, entry: Entry, stock: str | None = None) -> Plan:
    """*stock* is the signature that autodoc would show."""
    app, config, settings = context.app, context.app.config, context.settings
    listeners = signature_listeners(app, len(entry.forms) > 1)
    kept: set[str | None] = set()
    if config.autodoc_typehints in ("description", "none"):
        kept = typed_names(stock)  # autodoc leaves the types in a docstring's signature.
    if config.autodoc_typehints == "description":
        kept |= distinguishing_parameters(entry.forms)

    def as_configured(form: Overload) -> Overload:
        if config.autodoc_typehints in ("description", "none"):
            form = only_types_of(form, kept)
        return with_site_types(form, config)

    def ask(form: Overload) -> Box:
        if listeners:
            # No listener is written for a callable that comes without its object.
            quiet = event.obj is None
            with contextlib.suppress(Exception) if quiet else context.guarded(event.name):
                return revised(app, listeners, event, form, stock or "")
        return Box(form)

    shown = current_forms(entry.forms) if settings.deprecated == "hide" else entry.forms
    configured = {each: as_configured(each) for form in shown for each in form.spellings}
    boxes = {form: ask(form) for form in dict.fromkeys(configured.values())}
    if listeners and boxes:
        boxes = without_blanket_answer(boxes, ask)
    blocks = blocks_of(entry, settings.deprecated == "hide", lambda form: boxes[configured[form]])
    if blocks and settings.layout == "compact":
        blocks = first_form_apart(blocks)
    signatures = [signature_nodes(context, event.name, block) for block in blocks]
    return Plan(event.name, entry, blocks, signatures)


def with_site_types(form: Overload, config: Config) -> Overload:
    if config.autodoc_type_aliases:
        form = with_aliases(form, config.autodoc_type_aliases)
    return form if config.autodoc_typehints_format == "short" else fully_qualified(form)


def for_class(entry: Entry, config: Config, content: str | None, own_doc: str) -> Entry:
    """A class's entry as the site wants it. *content* is the directive's ``class-doc-from``."""
    if config.autodoc_class_signature == "separated":
        return replace(entry, forms=())
    content = content or chosen_class_content(config)
    if content is None:
        # The site has not asked for the constructor's text, so it must not repeat the class's.
        forms = (
            form.with_doc("") if overlaps(entry.doc, form.doc) else form for form in entry.forms
        )
        return replace(entry, forms=tuple(forms))
    return with_class_prose(entry, content, own_doc)


def chosen_class_content(config: Config) -> str | None:
    """``autoclass_content``, if the site or one of its extensions has chosen it."""
    content: str = config.autoclass_content
    return content if content != "class" or patches.is_set(config, "autoclass_content") else None
