"""Binders that Microsoft's compiler has built give the same forms as on Linux."""

import pytest

from sphinxext_overloads import overloads
from sphinxext_overloads._signatures.tidy import tidy_type
from support.natives import function


def boost(line, declaration):
    doc = f"\nf{line} :\n    Of f.\n\n    C++ signature :\n        {declaration}"
    (form,) = overloads(function("f", doc))
    return str(form), form.doc


def test_the_false_name_of_an_object_is_found_after_the_word_class():
    declaration = "void f(class boost::python::api::object)"
    assert boost("( (Options)a) -> None", declaration) == ("(a: object) -> None", "Of f.")


@pytest.mark.parametrize(
    "result",
    ["_vectunsigned int", "_vectstruct geo::Door", "_listclass std::vector<int,Pot<int> >"],
)
def test_a_result_with_spaces_in_its_name_is_no_text(result):
    assert boost(f"( (int)a) -> {result}", "void f(int)") == (f"(a: int) -> {result}", "Of f.")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("__int64", "int"),
        ("unsigned __int64", "int"),
        ("char const * __ptr64", "str"),
        ("class geo::Door * __ptr64", "geo::Door"),
        ("class geo::Door const & __ptr64", "geo::Door"),
        ("std::function<void __cdecl(__int64)>", "Callable[[int], None]"),
    ],
)
def test_the_compilers_own_words_are_translated(written, shown):
    assert tidy_type(written) == shown
