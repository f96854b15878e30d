"""Any docstring can be split. ``sources/test_binders.py`` has the shapes that binders write."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sphinxext_overloads import overloads
from support import strategies
from support.natives import function


@given(
    strategies.junk,
    st.sampled_from(
        ["f(", "f(a: ", "f(a=", "f() -> ", "f(*args, **kwargs)\nOverloaded function.\n\n1. f("]
    ),
)
@pytest.mark.filterwarnings("error")
def test_any_docstring_is_read_without_a_fault(text, start):
    docstring = (start + text).replace("\0", "").encode(errors="replace").decode()
    assert all(str(form).startswith("(") for form in overloads(function("f", docstring)))
