"""The tree of a type, the relation between two types, and the alignment of two forms."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_overloads import overloads
from sphinxext_overloads._model import Overload
from sphinxext_overloads._model.copying import copy_with
from sphinxext_overloads._registry.registry import DEFAULT
from sphinxext_overloads._registry.unwrap import resolve_callable
from sphinxext_overloads._signatures.align import align
from sphinxext_overloads._signatures.parse import parse_signature
from sphinxext_overloads._signatures.relation import Relation, relation
from sphinxext_overloads._signatures.type_parser import parse_type, type_of
from sphinxext_overloads._signatures.types import display
from support import strategies

MIRROR = {Relation.WIDER: Relation.NARROWER, Relation.NARROWER: Relation.WIDER}
LEAVES = st.sampled_from(
    [
        *"int float str bytes None object Any list Sequence os.PathLike Callable".split(),
        *"Point geo.Point geo.a.Point geo.b.Point geo._core.Point geo::Door".split(),
        *("Literal['a']", "Literal['a', 'b', 1]", "numpy.ndarray[float32[m, 3]]", "not a type"),
    ]
)


def compound(inner):
    pairs = st.tuples(inner, inner)
    return st.one_of(
        pairs.map(" | ".join),
        pairs.map(lambda pair: "dict[{}, {}]".format(*pair)),
        pairs.map(lambda pair: "Callable[[{}], {}]".format(*pair)),
        *(inner.map(each.format) for each in ("list[{}]", "tuple[{}, ...]", "Optional[{}]")),
    )


types = st.recursive(LEAVES, compound, max_leaves=5).map(parse_type)


@given(types)
def test_a_type_is_the_same_as_itself(tree):
    assert relation(tree, tree) is Relation.SAME


@given(types, types)
def test_the_relation_mirrors_when_its_arguments_are_swapped(one, other):
    forward = relation(one, other)
    assert relation(other, one) is MIRROR.get(forward, forward)


@given(types)
def test_the_display_text_reads_back_as_the_same_type(tree):
    assert relation(parse_type(display(tree)), tree) is Relation.SAME


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("typing.Optional[typing.List[int]]", "std::optional<std::vector<long>>", "SAME"),
        ("list[lib.Point]", "list[Point]", "SAME"),
        ("geo._core.Point", "geo.Point", "SAME"),
        ("int | str", "int", "WIDER"),
        ("object", "geo.Point", "WIDER"),
        ("list[int]", "list", "NARROWER"),
        ("Literal['a']", "Literal['a', 'b']", "NARROWER"),
        ("int", "str | None", "DISJOINT"),
        ("tuple[int, int]", "tuple[int, int, int]", "DISJOINT"),
        ("int | str", "str | bytes", "UNKNOWN"),
        ("g.a.Point", "g.b.Point", "UNKNOWN"),
        ("geo::Door", "int", "UNKNOWN"),
        ("not a type", "object", "UNKNOWN"),
    ],
)
def test_the_relation_of_two_types(one, other, expected):
    assert relation(parse_type(one), parse_type(other)) is Relation[expected]


def test_text_that_is_no_type_stays_as_it_is():
    assert display(parse_type("array of 3 or 4 floats")) == "array of 3 or 4 floats"


@pytest.fixture
def fire(project):
    line = "fire(self: lib.Kiln, hours: typing.SupportsInt, other: lib.Kiln) -> None"
    return project.module("lib", f"Kiln = compiled_class('Kiln', fire={line!r})").Kiln.fire


def test_an_entry_keeps_what_the_binder_recorded(fire):
    (form,) = resolve_callable(DEFAULT, fire).entry.forms
    trees = [type_of(parameter.annotation) for parameter in form.parameters]
    assert str(form) == "(hours: int, other: Kiln) -> None"
    assert [(tree.name, tree.recorded) for tree in trees] == [
        ("int", "typing.SupportsInt"),
        ("lib.Kiln", "lib.Kiln"),
    ]


def test_the_public_records_hold_plain_text(fire):
    (form,) = overloads(fire)
    assert {type(form.returns), *(type(p.annotation) for p in form.parameters)} == {str}
    assert pickle.loads(pickle.dumps(form)) == form


@pytest.mark.parametrize(
    ("left", "right", "pairs"),
    [
        ("(a, b, c)", "(x, c, b)", "a:x b:b c:c"),
        ("(arg0, arg1, /)", "(arg1, size, /)", "arg0:arg1 arg1:size"),
        ("(a, *rest, k, **more)", "(a, *args, **kwargs)", "a:a rest:args more:kwargs"),
        ("(*, a)", "(*, b)", ""),
    ],
)
def test_parameters_go_together_by_name_and_then_by_place(left, right, pairs):
    aligned = align(parse_signature(left), parse_signature(right))
    assert " ".join(f"{ours.name}:{theirs.name}" for ours, theirs in aligned) == pairs


@given(strategies.forms(), strategies.forms())
def test_the_alignment_mirrors_when_the_forms_are_swapped(left, right):
    assert {(b, a) for a, b in align(left, right)} == set(align(right, left))


def test_a_misspelt_field_is_an_error():
    with pytest.raises(TypeError, match="'retruns'"):
        copy_with(Overload(), retruns="int")


def test_a_stub_lends_names_to_forms_that_differ_inside_a_container(project):
    doc = (
        "draw(*args, **kwargs)\nOverloaded function.\n\n"
        "1. draw(arg0: list[lib.Point]) -> None\n\n2. draw(arg0: list[lib.Line]) -> None\n"
    )
    stub = """
        from typing import overload
        from typing_extensions import deprecated
        @overload
        def draw(points: list[Point]) -> None: ...
        @overload
        @deprecated("Join them.")
        def draw(lines: list[Line]) -> None: ...
    """
    project.write("lib.pyi", stub)
    draw = project.module("lib", f"draw = function('draw', {doc!r})").draw
    assert [(form.parameters[0].name, form.deprecated) for form in overloads(draw)] == [
        ("points", None),
        ("lines", "Join them."),
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [("(bool)", "bool"), ("(bool,)", "tuple[bool]"), ("((int, str))", "tuple[int, str]")],
)
def test_parentheses_make_a_tuple_only_with_a_comma(text, shown):
    assert display(parse_type(text)) == shown
