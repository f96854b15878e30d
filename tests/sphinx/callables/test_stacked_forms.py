"""The order, the line breaks and the types of boxes on pages that are shaped like PyTorch's."""

import re

import pytest

from sphinxext_overloads._registry.texts import attach_prose
from sphinxext_overloads._signatures.parse import parse_signature
from support.sites import text_of

OPTIONS = "dtype: str = None, layout: str = None, device: str = None, requires_grad: bool = False"
DESCRIPTION = {"autodoc_typehints": "description"}
PAGE = ".. autofunction:: lib.f"


@pytest.fixture
def build(project):
    """The page of a function with a docstring, and perhaps with the overloads of a stub."""

    def run(doc, *overloads, **values):
        project.module("lib", f"f = function('f', {doc!r})")
        definitions = "".join(f"@overload\ndef f{each}: ...\n" for each in overloads)
        project.write("lib.pyi", f"from typing import overload\n{definitions}")
        built = project.build(PAGE, **values)
        assert built.warnings == []
        return built

    return run


def recorded(*signatures, texts=None):
    """A docstring like pybind11's, in which all forms have the same text unless *texts* differ."""
    pairs = zip(signatures, texts or ["Text."] * len(signatures), strict=True)
    items = [f"{n}. f{each} -> int\n\n{text}\n" for n, (each, text) in enumerate(pairs, start=1)]
    return "f(*args, **kwargs)\nOverloaded function.\n\n" + "\n".join(items)


def broken_lines(built):
    return built.html.count("<dd><em")


def other_forms(built):
    return re.search('<p class="overloads-others">(.*?)</p>', built.html)[1]


@pytest.mark.parametrize(("limit", "lines"), [(None, 0), (88, 10)])
def test_stacked_boxes_wrap_like_text_unless_the_site_has_a_limit(build, limit, lines):
    doc = recorded(f"(size: int, {OPTIONS})", f"(like: str, {OPTIONS})")
    assert broken_lines(build(doc, maximum_signature_line_length=limit)) == lines


@pytest.mark.parametrize(("typehints", "lines"), [("signature", 9), ("none", 0)])
def test_a_single_long_box_is_broken_only_if_it_has_types(build, typehints, lines):
    parameters = ", ".join(f"parameter{n}: int" for n in range(9))
    assert broken_lines(build("Text.", f"({parameters})", autodoc_typehints=typehints)) == lines


@pytest.mark.parametrize(
    ("line", "forms"),
    [
        ("(size, *, generator=None)", ["(size)", "(size, *, generator)"]),
        ("(start=0, end, step=1)", ["(end)", "(start, end, step=1)", "(start, end)"]),
        (
            "(low=0, high, *, seed=None)",
            ["(high)", "(low, high)", "(high, *, seed)", "(low, high, *, seed)"],
        ),
    ],
)
def test_the_call_that_leaves_out_what_has_a_default_leads(line, forms):
    given = [parse_signature(form) for form in reversed(forms)]
    ordered, _ = attach_prose(given, [parse_signature(line)], reorder=True)
    assert [str(form) for form in ordered] == forms


def test_other_forms_that_would_not_fit_on_a_line_are_counted(build):
    types = [f"SparseIntegerVector{n}" for n in range(4)]
    built = build(recorded(*(f"(a: {each}, b: {each})" for each in types), texts=types))
    assert text_of(other_forms(built)) == "3 other forms"
    anchor = "lib.f-a-SparseIntegerVector1-b-SparseIntegerVector1"
    assert f'href="#{anchor}"' in other_forms(built)
    assert f'id="{anchor}"' in built.html


def test_an_unnamed_parameter_keeps_its_type(project):
    init = "__init__(self: lib.Op, arg0: int, /, exact: bool) -> None\n"
    project.module("lib", f"Op = compiled_class('Op', 'Text.', __init__={init!r})")
    built = project.build(".. autoclass:: lib.Op", **DESCRIPTION)
    assert built.boxes == ["class lib.Op(arg0: int, /, exact)"]


def test_a_parameter_that_a_stub_names_keeps_the_type_that_stock_shows(project):
    get = "get(self: lib.Store, arg0: str) -> bytes\n"
    project.module("lib", f"Store = compiled_class('Store', get={get!r})")
    project.write("lib.pyi", "class Store:\n    def get(self, key: str) -> bytes: ...")
    built = project.build(".. automethod:: lib.Store.get", **DESCRIPTION)
    assert built.boxes == ["Store.get(key: str, /) -> bytes"]


@pytest.mark.parametrize(
    ("target", "box"), [("all", "lib.f(keys)"), ("documented_params", "lib.f(keys: list) -> int")]
)
def test_recorded_types_leave_the_box_only_if_the_description_lists_them(build, target, box):
    doc = recorded("(keys: list)", "(keys: list, timeout: float)")
    built = build(doc, autodoc_typehints_description_target=target, **DESCRIPTION)
    assert built.boxes[0] == box


@pytest.mark.parametrize(
    ("second", "first_box"),
    [
        ("(a: int, dim: int, *, out: tuple = None)", "lib.f(a, *, out=None)"),
        ("(a: int, *, out: tuple = None)", "lib.f(a, *, out: list = None)"),
    ],
)
def test_an_optional_keyword_keeps_its_type_only_if_that_tells_forms_apart(
    build, second, first_box
):
    built = build(recorded("(a: int, *, out: list = None)", second), **DESCRIPTION)
    assert built.boxes[0] == first_box


WAYS = """f(*args, **kwargs) -> int

Convert it. {}

.. function:: f(dtype, copy=False) -> int
   :noindex:

    To a type.

Fractions are cut off.

.. function:: f(device) -> int
   :noindex:

    To a device.

An example.
"""


def test_text_between_two_forms_keeps_its_place(build):
    text = build(WAYS.format("It is quick.")).text
    assert "It is quick. To a type. Fractions are cut off. lib.f(device)" in text
    assert "To a device. An example." in text


def test_an_opening_that_announces_the_forms_is_followed_by_the_first_of_them(build):
    text = build(WAYS.format("The ways are:")).text
    assert (
        "lib.f¶ Convert it. The ways are: lib.f(dtype, copy=False) &#x2192; int¶ To a type." in text
    )
