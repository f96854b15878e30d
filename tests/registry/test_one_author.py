"""Each signature has one author, and another source adds to it only what is certain."""

import itertools

import pytest
from hypothesis import given

from sphinxext_overloads import overloads
from sphinxext_overloads._registry.candidates import may_share_call
from support import strategies

HEADER = "from typing import *\nT = TypeVar('T')\nclass Circle: ...\nclass Rect: ...\n"
GENERATED = "# This file was generated.\n"


def write_stub(project, stubs, header=""):
    marker = "@overload\n" * (len(stubs) > 1)
    stubs = [each if "\n" in each else f"{each}: ..." for each in stubs]
    definitions = (f"{marker}def f{each}\n" for each in stubs)
    project.write("lib.pyi", header + HEADER + "".join(definitions))


def recorded(project, signatures, stubs):
    """The forms of a function whose binder has recorded the *signatures*."""
    write_stub(project, stubs)
    records = [(f"def f{each}", None, None) for each in signatures]
    return overloads(project.module("lib", f"f = nanobind_function('f', *{records})").f)


def typed(project, lines, stubs, header=GENERATED):
    """The forms of a function in whose docstring a person has typed the *lines*."""
    write_stub(project, stubs, header)
    doc = "\n".join(f"f{line}" for line in lines)
    return overloads(project.module("lib", f"f = function('f', {doc!r})").f)


@pytest.mark.parametrize(
    ("signatures", "stubs"),
    [
        (["(x: object) -> object"], ["(x: list[T]) -> T", "(x: object) -> bool"]),
        (["(x: object) -> object"], ["(x: int) -> int", "(x: str) -> str", "(x: object) -> bool"]),
        (["(dtype: object) -> object"], ["(dtype: type[T]) -> T"]),
        (["(x: object) -> object"], ["(x: AnyStr) -> list[AnyStr]"]),
        (["(x: float) -> object"], ["(x: int) -> int", "(x: float) -> float"]),
        # The stub has no overload for the second form, so its only one is about the first.
        (["(x: Circle) -> Circle", "(x: Rect) -> object"], ["(x: Circle) -> Circle"]),
        (["(x: int) -> int", "(x: object) -> object"], ["(x: int) -> int"]),
        (["(x: int, y: int = ...) -> int"], ["(x: int, y: int = None) -> int"]),
    ],
)
def test_a_binders_form_gains_nothing_that_is_uncertain(project, signatures, stubs):
    assert list(map(str, recorded(project, signatures, stubs))) == signatures


@pytest.mark.parametrize(
    ("signatures", "stubs", "forms"),
    [
        (["(x: object) -> object"], ["(x: int) -> str"], ["(x: int) -> str"]),
        (["(x: object) -> object"], ["(x: int) -> str", "(x: T) -> str"], ["(x: object) -> str"]),
        (["(x: object) -> object"], ["(x: int) -> str", "(x: int, y) -> T"], ["(x: int) -> str"]),
        (["(x: str) -> object"], ["(x: int) -> int", "(x: str) -> str"], ["(x: str) -> str"]),
        (
            ["(x: object, n: object) -> object"],
            ["(x: T, n: int) -> T"],
            ["(x: object, n: int) -> object"],
        ),
        (
            ["(arg: Circle, /) -> object", "(arg: Rect, /) -> object"],
            ["(rect: Rect) -> int", "(circle: Circle) -> float"],
            ["(circle: Circle, /) -> float", "(rect: Rect, /) -> int"],
        ),
    ],
)
def test_a_binders_form_gains_what_all_candidates_have(project, signatures, stubs, forms):
    assert list(map(str, recorded(project, signatures, stubs))) == forms


def test_a_type_variable_from_another_stub_is_not_copied(project):
    project.write("lib/_types.pyi", "from typing import TypeVar\nItem = TypeVar('Item')")
    project.write("lib/__init__.pyi", "from ._types import Item\ndef f(x: Item) -> Item: ...")
    library = project.module("lib/__init__", "f = function('f', 'f(x)')")
    assert list(map(str, overloads(library.f))) == ["(x)"]


def test_a_type_parameter_is_not_copied(project):
    project.write("lib.pyi", "def f[Item](x: Item, n: int) -> Item: ...")
    library = project.module("lib", "f = function('f', 'f(x, n)')")
    assert list(map(str, overloads(library.f))) == ["(x, n: int)"]


@pytest.mark.parametrize(
    ("lines", "stubs", "forms"),
    [
        (["(a)"], ["(a: int) -> int", "(a: str) -> str"], ["(a: int) -> int", "(a: str) -> str"]),
        (["(a)"], ["(a: int) -> int", "(a: _Text) -> str"], ["(a)"]),
        (["(a)"], ["(a: int) -> int", "(a: list[T]) -> T"], ["(a)"]),
        (["(a)"], ["(a: int)", "(a: str)", "(b: bytes)"], ["(a)"]),
        (["(a) -> None"], ["(a: int) -> None", "(a: str) -> str"], ["(a) -> None"]),
        (["(a=1)"], ["(a: int = ...)", "(a: str = ...)"], ["(a=1)"]),
        (
            ["(kind: type, v: vecN) -> vecN"],
            ["(kind: type[int], v: _V1) -> int", "(kind: type[str], v: _V2) -> str"],
            ["(kind: type, v: vecN) -> vecN"],
        ),
        (
            ["(x: float)", "(x: vecN)"],
            [f"(x: Vec{size})" for size in range(1, 5)],
            ["(x: float)", "(x: vecN)"],
        ),
        (
            ["(x: float)"],
            ["(x: float)", "(x: float, y: int)"],
            ["(x: float)", "(x: float, y: int)"],
        ),
        (["(x: float, y)"], ["(x: float, y: int)", "(x: float, y: str)"], ["(x: float, y)"]),
        (["(x: float)"], ["(x: float)", "(x: str)"], ["(x: float)"]),
        (["(x: float)"], ["(x: float)", "(*, name: str)"], ["(x: float)", "(*, name: str)"]),
        (["(x, y=0)"], ["(x: int)", "(x: int, z: str)"], ["(x: int, y=0)"]),
        (["(x)", "(x, y)"], ["(a: int, b: int, c: int)"], ["(x)", "(x, y)"]),
        (["(rate=None)"], ["(rate: float = 0.0)"], ["(rate: float | None = None)"]),
        (["(rate=None)"], ["(rate: Any = 0.0)"], ["(rate: Any = None)"]),
        (["(rate=1)"], ["(rate: float = 0.0)"], ["(rate: float = 1)"]),
        (["(mode=0)"], ["(mode: str = 'r')"], ["(mode=0)"]),
        (["(mode='w')"], ["(mode: Literal['r'] = 'r')"], ["(mode='w')"]),
        (
            ["(a, flag=1)"],
            ["(a: int, mode: int = 0, verbose: int = 1)"],
            ["(a: int, flag=1)"],
        ),
    ],
)
def test_lines_are_split_whole_or_not_at_all_and_keep_their_defaults(project, lines, stubs, forms):
    assert list(map(str, typed(project, lines, stubs))) == forms


def test_a_hand_written_stub_splits_no_line(project):
    forms = typed(project, ["(a)"], ["(a: int) -> int", "(a: str) -> int"], header="")
    assert list(map(str, forms)) == ["(a) -> int"]


DRY_RUN = "(path: str):\n    'Only does a dry run.'"


@pytest.mark.parametrize(
    ("signatures", "texts"),
    [
        (["(path: str)", "(first: int, last: int)"], ["Only does a dry run.", ""]),
        (["(first: object, last: object = None)"], [""]),
    ],
)
def test_the_text_of_a_stubs_overload_goes_to_no_other(project, signatures, texts):
    forms = recorded(project, signatures, [DRY_RUN, "(first: int, last: int)"])
    assert [form.doc for form in forms] == texts


def binds(form, count, keywords):
    # ``bind`` overlooks a required positional-only parameter after an optional one.
    if any(each.required and not each.by_keyword for each in form.positional[count:]):
        return False
    try:
        form.signature.bind(*range(count), **dict.fromkeys(keywords))
    except TypeError:
        return False
    return True


@given(strategies.forms(), strategies.forms())
def test_two_forms_share_a_call_exactly_if_python_binds_one_to_both(one, other):
    required = {p.name for form in (one, other) for p in form.parameters if p.required}
    calls = [
        (count, keywords)
        for count in range(max(len(one.positional), len(other.positional)) + 1)
        for size in range(len(required) + 1)
        for keywords in itertools.combinations(sorted(required), size)
    ]
    is_shared = any(binds(one, *call) and binds(other, *call) for call in calls)
    assert may_share_call(one, other, by_type=False) == is_shared
