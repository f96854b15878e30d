"""What IPython's ``?`` prints first."""

import pytest
from IPython.core.oinspect import Inspector

SIGNATURE_FIELDS = ("definition", "init_definition", "call_def")


@pytest.fixture
def info(installed):
    return Inspector(theme_name="nocolor").info


@pytest.mark.parametrize(
    ("name", "start"), [("fire", "fire(load)\nfire(load, hours, "), ("Load", "Load()")]
)
def test_it_opens_with_the_forms(kiln, info, name, start):
    fields = info(getattr(kiln, name), name)
    assert [fields[field] for field in SIGNATURE_FIELDS] == [None, None, None]
    assert fields["docstring"].startswith(start)


def test_python_code_keeps_its_signature(kiln, info):
    assert info(kiln.helper, "helper")["definition"] == "helper(x: int = 1) -> int"
