"""The ways in which a site can be worse with the extension. Each function yields what it finds."""

import builtins
import functools
import re
import zlib
from collections import Counter, defaultdict

from bs4 import BeautifulSoup

from sites.descriptions import descriptions_in, words

#: What a binder writes for machines. As a paragraph or a summary, it was never prose.
NOISE = re.compile(
    r"Overloaded function\.|Helper for @overload.*|Initialize self\.|See help\(type\(self.*"
    r"|(\d+\. )?[\w.]+\(.*\)( -> .*)?|\(((self|cls)\b.*)?\) -> .*"
    # f2py names the results before a signature, and a binder's own base class is left out.
    r"|[\w,]+ = \w+\([\w,\[\]]*\)"
    r"|Bases: .*\b(pybind11_object|instance|enum|Object|(simple)?wrapper|SwigPyObject)\b.*"
    # Cython writes a property's type as its first line, such as ``Kiln.heat: int | None``.
    r"|[\w.]+: (‘[^’]*’|[\w.]+(\[.*\])?( \| [\w.]+(\[.*\])?)*)"
)
#: PyQt gives each signal the docstring of the class ``pyqtSignal``, which has this return type.
SIGNAL_BOILERPLATE = "-> PYQT_SIGNAL"
#: A signature line that ends in a colon joins the paragraph below it.
OPENING_SIGNATURE = re.compile(r"^[\w.]+\(.*?\): ")
#: An object's address differs between any two builds.
ADDRESS = re.compile(r"0x[0-9a-f]{8,}")


class Page:
    def __init__(self, html):
        self.html = html

    @functools.cached_property
    def soup(self):
        return BeautifulSoup(self.html, "html.parser")

    @functools.cached_property
    def boxes(self):
        """The signature boxes, by the name that they show."""
        found = defaultdict(list)
        for box in self.soup.select("dl.py > dt.sig"):
            if name := box.select_one(".sig-name"):
                found[words(name)].append(box)
        return found

    @functools.cached_property
    def descriptions(self):
        return descriptions_in(self.soup)

    @property
    def anchors(self):
        return {
            name
            for name in re.findall(r' id="([^"]+)"', self.html)
            if not re.fullmatch(r"id\d+", name)
        }

    @property
    def rows(self):
        cells = (row.find_all("td") for row in self.soup.select("table.autosummary tr"))
        return {words(name).partition("(")[0].strip(): words(summary) for name, summary in cells}

    def sentences(self, names):
        """Those of the page's own text and of the descriptions of *names*, each with its place."""
        found = Counter()
        described_by = self.descriptions.items()
        places = {id(tag): name for name, each in described_by for tag in each.paragraphs}
        signals = {name for name, each in described_by if SIGNAL_BOILERPLATE in each.text}
        for paragraph in self.soup.select("p, pre"):
            if places.get(id(paragraph)) in signals:
                continue
            described = paragraph.find_parent("dl", class_="py")
            name = described and described.select_one(".sig-name")
            if paragraph.find_parent("table", class_="autosummary") or (
                name and words(name) not in names
            ):
                continue
            # The entry of a parameter may have gained its type.
            text = re.sub(r"^\*{0,2}\w+( \(.*?\))? –( |$)", "", words(paragraph))
            text = OPENING_SIGNATURE.sub("", text)
            # The text of an enum member has moved from the list of members to the member.
            text = re.sub(r"^\w+ :( |$)", "", text)
            if not (NOISE.fullmatch(text) or "overloads-others" in paragraph.get("class", ())):
                place = places.get(id(paragraph), "")
                parts = re.split(r"(?<=\.) ", text)
                found.update((place, s) for s in parts if " " in s and not NOISE.fullmatch(s))
        return found


@functools.cache
def pages(build):
    root = build.out / "bodies"
    return {
        str(path.relative_to(root).with_suffix("")): Page(
            ADDRESS.sub("0x", path.read_text(encoding="utf-8"))
        )
        for path in sorted(root.rglob("*.html"))
    }


def changed_pages(stock, ours):
    for name, before in pages(stock).items():
        if name in pages(ours) and pages(ours)[name].html != before.html:
            yield name, before, pages(ours)[name]


def new_warnings(stock, ours):
    before, now = (
        Counter(
            re.split("WARNING|ERROR|CRITICAL", line, maxsplit=1)[1].replace(
                str(build.out.parent), ""
            )
            for line in build.warnings
        )
        for build in (stock, ours)
    )
    yield from now - before


def lost_pages(stock, ours):
    yield from pages(stock).keys() - pages(ours).keys()


def lost_anchors(stock, ours):
    for name, before, now in changed_pages(stock, ours):
        yield from ((name, anchor) for anchor in before.anchors - now.anchors)


def lost_inventory_entries(stock, ours):
    def entries(build):
        text = zlib.decompress((build.out / "objects.inv").read_bytes().split(b"\n", 4)[4]).decode()
        return set(re.findall(r"^(.+?) (\w+):\S+ -?\d (\S*) ", text, re.M))

    yield from entries(stock) - entries(ours)


def lost_links_in_signatures(stock, ours):
    def links(boxes):
        found = (a for box in boxes for a in box.select("a.reference"))
        return {a["href"] for a in found if words(a) not in vars(builtins)}

    for page, before, now in changed_pages(stock, ours):
        # Sphinx may link a word in a type, such as ``rows``, to any property of that name.
        properties = {f"#{box.get('id')}" for box in before.soup.select("dl.property > dt")}
        for name, boxes in before.boxes.items():
            # The class of ``self`` goes with ``self``.
            receivers = [
                p for box in boxes for p in box.select(".sig-param") if words(p).startswith("self:")
            ]
            lost = links(boxes) - links(now.boxes.get(name, ())) - links(receivers) - properties
            yield from ((page, name, link) for link in lost)


def changed_summary_rows(stock, ours):
    for page, before, now in changed_pages(stock, ours):
        rows = now.rows
        for name, summary in before.rows.items():
            if summary and summary != rows.get(name) and not NOISE.fullmatch(summary):
                yield page, name, summary, rows.get(name)


def lost_sentences(stock, ours):
    for page, before, now in changed_pages(stock, ours):
        text = words(now.soup)
        yield from ((page, s) for _, s in before.sentences(before.boxes) if s not in text)


def doubled_prose(stock, ours):
    for page, before, now in changed_pages(stock, ours):
        counts = before.sentences(before.boxes)
        for (place, sentence), count in now.sentences(before.boxes).items():
            if count > counts[place, sentence] > 0:
                yield page, place, sentence


def changed_python_pages(stock, ours):
    compiled = {name for build in (stock, ours) for name in build.file("compiled.txt").split()}
    yield from (page for page, _, _ in changed_pages(stock, ours) if page not in compiled)


def uses_of_the_safety_net(stock, ours):
    """The page is unharmed there, but only because a rule of ours has failed."""
    if (ours.out / "left-alone.txt").exists():
        yield from ours.file("left-alone.txt").splitlines()


HARMS = [
    new_warnings,
    lost_pages,
    lost_anchors,
    lost_inventory_entries,
    lost_links_in_signatures,
    changed_summary_rows,
    lost_sentences,
    doubled_prose,
    changed_python_pages,
    uses_of_the_safety_net,
]
