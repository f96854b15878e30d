"""``preview`` without a browser. ``real/browser`` has the live reload."""

from support import sites


def test_output_builds_a_site_and_exits(command, project):
    project.write("s.yaml", "overloads: {absent.f: '(a)'}")
    names = ["planegeom.shapes", "planegeom.distance", "planegeom.Point.moved", "absent"]
    status, output, _ = command("preview", *names, "--schema", "s.yaml", "--output", "site")
    assert (status, output) == (0, f"The site is at {project.root / 'site' / 'index.html'}\n")
    boxes = sites.boxes_in((project.root / "site" / "index.html").read_text())
    assert {
        "planegeom.shapes.area(shape: Rect) -> float",
        "Point.moved(offset: Point, /) -> Point",
        "absent.f(a)",
    } <= set(boxes)


def test_a_misspelt_name_builds_nothing(command, project):
    assert command("preview", "planegeom.shaeps", "--output", "site")[0] == 2
    assert not (project.root / "site").exists()
