format: 2
overloads:
  geom.distance:
    - signature: "(a: Point, b: Point) -> float"
      doc: The distance between two points.
    - signature: "(x: float, y: float) -> float"
      doc: The distance from the origin.
  geom.Point: "(x: float, y: float)"
  geom.Path.append:
    - "(point: Point) -> None"
    - signature: "(x: float, y: float) -> None"
      deprecated: Pass a Point.

  geom.Segment: {kind: class, doc: The straight way between two points.}
  geom.Segment.length: {kind: property, type: float, access: read-only, doc: How long it is.}
