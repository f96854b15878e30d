"""``check`` of a stub against a binary that records its types, as pybind11 does."""

import json

import pytest

BINARY = """
    import enum
    pose_as_binary()
    def bound(name, *signatures):
        numbered = "".join(f"\\n{n}. {name}{each}\\n" for n, each in enumerate(signatures, 1))
        return function(name, f"{name}(*args, **kwargs)\\nOverloaded function.\\n{numbered}")
    weigh = bound("weigh", "(what: int | str) -> float", "(x: int, y: int = 0) -> bytes")
    Kiln = compiled_class("Kiln", fire="fire(self: lib.Kiln, hours: int, *, fast: bool = False) -> bool",
                          stack="stack(self: lib.Kiln, pots: list[int]) -> None")
    Kiln.label = native_property("str", takes="str | int")
    Kiln.load = native_property("float")
    class Fuel(enum.Enum):
        wood = 0
"""
STUB = """
import enum
from typing import overload
@overload
def weigh(what: int | str) -> float: ...
@overload
def weigh(x: int, y: int = 0) -> bytes: ...
def bound(name, *signatures): ...
class Kiln:
    def fire(self, hours: int, *, fast: bool = False) -> bool: ...
    def stack(self, pots: list[int]) -> None: ...
    @property
    def label(self) -> str: ...
    @label.setter
    def label(self, value: str | int) -> None: ...
    @property
    def load(self) -> float: ...
class Fuel(enum.Enum):
    wood = 0
"""
LOAD = "    @property\n    def load(self) -> float: ...\n"
BY_WHAT = "def weigh(what: int | str) -> float: ..."
BY_X = "def weigh(x: int, y: int = 0) -> bytes: ..."


def overloaded(*definitions):
    return "\n@overload\n".join(f"def weigh{each}: ..." for each in definitions)


@pytest.fixture
def findings(project, command):
    def run(old, new):
        assert old in STUB
        project.write("lib.pyi", STUB.replace(old, new, 1))
        project.module("lib", BINARY)
        listed = json.loads(command("check", "lib", "--json")[1])["findings"]
        return [f"{each['name'].removeprefix('lib.')} {each['code']}" for each in listed]

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        # A setter may be declared with the getter's type.
        ("value: str | int", "value: str"),
        # A stub says with __getattr__ that it is incomplete.
        (LOAD, "    def __getattr__(self, name): ...\n"),
        (BY_WHAT, overloaded("(what: int) -> float", "(what: str) -> float")),
        (BY_X, overloaded("(x: int) -> bytes", "(x: int, y: int) -> bytes")),
        ("hours: int", "hours: SomeAlias"),
    ],
)
def test_another_way_to_say_the_truth_is_no_finding(findings, old, new):
    assert findings(old, new) == []


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("value: str | int", "value: bytes", "Kiln.label different-type"),
        ("load(self) -> float", "load(self) -> str", "Kiln.load different-type"),
        (LOAD, "", "Kiln.load stub-lacks-name"),
        (LOAD, "    def load(self) -> float: ...\n", "Kiln.load different-kind"),
        (
            LOAD,
            f"{LOAD}    @load.setter\n    def load(self, v): ...\n",
            "Kiln.load different-access",
        ),
        (LOAD, f"{LOAD}    def more(self): ...\n", "Kiln.more stub-extra-name"),
        ("wood = 0", "wood = 7", "Fuel.wood different-value"),
        ("wood = 0", "pass", "Fuel.wood stub-lacks-name"),
        ("-> bool", "-> str", "Kiln.fire different-type"),
        ("pots: list[int]", "pots: list[str]", "Kiln.stack different-type"),
        ("hours: int", "hours: int = 1", "Kiln.fire different-parameter"),
        ("fast: bool = False", "fast: bool", "Kiln.fire different-parameter"),
        ("def fire(self, ", "@staticmethod\n    def fire(", "Kiln.fire different-kind"),
        (
            BY_WHAT,
            overloaded("(what: int) -> float", "(what: Kiln) -> float"),
            "weigh different-type",
        ),
    ],
)
def test_a_planted_drift_is_one_finding(findings, old, new, expected):
    assert set(findings(old, new)) == {expected}


def test_a_cxx_name_is_reported_with_its_cause(project, command):
    signature = "f(a: std::vector<geo::Door>, b: geo::Door, c: ::Hatch) -> None"
    project.module(
        "lib", f"Kiln = compiled_class('Kiln', f='{signature.replace('(', '(self: lib.Kiln, ')}')"
    )
    assert command("check", "lib", "--select", "cxx-name")[1].splitlines() == [
        "lib.Kiln.f: geo::Door is a C++ name: its class is bound later, or not at all; bind the class first [cxx-name]",
        "lib.Kiln.f: std::vector is a C++ name: it has no conversion; include the binder's header for it [cxx-name]",
        "",
        "# Paste this into a schema, and write a Python type after each name that has one.",
        "types:",
        '  "geo::Door":',
        '  "std::vector<geo::Door>":',
        "",
        "2 findings",
    ]


def test_a_stub_with_more_positions_than_the_binary_takes(project, command):
    project.write("lib.pyi", "class Kiln:\n    def fire(self, a, b, c, **kwargs): ...")
    project.module(
        "lib", "Kiln = compiled_class('Kiln', fire='fire(self: lib.Kiln, a: int, **kwargs)')"
    )
    assert "the stub has (a, b, c, **kwargs), which" in command("check", "lib")[1]


@pytest.mark.parametrize(("decorator", "count"), [("", 1), ("@dataclass", 0)])
def test_a_missing_constructor_is_reported_at_its_class(project, command, decorator, count):
    project.write("lib.pyi", f"from dataclasses import dataclass\n{decorator}\nclass Kiln: ...")
    init = "__init__(self: lib.Kiln, heat: int) -> None"
    project.module("lib", f"Kiln = compiled_class('Kiln', __init__={init!r})")
    output = command("check", "lib", "--select", "stub-lacks-name")[1]
    assert output.count("lib.pyi:3: lib.Kiln.__init__: the binary has it") == count
