"""The line that says which parameter a wrong name in the text means."""

from sphinxext_overloads._display.blocks import Block, explain_names
from sphinxext_overloads._model import Entry
from sphinxext_overloads._signatures.parse import parse_signature


def test_each_wrong_name_is_explained_in_whatever_order_the_text_lists_them():
    form = parse_signature("(input, other)")
    entry = Entry("lib.f", "function", names_in_text=(("input", "A"), ("other", "B")))
    block = Block([], "Args:\n    B: The second.\n    A: The first.", forms=[form])
    assert explain_names(entry, block) == {"A": ["input"], "B": ["other"]}
