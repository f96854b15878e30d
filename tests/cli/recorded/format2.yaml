format: 2
snapshot: true
overloads:
  planegeom:
    kind: module
    doc: |-
      Points and shapes in the plane.
  planegeom.Point:
    kind: class
    doc: |-
      A place in the plane.
    forms:
      - signature: "(x: float, y: float, /)"
      - signature: "(xy: tuple[float, float], /)"
      - signature: "()"
        doc: |-
          The origin.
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
  planegeom.Point.x:
    kind: property
    type: float
    access: read-only
    field: true
    doc: |-
      How far it is to the right of the origin.
  planegeom.Point.y:
    kind: property
    type: float
    access: read-only
    field: true
    doc: |-
      How far it is above the origin.
  planegeom.distance:
    kind: function
    forms:
      - signature: "(a: Point, b: Point, /) -> float"
        links: {Point: planegeom.Point}
        doc: |-
          The distance between two points.

          >>> distance(Point(0, 0), Point(3, 4))
          5.0
      - signature: "(point: Point, start: Point, end: Point, /) -> float"
        links: {Point: planegeom.Point}
        doc: |-
          The distance from a point to the nearest place on a line segment.

          :param point: The point to measure from.
          :param start: One end of the segment.
          :param end: Its other end.
  planegeom.shapes:
    kind: module
    doc: |-
      Circles and rectangles.
  planegeom.shapes.Circle:
    kind: class
    doc: |-
      All the places within some distance of a center.
    forms:
      - signature: "(center: Point, radius: float = 1.0)"
        links: {Point: planegeom.Point}
        doc: |-
          The circle around a point.
      - signature: "(a: Point, b: Point, c: Point)"
        links: {Point: planegeom.Point}
        doc: |-
          The circle through three points.
  planegeom.shapes.Circle.center:
    kind: property
    type: Point
    access: read-only
    links: {Point: planegeom.Point}
    doc: |-
      Its middle.
  planegeom.shapes.Circle.contains:
    kind: method
    forms:
      - signature: "(other: Point) -> bool"
        links: {Point: planegeom.Point}
        doc: |-
          Whether a point is inside it or on its edge.
      - signature: "(other: Circle) -> bool"
        links: {Circle: planegeom.shapes.Circle}
        doc: |-
          Whether all of another circle is inside it.
  planegeom.shapes.Circle.edge:
    kind: property
    type: Edge
    setter: "Edge | bool"
    access: read-write
    links: {Edge: planegeom.shapes.Edge}
    doc: |-
      Whether its edge counts as inside. ``True`` stands for ``Edge.inside``.
  planegeom.shapes.Circle.radius:
    kind: property
    type: float
    access: read-write
    doc: |-
      The distance from its middle to its edge.
  planegeom.shapes.Edge:
    kind: class
    doc: |-
      Which side the edge of a shape belongs to.
  planegeom.shapes.Edge.inside:
    kind: enum-member
    value: "1"
    doc: |-
      The shape is closed.
  planegeom.shapes.Edge.name:
    kind: property
    type: str
    access: read-only
  planegeom.shapes.Edge.outside:
    kind: enum-member
    value: "0"
    doc: |-
      The shape is open: its edge is not part of it.
  planegeom.shapes.Edge.value:
    kind: property
    type: int
    access: read-only
  planegeom.shapes.MAX_POINTS:
    kind: constant
    type: int
    value: "1000000"
  planegeom.shapes.Rect:
    kind: class
    doc: |-
      A rectangle whose sides run along the axes.
    forms:
      - signature: "(corner: Point, opposite: Point)"
        links: {Point: planegeom.Point}
      - signature: "(width: float, height: float)"
  planegeom.shapes.Rect.high:
    kind: property
    type: Point
    access: read-only
    links: {Point: planegeom.Point}
    doc: |-
      Its upper right corner.
  planegeom.shapes.Rect.low:
    kind: property
    type: Point
    access: read-only
    links: {Point: planegeom.Point}
    doc: |-
      Its lower left corner.
  planegeom.shapes.area:
    kind: function
    doc: |-
      How much of the plane a shape covers.
    forms:
      - signature: "(shape: Circle) -> float"
        links: {Circle: planegeom.shapes.Circle}
      - signature: "(shape: Rect) -> float"
        links: {Rect: planegeom.shapes.Rect}
  planegeom.shapes.bounds:
    kind: function
    forms:
      - signature: "(circle: Circle) -> Rect"
        links: {Circle: planegeom.shapes.Circle, Rect: planegeom.shapes.Rect}
        doc: |-
          The square that a circle fits in.
      - signature: "(points: Sequence[Point], *, margin: float = 0.0) -> Rect"
        links: {Point: planegeom.Point, Rect: planegeom.shapes.Rect}
        doc: |-
          The smallest rectangle around some points.

          :param points: At least one point.
          :param margin: The space to leave on every side.
