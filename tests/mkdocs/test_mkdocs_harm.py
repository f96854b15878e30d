"""Each comparison finds the harm that it is there to find."""

import mkdocs_harm as harms
import pytest
from bs4 import BeautifulSoup

SENTENCE = "<p>It heats the kiln for an hour.</p>"
PAGE = f"""
<div class="doc-object doc-function"><h2 id="oven.fire"><code>fire(heat: int) -> bool</code></h2>
  {SENTENCE}
  <table><tr><td>heat</td><td>int</td><td>Degrees</td></tr></table>
</div>
<div class="doc-object doc-attribute"><h2 id="oven.LIMIT"><code>LIMIT = 9</code></h2></div>
"""


class WrittenSite:
    def __init__(self, html):
        self.page = BeautifulSoup(html, "html.parser")
        self.text = self.page.get_text()


@pytest.mark.parametrize(
    ("harm", "old", "new"),
    [
        (harms.lost_anchors, "oven.fire", "other"),
        (harms.changed_kinds, "doc-attribute", "doc-class"),
        (harms.lost_sentences, SENTENCE, ""),
        (harms.doubled_sentences, SENTENCE, SENTENCE * 2),
        (harms.lost_types, "heat: int", "heat"),
        (harms.lost_types, " -> bool", ""),
        (harms.lost_table_cells, "<td>int</td>", "<td></td>"),
        (harms.lost_table_cells, "table><tr", "p><span"),
        (harms.lost_values, " = 9", ""),
        (harms.lost_values, " = 9", " = 8"),
    ],
)
def test_a_harm_is_found(harm, old, new):
    stock = WrittenSite(PAGE)
    assert not list(harm(stock, WrittenSite(PAGE)))
    assert list(harm(stock, WrittenSite(PAGE.replace(old, new))))
