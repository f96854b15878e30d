import pytest

from sphinxext_overloads import overloads
from support.docstring_shapes import SHAPES
from support.natives import compiled_class, function


@pytest.mark.parametrize("shape", SHAPES)
def test_shape(shape):
    name, docstring, expected = SHAPES[shape]
    assert [(str(form), form.doc) for form in overloads(function(name, docstring))] == expected


def test_a_form_without_self_among_methods_is_static():
    cls = compiled_class("Peg", worn=SHAPES["SIP static and instance"][1])
    assert [form.kind for form in overloads(cls.worn)] == ["method", "static"]


def test_a_constructor_in_the_class_docstring_has_no_result():
    cls = compiled_class("Peg", "Peg(self, /) -> None\nPeg(self, size: int, /) -> None\n\nA peg.")
    assert [(str(form), form.kind) for form in overloads(cls)] == [
        ("()", "class"),
        ("(size: int, /)", "class"),
    ]


def test_text_signature_outranks_the_lines_after_it():
    native = function(
        "clip", "clip($module, x, /, top=<unrepresentable>)\n--\n\nclip(value, limit)\n\nClip it."
    )
    assert [(str(form), form.doc) for form in overloads(native)] == [
        ("(x, /, top=...)", "Clip it.")
    ]


def test_python_itself():
    assert [[p.name for p in form.parameters] for form in overloads(range)] == [
        ["stop"],
        ["start", "stop", "step"],
    ]
    assert len(overloads(dict)) == 4
    assert overloads("dict.pop")[0].kind == "method"
    assert overloads(int.__add__) == (), "a slot's generic signature says nothing"
