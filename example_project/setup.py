from pybind11.setup_helpers import Pybind11Extension
from setuptools import Extension, setup

setup(
    ext_modules=[
        Extension("planegeom._points", ["src/points.c"]),
        Pybind11Extension("planegeom.shapes", ["src/shapes.cpp"], cxx_std=17),
    ]
)
