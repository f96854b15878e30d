"""``signatures()`` and ``signature()``, for plain, wrapped and bound callables."""

import functools
import importlib
import inspect
import itertools
import pickle
import sys
from collections.abc import Sequence

import pytest
import wrapt
from hypothesis import given
from hypothesis import strategies as st
from planegeom import Point, shapes

from sphinxext_overloads import overloads, signature, signatures
from sphinxext_overloads._signatures.combine import combine
from sphinxext_overloads._signatures.parse import parse_signature
from support import strategies
from support.natives import compiled_class, function


def shown(obj):
    return [str(each) for each in signatures(obj)]


def test_real_objects_where_they_resolve_and_text_where_they_do_not():
    first, second = signatures(shapes.bounds)
    assert first.parameters["circle"].annotation is shapes.Circle
    assert first.return_annotation is shapes.Rect
    assert second.parameters["points"].annotation == Sequence[Point]
    assert second.parameters["margin"].default == 0.0
    (only,) = signatures(
        function("f", "f(in: ns::T = Make(1), flag: re.RegexFlag = <RegexFlag.DOTALL: 16>) -> None")
    )
    assert [repr(p.default) for p in only.parameters.values()] == ["Make(1)", "re.DOTALL"]
    assert str(only) == "(in: ns::T = Make(1), flag: re.RegexFlag = RegexFlag.DOTALL) -> None"
    assert only.bind(**{"in": 1}).arguments == {"in": 1}


def test_nothing_in_a_docstring_is_run(tmp_path):
    call = f"open({str(tmp_path / 'ran')!r}, 'w')"
    (only,) = signatures(function("f", f"f(a: {call} = {call}, b: this.Zen = this.s)"))
    assert only.parameters["a"].default == call
    assert not (tmp_path / "ran").exists()
    assert "this" not in __import__("sys").modules


def test_a_signature_is_an_ordinary_one():
    made = signature(shapes.area)
    assert pickle.loads(pickle.dumps(made)) == made
    assert str(made.replace(return_annotation=int)) == "(shape: Circle | Rect) -> int"


@pytest.mark.parametrize(
    "obj",
    [
        inspect.getdoc,
        len,
        lambda x, *, y=1: 0,
        functools.partial(sorted, reverse=True),
        inspect.Parameter,
    ],
)
def test_an_ordinary_callable_has_what_inspect_gives(obj):
    assert signatures(obj) == (inspect.signature(obj),) == (signature(obj),)


def test_nothing_known():
    assert signatures(function("f")) == ()
    with pytest.raises(ValueError, match="no signature found"):
        signature(function("f"))


@pytest.mark.parametrize(
    ("forms", "merged"),
    [
        (
            ["(a: int) -> int", "(a: str, b: int = 1) -> str"],
            "(a: int | str, b: int = 1) -> int | str",
        ),
        (["(a, *, out=None)", "(a, b, *, out=None)"], "(a, b=..., *, out=None)"),
        (
            ["(a, dim, keep=False)", "(a, other)", "(a)"],
            "(a, *args, dim=..., keep=False, other=...)",
        ),
        (["(x: int, /)", "(y: str, z: int, /)"], "(arg0: int | str, z: int = ..., /)"),
        (["(a, *, k)", "(a, *, k, **more)"], "(a, *, k, **more)"),
        (["(size: list)", "(*size: int)"], "(*args: list | int, size: list = ...)"),
    ],
)
def test_the_merged_signature_is_tight(forms, merged):
    assert str(combine(list(map(parse_signature, forms)))) == merged


def binds(form, count, keywords):
    """Python's rules for a call, written out so as not to lean on ``inspect``."""
    filled = form.positional[:count]
    stars = {p.stars for p in form.parameters}
    named = {p.name for p in form.parameters if p.by_keyword}
    return (
        (count == len(filled) or "*" in stars)
        and (keywords <= named or "**" in stars)
        and not any(p.by_keyword and p.name in keywords for p in filled)
        and all(
            p in filled or (p.by_keyword and p.name in keywords)
            for p in form.parameters
            if p.required
        )
    )


KEYWORDS = [
    set(each)
    for size in range(4)
    for each in itertools.combinations([*strategies.NAMES, "arg0"], size)
]


@given(st.lists(strategies.forms(), min_size=2, max_size=4))
def test_any_call_that_binds_to_a_form_binds_to_the_merged_signature(forms):
    merged = combine(forms)
    assert len({p.name for p in merged.parameters}) == len(merged.parameters)
    view, closed = (
        merged.signature,
        {p.name for p in merged.parameters if p.kind is p.kind.POSITIONAL_ONLY},
    )
    for count, keywords in itertools.product(range(7), KEYWORDS):
        if any(binds(form, count, keywords) for form in forms):
            assert binds(merged, count, keywords), (count, keywords, str(merged))
            if closed.isdisjoint(keywords):  # ``bind`` mistakes such a keyword before Python 3.13.
                view.bind(*range(count), **dict.fromkeys(keywords))


def test_spread_optional_and_deprecated_forms():
    spread = function("f", "f(size: Sequence[int]) -> int\nf(*size: int) -> int")
    assert shown(spread) == ["(size: Sequence[int]) -> int"]
    assert signature(spread).bind(4, 1).args == (4, 1)
    assert signature(spread).bind(size=(4, 1)).kwargs == {"size": (4, 1)}
    assert signature(function("f", "f([start,] stop)")).bind(5).args == (5,)
    assert str(signature(Point().moved)) == "(dx: float, dy: float, /) -> Point"


BOUNDS = ["(circle: Circle) -> Rect", "(points: Sequence[Point], *, margin: float = 0.0) -> Rect"]
CONTAINS = ["(other: Point) -> bool", "(other: Circle) -> bool"]


@functools.wraps(shapes.bounds)
def logged(*args, **kwargs):
    return shapes.bounds(*args, **kwargs)


class Ring(shapes.Circle):
    __call__ = shapes.Circle.contains


@pytest.mark.parametrize(
    ("wrapper", "expected"),
    [
        (logged, BOUNDS),
        (functools.lru_cache(shapes.bounds), BOUNDS),
        (wrapt.ObjectProxy(shapes.bounds), BOUNDS),
        (wrapt.FunctionWrapper(shapes.bounds, lambda *arguments: None), BOUNDS),
        (staticmethod(shapes.bounds), BOUNDS),
        (
            functools.partial(shapes.bounds, margin=2),
            ["(points: Sequence[Point], *, margin: float = 2) -> Rect"],
        ),
        (functools.partial(shapes.Circle, Point(), Point()), ["()", "(c: Point)"]),
        (functools.partial(logged, [Point()]), ["() -> Rect", "(*, margin: float = 0.0) -> Rect"]),
        (shapes.Circle.contains, [form.replace("(", "(self, /, ") for form in CONTAINS]),
        (shapes.Circle(Point()).contains, CONTAINS),
        (functools.partial(shapes.Circle.contains, None), CONTAINS),
        (Ring(Point()), CONTAINS),
        (Ring, ["(center: Point, radius: float = 1.0)", "(a: Point, b: Point, c: Point)"]),
    ],
    ids=lambda value: type(value).__name__,
)
def test_wrappers_are_seen_through(wrapper, expected):
    assert shown(wrapper) == expected


def test_a_partial_keeps_the_objects_that_it_holds():
    corner = Point()
    assert (
        signature(functools.partial(shapes.Rect, opposite=corner)).parameters["opposite"].default
        is corner
    )


def test_after_a_partials_keyword_the_later_parameters_are_keyword_only():
    native = function("f", "f(a: int, b: int, c: int, *rest) -> int")
    assert shown(functools.partial(native, b=2)) == ["(a: int, *, b: int = 2, c: int) -> int"]


from_314 = pytest.mark.skipif(sys.version_info < (3, 14), reason="new in Python 3.14")


@from_314
def test_a_placeholder_of_a_partial_keeps_its_parameter():
    native = function("f", "f(a: int = 0, b: int = 1, c: int = 2) -> int")
    partial = functools.partial(native, functools.Placeholder, 2)
    assert shown(partial) == ["(a: int, /, c: int = 2) -> int"]
    method = functools.partial(shapes.Circle.contains, functools.Placeholder, Point())
    assert list(signature(method).parameters) == ["self"]


@from_314
def test_a_lazy_annotation_that_names_nothing_stays_as_written(project):
    source = """
    from typing import overload
    @overload
    def f(a: Missing) -> list[Other]: ...
    @overload
    def f(a: int, b: int): ...
    def f(a: Missing, b=1): ...
    def plain(a: Missing): ...
    """
    module = project.module("lib", source)
    assert shown(module.f) == ["(a: Missing) -> list[Other]", "(a: int, b: int)"]
    assert signature(module.plain).parameters["a"].annotation == "Missing"


def test_a_partial_with_only_keywords_still_takes_self():
    method = compiled_class("Pot", fill="fill(self, a, b=1)").fill
    assert shown(functools.partial(method, b=2)) == ["(self, /, a, *, b=2)"]


def test_an_edited_stub_and_a_reloaded_module_give_the_new_answer(project):
    source = "f = function('f')\nPot = compiled_class('Pot', __init__='__init__(self: lib.Pot, {}: int) -> None')"
    project.write("lib.pyi", "def f(a: int) -> int: ...")
    module = project.module("lib", source.format("lid"))
    assert [str(overloads(each)[0]) for each in (module.f, module.Pot)] == [
        "(a: int) -> int",
        "(lid: int)",
    ]
    project.write("lib.pyi", "def f(name: str) -> int: ...")
    assert str(overloads(module.f)[0]) == "(name: str) -> int"
    overloads(module.Pot)
    project.write("lib.py", (project.root / "lib.py").read_text().replace("lid", "handle"))
    assert str(overloads(importlib.reload(module).Pot)[0]) == "(handle: int)"
