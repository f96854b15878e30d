"""Every documented form of the example is called, with arguments built from its types."""

import math
import warnings

import pytest
from planegeom import Point, distance, shapes

from sphinxext_overloads import overloads

UNIT = shapes.Circle(Point(), 1)
CORNERS = [Point(0, 0), Point(4, 0), Point(0, 3)]
CALLABLES = [Point, Point(1, 1).moved, distance, shapes.Circle, UNIT.contains]
CALLABLES += [shapes.Rect, shapes.area, shapes.bounds]
TYPES = {"Point": Point, "Rect": shapes.Rect, "float": float, "bool": bool}


def argument(annotation, position):
    return {
        "float": 2.0,
        "tuple[float, float]": (1.0, 2.0),
        "Point": CORNERS[position],
        "Sequence[Point]": CORNERS,
        "list[Point]": CORNERS,
        "Circle": UNIT,
        "Rect": shapes.Rect(2, 3),
    }[annotation]


@pytest.mark.parametrize("function", CALLABLES, ids=lambda function: function.__name__)
def test_every_form_can_be_called(function):
    forms = overloads(function)
    assert len(forms) >= 2
    for form in forms:
        values = {p.name: argument(p.annotation, i) for i, p in enumerate(form.parameters)}
        keywords = {p.name: values.pop(p.name) for p in form.parameters if p.by_keyword}
        with warnings.catch_warnings(record=True, action="always") as caught:
            result = function(*values.values(), **keywords)
        assert isinstance(result, TYPES[form.returns] if form.returns else function)
        assert bool(caught) == bool(form.deprecated)


def test_results():
    assert distance(Point(), Point((3, 4))) == 5
    assert distance(Point(2, 5), Point(0, 0), Point(4, 0)) == 5
    assert distance(Point(7, 4), Point(0, 0), Point(4, 0)) == 5
    assert Point(1, 2).moved(3, 4).y == 6
    assert shapes.Circle(*CORNERS).radius == 2.5
    assert UNIT.contains(Point(1, 0))
    assert not UNIT.contains(shapes.Circle(Point(1, 0)))
    assert shapes.area(UNIT) == pytest.approx(math.pi)
    assert shapes.area(shapes.bounds(CORNERS, margin=1)) == 30
    assert shapes.area(shapes.bounds(UNIT)) == 4
