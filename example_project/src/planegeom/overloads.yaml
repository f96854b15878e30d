# The C API records no signatures, so the forms of points.c are listed here.
format: 2
overloads:
  planegeom.Point:
    - "(x: float, y: float, /)"
    - "(xy: tuple[float, float], /)"
    - signature: "()"
      doc: The origin.

  planegeom.Point.moved:
    - "(dx: float, dy: float, /) -> Point"
    - signature: "(offset: Point, /) -> Point"
      deprecated: A point is a place, not an offset. Pass dx and dy.

  planegeom.distance:
    - signature: "(a: Point, b: Point, /) -> float"
      doc: |
        The distance between two points.

        >>> distance(Point(0, 0), Point(3, 4))
        5.0
    - signature: "(point: Point, start: Point, end: Point, /) -> float"
      doc: |
        The distance from a point to the nearest place on a line segment.

        :param point: The point to measure from.
        :param start: One end of the segment.
        :param end: Its other end.

  planegeom.Point.x: {kind: property, type: float}
  planegeom.Point.y: {kind: property, type: float}
