"""Each way of being worse is found when it is planted, and only then."""

import zlib

import pytest

from sites import harm, object_harm
from support.sites import Build

PAGE = """
<table class="autosummary"><tr><td>f(a)</td><td>Fire it.</td></tr></table>
<dl class="py"><dt class="sig" id="f"><span class="sig-name">f</span><a class="reference" href="#A">A</a></dt>
<dd><p>It takes a while.</p></dd></dl>
"""
SITE = {"page": PAGE, "name": "api", "entry": "f", "log": "", "compiled": "api"}


def site(folder, page, name, entry, log, compiled, left_alone=""):
    (folder / "bodies").mkdir(parents=True)
    (folder / "left-alone.txt").write_text(left_alone)
    (folder / "bodies" / f"{name}.html").write_text(page)
    (folder / "compiled.txt").write_text(compiled)
    (folder / "objects.inv").write_bytes(
        b"#\n" * 4 + zlib.compress(f"{entry} py:function 1 api.html#$ -".encode())
    )
    return Build(folder, log, [])


@pytest.mark.parametrize(
    ("found", "change"),
    [
        (None, {"page": PAGE + "<p>One more sentence.</p>"}),
        (harm.new_warnings, {"log": "api.rst:1: WARNING: new"}),
        (harm.lost_pages, {"name": "other"}),
        (harm.lost_anchors, {"page": PAGE.replace('id="f"', "")}),
        (harm.lost_inventory_entries, {"entry": "g"}),
        (harm.lost_links_in_signatures, {"page": PAGE.replace("#A", "#B")}),
        (harm.changed_summary_rows, {"page": PAGE.replace("Fire it.", "")}),
        (harm.lost_sentences, {"page": PAGE.replace("a while", "long")}),
        (harm.doubled_prose, {"page": PAGE.replace("</dd>", "<p>It takes a while.</p></dd>")}),
        (harm.changed_python_pages, {"page": PAGE + " ", "compiled": ""}),
        (harm.uses_of_the_safety_net, {"left_alone": "f is left as it is: a text would be lost"}),
    ],
)
def test_planted(tmp_path, found, change):
    stock = site(tmp_path / "stock" / "html", **SITE | {"compiled": ""})
    ours = site(tmp_path / "ours" / "html", **SITE | change)
    assert [each for each in harm.HARMS if list(each(stock, ours))] == ([found] if found else [])


OBJECT = """
<dl class="py attribute"><dt class="sig" id="N"><span class="sig-name">N</span> = 9</dt><dd></dd></dl>
<dl class="py function"><dt class="sig" id="f"><span class="sig-name">f</span><span class="sig-paren">(</span>a: int)</dt>
<dd><p>first – Where the row of shelves begins.</p></dd></dl>
"""
SECOND_BLOCK = """<dl class="py function"><dt class="sig"><span class="sig-name">f</span>(b)</dt>
<dd><p>first (int) – Where the row of shelves begins.</p></dd></dl></div>"""


@pytest.mark.parametrize(
    ("found", "page"),
    [
        (None, OBJECT.replace(" = 9", ": int = 9").replace("a: int", "_a: int")),
        (object_harm.lost_values, OBJECT.replace(" = 9", ": int")),
        (object_harm.lost_values, OBJECT.replace(" = 9", " = 8")),
        (object_harm.changed_parameter_names, OBJECT.replace("first", "count")),
        (object_harm.gained_private_names, OBJECT.replace("a: int", "a: _Side")),
        (object_harm.gained_private_names, OBJECT.replace("a: int", "a: lib._core.Side")),
        (object_harm.gained_private_names, OBJECT.replace("a: int", "a: Incomplete")),
        (
            object_harm.nearly_repeated_text,
            OBJECT.replace('<dl class="py f', '<div class="overloads-group"><dl class="py f')
            + SECOND_BLOCK,
        ),
    ],
)
def test_planted_in_one_object(tmp_path, found, page):
    stock = site(tmp_path / "stock" / "html", **SITE | {"page": OBJECT})
    ours = site(tmp_path / "ours" / "html", **SITE | {"page": page})
    harms = [each for each in object_harm.OBJECT_HARMS if list(each(stock, ours))]
    assert harms == ([found] if found else [])
