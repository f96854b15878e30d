"""Real projects' own docs get no worse. The builds stay in ``build/sites``, to be read."""

import re
from pathlib import Path

import pytest
import sphinx

from real.sites.building import build_both
from real.sites.harm import changed_pages, find_harms

HERE = Path(__file__).parent
#: The projects are the pinned wheels of this environment's list.
LIST = "requirements-sphinx82.txt" if sphinx.version_info < (9,) else "requirements.txt"
PROJECTS = re.findall(r"^([\w-]+)==[\d.]+\d$", (HERE / LIST).read_text(), re.M)


@pytest.fixture(scope="module", params=PROJECTS)
def built(request):
    return build_both(request.param, HERE.parents[2] / "build" / "sites" / request.param)


def test_nothing_is_worse(built):
    assert find_harms(*built) == {}


def test_the_extension_is_at_work(built):
    assert any(page.soup.select("dl.overloads") for _, _, page in changed_pages(*built))
