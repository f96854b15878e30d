"""For each binder, a module with one function for each type of parameter, and values to pass."""

import functools
import importlib
import os
import pathlib
import re
import shutil
import subprocess
import sys
import sysconfig
import types

import nanobind
import numpy
import pybind11

NUMBERS = {"int": "int", "float": "double", "bool": "bool"}
CLASSES = {"base": "Base &", "derived": "Derived &", "other": "Other &", "enum": "Mode"}
STANDARD = {
    **NUMBERS,
    **CLASSES,
    "string": "std::string",
    "complex": "std::complex<double>",
    "pointer": "Base *",
    "c_string": "const char *",
    "optional_base": "std::optional<Base>",
    "optional_int": "std::optional<int>",
    "variant": "std::variant<int, std::string>",
    "vector_int": "std::vector<int>",
    "vector_float": "std::vector<double>",
    "vector_string": "std::vector<std::string>",
    "vector_base": "std::vector<Base>",
    "bound_vector": "Floats",
    "bound_map": "Weights",
    "array_2": "std::array<int, 2>",
    "array_3": "std::array<int, 3>",
    "pair": "std::pair<int, int>",
    "triple": "std::tuple<int, int, int>",
    "set": "std::set<int>",
    "map": "std::map<std::string, int>",
    "path": "std::filesystem::path",
    "callback_1": "std::function<int(int)>",
    "callback_2": "std::function<int(int, int)>",
    **{f"py_{name}": f"py::{name}" for name in "object bytes str list tuple dict".split()},
    **{f"py_{name}": f"py::{name}" for name in "sequence iterable int_ float_".split()},
}
TYPES = {
    "pybind11": {
        **STANDARD,
        "ndarray": "py::array",
        "ndarray_float": "py::array_t<double>",
        "ndarray_int": "py::array_t<int>",
        "buffer": "py::buffer",
    },
    "nanobind": {
        **STANDARD,
        "ndarray": "py::ndarray<>",
        "ndarray_float": "py::ndarray<double>",
        "ndarray_1d": "py::ndarray<double, py::ndim<1>>",
        "ndarray_n_2": "py::ndarray<double, py::shape<-1, 2>>",
        "ndarray_n_3": "py::ndarray<double, py::shape<-1, 3>>",
        "ndarray_n_n": "py::ndarray<double, py::shape<-1, -1>>",
    },
    "cython": {
        "int": "int",
        "float": "double",
        "bool": "bint",
        "complex": "double complex",
        **{name: name for name in "object str bytes list tuple dict set".split()},
        "c_string": "char *",
        "base": "Base",
        "derived": "Derived",
        "other": "Other",
        "enum": "Mode",
        "cxx_set": "cxx_set[int]",
        "cxx_vector": "vector[int]",
    },
    "swig": {
        **NUMBERS,
        **CLASSES,
        "string": "const std::string &",
        "pointer": "Base *",
        "c_string": "const char *",
        "bound_vector": "const std::vector<double> &",
    },
    "sip": {**NUMBERS, **CLASSES, "string": "const char *", "pointer": "Base *"},
}
DECLARATIONS = """
struct Base {};
struct Derived : Base {};
struct Other {};
enum Mode { fast, slow };
"""
CXX = """
#include <array>
#include <complex>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <variant>
#include <vector>
{includes}
namespace py = {binder};
{declarations}
using Floats = std::vector<float>;
using Weights = std::map<std::string, float>;
{prefix}_MAKE_OPAQUE(Floats)
{prefix}_MAKE_OPAQUE(Weights)
template <class T> void use(T &) {{}}
template <> void use(std::function<int(int)> &callback) {{ callback(1); }}
template <> void use(std::function<int(int, int)> &callback) {{ callback(1, 2); }}
{prefix}_MODULE({name}, m) {{
  py::class_<Base>(m, "Base").def(py::init<>());
  py::class_<Derived, Base>(m, "Derived").def(py::init<>());
  py::class_<Other>(m, "Other").def(py::init<>());
  py::enum_<Mode>(m, "Mode").value("fast", fast).value("slow", slow);
  py::bind_vector<Floats>(m, "Floats");
  py::bind_map<Weights>(m, "Weights");
  {functions}
}}
"""
HEADERS = {
    "pybind11": "pybind11 stl stl_bind complex functional numpy stl/filesystem",
    "nanobind": "nanobind ndarray stl/array stl/bind_map stl/bind_vector stl/complex stl/filesystem stl/function"
    " stl/map stl/optional stl/pair stl/set stl/string stl/tuple stl/variant stl/vector",
}


def compile_cxx(folder, name, *arguments):
    flags = ["-std=c++17", "-shared", "-fPIC", "-fvisibility=hidden", "-w"]
    include = f"-I{sysconfig.get_paths()['include']}"
    subprocess.run(["c++", *flags, include, *arguments, "-o", f"{name}.so"], cwd=folder, check=True)


def build_cxx(folder, name, binder):
    functions = (
        f'm.def("takes_{key}", []({type} value) {{ use(value); }}, py::arg("value"));'
        for key, type in TYPES[binder].items()
    )
    source = CXX.format(
        name=name,
        binder=binder,
        prefix="PYBIND11" if binder == "pybind11" else "NB",
        includes="\n".join(f"#include <{binder}/{each}.h>" for each in HEADERS[binder].split()),
        declarations=DECLARATIONS,
        functions="\n  ".join(functions),
    )
    (folder / "module.cpp").write_text(source)
    root = pathlib.Path(nanobind.source_dir()).parent
    flags = [f"-I{root}/include", f"-I{root}/ext/robin_map/include", root / "src/nb_combined.cpp"]
    compile_cxx(
        folder,
        name,
        "module.cpp",
        *(flags if binder == "nanobind" else [f"-I{pybind11.get_include()}"]),
    )


def build_cython(folder, name, binder):
    lines = [
        "# cython: embedsignature=True",
        "# distutils: language=c++",
        "from libcpp.set cimport set as cxx_set",
        "from libcpp.vector cimport vector",
        "cpdef enum Mode: fast, slow",
        "cdef class Base: pass",
        "cdef class Derived(Base): pass",
        "cdef class Other: pass",
    ]
    lines += [f"def takes_{key}({type} value): pass" for key, type in TYPES[binder].items()]
    (folder / f"{name}.pyx").write_text("\n".join(lines))
    run(folder, sys.executable, "-m", "Cython.Build.Cythonize", "-q", "-i", f"{name}.pyx")


def functions_in_cxx(binder, body):
    return "".join(f"void takes_{key}({type} value){body}\n" for key, type in TYPES[binder].items())


def build_swig(folder, name, binder):
    header = f'%module {name}\n%include <std_string.i>\n%include <std_vector.i>\n%feature("autodoc", "1");\n'
    code = DECLARATIONS + functions_in_cxx(binder, " {}")
    (folder / "module.i").write_text(
        f"{header}%template(Floats) std::vector<double>;\n%inline %{{{code}%}}\n"
    )
    run(folder, "swig", "-c++", "-python", "module.i")
    compile_cxx(folder, f"_{name}", "module_wrap.cxx")


def build_sip(folder, name, binder):
    (folder / "pyproject.toml").write_text(
        f"[project]\nname = '{name}'\n[tool.sip.bindings.{name}]\ninclude-dirs = ['.']"
    )
    code = DECLARATIONS + functions_in_cxx(binder, " {}").replace("void ", "inline void ")
    (folder / "module.h").write_text(f"#pragma once\n{code}")
    header = f'%Module(name={name}, keyword_arguments="All")\n%DefaultDocstringSignature "prepended"\n%ModuleHeaderCode\n#include "module.h"\n%End\n'
    (folder / f"{name}.sip").write_text(header + DECLARATIONS + functions_in_cxx(binder, ";"))
    run(folder, pathlib.Path(sys.executable).with_name("sip-build"))
    shutil.copy(next(folder.glob(f"build/**/{name}*.so")), folder)


def run(folder, *command):
    environment = {**os.environ, "CFLAGS": "-O0", "CXXFLAGS": "-O0"}
    subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)


BUILDERS = {
    "pybind11": build_cxx,
    "nanobind": build_cxx,
    "cython": build_cython,
    "swig": build_swig,
    "sip": build_sip,
}


def build(folder, binder):
    """Compile the binder's module in a folder, and return its name."""
    name = f"conversions_{binder}"
    BUILDERS[binder](folder, name, binder)
    importlib.invalidate_caches()
    return name


def values(module):
    """Return a maker for each argument to try, by its source text."""
    texts = """
        None; True; 1; 1.5; 1j; 'a'; b'a'; bytearray(b'a'); [1, 2]; [1, 2, 3]; [1.5]; ['a']; (1, 2)
        (1, 2, 3); (1.5,); ('a',); {1}; {'a': 1}; {1: 'a'}; range(2)
        types.MappingProxyType({'a': 1}); object(); pathlib.Path('a')
        lambda a: 1; lambda a, b: 1; numpy.True_; {1: 2}.keys(); (n for n in [1])
        numpy.int64(1); numpy.float32(1.5); numpy.zeros(3)
        numpy.zeros((4, 2)); numpy.zeros((4, 3)); numpy.zeros(2, dtype='int32'); numpy.array(['a'])
        (item for item in ['a']); Base(); Derived(); Other(); [Base()]; (Base(),); Mode.slow; Floats([1.5])
        Weights()
    """
    names = {"numpy": numpy, "pathlib": pathlib, "types": types, **vars(module)}
    makers = {}
    for text in map(str.strip, texts.strip().replace("\n", ";").split(";")):
        # Some binders' modules have no class for the enum or for the vector.
        if (
            text.startswith(("Mode", "Floats", "Weights"))
            and re.match(r"\w+", text)[0] not in names
        ):
            continue
        makers[text] = functools.partial(eval, text, names)
    return makers


def accepted(function, arguments):
    """Return the names of the arguments that a real call takes."""
    names = set()
    for name, make in arguments.items():
        try:
            function(make())
        except (TypeError, ValueError, RuntimeError, OverflowError):
            continue
        names.add(name)
    return names
