// One small library for pybind11 and for nanobind. Every getter counts its calls.
#include <string>
#include <variant>

namespace geo { struct Door {}; }
enum class Fuel { wood, gas };
struct Kiln { Kiln(int heat = 0) : heat(heat) {} int heat; double load = 1; Fuel fuel = Fuel::wood; geo::Door door; };
static int calls = 0, static_calls = 0;

#ifdef NANOBIND
#include <nanobind/nanobind.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/variant.h>
namespace py = nanobind;
#define def_readwrite def_rw
#define def_readonly def_ro
#define def_property def_prop_rw
#define def_property_readonly_static def_prop_ro_static
NB_MODULE(kilns_nanobind, m) {
#else
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
namespace py = pybind11;
PYBIND11_MODULE(kilns_pybind11, m) {
#endif
    using namespace py::literals;
    m.doc() = "Kilns.";
    m.attr("MAX_HEAT") = 1300;
    m.def("calls", [] { return calls; });
    m.def("static_calls", [] { return static_calls; });
    py::enum_<Fuel>(m, "Fuel", "What it burns.")
        .value("wood", Fuel::wood, "Split logs.\n\nDry ones.")
        .value("gas", Fuel::gas);
    py::class_<Kiln>(m, "Kiln", "A kiln.")
        .def(py::init<int>(), "heat"_a)
        .def_readwrite("heat", &Kiln::heat, "Degrees inside.")
        .def_readonly("load", &Kiln::load)
        .def_readwrite("fuel", &Kiln::fuel)
        .def_readonly("door", &Kiln::door)
        .def_property("label", [](Kiln &) { ++calls; return std::string(); },
                      [](Kiln &, std::variant<std::string, int>) {}, "What is on it.")
        .def_property_readonly_static("LIMIT", [](py::object) { ++static_calls; return 9; }, "The most pots.")
        .def("open", [](Kiln &, geo::Door) {}, "door"_a)
        .def("fire", [](Kiln &, int, double) { return true; }, "hours"_a, "rate"_a = 1.0)
        .def("vent", [](Kiln &, int, bool) {}, "times"_a, py::kw_only(), "wide"_a = false)
        .def("cool", [](Kiln &, int) {})
        .def("__len__", [](Kiln &) { return 1; })
        .def_static("make", [](int) { return Kiln(); }, "size"_a);
#ifdef NANOBIND
    // nanobind looks a class up only when it prints a signature, so this one must be another.
    struct Hatch {};
    py::class_<Hatch>(m, "Door");
#else
    py::class_<geo::Door>(m, "Door");
#endif
    m.def("weigh", [](const Kiln &) { return 1.0; }, "what"_a);
    m.def("weigh", [](Fuel) { return 1.0; }, "what"_a);
    m.def("keep", [](py::object, py::list) {}, "thing"_a, "more"_a);
}
