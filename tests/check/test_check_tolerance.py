"""What a hand-written stub may say without a finding, beside the like case that is one."""

import json

import pytest

BINARY = """
    import enum
    pose_as_binary()
    Pot = compiled_class("Pot")
    Jug = compiled_class("Jug", bases=(Pot,))
    Lid = compiled_class("Lid")
    Pot.width = native_property("int")
    Fuel = enum.IntEnum("Fuel", "wood", module="lib")
    WOOD = Fuel.wood
    signatures = {signatures!r}
    numbered = "".join(f"\\n{{n}}. f{{each}}\\n" for n, each in enumerate(signatures, 1))
    f = function("f", f"f(*args, **kwargs)\\nOverloaded function.\\n{{numbered}}")
"""


@pytest.fixture
def check(project, command):
    def run(stub, *signatures, options=()):
        project.write("lib.pyi", f"from typing import *\ndef __getattr__(name): ...\n{stub}")
        project.module("lib", BINARY.format(signatures=signatures or ("() -> None",)))
        output = command("check", "lib", "--json", "--ignore", "no-known-form", *options)[1]
        return [finding["code"] for finding in json.loads(output)["findings"]]

    return run


@pytest.mark.parametrize(
    ("stub", "true", "is_finding"),
    [
        ("() -> Jug", "() -> lib.Pot", False),
        ("(a: list[Jug]) -> None", "(a: list[lib.Pot]) -> None", False),
        ("() -> Pot", "() -> lib.Jug", False),
        ("(a: Pot) -> None", "(a: lib.Jug) -> None", True),
        ("() -> Lid", "() -> lib.Pot", True),
        ("(a: list[int | float]) -> int | float", "(a: list[float]) -> float", False),
        ("() -> int", "() -> float", True),
        ("() -> Iterable[int]", "() -> list[int]", False),
        ("() -> Iterable[str]", "() -> list[int]", True),
        ("() -> int", "() -> bool", True),
        ("() -> list[Pot]", "() -> lib._PotVector", False),
    ],
)
def test_types(check, stub, true, is_finding):
    assert check(f"def f{stub}: ...", true) == ["different-type"] * is_finding


def test_an_int_for_a_member_of_an_int_enum(check):
    assert check("WOOD: int") == []


def test_a_form_that_an_optional_parameter_covers(check):
    forms = "(a: int) -> None", "(a: int, b: str) -> None"
    assert check("def f(a: int, b: str = ...) -> None: ...", *forms) == []


@pytest.mark.parametrize(
    ("stub", "by_default", "if_selected"),
    [
        ("class Pot:\n    width: int", False, True),
        ("@dataclass(frozen=True)\nclass Pot:\n    width: int", False, False),
        (
            "class Pot:\n    @property\n    def width(self) -> int: ...\n"
            "    @width.setter\n    def width(self, value: int) -> None: ...",
            True,
            True,
        ),
    ],
)
def test_a_read_only_property(check, stub, by_default, if_selected):
    assert check(stub) == ["different-access"] * by_default
    assert (
        check(stub, options=["--select", "different-access"]) == ["different-access"] * if_selected
    )


def test_a_source_that_raises_costs_one_finding(check, monkeypatch):
    def faulty(subject):
        if subject.attribute == "f":
            raise RuntimeError("odd object")

    monkeypatch.setattr("sphinxext_overloads._registry.inquiry.own_signature_answer", faulty)
    assert check("def f() -> None: ...") == ["unreadable"]
