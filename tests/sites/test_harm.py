"""Each way of being worse is found when it is planted, and only then."""

import zlib

import pytest

from sites import harm
from support.sites import Build

PAGE = """
<table class="autosummary"><tr><td>f(a)</td><td>Fire it.</td></tr></table>
<dl class="py"><dt class="sig" id="f"><span class="sig-name">f</span><a class="reference" href="#A">A</a></dt>
<dd><p>It takes a while.</p></dd></dl>
"""
SITE = {"page": PAGE, "name": "api", "entry": "f", "log": "", "compiled": "api"}


def site(folder, page, name, entry, log, compiled):
    (folder / "bodies").mkdir(parents=True)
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
        (harm.doubled_prose, {"page": PAGE + "<p>It takes a while.</p>"}),
        (harm.changed_python_pages, {"page": PAGE + " ", "compiled": ""}),
    ],
)
def test_planted(tmp_path, found, change):
    stock = site(tmp_path / "stock" / "html", **SITE | {"compiled": ""})
    ours = site(tmp_path / "ours" / "html", **SITE | change)
    assert [each for each in harm.HARMS if list(each(stock, ours))] == ([found] if found else [])
