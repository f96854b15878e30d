"""The commonest call of a PyTorch function leads."""

import pytest
import torch

from sphinxext_overloads import overloads


@pytest.mark.parametrize(
    ("function", "required"),
    [
        (torch.rand, ["size"]),
        (torch.randn, ["size"]),
        (torch.randint, ["high", "size"]),
        (torch.arange, ["end"]),
        (torch.max, ["input"]),
        (torch.where, ["condition", "input", "other"]),
        (torch.Tensor.divide, ["other"]),
        (torch.Tensor.to, ["dtype"]),
    ],
)
def test_the_first_form_requires(function, required):
    first_form = overloads(function)[0]
    assert [each.name for each in first_form.parameters if each.required] == required
