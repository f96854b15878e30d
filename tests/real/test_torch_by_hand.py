"""What PyTorch binds by hand: each form is held to its parser, by real calls."""

import contextlib
import re

import pytest
import torch
from torch.overrides import TorchFunctionMode

from real.torch_oracle import by_hand
from sphinxext_overloads import overloads

BY_HAND = by_hand()
PARSED = {
    name: obj
    for name, obj in BY_HAND.items()
    if any(p.by_keyword for form in overloads(obj) for p in form.parameters)
}
#: The parser's complaints. Any other error comes after it has taken the arguments.
REFUSAL = re.compile(
    r"invalid combination|unexpected keyword|missing \d+ required|takes .*(positional|keyword|no) argument|argument '\w+'.* must be|multiple values"
)
BY_NAME = {
    "device_type": "cpu",
    "type": "cpu",
    "callable": max,
    "cls": torch.Tensor,
    "buffer": bytearray(8),
    "index": 0,
    "dim": 0,
}


class Parsed(TorchFunctionMode):
    def __torch_function__(self, func, types, args=(), kwargs=None):
        return self


def sample(parameter):
    kind = (parameter.annotation or "").partition(" |")[0]
    values = {
        "Tensor": torch.ones(2),
        "Storage": torch.ones(2).untyped_storage(),
        "Number": 1,
        "int": 1,
        "bool": False,
        "Sequence[int]": [2],
        "torch.dtype": torch.float32,
        "torch.device": torch.device("cpu"),
        "torch.layout": torch.strided,
        "torch.memory_format": torch.contiguous_format,
    }
    return values[kind] if kind in values else BY_NAME.get(parameter.name, [0])


def refusal(name, *positional, **keywords):
    """The parser's message if it refuses the call."""
    function = (
        getattr(torch.ones(2), name.rpartition(".")[2])
        if name.startswith("torch.Tensor.")
        else BY_HAND[name]
    )
    # Some dispatch before they parse, and others parse only after it: try both.
    for mode in (Parsed(), contextlib.nullcontext()):
        try:
            with mode:
                function(*positional, **keywords)
        except Exception as error:
            if isinstance(error, TypeError) and REFUSAL.search(str(error)):
                return str(error)
    return None


@pytest.fixture(autouse=True)
def global_state():
    dtype = torch.get_autocast_dtype("cpu")
    yield
    torch.set_autocast_dtype("cpu", dtype)
    torch.set_anomaly_enabled(False, True)


def test_every_one_has_forms_unless_it_takes_anything_or_cannot_be_read():
    assert [name for name, obj in BY_HAND.items() if not overloads(obj)] == [
        "torch.nn.functional.has_torch_function_variadic",
    ]
    assert (len(BY_HAND), len(PARSED)) == (109, 63)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", PARSED)
def test_the_parser_takes_every_form_by_position_and_by_keyword(name):
    for form in overloads(name):
        for values in (
            {p.name: sample(p) for p in form.parameters if p.required},
            {p.name: sample(p) for p in form.parameters},
        ):
            assert refusal(name, **values) is None, str(form)
            positional = [values.pop(p.name) for p in form.positional if p.name in values]
            assert refusal(name, *positional, **values) is None, str(form)
        assert refusal(name, *positional, **values, no_such_keyword=1), str(form)
        assert not form.spread or refusal(name, 2, 3) is None


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", PARSED)
def test_no_form_is_missing_from_those_that_the_parser_lists(name):
    """Where it has several, it lists those that are neither hidden nor deprecated."""
    message = refusal(name, *[object()] * 12) or refusal(name, no_such_keyword=1)
    listed = re.findall(r"^ \* \((.*)\)$", message, re.M)
    theirs = sorted(re.findall(r"(\w+)(?: = [^,]+)?(?:,|$)", line) for line in listed)
    ours = sorted(
        [p.name for p in form.parameters] for form in overloads(name) if not form.deprecated
    )
    assert ours == theirs if listed else len(ours) == 1


@pytest.mark.parametrize(
    ("name", "positional", "keywords"),
    [
        ("torch.Tensor.requires_grad_", [], {"mode": True}),
        ("torch.numel", [], {"self": torch.ones(1)}),
        ("torch.finfo", [], {"dtype": torch.float32}),
        ("torch.Tensor.to", [], {"other": torch.ones(1)}),
        ("torch.tensor", [[1], torch.float32], {}),
        ("torch.Tensor.contiguous", [torch.contiguous_format], {}),
        ("torch.Tensor.new_tensor", [[1]], {"layout": torch.strided}),
        ("torch.Tensor.new_tensor", [[1]], {"pin_memory": False}),
        ("torch.Tensor.copy_", [], {"src": torch.ones(2)}),
        ("torch.Tensor.map_", [], {"tensor": torch.ones(2), "callable": max}),
        ("torch.Tensor", [], {"indices": torch.ones(1), "values": torch.ones(1)}),
    ],
)
def test_what_the_stubs_and_docstrings_offer_is_refused_by_torch_and_by_our_forms(
    name, positional, keywords
):
    assert refusal(name, *positional, **keywords)
    for form in overloads(name):
        with pytest.raises(TypeError):
            form.signature.bind(*positional, **keywords)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "torch.Tensor.float",
            ["(*, memory_format: torch.memory_format | None = torch.preserve_format) -> Tensor"],
        ),
        ("torch.Tensor.size", ["(dim: int | None = None) -> Size | int"]),
        (
            "torch.Tensor.nonzero",
            ["() -> Tensor", "(*, as_tuple: bool) -> Tensor | tuple[Tensor, ...]"],
        ),
        (
            "torch.device",
            ["(device: torch.device | str | int)", "(type: str, index: int | None = None)"],
        ),
        ("torch._C.TensorBase", []),
    ],
)
def test_right_values(name, expected):
    assert list(map(str, overloads(name))) == expected


def test_origins_advice_and_aliases():
    assert overloads(torch.Tensor.new_tensor)[0].origin.source == "PyTorch"
    assert overloads(torch.Tensor.cuda)[1].deprecated == "Pass non_blocking in place of async."
    assert [form.parameters for form in overloads(torch.spmm)] == [
        form.parameters for form in overloads(torch.mm)
    ]
