"""The manual's examples run, and say what the product says."""

import doctest
import re
import shlex
import shutil
import textwrap

import pytest

from sphinxext_overloads import clear_cache, overloads
from sphinxext_overloads._check import CODES
from sphinxext_overloads._display.settings import DEFAULTS
from sphinxext_overloads._signatures.tidy import tidy_default, tidy_type
from support import ROOT, sites

DOCS = ROOT / "docs"


def blocks(page, language, caption=None):
    pattern = rf"^\.\. code-block:: {language}\n(?:   :caption: (.*)\n)?\n((?:(?:   .*)?\n)+)"
    found = re.findall(pattern, (DOCS / f"{page}.rst").read_text(), re.M)
    return [
        textwrap.dedent(body).strip() + "\n" for title, body in found if caption in (None, title)
    ]


def test_it_builds_without_a_warning(tmp_path):
    built = sites.build(DOCS, tmp_path / "out", confoverrides={"nitpicky": True})
    assert built.warnings == []
    assert ("geom.distance(x, y)", "schema-files.html#geom.distance-x-y") in built.links(
        "linking.html"
    )
    assert len(sites.boxes_in(built.file("schema-files.html"))) == 8


@pytest.mark.parametrize("page", ["api", "help-and-inspect"])
@pytest.mark.example
def test_doctests(page):
    failed, attempted = doctest.testfile(str(DOCS / f"{page}.rst"), module_relative=False)
    assert (failed, attempted > 3) == (0, True)


@pytest.mark.parametrize(
    "block",
    [
        b
        for page in ("getting-started", "commands", "without-the-binary")
        for b in blocks(page, "console")
    ],
)
def test_commands(command, block):
    line, _, expected = block.partition("\n")
    assert command(*shlex.split(line)[2:]) == (0, expected, "")


def test_the_recipes_for_releases(command, project):
    for folder in ("api", "docs/api"):
        shutil.copytree(ROOT / "example_project/docs/api", project.root / folder)
    line, _, expected = blocks("releases", "console")[0].partition("\n")
    assert command(*shlex.split(line)[2:]) == (1, expected, "")
    project.write("docs/api/accepted.txt")
    recipe = blocks("releases", "sh")[0]
    for last_release, status in (("1.0", 0), ("0.9", 1)):
        lines = recipe.replace("1.0", last_release).splitlines()
        assert [command(*line.split()[1:])[0] for line in lines] == [0, status]
    page = ".. autofunction:: planegeom.shapes.bounds"
    text = project.build(page, conf=blocks("releases", "python")[0]).text
    assert "Changed in version 1.0: 'margin' is now keyword-only." in text


def test_the_recipe_without_the_binary(command, project):
    command("export", "planegeom", "-o", "planegeom.yaml")
    (conf,) = blocks("without-the-binary", "python")
    built = project.build(blocks("without-the-binary", "rst")[0], conf=conf)
    assert ("planegeom.shapes.area(shape: Rect) -> float" in built.boxes, built.warnings) == (
        True,
        [],
    )


@pytest.mark.parametrize("page", ["getting-started", "settings"])
def test_configurations(project, page):
    built = project.build(
        ".. autofunction:: planegeom.distance",
        extensions=[],
        conf=blocks(page, "python", "conf.py")[0],
    )
    assert (len(built.boxes), built.warnings) == (2, [])
    assert ("src/planegeom/overloads.yaml#L" in built.html) == (page == "settings")


def test_the_source_of_ones_own(project):
    project.write("my_source.py", blocks("architecture", "python")[0])
    group, entry = (
        blocks("architecture", "toml")[0]
        .replace('"', "")
        .replace("project.entry-points.", "")
        .splitlines()
    )
    project.write("mine-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: mine\nVersion: 1\n")
    project.write("mine-1.dist-info/entry_points.txt", f"{group}\n{entry}\n")
    clear_cache()
    module = project.module("lib", "def f(*args): pass\nf.__my_signatures__ = ['(a)', '(a, b)']")
    assert list(map(str, overloads(module.f))) == ["(a)", "(a, b)"]


def test_the_tables_are_complete_and_true():
    assert set(re.findall(r"^``([a-z-]+)``  ", (DOCS / "commands.rst").read_text(), re.M)) == set(
        CODES
    )
    assert set(re.findall(r"\* - ``overloads_(\w+)``", (DOCS / "settings.rst").read_text())) == set(
        DEFAULTS
    )
    rows = re.findall(r"\* - ``(.+)``\n +- ``(.+)``\n", (DOCS / "binders.rst").read_text())
    assert len(rows) == 6
    assert [(tidy_default if a.startswith("<") else tidy_type)(a) for a, _ in rows] == [
        b for _, b in rows
    ]


def test_every_file_that_the_architecture_names_exists():
    files = [
        "/" + path.relative_to(ROOT).as_posix() + "/" * path.is_dir()
        for folder in ("sphinxext_overloads", "tests")
        for path in (ROOT / folder, *(ROOT / folder).rglob("*"))
    ]
    named = re.findall(r"``([\w/]+(?:\.py|\.css|/))``", (DOCS / "architecture.rst").read_text())
    assert len(named) > 100
    assert [name for name in named if not any(f.endswith("/" + name) for f in files)] == []


def test_the_corrections_of_an_existing_site(project):
    project.write("corrections.yaml", blocks("adopting", "yaml")[0])
    page = ".. automodule:: planegeom.shapes\n   :members: area, bounds"
    boxes = project.build(page, conf=blocks("adopting", "python")[0]).boxes
    assert boxes[0] == "planegeom.shapes.area(shape: Circle | Rect) -> float"
    assert "points: list[Point]" in boxes[2]
