// Circles and rectangles, bound with pybind11, which records their forms by itself.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <cmath>
#include <variant>
#include <vector>

namespace py = pybind11;
using namespace py::literals;

struct Point {
    double x, y;
};

// Points cross to and from Python as the Point of points.c.
namespace pybind11::detail {
template <> struct type_caster<Point> {
    PYBIND11_TYPE_CASTER(Point, const_name("planegeom.Point"));

    static object python_type() { return module_::import("planegeom._points").attr("Point"); }

    bool load(handle source, bool) {
        if (!isinstance(source, python_type())) return false;
        value = {source.attr("x").cast<double>(), source.attr("y").cast<double>()};
        return true;
    }

    static handle cast(Point point, return_value_policy, handle) {
        return python_type()(point.x, point.y).release();
    }
};
}  // namespace pybind11::detail

constexpr size_t max_points = 1000000;

enum class Edge { outside, inside };

struct Circle {
    Point center;
    double radius;
    Edge edge = Edge::inside;

    bool covers(double distance) const {
        return edge == Edge::inside ? distance <= radius : distance < radius;
    }

    double reach(Point p) const { return std::hypot(p.x - center.x, p.y - center.y); }
};

struct Rect {
    Point low, high;
};

static Circle circle_through(Point a, Point b, Point c) {
    double bx = b.x - a.x, by = b.y - a.y, cx = c.x - a.x, cy = c.y - a.y;
    double d = 2 * (bx * cy - by * cx), b2 = bx * bx + by * by, c2 = cx * cx + cy * cy;
    if (d == 0) throw py::value_error("the points lie on one line");
    double x = (cy * b2 - by * c2) / d, y = (bx * c2 - cx * b2) / d;
    return {{a.x + x, a.y + y}, std::hypot(x, y)};
}

static Rect bounds(const std::vector<Point> &points, double margin) {
    if (points.empty()) throw py::value_error("there are no points");
    if (points.size() > max_points) throw py::value_error("there are too many points");
    Rect box{points[0], points[0]};
    for (Point p : points)
        box = {{std::min(box.low.x, p.x), std::min(box.low.y, p.y)},
               {std::max(box.high.x, p.x), std::max(box.high.y, p.y)}};
    return {{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

PYBIND11_MODULE(shapes, m) {
    m.doc() = "Circles and rectangles.";

    m.attr("MAX_POINTS") = max_points;

    py::enum_<Edge>(m, "Edge", "Which side the edge of a shape belongs to.")
        .value("outside", Edge::outside, "The shape is open: its edge is not part of it.")
        .value("inside", Edge::inside, "The shape is closed.");

    py::class_<Circle>(m, "Circle", "All the places within some distance of a center.")
        .def(py::init<Point, double>(), "center"_a, "radius"_a = 1.0, "The circle around a point.")
        .def(py::init(&circle_through), "a"_a, "b"_a, "c"_a, "The circle through three points.")
        .def_readonly("center", &Circle::center, "Its middle.")
        .def_readwrite("radius", &Circle::radius, "The distance from its middle to its edge.")
        .def_property("edge", [](const Circle &c) { return c.edge; },
                      [](Circle &c, std::variant<Edge, bool> edge) {
                          c.edge = std::visit([](auto given) { return Edge(given); }, edge);
                      },
                      "Whether its edge counts as inside. ``True`` stands for ``Edge.inside``.")
        .def("contains", [](const Circle &c, Point p) { return c.covers(c.reach(p)); },
             "other"_a, "Whether a point is inside it or on its edge.")
        .def("contains",
             [](const Circle &c, const Circle &o) { return c.covers(c.reach(o.center) + o.radius); },
             "other"_a, "Whether all of another circle is inside it.");

    py::class_<Rect>(m, "Rect", "A rectangle whose sides run along the axes.")
        .def(py::init([](Point a, Point b) { return bounds({a, b}, 0); }), "corner"_a, "opposite"_a)
        .def(py::init([](double w, double h) { return bounds({{0, 0}, {w, h}}, 0); }), "width"_a, "height"_a)
        .def_readonly("low", &Rect::low, "Its lower left corner.")
        .def_readonly("high", &Rect::high, "Its upper right corner.");

    const char *area = "How much of the plane a shape covers.";
    m.def("area", [](const Circle &c) { return std::acos(-1.0) * c.radius * c.radius; }, "shape"_a, area);
    m.def("area", [](const Rect &r) { return (r.high.x - r.low.x) * (r.high.y - r.low.y); }, "shape"_a, area);

    m.def("bounds", [](const Circle &c) { return bounds({c.center}, c.radius); }, "circle"_a,
          "The square that a circle fits in.");
    m.def("bounds", &bounds, "points"_a, py::kw_only(), "margin"_a = 0.0, R"(
        The smallest rectangle around some points.

        :param points: At least one point.
        :param margin: The space to leave on every side.
    )");
}
