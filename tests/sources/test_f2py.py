"""The routines of f2py, whose docstrings are invented here."""

import pydoc

import pytest

from sphinxext_overloads import overloads
from support.natives import fortran_object


def docstring(first_line, *optional):
    rows = [f"{row}, optional\n    Default: {value}" for row, value in optional]
    return "\n".join([first_line, "", "Wrapper for ``scale``.", "", *rows])


@pytest.mark.parametrize(
    ("first_line", "form"),
    [
        ("scale()", "()"),
        ("y = scale(x)", "(x)"),
        ("y,info = scale(self,x,[by,n])", "(self, x, by=..., n=...)"),
        ("scale([by])", "(by=...)"),
    ],
)
def test_the_first_line_gives_the_form(first_line, form):
    (found,) = overloads(fortran_object("function scale", docstring(first_line)))
    assert (str(found), found.doc, found.origin.source) == (form, "Wrapper for ``scale``.", "f2py")


@pytest.mark.parametrize(
    ("kind", "written", "default"),
    [
        ("float", "-1.0", "-1.0"),
        ("bytes", "'N'", "'N'"),
        ("tuple", "()", "()"),
        ("int", "len(x)", "..."),
        ("int", "2*n", "..."),
        ("int", "010", "..."),
        ("complex", "(1.0, 0.0)", "..."),
        ("rank-1 array('d') with bounds (n)", "0", "..."),
    ],
)
def test_a_default_is_shown_only_if_it_means_the_same_in_python(kind, written, default):
    doc = docstring("scale([by])", (f"by : input {kind}", written))
    assert str(overloads(fortran_object("function scale", doc))[0]) == f"(by={default})"


def test_a_fortran_module_is_no_routine():
    assert overloads(fortran_object(None, docstring("scale(x)"))) == ()


def test_help_names_a_routine_without_the_prefix(installed):
    routine = fortran_object("function scale", docstring("y = scale(x)"))
    assert "\nscale(x)\n" in pydoc.render_doc(routine, renderer=pydoc.plaintext)


def test_a_page_lists_a_routine_only_in_its_own_module(project):
    source = f"""
        pose_as_binary()
        scale = fortran_object("function scale", {docstring("y = scale(x,[n])")!r})
        common = fortran_object(None, "n : 'i'-scalar")
    """
    project.module("lib", source)
    project.module("user", "from lib import scale")
    page = ".. automodule:: {}\n   :members: {}\n\n"
    site = project.build(page.format("lib", "scale, common") + page.format("user", ""))
    assert site.boxes == ["lib.scale(x, n=...)"]


def test_a_routine_without_a_known_form_is_not_shown_as_taking_no_arguments(project):
    source = """
        pose_as_binary()
        blend = fortran_object("function blend", "Blend the |two| arrays.")
        mix = fortran_object("function mix", "Mix them.")
    """
    project.module("lib", source)
    project.write("s.yaml", 'overloads: {lib.mix: "(a, b)"}')
    site = project.build(".. automodule:: lib\n   :members:", overloads_schemas=["s.yaml"])
    assert (site.boxes, site.warnings) == (["lib.mix(a, b)"], [])
