"""The ``types`` of a schema: how it is read, and what it does to a type."""

import pytest

from sphinxext_overloads._registry.type_meanings import meanings_in
from sphinxext_overloads._signatures.tidy import tidy_unless_container
from sphinxext_overloads.sources._schema.document import parse_document

TYPES = """
types:
  Real: float
  Rate: Real
  Key: int | str
  Vec: list
  geo::Door: geo.Door
  "geo::Box<geo::Door, 3>": geo.Doors
  "std::vector<float>": Sequence[float]
  "geo::Hinge":
"""


@pytest.mark.parametrize(
    ("recorded", "shown"),
    [
        ("Real", "float"),
        ("Rate", "float"),
        ("Real const &", "float"),
        ("const geo::Door&", "geo.Door"),
        ("geo::Door *", "geo.Door"),
        ("Real *", "float *"),
        ("Optional[dict[Key, list[Real]]]", "dict[int | str, list[float]] | None"),
        ("Real | None | Key | int", "float | int | str | None"),
        ("Callable[[Real], geo::Door]", "Callable[[float], geo.Door]"),
        ("std::shared_ptr<geo::Door>", "geo.Door"),
        ("std::vector<geo::Door>", "std::vector<geo.Door>"),
        ("Handle< Real > const &", "Handle< float > const &"),
        ("geo::Box< geo::Door,3 > const &", "geo.Doors"),
        ("std::vector< Real > const &", "Sequence[float]"),
        ("Vec[Real]", "list[float]"),
        *[
            (text, text)
            for text in (
                "RealMatrix | UnReal",
                "numbers.Real | Real.Part",
                "ql::Real",
                "geo::Door::Knob",
                "my::geo::Door",
                "geo::Door<int>",
                "geo::Hinge",
                "Key[int]",
                "Literal['Real']",
            )
        ],
    ],
)
def test_whole_names_are_replaced(recorded, shown):
    schema = parse_document("s.yaml", TYPES)
    assert schema.problems == ()
    meanings = meanings_in([schema])
    assert meanings.apply(tidy_unless_container(recorded)) == shown
    assert meanings.apply(recorded) == shown
    assert meanings.apply(shown) == shown


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("B: list[int", "B: 'list[int' is not one Python type"),
        ("B: int, str", "B: 'int, str' is not one Python type"),
        ("B: int |", "B: 'int |' is not one Python type"),
        ("B: a real number", "B: 'a real number' is not one Python type"),
        ("B: '...'", "B: '...' is not one Python type"),
        ("B: [int]", "the meaning of B must be text"),
        ("B const &: int", "'B const &' is not the name of a type"),
        ("B: list[A]", "B: its meaning leads back to B"),
        ("A: str", "A: it already means B, on line 2, which wins"),
        ("B: int: str", "not valid YAML"),
        ('"B: int', "not valid YAML"),
    ],
)
def test_a_faulty_line_loses_only_itself(line, message):
    text = f"types:\n  A: B\n  {line}\n  C: int\noverloads:\n  lib.f: '(x)'\n"
    schema = parse_document("s.yaml", text)
    (problem,) = schema.problems
    assert (problem.line, problem.message[: len(message)]) == (3, message)
    assert {name: meaning.text for name, meaning in schema.types.items()} == {"A": "B", "C": "int"}
    assert list(schema) == ["lib.f"]


def test_only_a_filled_line_needs_format_3():
    assert parse_document("s.yaml", "format: 2\ntypes:\n  'a::B':\n").problems == ()
    schema = parse_document("s.yaml", "format: 2\ntypes:\n  Real: float\n")
    assert [problem.message for problem in schema.problems] == [
        "'types' needs 'format: 3' at the top of the file"
    ]
    assert schema.types == {}


def test_a_circle_through_two_files_changes_nothing():
    files = [parse_document("s.yaml", f"types: {{{line}}}") for line in ("A: B", "B: 'list[A]'")]
    assert meanings_in(files).apply("A") == "A"
