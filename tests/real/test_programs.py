"""Programs that read signatures give the same results with ``install()`` as without."""

import importlib.util
import re
import subprocess
import sys

import pytest

INSTALL = "import sphinxext_overloads; sphinxext_overloads.install()\n"
PYDANTIC = """
from typing import Annotated
from pydantic import BaseModel, BeforeValidator, Field, PlainSerializer
class Model(BaseModel):
    number: Annotated[int, PlainSerializer(str)]
    pairs: Annotated[dict, BeforeValidator(dict)]
    flag: bool = Field(default_factory=bool)
    items: list = Field(default_factory=list)
    count: int = Field(default_factory=int)
print(Model(number=1, pairs=[(1, 2)]).model_dump())
"""


def without_and_with(script):
    runs = [
        subprocess.run([sys.executable, "-c", start + script], capture_output=True, text=True)
        for start in ("", INSTALL)
    ]
    return [re.sub(r" in [\d.]+s", "", done.stdout + done.stderr) for done in runs]


def test_pydantic():
    expected = "{'number': '1', 'pairs': {1: 2}, 'flag': False, 'items': [], 'count': 0}\n"
    assert without_and_with(PYDANTIC) == [expected] * 2


@pytest.mark.skipif(not importlib.util.find_spec("test.support"), reason="Python lacks its tests")
def test_cpythons_tests_of_mock():
    package = (
        "test.test_unittest.testmock" if sys.version_info >= (3, 12) else "unittest.test.testmock"
    )
    stock, ours = without_and_with(
        f"import unittest; unittest.main({package!r}, argv=['', '-v'], warnings='ignore')"
    )
    assert ours == stock
    assert int(re.search(r"Ran (\d+) tests", stock)[1]) > 400
