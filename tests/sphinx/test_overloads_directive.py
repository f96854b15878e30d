"""Building without the binary: the ``overloads`` directive, and mocks."""

import shutil
import sys

import pytest

from support import sites

OURS = ["sphinx.ext.napoleon", "sphinxext_overloads"]


@pytest.fixture
def live(project, kiln, command):
    """The site as autodoc builds it. After that, only a snapshot of the library is left."""
    built = project.build(
        ".. automodule:: kiln\n   :members: Load, fire, weigh\n.. py:class:: x",
        extensions=OURS,
        out="live",
    )
    assert command("export", "kiln", "-o", "kiln.yaml")[0] == 0
    project.forget()
    shutil.rmtree(project.root / "kiln")
    return built


def test_the_directive_gives_the_same_blocks_and_anchors_as_autodoc(project, live):
    built = project.build(
        ".. overloads:: kiln\n   :members:\n.. py:class:: x",
        extensions=OURS,
        overloads_schemas=["kiln.yaml"],
        nitpicky=True,
    )
    assert (built.boxes, built.text, built.inventory, built.warnings) == (
        live.boxes,
        live.text,
        live.inventory,
        [],
    )


def test_one_function_class_or_method(project, live):
    page = """
    .. py:currentmodule:: kiln
    .. overloads:: weigh

       My own words.

    .. overloads:: kiln.Load
    .. overloads:: kiln.Load.add
       :no-index:
    """
    built = project.build(page, overloads_schemas=["kiln.yaml"])
    assert [box.partition("(")[0] for box in built.boxes] == ["kiln.weigh"] * 2 + [
        "class kiln.Load"
    ] * 2 + ["Load.add"] * 2
    assert ("My own words." in built.text, "kiln.Load.add" in built.inventory) == (True, False)


def test_choosing_members(project, live):
    page = ".. overloads:: kiln\n   :members: weigh, Load\n   :exclude-members: add"
    assert [
        box.partition("(")[0] for box in project.build(page, overloads_schemas=["kiln.yaml"]).boxes
    ] == ["kiln.weigh"] * 2 + ["class kiln.Load"] * 2


def test_in_a_myst_page(project, live):
    project.write(
        "api.md",
        "# API\n\n```{overloads} kiln.fire\nMy **own** [words](https://example.org).\n```\n",
    )
    built = project.build(
        ".. toctree::\n\n   api", extensions=["myst_parser", *OURS], overloads_schemas=["kiln.yaml"]
    )
    html = built.file("api.html")
    assert (len(sites.boxes_in(html)), built.warnings) == (3, [])
    assert 'href="https://example.org">words' in html
    assert "hours – How long." in sites.text_of(html)


def test_mocked_objects_show_the_snapshots_forms(project, live):
    page = ".. autoclass:: kiln.Load\n.. automethod:: kiln.Load.add\n.. autofunction:: kiln.fire\n.. autofunction:: kiln.weigh"
    built = project.build(
        page,
        extensions=OURS,
        autodoc_mock_imports=["kiln"],
        overloads_schemas=["kiln.yaml"],
        suppress_warnings=["autodoc"],
    )
    assert [box.replace("Load.add", "add") for box in built.boxes] == live.boxes[:-1]
    assert "Fire it empty." in built.text
    assert built.warnings == []


def test_a_mock_without_a_snapshot_is_left_alone(project):
    options = {"autodoc_mock_imports": ["absent"], "suppress_warnings": ["autodoc"]}
    stock = project.build(
        ".. autofunction:: absent.f", extensions=["sphinx.ext.autodoc"], out="stock", **options
    )
    assert project.build(**options).html == stock.html


def test_stubs_and_shipped_schemas_serve_without_an_import(project):
    project.write("gpu/__init__.py", "raise RuntimeError('no GPU')")
    project.write("gpu/overloads.yaml", "overloads: {gpu.start: '(device: int)'}")
    project.write(
        "gpu/ops.pyi",
        "class Buffer:\n    def __init__(self, size: int): ...\n    @staticmethod\n    def empty() -> Buffer: ...\ndef sync() -> None: ...",
    )
    built = project.build(".. overloads:: gpu.start\n.. overloads:: gpu.ops\n   :members:")
    assert built.boxes == [
        "gpu.start(device: int)",
        "class gpu.ops.Buffer(size: int)",
        "static empty() -> Buffer",
        "gpu.ops.sync() -> None",
    ]
    assert ("gpu" in sys.modules, built.warnings) == (False, [])


def test_an_unknown_name_warns_with_the_nearest(project, live):
    (warning,) = project.build(".. overloads:: kiln.fier", overloads_schemas=["kiln.yaml"]).warnings
    assert "index.rst:4" in warning
    assert "did you mean kiln.fire?" in warning


def test_the_warning_for_python_code_gives_the_true_cause(project):
    project.write("s.yaml", "snapshot: true\noverloads:\n  gone.Pot.label: {kind: python}")
    (warning,) = project.build(
        ".. overloads:: gone.Pot.label", overloads_schemas=["s.yaml"]
    ).warnings
    assert "gone.Pot.label is written in Python" in warning


def test_a_class_with_nothing_but_its_name_is_shown_only_if_the_users_schema_lists_it(project):
    project.write("s.yaml", "overloads: {lib.Listed: {kind: class}}")
    project.write("stubs/lib.pyi", "class Empty: ...")
    page = ".. overloads:: lib.Listed\n\n.. overloads:: lib.Empty"
    built = project.build(page, overloads_schemas=["s.yaml"], overloads_stubs=["stubs"])
    assert built.boxes == ["class lib.Listed"]
