"""The ``types`` of a schema reach pages, ``overloads()`` and each command."""

import pytest

import sphinxext_overloads

LIBRARY = """
    Door = compiled_class("Door", module="lib")
    Kiln = compiled_class("Kiln", module="lib", fit="fit(self: lib.Kiln, door: geo::Door) -> Real",
        load="load(self: lib.Kiln, a: std::vector<int>, b: std::vector<geo::Door>) -> None")
    Kiln.door = native_property("geo::Door")
"""
TYPES = "types:\n  Real: float\n  'geo::Door': lib.Door\n"
LINK = 'href="#lib.Door" title="lib.Door"'
FIT = "(door: Door) -> float"
PAGE = ".. autoclass:: lib.Door\n.. autoclass:: lib.Kiln\n   :members:\n   :undoc-members:"


@pytest.fixture
def lib(project):
    project.write("types.yaml", TYPES)
    return project.module("lib/__init__", LIBRARY)


def test_a_shipped_schema_applies_to_its_own_package(project, lib):
    project.write("lib/overloads.yaml", TYPES)
    other = project.module("other", "f = function('f', 'f(x: Real) -> Real', module='other')")
    (form,) = sphinxext_overloads.overloads(lib.Kiln.fit)
    assert (str(form), form.links) == (FIT, (("Door", "lib.Door"),))
    assert str(sphinxext_overloads.overloads(other.f)[0]) == "(x: Real) -> Real"


def test_the_users_schema_outranks_a_shipped_one(project, lib, command):
    project.write("lib/overloads.yaml", TYPES)
    project.write("mine.yaml", "types: {Real: int}")
    assert "(door: Door) -> int" in command("show", "lib.Kiln.fit", "--schema", "mine.yaml")[1]


@pytest.mark.parametrize("path", ["types.yaml", "lib/overloads.yaml"])
def test_pages_follow_the_types(project, lib, path):
    project.write(path, TYPES)
    project.write("door.rst", ":orphan:\n\n.. autoproperty:: lib.Kiln.door\n   :no-index:")
    project.write("prose.rst", ":orphan:\n\nText.")
    schemas = [path] if path == "types.yaml" else []
    built = project.build(PAGE, overloads_schemas=schemas)
    assert f"fit{FIT}" in built.boxes
    assert "property door: Door" in built.boxes
    assert built.html.count(LINK) == 3
    assert project.build(PAGE, overloads_schemas=schemas).read == []
    project.write(path, TYPES.replace("lib.Door", "str"))
    built = project.build(PAGE, overloads_schemas=schemas)
    assert built.read == ["door", "index"]
    assert "property door: str" in built.boxes


def test_check_compares_a_stub_with_the_meaning(project, lib, command):
    project.write("lib/__init__.pyi", "class Kiln:\n    def fit(self, door: str) -> float: ...")
    arguments = ("check", "lib.Kiln.fit", "--select", "different-type")
    assert "Real" in command(*arguments)[1]
    with_types = command(*arguments, "--schema", "types.yaml")[1]
    assert ("'door'" in with_types, "Real" in with_types) == (True, False)


def test_the_lines_that_check_prints_can_be_pasted(project, lib, command):
    arguments = ("check", "lib", "--select", "cxx-name,unreadable")
    before = command(*arguments)
    lines = before[1].split("\n\n")[1]
    assert lines.splitlines()[1:] == [
        "types:",
        '  "Real":',
        '  "geo::Door":',
        '  "std::vector<geo::Door>":',
        '  "std::vector<int>":',
    ]
    project.write("pasted.yaml", lines)
    assert command(*arguments, "--schema", "pasted.yaml") == before
    project.write("pasted.yaml", lines.replace('":', '": lib.Door'))
    assert command(*arguments, "--schema", "pasted.yaml")[:2] == (0, "0 findings\n")


@pytest.fixture
def snapshots(lib, command):
    command("export", "lib", "-o", "old.yaml")
    command("export", "lib", "-o", "new.yaml", "--schema", "types.yaml")


def test_diff_applies_the_types_to_both_snapshots(project, snapshots, command):
    assert f'"{FIT}"' in (project.root / "new.yaml").read_text()
    nothing = "0 breaking changes, 0 others\n"
    assert command("diff", "old.yaml", "new.yaml")[1] != nothing
    for pair in (("old.yaml", "new.yaml"), ("new.yaml", "old.yaml")):
        assert command("diff", *pair, "--schema", "types.yaml")[1] == nothing
    project.write("types.yaml", "types: {Real: 'list['}")
    status, _, errors = command("diff", "old.yaml", "new.yaml", "--schema", "types.yaml")
    assert (status, "types.yaml:1: Real:" in errors) == (2, True)


def test_history_gets_the_types_too(project, snapshots):
    history = {"1.0": "old.yaml", "2.0": "new.yaml"}
    built = project.build(PAGE, overloads_schemas=["types.yaml"], overloads_history=history)
    assert "version 2.0" not in built.text


def test_a_snapshot_keeps_its_links_apart_from_the_meanings(project, command):
    project.write("types.yaml", TYPES.replace("lib.", "gone."))
    project.write(
        "gone.yaml",
        """
        snapshot: true
        overloads:
          gone.f:
            signature: "(a: Real, b: Door, c: geo::Door)"
            links: {Real: numbers.Real, Door: car.Door}
        """,
    )
    shown = command("show", "gone.f", "--schema", "*.yaml")[1]
    assert "f(a: Real, b: Door, c: gone.Door)" in shown
