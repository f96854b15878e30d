"""Inputs that atheris found, cut down. Each once gave a form that did not read back."""

import pytest

from sphinxext_overloads import OverloadsError, overloads
from sphinxext_overloads.sources._torch.grammar import parse_schema
from support.natives import function


@pytest.mark.parametrize(
    ("docstring", "forms"),
    [
        ("f(a: |int) ->| None", ["(a: int) -> None"]),
        ('f(a: Annotated[ArrayLike, "[2, 2_"])', ['(a: Annotated[ArrayLike, "[2, 2_"])']),
        ('f(a: Annotated[ArrayLike, "$2, 2]"])', ['(a: Annotated[ArrayLike, "$2, 2]"])']),
        ('f(a: T["\n], b: U["x"])', []),
    ],
)
def test_docstrings(docstring, forms):
    assert [str(form) for form in overloads(function("f", docstring))] == forms


@pytest.mark.parametrize(
    "schema",
    [
        "f(? x=None) -> Tensor",
        "f(Ten\0sor self) -> Tensor",
        "f(bool keep=Fal)e) -> Tensor",
        "f(bool keep=Fals[e) -> Tensor",
        "f(Tensor self) -> (Tensor values< Tensor at)",
        "f(Tensor self) -> (%Tensor values, Tensor at)",
        "f(Tensor one Tensor other) -> Tensor",
    ],
)
def test_pytorch_schemas(schema):
    with pytest.raises(OverloadsError):
        parse_schema(schema)
