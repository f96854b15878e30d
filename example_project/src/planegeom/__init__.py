"""Points and shapes in the plane."""

from ._points import Point, distance

__all__ = ["Point", "distance"]
