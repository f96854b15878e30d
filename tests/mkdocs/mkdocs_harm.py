"""The ways in which a MkDocs page can be worse with the extension. Each yields what it finds.

The comparison reads only HTML, and uses no code of the extension.
"""

import ast
import functools
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from sites.object_harm import is_literal

#: What a binder or CPython writes for machines. It was never prose.
NOISE = re.compile(
    r"Overloaded function\.|Members:|Initialize self\.|Create and return a new object\."
    r"|See help\(type.*|(\d+\. )?[\w.]*\(.*"
)
#: The label of a field that griffe could not parse, and that may become a row of a table.
FIELD = re.compile(r"^\s*:[\w ]+:")
#: The manual says that these are left out.
LEFT_OUT = re.compile(r"\.__(new|doc|file|name|package|module|dict|weakref|hash|annotations)__$")
#: A sentence of fewer words may rightly stand under several forms.
SHORTEST_REPEAT = 5


@dataclass
class Description:
    """What the page shows of one object, without its members."""

    kind: str = ""
    signatures: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    #: The rows of tables such as "Parameters" and "Returns", as lists of cells.
    rows: list[list[str]] = field(default_factory=list)

    @property
    def text(self):
        cells = [cell for row in self.rows for cell in row]
        return " ".join([*self.signatures, *self.paragraphs, *cells])

    @property
    def sentences(self):
        lines = (re.split(r"(?<=\.)\s+|\n", paragraph) for paragraph in self.paragraphs)
        every = (FIELD.sub("", sentence).strip() for sentences in lines for sentence in sentences)
        return Counter(plain(each) for each in every if " " in each and not NOISE.fullmatch(each))

    @property
    def value(self):
        if self.kind != "attribute" or not self.signatures:
            return ""
        return self.signatures[-1].partition(" = ")[2]


def plain(text):
    return " ".join(re.findall(r"\w+", text))


def text_of(tag):
    return " ".join(tag.get_text().split())


@functools.cache
def descriptions(site):
    """Return the description of each object on the page, by its anchor."""
    parts = defaultdict(list)
    for tag in site.page.find_all(["h2", "h3", "h4", "h5", "h6", "a", "p", "li", "pre", "tr"]):
        holder = tag.find_parent(class_="doc-object")
        is_link = tag.name == "a" and not tag.get("id")
        if holder and not is_link and not tag.find_parent(class_="mkdocstrings-source"):
            parts[id(holder)].append(tag)
    found = {}
    for heading, *contents in parts.values():
        if heading.get("id"):
            found[heading["id"]] = describe(heading, contents)
    return found


def describe(heading, contents):
    kind = heading.find_parent(class_="doc-object")["class"][-1].removeprefix("doc-")
    description = Description(kind)
    description.signatures += map(text_of, heading.find_all("code", recursive=False))
    for tag in contents:
        if tag.name == "tr":
            description.rows.append([text_of(cell) for cell in tag.find_all("td")])
        elif tag.find_parent(class_="doc-signature"):
            description.signatures.append(text_of(tag))
        elif not tag.find(["p", "li", "pre"]):
            description.paragraphs.append(tag.get_text())
    return description


def pairs(stock, ours):
    """Yield the name and both descriptions of each object that has changed."""
    for name, before in descriptions(stock).items():
        # The forms and text of a constructor may have moved to its class.
        holder = re.sub(r"\.__(init|new)__$", "", name)
        now = descriptions(ours).get(name) or descriptions(ours).get(holder)
        if now and now != before and not is_left_out(name, stock):
            yield name, before, now


def is_left_out(name, stock):
    parent, _, last = name.rpartition(".")
    is_of_enum = f"{parent}.__members__" in descriptions(stock) or is_pybind11_enum(parent, stock)
    return bool(LEFT_OUT.search(name)) or (last.startswith("__") and is_of_enum)


def is_pybind11_enum(name, stock):
    return "Members:" in descriptions(stock).get(name, Description()).paragraphs


def new_warnings(stock, ours):
    yield from Counter(ours.warnings) - Counter(stock.warnings)


def firings_of_the_safety_net(stock, ours):
    yield from ours.left_alone


def lost_anchors(stock, ours):
    before, now = ({tag["id"] for tag in site.page.find_all(id=True)} for site in (stock, ours))
    for name in sorted(before - now):
        if "." in name and "--source--" not in name and not is_left_out(name, stock):
            yield name


def changed_kinds(stock, ours):
    for name, before, now in pairs(stock, ours):
        is_misread = " object at 0x" in before.value
        if name in descriptions(ours) and before.kind != now.kind and not is_misread:
            yield name, before.kind, now.kind


def lost_sentences(stock, ours):
    # The text of an enumeration's members moves from its class to the members.
    everything = plain(ours.text)
    for name, before, now in pairs(stock, ours):
        if before.value.startswith("<") or has_text_of_its_type(before):
            continue
        text = everything if is_pybind11_enum(name, stock) else plain(now.text)
        for sentence in before.sentences:
            if is_pybind11_enum(name, stock):
                sentence = sentence.partition(" ")[2]
            if sentence not in text:
                yield name, sentence


def has_text_of_its_type(description):
    """Return whether griffe has given a constant such as ``3`` the docstring of ``int``."""
    if not is_literal(description.value):
        return False
    text = type(ast.literal_eval(description.value)).__doc__ or ""
    return bool(text) and plain(text)[:20] in plain(description.text)


def doubled_sentences(stock, ours):
    for name, before, now in pairs(stock, ours):
        if name not in descriptions(ours):
            continue
        counts = (
            before.sentences + descriptions(stock).get(f"{name}.__init__", Description()).sentences
        )
        for sentence, count in now.sentences.items():
            if count > counts[sentence] > 0 and len(sentence.split()) >= SHORTEST_REPEAT:
                yield name, sentence


def lost_types(stock, ours):
    for name, before, now in pairs(stock, ours):
        shown = " ".join(now.signatures)
        for signature in before.signatures:
            if before.kind == "attribute":
                signature = signature.partition(" = ")[0]
            for typed in re.findall(r"(\w+): ", signature):
                is_untyped = re.search(rf"\b{typed}\b(?!: )", shown) and f"{typed}: " not in shown
                if is_untyped and typed != "self":
                    yield name, typed
            if " -> " in signature and now.kind == "function" and " -> " not in shown:
                yield name, "the result"


def lost_table_cells(stock, ours):
    """Yield each row that has become plain text, or has lost its type."""
    for name, before, now in pairs(stock, ours):
        for row in filter(None, before.rows):
            same_rows = [each for each in now.rows if set(each) & set(row) - {"", "required"}]
            if not any(filled(each) >= filled(row) for each in same_rows):
                yield name, row


def filled(row):
    return sum(map(bool, row))


def lost_values(stock, ours):
    for name, before, now in pairs(stock, ours):
        if not before.value or re.match(r"<.*(object|objects|at 0x\w+)>$", before.value):
            continue
        # A repr may be tidied, as ``<Edge.inside: 1>`` is to ``1``. A literal must stay.
        if not now.value or (is_literal(before.value) and before.value != now.value):
            yield name, before.value, now.value


HARMS = [
    new_warnings,
    firings_of_the_safety_net,
    lost_anchors,
    changed_kinds,
    lost_sentences,
    doubled_sentences,
    lost_types,
    lost_table_cells,
    lost_values,
]
