"""Small modules that are built here, for what no pinned wheel has."""

import importlib
import subprocess
import sys
import sysconfig

from sphinxext_overloads import overloads


def shown(obj):
    return [str(form) for form in overloads(obj)]


def cythonized(project, name, source):
    path = project.write(f"{name}.pyx", source)
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-q", "-i", path]
    subprocess.run(
        command, check=True, capture_output=True, env={"CFLAGS": "-O0", "PATH": "/usr/bin:/bin"}
    )
    importlib.invalidate_caches()
    return importlib.import_module(name)


def test_cython_fused_and_embedded(project):
    module = cythonized(
        project,
        "scalars",
        """
        # cython: embedsignature=True
        ctypedef fused number:
            int
            double
        def twice(number x):
            "Double it."
        def scale(number x, int by=2): pass
        cdef class Ring:
            "A ring."
            def __init__(self, double radius, bint open=False): pass
            def grow(self, double by=1.5): pass
            @classmethod
            def unit(cls, int sides): pass
        """,
    )
    assert shown(module.twice) == ["(x: int)", "(x: float)"]
    assert [form.doc for form in overloads(module.twice)] == ["Double it."] * 2
    assert shown(module.scale) == ["(x, by=2)"], "either parameter may be the fused one"
    assert shown(module.Ring) == ["(radius: float, open: bool = False)"]
    assert shown(module.Ring.grow) == ["(by: float = 1.5)"]
    assert shown("scalars.Ring.unit") == shown(module.Ring.unit) == ["(sides: int)"]


def test_a_fused_buffer_is_not_taken_for_a_number(project):
    module = cythonized(
        project, "buffers", "cimport cython\ndef total(cython.floating[:] values): pass\n"
    )
    assert shown(module.total) == ["(values)"]


def test_swig_with_parameter_lists_and_prose(project):
    project.write(
        "timer.i",
        """
        %module timer
        %feature("autodoc", "3");
        %inline %{
        struct Timer {
          Timer() {}
          Timer(int hours, bool hold = false) {}
          static double rate(const char *name) { return 1; }
          static double rate(unsigned long code) { return 2; }
        };
        %}
        """,
    )
    subprocess.run(["swig", "-c++", "-python", "timer.i"], cwd=project.root, check=True)
    include = sysconfig.get_paths()["include"]
    subprocess.run(
        ["c++", "-shared", "-fPIC", f"-I{include}", "timer_wrap.cxx", "-o", "_timer.so"],
        cwd=project.root,
        check=True,
    )
    importlib.invalidate_caches()
    assert shown("timer.Timer") == ["()", "(hours: int, hold: bool = False, /)"]
    assert shown("timer.Timer.rate") == ["(name: str, /) -> float", "(code: int, /) -> float"]
    assert "code: unsigned long" in overloads("timer.Timer.rate")[1].doc
