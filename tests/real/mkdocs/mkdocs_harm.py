"""The ways in which a MkDocs page can be worse with the extension.

The comparison reads only HTML, and uses no code of the extension. It compares objects by the same
rules as the tests of Sphinx sites do.
"""

import ast
import functools
import re
from collections import Counter, defaultdict

from real.sites.descriptions import Description, words_of
from real.sites.form_harm import is_literal
from real.sites.object_harm import Facts, object_harms

#: The manual says that these are left out.
LEFT_OUT = re.compile(r"\.__(new|doc|file|name|package|module|dict|weakref|hash|annotations)__$")
HEADINGS = ["h2", "h3", "h4", "h5", "h6"]


def text_of(tag):
    return " ".join(tag.get_text().split())


@functools.cache
def descriptions(site):
    """Return the description of each object on the page, by its anchor.

    A constructor counts as part of its class, because its forms and text may move there.
    """
    parts = defaultdict(list)
    for tag in site.page.find_all([*HEADINGS, "a", "p", "li", "pre", "tr", "div"]):
        holder = tag.find_parent(class_="doc-object")
        is_link = tag.name == "a" and not tag.get("id")
        is_layout = tag.name == "div" and "doc-overloads" not in tag.get("class", ())
        if holder and not (is_link or is_layout or tag.find_parent(class_="mkdocstrings-source")):
            parts[id(holder)].append(tag)
    found = {}
    for heading, *contents in parts.values():
        name = heading.get("id")
        if not name:
            continue
        class_name = re.sub(r"\.__(init|new)__$", "", name)
        if class_name != name and class_name in found:
            name = class_name
        kind = heading.find_parent(class_="doc-object")["class"][-1].removeprefix("doc-")
        if kind == "function" and found.get(name.rpartition(".")[0], Description()).kind == "class":
            kind = "method"
        read_object(heading, contents, found.setdefault(name, Description(name, kind)))
    return found


def read_object(heading, contents, description):
    description.start_block()
    for code in heading.find_all("code", recursive=False):
        if re.search(r"[(:=]", text_of(code)):
            description.add_box(text_of(code))
    for tag in contents:
        if tag.name == "div":
            description.start_block()
        elif tag.find_parent(class_="doc-signature"):
            description.add_box(text_of(tag))
        elif tag.name == "tr":
            read_row(tag, description)
        elif "doc-class-bases" in tag.get("class", ()):
            description.bases += text_of(tag).removeprefix("Bases: ").split(", ")
        elif tag.name == "p" and tag.find(class_="doc-section-title"):
            description.add_text(tag.get_text(), "label")
        elif not tag.find(["p", "li", "pre"]):
            role = "code" if tag.name == "pre" else "prose"
            is_numbered = "ol" in (tag.parent.name, tag.parent.parent.name)
            description.add_text(tag.get_text(), role, is_numbered=is_numbered)


def read_row(row, description):
    """Add the name and the type in a row of a table such as "Parameters". Its text is in ``<p>``."""
    titles = [text_of(title) for title in row.find_parent("table").find_all("th")]
    cells = dict(zip(titles, map(text_of, row.find_all("td")), strict=False))
    description.add_text(cells.get("Name", ""))
    description.add_text(cells.get("Type", ""), "type", owner=cells.get("Name") or "return")


def is_left_out(name, stock):
    parent, _, last = name.rpartition(".")
    lists_members = "Members" in descriptions(stock).get(parent, Description()).words.split()
    is_of_enum = f"{parent}.__members__" in descriptions(stock) or lists_members
    return bool(LEFT_OUT.search(name)) or (last.startswith("__") and is_of_enum)


def has_text_of_its_class(description):
    """Return whether griffe has given a value, such as ``3``, the docstring of its class."""
    if not is_literal(description.value):
        return description.value.startswith("<")
    text = type(ast.literal_eval(description.value)).__doc__ or ""
    return bool(text) and words_of(" ".join(text.split()[:3])) in description.words


def find_harms(stock, ours):
    """Return all that is worse on the page *ours*, as a list for each kind of harm."""
    found = defaultdict(list)
    for harm in PAGE_HARMS:
        for each in harm(stock, ours):
            found[harm.__name__].append(each)
    before = {
        name: each for name, each in descriptions(stock).items() if not is_left_out(name, stock)
    }
    for kind, name, detail in object_harms(before, descriptions(ours), Facts()):
        if not (kind == "lost_text" and has_text_of_its_class(before[name])):
            found[kind].append((name, detail))
    return dict(found)


def new_warnings(stock, ours):
    yield from Counter(ours.warnings) - Counter(stock.warnings)


def uses_of_the_last_check(stock, ours):
    yield from ours.left_alone


def lost_anchors(stock, ours):
    before, now = ({tag["id"] for tag in site.page.find_all(id=True)} for site in (stock, ours))
    for name in sorted(before - now):
        if "." in name and "--source--" not in name and not is_left_out(name, stock):
            yield name


def changed_kinds(stock, ours):
    for name, before in descriptions(stock).items():
        now = descriptions(ours).get(name, before)
        if before.kind != now.kind and " object at 0x" not in before.value:
            yield name, before.kind, now.kind


def lost_table_cells(stock, ours):
    """Yield each row that has become plain text, or has lost its type."""
    for name, before in descriptions(stock).items():
        owners = {line.owner for line in descriptions(ours).get(name, before).lines}
        yield from ((name, line.owner) for line in before.lines if line.owner not in {"", *owners})


PAGE_HARMS = [new_warnings, uses_of_the_last_check, lost_anchors, changed_kinds, lost_table_cells]
