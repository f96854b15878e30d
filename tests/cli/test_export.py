"""``export``: what it writes, and that a snapshot reads back as the same entries."""

import os
import shutil
import sys
from dataclasses import replace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from sphinxext_overloads import Origin, Overload
from sphinxext_overloads._docstrings.prose import dedent_block
from sphinxext_overloads._model import Api, Entry
from sphinxext_overloads._registry.registry import Registry
from sphinxext_overloads._registry.unimported import make_unimported_subject
from sphinxext_overloads.sources._schema.document import read_schema
from sphinxext_overloads.sources._schema.writer import format_snapshot
from support import ROOT, strategies

EXPECTED = """\
format: 3
snapshot: true
overloads:
  planegeom.Point.moved:
    kind: method
    doc: |-
      A copy of this point, somewhere else.
    forms:
      - signature: "(dx: float, dy: float, /) -> Point"
        links: {Point: planegeom.Point}
      - signature: "(offset: Point, /) -> Point"
        deprecated: "A point is a place, not an offset. Pass dx and dy."
        links: {Point: planegeom.Point}
"""


def test_a_snapshot_as_it_is_written_and_read(command, project):
    assert command("export", "planegeom.Point.moved", "-o", "new/s.yaml") == (
        0,
        "Wrote 1 callable with 2 forms to new/s.yaml\n",
        "",
    )
    assert (project.root / "new" / "s.yaml").read_text() == EXPECTED
    project.write("old.yaml", EXPECTED.replace("planegeom.Point.m", "absent.Point.m"))
    assert (
        command("show", "absent.Point.moved", "--schema", "old.yaml")[1].replace(
            "absent", "planegeom"
        )
        == command("show", "planegeom.Point.moved")[1]
    )


def test_exporting_a_snapshot_again_changes_no_byte(command, project, kiln):
    project.write("kiln/more.py", "import kiln\nclass Big(kiln.Load):\n    'A big one.'")
    command("export", "kiln", "-o", "first.yaml")
    command("export", "kiln", "--schema", "first.yaml", "-o", "live.yaml")
    project.forget()
    shutil.rmtree(project.root / "kiln")
    command("export", "kiln", "--schema", "first.yaml", "-o", "absent.yaml")
    first, live, absent = (
        (project.root / f"{name}.yaml").read_text() for name in ("first", "live", "absent")
    )
    assert first == live == absent
    assert str(project.root) not in first
    assert (
        "kiln.more.Big.add(name: str)"
        in command("show", "kiln.more.Big.add", "--schema", "first.yaml")[1]
    )


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@example(Overload(), " \n:")
@given(strategies.forms(), st.text(st.sampled_from([*" \n\t#:-|'\"\\aé\x85\u2028\x1b"])))
def test_any_form_and_prose_survive_a_snapshot(project, form, text):
    form = replace(form, doc=dedent_block(text))
    path = project.write("s.yaml", format_snapshot(Api([Entry("lib.f", forms=(form,))])).encode())
    registry = Registry([str(path)])
    assert [
        replace(f, origin=Origin())
        for f in registry.callable(make_unimported_subject(registry, "lib.f")).entry.forms
    ] == [form]


def test_the_old_file_stays_when_anything_fails(command, project, kiln, monkeypatch):
    old = project.write("s.yaml", "snapshot: true")
    project.write("bad.yaml", "overloads: {kiln.fire: '('}")
    assert command("export", "kiln.bare", "-o", old)[0] == 2
    assert command("export", "kiln", "--schema", "bad.yaml", "-o", old)[0] == 2

    with monkeypatch.context() as patch:
        patch.setattr("sphinxext_overloads._model.limits.FILE_BYTES", 200)
        assert "would pass the limit" in command("export", "kiln", "-o", old)[2]

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space left" in command("export", "kiln", "-o", old)[2]
    assert old.read_text() == "snapshot: true"
    assert sorted(os.listdir(project.root)) == ["bad.yaml", "kiln", "s.yaml"]


def test_a_snapshot_reads_back_as_the_entries_that_it_was_written_from(command, project):
    command("export", "planegeom", "-o", "s.yaml")
    api = read_schema(str(project.root / "s.yaml"))
    assert (len(api), api.problems, api.children("planegeom")) == (
        23,
        (),
        {"Point", "distance", "shapes"},
    )
    circle = api["planegeom.shapes.Circle"]
    assert (circle.kind, circle.provenance.is_snapshot, str(circle.forms[1])) == (
        "class",
        True,
        "(a: Point, b: Point, c: Point)",
    )
    assert format_snapshot(api) == (project.root / "s.yaml").read_text()


def test_a_file_that_format_1_wrote_opens_whole(command, project):
    text = (ROOT / "tests" / "cli" / "recorded" / "format1.yaml").read_text()
    api = read_schema(str(project.write("old.yaml", text.replace("planegeom", "absent"))))
    assert (api.format, api.problems, len(api)) == (1, (), 8)
    assert sum(len(entry.forms) for entry in api.values()) == 17
    built = project.build(
        ".. overloads:: absent.shapes\n   :members:", overloads_schemas=["old.yaml"]
    )
    assert ("absent.shapes.area(shape: Rect) -> float" in built.boxes, built.warnings) == (True, [])


def test_each_object_stands_once_and_python_code_by_name_alone(command, project, kiln):
    project.write(
        "kiln/more.py",
        "from kiln import Load, Load as Batch, fire\n__all__ = ['Load', 'Batch', 'fire']",
    )
    command("export", "kiln", "-o", "s.yaml")
    text = (project.root / "s.yaml").read_text()
    assert [
        text.count(each) for each in ("Add by name.", "Fire it empty.", "Written in Python")
    ] == [1, 1, 0]
    assert "kiln.helper: {kind: python}" in text
    assert "aliases: [kiln.more.Batch, kiln.more.Load]" in text
    project.forget()
    shutil.rmtree(project.root / "kiln")
    page = ".. overloads:: kiln.more\n   :members:"
    built = project.build(page, overloads_schemas=["s.yaml"])
    assert built.boxes[:2] == ["kiln.more.Batch", "class kiln.more.Load()"]
    assert ("alias of Load" in built.text, built.text.count("Add by name.")) == (True, 1)


def test_a_fault_in_the_packages_own_schema_keeps_the_old_snapshot(command, project, kiln):
    project.write("kiln/overloads.yaml", "overloads: {kiln.bare: '(a'}")
    old = project.write("s.yaml", "snapshot: true")
    assert command("export", "kiln", "-o", old)[0] == 2
    assert old.read_text() == "snapshot: true"


@pytest.mark.parametrize("arguments", ["export kiln -o s.yaml", "check kiln"])
def test_a_packages_tests_are_not_imported(command, project, kiln, arguments):
    for name in ("test_firing", "firing_test", "testament"):
        project.write(f"kiln/{name}.py")
    command(*arguments.split())
    assert [name for name in sys.modules if name.startswith("kiln.")] == ["kiln.testament"]
