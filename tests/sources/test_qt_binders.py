"""SIP and Shiboken, which are recognised by a base class and not by the text of a docstring."""

import pytest

from sphinxext_overloads import overloads
from support.natives import compiled_class

SIP = (type("simplewrapper", (), {"__module__": "sip"}),)
SHIBOKEN = (type("Object", (), {"__module__": "Shiboken"}),)


def forms_of_fit(bases, docstring):
    peg = compiled_class("Peg", bases=bases, fit=docstring)
    return [(str(form), form.doc) for form in overloads(peg.fit)]


@pytest.mark.parametrize(
    "docstring",
    [
        "fit(self, hole: int) -> int\nIn a hole.\n\nfit(self) -> int\nAnywhere.",
        "In a hole.\nfit(self, hole: int) -> int\n\nAnywhere.\nfit(self) -> int",
    ],
    ids=["prepended", "appended"],
)
def test_sip_writes_a_signature_above_or_below_its_text(docstring):
    assert forms_of_fit(SIP, docstring) == [
        ("(hole: int) -> int", "In a hole."),
        ("() -> int", "Anywhere."),
    ]


def test_sips_self_is_the_class_of_the_member():
    assert forms_of_fit(SIP, "fit(self, other: Self) -> Self") == [("(other: Peg) -> Peg", "")]


def test_a_list_that_sip_cut_short_gives_no_forms():
    assert forms_of_fit(SIP, "fit(self) -> str\nfit(self, by: bytes = '") == []


def test_the_closing_text_of_a_sip_class_is_about_no_form(project):
    source = """
        base = type("simplewrapper", (), {})
        Peg = compiled_class("Peg", "Peg()\\nPeg(size: int)\\n\\nA peg.", bases=(base,))
    """
    peg = project.module("lib", source).Peg
    assert [(str(form), form.doc) for form in overloads(peg)] == [("()", ""), ("(size: int)", "")]
    assert project.build(".. autoclass:: lib.Peg").text.count("A peg.") == 1


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("size: Size = Default(Size)", "size: Size = Size()"),
        ("grip: Grip = Instance(Grip.Snug)", "grip: Grip = Grip.Snug"),
        ("hole: Hole = Instance(Hole)", "hole: Hole = ..."),
    ],
)
def test_a_default_that_shiboken_has_not_evaluated(written, shown):
    assert forms_of_fit(SHIBOKEN, f"fit(self, {written}) -> None") == [(f"({shown}) -> None", "")]
