"""The "Added in" and "Changed in" notes of ``overloads_history``."""

import re

import pytest
import yaml

from support import ROOT, sites

FIRE = [
    "(load: Load) -> None",
    "(load: Load, hours: float, *, gentle: bool = True) -> float",
    "() -> None",
]
TODAY = {
    "kiln": {"kind": "module"},
    "kiln.fire": FIRE,
    "kiln.weigh": ["(what: Load) -> float", "(what: str) -> float"],
    "kiln.Load": {"kind": "class", "forms": ["()", "(count: int)"]},
    "kiln.Load.add": {"kind": "method", "forms": ["(name: str) -> None", "(other: Load) -> None"]},
}
PAGE = ".. automodule:: kiln\n   :members:"


@pytest.fixture
def build(project, kiln):
    """Each release is today's library with some entries changed, or left out by ``None``."""

    def run(*releases, page=PAGE, **values):
        history = {}
        for number, changed in enumerate(releases, start=1):
            entries = {name: entry for name, entry in (TODAY | changed).items() if entry}
            history[f"1.{number}"] = f"api/{number}.yaml"
            text = yaml.safe_dump({"format": 2, "snapshot": True, "overloads": entries})
            project.write(f"api/{number}.yaml", text)
        return project.build(page, **{"overloads_history": history, "release": "2.0", **values})

    return run


def notes(built):
    """Each note, after the box that it stands under."""
    pattern = r'(?s)(<dt class="sig[ "].*?</dt>)|<div class="version(?:added|changed)">(.*?)</div>'
    found, box = [], None
    for signature, note in re.findall(pattern, built.html):
        if signature:
            box = sites.boxes_in(signature)[0].partition(" -> ")[0]
        else:
            found.append((box, sites.text_of(note).replace("New in", "Added in")))
    return found


def test_what_the_oldest_release_has_gets_no_note(build):
    built = build({}, {})
    assert (notes(built), built.warnings) == ([], [])


@pytest.mark.parametrize(("second", "version"), [({}, "1.2"), ({"kiln.weigh": None}, "2.0")])
def test_a_new_callable(build, second, version):
    built = build({"kiln.weigh": None}, second)
    assert notes(built) == [("kiln.weigh(what: str)", f"Added in version {version}.")]
    assert built.warnings == []


def test_a_new_form_and_a_changed_one(build):
    older = "(load: Load, hours: float) -> float"
    assert notes(build({"kiln.fire": [FIRE[0], older]}, {"kiln.fire": [*FIRE[::2], older]})) == [
        (
            "kiln.fire(load: Load, hours: float, *, gentle: bool = True)",
            "Changed in version 2.0: 'gentle' is new.",
        ),
        ("kiln.fire()", "Added in version 1.2."),
    ]


def test_a_note_under_stacked_boxes_names_its_form(build):
    assert notes(build({"kiln.weigh": "(what: Load) -> float"}, {})) == [
        ("kiln.weigh(what: str)", "Added in version 1.2: The form (what: str).")
    ]


def test_a_new_form_of_a_constructor(build):
    assert notes(build({"kiln.Load": {"kind": "class", "forms": "()"}})) == [
        ("class kiln.Load(count: int)", "Added in version 2.0.")
    ]


def test_python_code_and_what_the_prose_marks_get_no_note(build, project):
    project.write("s.yaml", "overloads: {kiln.weigh: {doc: '.. versionadded:: 1.1.5', forms: (a)}}")
    built = build({"kiln.weigh": None}, overloads_schemas=["s.yaml"])
    assert notes(built) == [("kiln.weigh(a)", "Added in version 1.1.5.")]
    assert "kiln.helper(x: int = 1) -> int" in built.boxes


def test_a_deprecated_form_gets_no_second_note(build, project):
    project.write("s.yaml", "overloads: {kiln.weigh: [{signature: (a), deprecated: true}]}")
    built = build({"kiln.weigh": "(a) -> float"}, overloads_schemas=["s.yaml"])
    assert (notes(built), built.text.lower().count("deprecated")) == ([], 1)


def test_a_snapshot_of_another_library_gives_no_note(build, project):
    project.write("other.yaml", "snapshot: true\noverloads: {oven.fire: (a)}")
    assert notes(build({}, overloads_history={"1": "other.yaml", "2": "api/1.yaml"})) == []


def test_without_a_release_of_its_own_the_site_names_none(build):
    assert notes(build({"kiln.weigh": None}, release="")) == []
    assert notes(build({"kiln.weigh": None}, release="1.1", out="same")) == []


@pytest.mark.parametrize("fault", [None, "overloads:\n  kiln.fire: '(a'\n  kiln.weigh: '(b'"])
def test_a_missing_or_faulty_snapshot_gives_one_warning_and_no_notes(build, project, fault):
    if fault:
        project.write("bad.yaml", fault)
    built = build({"kiln.weigh": None}, overloads_history={"1": "api/1.yaml", "2": "bad.yaml"})
    (warning,) = built.warnings
    assert ("bad.yaml:2" if fault else "bad.yaml") in warning
    assert (notes(built), len(built.boxes)) == ([], 10)


def test_a_wrong_setting_gives_one_warning(build):
    (warning,) = build(overloads_history=["api/1.yaml"]).warnings
    assert "must map versions to snapshots" in warning


def test_a_changed_snapshot_rebuilds_the_page(build):
    assert notes(build({})) == []
    assert len(notes(build({"kiln.weigh": None}))) == 1


@pytest.mark.parametrize("directive", ["automodule", "overloads"])
def test_members_are_marked_also_without_the_binary(command, project, directive):
    command("export", "planegeom", "-o", "now.yaml")
    earlier = yaml.safe_load((project.root / "now.yaml").read_text())
    for name in ("Circle.radius", "Edge.outside", "MAX_POINTS", "area"):
        del earlier["overloads"][f"planegeom.shapes.{name}"]
    project.write("old.yaml", yaml.safe_dump(earlier))
    page = f".. {directive}:: planegeom.shapes\n   :members:\n"
    values = {"overloads_schemas": ["now.yaml"]} if directive == "overloads" else {}
    built = project.build(
        page + "   :undoc-members:" * (not values),
        overloads_history={"1": "old.yaml"},
        release="2",
        **values,
    )
    assert sorted(box for box, _ in notes(built)) == [
        "outside = 0",
        "planegeom.shapes.MAX_POINTS: int = 1000000",
        "planegeom.shapes.area(shape: Rect)",
        "property radius: float",
    ]


def test_a_member_that_format_1_could_not_hold_is_not_new(project):
    project.write("old.yaml", (ROOT / "tests/cli/recorded/format1.yaml").read_text())
    page = ".. automodule:: planegeom.shapes\n   :members:\n   :undoc-members:"
    assert notes(project.build(page, overloads_history={"1": "old.yaml"}, release="2")) == []


def test_versions_are_ordered_by_their_numbers(build, project):
    build({"kiln.weigh": None}, {})
    built = build(overloads_history={"1.10": "api/2.yaml", "1.9": "api/1.yaml"})
    assert notes(built) == [("kiln.weigh(what: str)", "Added in version 1.10.")]


def test_reordering_other_names_reads_the_pages_again(build):
    build({"kiln.weigh": None}, {})
    assert notes(build(overloads_history={"new": "api/2.yaml", "old": "api/1.yaml"})) == []
    built = build(overloads_history={"old": "api/1.yaml", "new": "api/2.yaml"})
    assert notes(built) == [("kiln.weigh(what: str)", "Added in version new.")]


def test_a_type_that_was_only_spelt_differently_gets_no_note(build):
    assert notes(build({"kiln.weigh": ["(what: CxxLoad) -> float", "(what: str) -> float"]})) == []


SNAPSHOT = """
snapshot: true
overloads:
  absent: {kind: module}
  absent.f: (a)
"""


def test_a_class_without_forms_in_a_snapshot_gets_its_note(project):
    project.write("old.yaml", SNAPSHOT)
    project.write("new.yaml", SNAPSHOT + "  absent.Pot: {kind: class, doc: A pot.}")
    page = ".. overloads:: absent\n   :members:"
    built = project.build(
        page, overloads_schemas=["new.yaml"], overloads_history={"1": "old.yaml"}, release="2"
    )
    assert notes(built) == [("class absent.Pot", "Added in version 2.")]


def test_python_methods_that_a_snapshot_lacks_give_one_warning(project):
    members = "  absent.Pot: {kind: class}\n  absent.Pot.a: {kind: python}\n  absent.Pot.b: {kind: python}"
    project.write("new.yaml", SNAPSHOT + members)
    page = ".. overloads:: absent.Pot\n   :members:\n"
    (warning,) = project.build(page, overloads_schemas=["new.yaml"]).warnings
    assert "does not describe: a, b;" in warning
    assert (
        project.build(f"{page}   :exclude-members: a, b", overloads_schemas=["new.yaml"]).warnings
        == []
    )
