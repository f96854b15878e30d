"""What a snapshot of format 3 holds, and what people type into a schema."""

import pytest
import yaml

from sphinxext_overloads.sources._schema.document import read_schema

CORE = """
    import enum, os, sys, types
    from fractions import Fraction
    pose_as_binary()

    def submodule(name, **members):
        module = types.ModuleType(name)
        vars(module).update(members)
        return module

    deep = submodule("lib._core.io.deep", dig=function("dig", "dig(a)"))
    io = submodule("lib._core.io", __file__=__file__, deep=deep, read=function("read", "read(a)"))
    deep.parent = io
    tests = submodule("tests", run=function("run", "run(a)"))
    tests.inner = submodule("inner", outer=tests)
    Pot = compiled_class("Pot", fire="fire(self)")
    Pot.Error = ValueError
"""


@pytest.fixture
def export(command, project):
    def run(name="lib"):
        assert command("export", name, "-o", "s.yaml")[0] == 0
        return yaml.safe_load((project.root / "s.yaml").read_text())["overloads"]

    return run


def test_the_submodules_that_a_binary_creates(project, export):
    project.write("lib/_core.py", "from support.natives import *\nif 1:" + CORE)
    project.write("lib/shapes.py", "from ._core import io")
    project.module("lib/__init__", "from ._core import io, tests, Pot")
    entries = export()
    assert [name for name, entry in entries.items() if "forms" in entry] == [
        "lib.Pot.fire",
        "lib.io.deep.dig",
        "lib.io.read",
        "lib.tests.run",
    ]
    assert entries["lib.io"]["inner"] is True
    assert entries["lib.shapes.io"] == {"kind": "unexported"}


def test_every_other_name_of_a_compiled_module(project, export):
    project.module("lib", CORE)
    entries = export()
    kinds = [entries[f"lib.{name}"]["kind"] for name in ("os", "Fraction", "Pot.Error")]
    assert kinds == ["import", "import", "reference"]


def test_a_python_function_that_moved_and_is_imported_back_is_not_gone(project, command, export):
    start = "fire = function('fire', 'fire(a)')\n"
    project.module("lib", start + "from typing import TYPE_CHECKING\ndef indent(): pass")
    export()
    (project.root / "s.yaml").rename(project.root / "old.yaml")
    project.forget()
    project.module("lib", start + "from textwrap import indent, dedent")
    export()
    assert command("diff", "old.yaml", "s.yaml")[1] == "0 breaking changes, 0 others\n"


def test_slots_that_become_the_fields_of_a_dataclass(project, command, export):
    start = "import dataclasses\nfire = function('fire', 'fire(a)')\n"
    project.module("lib", start + "class Pot:\n    __slots__ = ('width', 'height')")
    export()
    (project.root / "s.yaml").rename(project.root / "old.yaml")
    project.forget()
    project.module("lib", start + "@dataclasses.dataclass\nclass Pot:\n    width: int")
    export()
    output = command("diff", "old.yaml", "s.yaml", "--select", "name-removed")[1]
    assert ("lib.Pot.height" in output, "lib.Pot.width" in output) == (True, False)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("os.path.dirname(__file__)", None),
        ("[pathlib.Path(__file__)]", None),
        (r"'C:\\kiln\\data'", None),
        ("0x7F3A5C0012A0", None),
        ("'handle 0x7f3a5c0012a0'", None),
        ("'/'", "'/'"),
        ("'https://example.org/a/b'", "'https://example.org/a/b'"),
        ("2**63 - 1", "9223372036854775807"),
        (
            "{'k': [set('cba'), (frozenset('ba'),)]}",
            "{'k': [{'a', 'b', 'c'}, (frozenset({'a', 'b'}),)]}",
        ),
    ],
)
def test_a_constant_is_stable_or_left_out(project, export, source, value):
    project.module("lib", f"import os, pathlib\nN = {source}\npose_as_binary()")
    assert export()["lib.N"].get("value") == value


def test_the_binder_and_the_type_that_a_stub_has_refined(project, export):
    project.write("lib.pyi", "def load(source: str, size: int) -> list[int]: ...")
    record = ("def load(source: object, size: int) -> list", "", ())
    project.module("lib", f"load = nanobind_function('load', {record!r})")
    entry = export()["lib.load"]
    assert (entry["binder"], entry["recorded"]) == (
        "nanobind",
        {"return": "list", "source": "object"},
    )


def test_a_refined_type_in_one_of_several_forms(project, command, export):
    records = [
        (f"def same(other: {name}) -> {result}", "", ())
        for name, result in (("int", "bool"), ("str", "object"))
    ]
    project.module("lib", f"same = nanobind_function('same', *{records!r})")
    export()
    (project.root / "s.yaml").rename(project.root / "old.yaml")
    stub = "".join(f"@overload\ndef same(other: {name}) -> bool: ...\n" for name in ("int", "str"))
    project.write("lib.pyi", f"from typing import overload\n{stub}")
    assert export()["lib.same"]["recorded"] == {"return.2": "object"}
    assert command("diff", "old.yaml", "s.yaml")[1] == "0 breaking changes, 0 others\n"


def test_keywords_that_a_stub_unpacks(project, export):
    project.write("lib.pyi", "from typing import Unpack\ndef f(**options: Unpack[_Options]): ...")
    project.module("lib", "f = function('f')")
    assert export()["lib.f"]["recorded"] == {"options": "Unpack"}


def read(project, entries):
    return read_schema(str(project.write("s.yaml", f"overloads:\n{entries}")))


def test_a_setter_that_is_false(project):
    attribute = read(project, "  a.C.p: {kind: property, setter: false}")["a.C.p"].attribute
    assert (attribute.access, attribute.setter) == ("read-only", None)


def test_a_builtin_base(project):
    assert read(project, "  a.E: {bases: [ValueError]}")["a.E"].bases == ("builtins.ValueError",)


def test_an_alias_that_two_entries_claim(project):
    api = read(project, "  a.f: {forms: (x), aliases: [a.h]}\n  a.g: {forms: (y), aliases: [a.h]}")
    (problem,) = api.problems
    assert (problem.line, api["a.h"].name, str(api["a.g"].forms[0])) == (3, "a.f", "(y)")
    assert "already an alias of a.f, on line 2" in problem.message


def test_brackets_in_a_flow_mapping(project):
    (problem,) = read(project, "  a.C.p: {kind: property, type: list[int]}").problems
    assert (problem.line, "needs quotes" in problem.message) == (2, True)


def test_a_key_of_format_3_in_an_older_format(project):
    (problem,) = read(project, "  a.f: {forms: (x), binder: swig}\nformat: 2").problems
    assert "needs 'format: 3'" in problem.message


def test_a_syntax_error_in_a_stub_costs_no_attribute(command, project):
    project.write("stubs/absent.pyi", "LIMIT: int\ndef broken(:\ndef f(a): ...")
    output = command("show", "absent", "--stubs", "stubs")[1]
    assert ("absent.LIMIT: int" in output, "absent.f(a)" in output) == (True, True)
