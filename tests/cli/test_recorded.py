"""What the commands print for the example, byte for byte."""

import os
from pathlib import Path

import planegeom
import pytest

from support import ROOT

RECORDED = Path(__file__).with_name("recorded")
API = ROOT / "example_project" / "docs" / "api"


@pytest.mark.parametrize(
    ("file", "arguments"),
    [
        ("show.json", "show planegeom --json"),
        ("show-shapes.json", "show planegeom.shapes --json"),
        ("check.json", "check planegeom --json --select docstring-lacks-form"),
    ],
)
def test_output(command, file, arguments):
    output = command(*arguments.split())[1].replace(
        os.path.dirname(planegeom.__file__), "planegeom"
    )
    assert output == (RECORDED / file).read_text()


def test_export(command, project):
    command("export", "planegeom", "-o", "s.yaml")
    assert (project.root / "s.yaml").read_text() == (API / "1.0.yaml").read_text()


def test_diff(command):
    expected = (API / "changes.txt").read_text()
    assert command("diff", API / "0.9.yaml", API / "1.0.yaml") == (1, expected, "")
