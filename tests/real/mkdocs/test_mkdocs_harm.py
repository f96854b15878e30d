"""Each way of being worse is found on a MkDocs page when it is planted, and only then."""

import html

import pytest
from bs4 import BeautifulSoup
from mkdocs_harm import find_harms

from real.sites import planted


class WrittenSite:
    def __init__(self, page, warnings=(), left_alone=()):
        self.page = BeautifulSoup(page, "html.parser")
        self.warnings = warnings
        self.left_alone = left_alone


def as_html(page):
    """Return a page in the notation of ``planted.py`` as mkdocstrings writes it."""
    parts = []
    for kind, name, blocks in planted.objects_in(page):
        divs = [f'<div class="doc-overloads">{"".join(map(tag, lines))}</div>' for lines in blocks]
        parts.append(
            f'<div class="doc-object doc-{kind}"><h2 id="{name}"></h2>{"".join(divs)}</div>'
        )
    return "".join(parts)


def tag(line):
    marker, _, text = line.partition(" ")
    templates = {
        ">": '<div class="doc-signature"><pre>{}</pre></div>',
        "1.": "<ol><li>{}</li></ol>",
        "|": "<pre>{}</pre>",
        "Bases:": '<p class="doc-class-bases">Bases: {}</p>',
    }
    if marker in templates:
        return templates[marker].format(html.escape(text))
    return f"<p>{html.escape(line)}</p>"


def test_a_page_that_has_only_gained_is_no_harm():
    assert find_harms(WrittenSite(as_html(planted.STOCK)), WrittenSite(as_html(planted.OURS))) == {}


@pytest.mark.parametrize(("page", "kind"), planted.HARMS)
def test_planted_in_an_object(page, kind):
    assert kind in find_harms(WrittenSite(as_html(planted.STOCK)), WrittenSite(as_html(page)))


PAGE = """
<div class="doc-object doc-function"><h2 id="oven.fire"><code>fire(heat: int) -> bool</code></h2>
  <table><tr><th>Name</th><th>Type</th></tr><tr><td>heat</td><td>int</td></tr></table>
</div>
"""


@pytest.mark.parametrize(
    ("kind", "ours"),
    [
        ("new_warnings", WrittenSite(PAGE, warnings=["oven.fire: no type"])),
        ("uses_of_the_last_check", WrittenSite(PAGE, left_alone=["oven.fire is left as it is"])),
        ("lost_anchors", WrittenSite(PAGE.replace("oven.fire", "other"))),
        ("changed_kinds", WrittenSite(PAGE.replace("doc-function", "doc-class"))),
        ("lost_types", WrittenSite(PAGE.replace("heat: int", "heat").replace(" -> bool", ""))),
        ("lost_table_cells", WrittenSite(PAGE.replace("<td>int</td>", "<td></td>"))),
    ],
)
def test_planted_in_a_page(kind, ours):
    assert kind in find_harms(WrittenSite(PAGE), ours)
