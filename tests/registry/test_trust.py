"""Who may say what: the calling convention, the object's own signature, and two claims."""

import builtins
import inspect
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_overloads import overloads, signature, signatures
from sphinxext_overloads._model import Answer, Found, Rank
from sphinxext_overloads._registry.claims import reconcile
from sphinxext_overloads._registry.registry import DEFAULT
from sphinxext_overloads._registry.unwrap import resolve_callable
from sphinxext_overloads._signatures.parse import parse_signature
from support import strategies
from support.natives import KEYWORDS, NOARGS, ONE, VARARGS, compiled_class, function

OVERLOAD = "from typing import *\n"


def shown(obj):
    return [str(form) for form in overloads(obj)]


def claimed(project, doc, *stubs, flags=KEYWORDS):
    marker = "@overload\n" * (len(stubs) > 1)
    project.write("lib.pyi", OVERLOAD + "".join(f"{marker}def f{each}: ...\n" for each in stubs))
    return project.module("lib", f"f = function('f', {doc!r}, flags={flags})").f


@pytest.mark.parametrize(
    ("flags", "doc", "forms"),
    [
        (ONE, "f(circle: Circle)\nf(rect: Rect)", ["(circle: Circle, /)", "(rect: Rect, /)"]),
        (ONE, "f(a=1, b=2)\nf(a, b)", ["(a, /)"]),
        (NOARGS, "f(copy=True) -> int", ["() -> int"]),
        (VARARGS, "f(a, b=1, *rest, c=2, **more)", ["(a, b=1, /, *rest)"]),
        (VARARGS, "f(a)\nf(a, *, b)", ["(a, /)"]),
        (VARARGS, "f(a)\n--\n\n", ["(a, /)"]),
        (KEYWORDS, "f(a, *, b=1)", ["(a, *, b=1)"]),
    ],
)
def test_the_calling_convention_corrects_a_function_and_a_method(flags, doc, forms):
    assert shown(function("f", doc, flags=flags)) == forms
    assert shown(compiled_class("C", f=doc, flags=flags).f) == forms


def test_one_argument_and_two_overloads_in_a_stub(project):
    native = claimed(project, None, "(circle: int)", "(rect: str)", flags=ONE)
    assert shown(native) == ["(circle: int, /)", "(rect: str, /)"]


def test_the_prose_of_a_form_that_is_ruled_out_stays():
    entry = resolve_callable(
        DEFAULT, function("f", "f(a)\n    One.\nf(a, b)\n    Two.", flags=ONE)
    ).entry
    assert (list(map(str, entry.forms)), entry.prose) == (["(a, /)"], ["Two.", "One."])


def test_what_cpython_derives_from_the_flags_comes_last():
    derived = ["(object, /)"] if sys.version_info >= (3, 13) else []
    native = function("f", "Prose.", flags=ONE)
    assert shown(native) == list(map(str, signatures(native))) == derived


def test_pythons_own_functions():
    assert not any(
        p.by_keyword for each in (getattr, str.find) for f in overloads(each) for p in f.parameters
    )
    assert [p.name for p in overloads(getattr)[0].parameters] == ["object", "name", "default"]


def test_another_interpreter_goes_on_without_the_convention(monkeypatch):
    native = function("f", "f(a)", flags=VARARGS)
    monkeypatch.setattr(sys.implementation, "name", "pypy")
    assert shown(native) == ["(a)"]


def test_a_schema_is_taken_at_its_word(project):
    project.write("lib/overloads.yaml", "overloads: {lib.f: '(a)'}")
    assert shown(project.module("lib/__init__", "f = function('f', flags=VARARGS)").f) == ["(a)"]


def test_an_objects_own_signature_outranks_its_docstring():
    ufunc = compiled_class("ufunc", __call__=None)()
    vars(ufunc).update(
        __name__="gamma",
        __doc__="gamma(z, out=None)\n\nIt.",
        __signature__=inspect.signature(lambda x, /, *, where=...: 0),
    )
    assert [(str(form), form.doc) for form in overloads(ufunc)] == [("(x, /, *, where=...)", "It.")]
    assert overloads(ufunc)[0].signature.parameters["where"].default is ...


def test_a_docstring_names_what_kwargs_take_and_defaults_that_are_not_known():
    ufunc = compiled_class("ufunc", __call__=None)()
    held = signature(function("f", "f(a, b=<unrepresentable>, **kw)\n--\n\n"))
    vars(ufunc).update(__name__="f", __doc__="f(x, b=1, deep=True)", __signature__=held)
    assert shown(ufunc) == ["(a, b=1, *, deep=True, **kw)"]


@pytest.mark.parametrize(
    ("text_signature", "line", "form"),
    [
        ("(indices, /, axis=None)", "(indices, axis=None)", "(indices, axis=None)"),
        ("(axis=None, keep=False)", "(axis=None, *, keep=True)", "(axis=None, *, keep=True)"),
        (
            "(array, /, axis=0, **kwargs)",
            "(array, axis=0, initial=1)",
            "(array, axis=0, initial=1)",
        ),
        ("(a, b=1)", "(a)", "(a, b=1)"),
        # The line names a parameter that the text signature has no place for.
        ("(a, /, b=1)", "(x, b=1)", "(a, /, b=1)"),
    ],
)
def test_the_docstrings_line_leads_the_text_signature(text_signature, line, form):
    native = function("f", f"f{text_signature}\n--\n\nf{line}\n\nIt.")
    assert [(str(each), each.doc) for each in overloads(native)] == [(form, "It.")]


def test_a_text_signature_is_no_further_form_of_several_lines():
    native = function("f", "f(*shape, **kw)\n--\n\nf(rows)\nf(rows, columns)")
    assert shown(native) == ["(rows)", "(rows, columns)"]


def test_the_signature_for_programs_binds_the_calls_of_every_claim(project):
    doc = "f(a, /, b=1, c=2)\n--\n\nf(a, b=1, *, c=2)"
    merged = signature(claimed(project, doc, "(a: int, b: int = 1, c: int = 2, **more: int)"))
    assert str(merged) == "(a: int, b: int = 1, *, c: int = 2)"
    for args, keywords in (((), {"a": 1}), ((1, 2, 3), {}), ((1,), {"other": 1})):
        assert merged.bind(*args, **keywords).arguments
    with pytest.raises(TypeError):
        merged.bind(1, 2, 3, 4)


def test_a_metaclass_with_parameters_of_its_own_decides_the_call(kiln):
    class Opening(type):
        def __call__(cls, path): ...

    class Passing(type):
        def __call__(cls, *args, **kwargs): ...

    assert shown(Opening("File", (kiln.Load,), {})) == ["(path)"]
    assert shown(Passing("Same", (kiln.Load,), {})) == shown(kiln.Load) != []
    assert shown(Opening("Plain", (), {})) == []


def test_a_real_ellipsis_is_not_an_unknown_default(project):
    project.write("lib.pyi", "def f(axis: int = 0, pot: object = 1) -> int: ...")
    record = r"('def f(axis: int = ..., pot: object = \\0) -> int', None, (object(),))"
    native = project.module("lib", f"f = nanobind_function('f', {record})").f
    assert shown(native) == ["(axis: int = ..., pot: object = 1) -> int"]


@pytest.mark.parametrize(
    ("doc", "stubs", "forms"),
    [
        ("f(item, /)", ["(value: int) -> None"], ["(item: int, /) -> None"]),
        ("f(m=8, /)", ["(m: int = ...) -> int"], ["(m: int = 8, /) -> int"]),
        (
            "f(a, *, b=1)",
            ["(a: int, b: int = 2, c: int = 3)"],
            ["(a: int, *, b: int = 1)"],
        ),
        ("f(a, b=1, c=2)", ["(a: int, /, c: int = 2)"], ["(a: int, b=1, c: int = 2)"]),
        ("f(a, b)", ["(a: int, *, b: int = 1)"], ["(a: int, b: int)"]),
        (
            "f(a, c=1)",
            ["(a: int, b: int = 0, c: int = 1)"],
            ["(a: int, c: int = 1)"],
        ),
        ("f(a, **kw)", ["(a: int, b: int = 0)"], ["(a: int, **kw)"]),
        ("f(a)", ["(a: int, b: int = 0, /, *rest: int, **kw: int)"], ["(a: int)"]),
        ("f(a)", ["(a: int, b: int)"], ["(a: int)"]),
        (
            "f(a, b=1, c=2)",
            ["(a: int, b: int = 1, c: int = 2)", "(a: str, *, c: str = 2)"],
            ["(a, b=1, c=2)"],
        ),
        ("f(a: Shape) -> Shape", ["(a: Circle) -> Circle"], ["(a: Shape) -> Shape"]),
        ("f(a: list) -> object", ["(a: list[int]) -> str"], ["(a: list[int]) -> str"]),
        ("f(a, *, b=1)\n--\n\n", ["(a: str)"], ["(a: str, *, b=1)"]),
        ("f(a, *, b=1)\n--\n\n", ["(a: str, c: int)"], ["(a, *, b=1)"]),
        ("f(a=1, b=2)", ["(a: int)", "(*, b: str)"], ["(a=1, b=2)"]),
        ("f([a])", ["()", "(a: int)"], ["(a=...)"]),
        ("f(a: list) -> dict", ["(a: _Items) -> Incomplete"], ["(a: list) -> dict"]),
        ("f(b, a)", ["(a: int, b: str)"], ["(b: str, a: int)"]),
        ("f(a[, b])", ["(a: int, b: int)"], ["(a: int, b: int = ...)"]),
        (
            "f(key, default=None)",
            ["(key: str) -> int", "(key: str, default: T) -> T"],
            ["(key: str, default=None)"],
        ),
        ("f(size)", ["(size: int)", "(path: str)"], ["(size)"]),
        (
            "f(circle: Circle)\nf(rect: Rect)",
            ["(shape: Shape) -> float"],
            ["(circle: Circle) -> float", "(rect: Rect) -> float"],
        ),
        ("f(a)\nf(a, b)", ["(a: int, b: int = ...)"], ["(a: int)", "(a: int, b: int)"]),
        ("f(a)\nf(x, y, z)", ["(a: int)"], ["(a: int)", "(x, y, z)"]),
        ("f(size)", ["(*size: int)"], ["(size)"]),
        ("f(a, b=1)", ["(*args, **kwargs)"], ["(a, b=1)"]),
        (
            "f(target=None weight=None)\n--\n\n",
            ["(target=None, weight=None)"],
            ["(target=None, weight=None)"],
        ),
    ],
)
def test_the_docstrings_word_stays_and_the_stub_adds_to_it(project, doc, stubs, forms):
    assert shown(claimed(project, doc, *stubs)) == forms


def test_where_they_name_a_parameter_differently_either_name_binds(project):
    merged = signature(claimed(project, "f(item, times=1)", "(value: int, count: int = 1)"))
    assert str(merged) == "(item: int, times: int = 1)"
    for keywords in ({"item": 1}, {"value": 1}, {"value": 1, "times": 2}, {"item": 1, "count": 2}):
        bound = merged.bind(**keywords)
        assert bound.arguments == keywords
    with pytest.raises(TypeError):
        merged.bind(item=1, value=1)


@given(
    st.lists(strategies.forms(), min_size=1, max_size=3),
    st.lists(strategies.forms(), min_size=1, max_size=3),
)
def test_any_two_claims_give_forms_that_read_back_and_lose_no_name(stub, docstring):
    lines = Answer(Rank.DOCSTRING, Found(tuple(docstring)))
    forms, _ = reconcile(lines, Answer(Rank.STUB, Found(tuple(stub))))
    for form in forms:
        assert parse_signature(str(form)).parameters == form.parameters
        assert len({p.name for p in form.parameters}) == len(form.parameters)
    assert {p.name for form in forms for p in form.parameters} >= {
        p.name for form in lines.forms for p in form.parameters
    }


def test_nothing_is_raised_that_the_manual_does_not_name():
    class Touchy(type):
        @property
        def __signature__(cls):
            raise KeyError

    evaluates = function("f", "f(a=sys.no_such_name)\n--\n\n")
    assert list(map(str, signatures(evaluates))) == ["(a=sys.no_such_name)"]
    for obj in (Touchy("C", (), {}), 3, "builtins.__doc__", builtins):
        assert signatures(obj) == ()
        with pytest.raises(ValueError, match="no signature"):
            signature(obj)


@pytest.mark.parametrize(
    ("stub", "form"), [("listnos: int", "(listnos: int)"), ("list_nos: int", "(listnos)")]
)
def test_a_proxys_own_parameters_outrank_a_stub(project, stub, form):
    project.module("_lib", "pose_as_binary()\nf = function('f')")
    project.write("lib.pyi", f"def f({stub}): ...")
    source = "import _lib\n_swig_repr = None\ndef f(listnos):\n    return _lib.f(listnos)"
    assert shown(project.module("lib", source).f) == [form]
