"""The forms of the real PyTorch wheel, held to its schemas and to real calls."""

import ast
import doctest
import inspect
import json
import re
import shutil
import typing
from collections.abc import Sequence
from numbers import Number
from unittest import mock
from unittest.mock import create_autospec

import pytest
import torch
from torch.overrides import TorchFunctionMode

from real.torch_oracle import PACKAGED, by_hand, generated, natives
from sphinxext_overloads import overloads, signature, signatures
from sphinxext_overloads._display.joining import join_forms
from sphinxext_overloads._registry.registry import DEFAULT
from sphinxext_overloads._registry.unwrap import resolve_callable
from sphinxext_overloads.sources._torch.catalogue import Catalogue
from support import ROOT

NATIVES = natives()
TENSOR = torch.ones(2)
TYPES = {
    "Tensor": "Tensor",
    "Scalar": "Number",
    "int": "int",
    "SymInt": "int",
    "float": "float",
    "bool": "bool",
    "str": "str",
    "ScalarType": "torch.dtype",
    "Layout": "torch.layout",
    "Device": "torch.device | str | int",
    "MemoryFormat": "torch.memory_format",
    "Generator": "Generator",
    "Stream": "Stream",
}
SAMPLES = {
    torch.Tensor: TENSOR,
    Number: 1.5,
    int: 1,
    float: 0.5,
    bool: True,
    str: "cpu",
    type(None): None,
    torch.dtype: torch.float32,
    torch.layout: torch.strided,
    torch.device: torch.device("cpu"),
    torch.memory_format: torch.contiguous_format,
    torch.Generator: torch.Generator(),
    torch.Stream: torch.Stream(),
}


class Parsed(TorchFunctionMode):
    """Under it, torch parses the arguments and runs nothing."""

    def __torch_function__(self, func, types, args=(), kwargs=None):
        return self


def expected_type(argument, is_output):
    kind = str(argument.type)
    if listed := re.fullmatch(r"(\w+)(\??)\[(\d*)\]\??", kind):
        item = TYPES[listed[1]]  # A real call shows that ``Tensor?[]`` takes no None.
        text = f"int | Sequence[{item}]" if item == "int" and listed[3] else f"Sequence[{item}]"
        if is_output and listed[3]:
            text = f"tuple[{', '.join([item] * int(listed[3]))}]"
    else:
        text = TYPES[kind.rstrip("?")]
    return text + " | None" * (kind.endswith("?") or expected_default(argument) is None)


def expected_default(argument):
    text = argument.argument_str().partition("=")[2]
    text = {"at::Reduction::Mean": "1"}.get(text, text).replace("{", "(").replace("}", ",)")
    return ast.literal_eval(text) if text else inspect.Parameter.empty


def expected_form(oracle):
    numbers = torch._C._should_allow_numbers_as_tensors(oracle.name)
    parameters = []
    for index, argument in enumerate(oracle.arguments()):
        name = argument.argument_str(method=oracle.method).partition("=")[0].split()[-1]
        annotation = expected_type(argument, argument is oracle.output_args)
        positional = index < len(oracle.input_args)
        kind = (
            inspect.Parameter.POSITIONAL_OR_KEYWORD
            if positional
            else inspect.Parameter.KEYWORD_ONLY
        )
        widened = "Tensor | Number" if numbers and annotation == "Tensor" else annotation
        parameters.append((name, kind, widened, repr(expected_default(argument))))
    return oracle.deprecated, parameters


def actual_form(form, function, oracle):
    """The form, with the parser's ``None`` where it shows the default that the docstring has."""
    nones = {a.name for each in oracle for a in each.arguments() if expected_default(a) is None}
    parameters = []
    for p in form.parameters:
        default = form.signature.parameters[p.name].default
        is_documented = p.default and f"{p.name}={p.default}" in (function.__doc__ or "").replace(
            '"', "'"
        )
        if (
            p.name in nones
            and is_documented
            and "None" in p.annotation
            and p.name not in ("pin_memory", "requires_grad")
        ):
            default = None
        parameters.append((p.name, p.kind, p.annotation, repr(default)))
    return bool(form.deprecated), parameters


def samples(annotation):
    """A value for each alternative of a type."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin is Sequence:
        return [[value, value] for value in samples(arguments[0])]
    if origin is tuple:
        return [tuple(samples(argument)[0] for argument in arguments)]
    return (
        [v for argument in arguments for v in samples(argument)]
        if origin
        else [SAMPLES[annotation]]
    )


def satisfies(value, annotation):
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (Sequence, tuple):
        return isinstance(value, tuple) and all(satisfies(item, arguments[0]) for item in value)
    if origin:
        return any(satisfies(value, argument) for argument in arguments)
    return isinstance(value, (int, float) if annotation is float else annotation)


def accepts(name, positional, keywords):
    function = NATIVES[name][0] if name in NATIVES else eval(name)
    if name.startswith("torch.Tensor."):
        function = getattr(TENSOR, name.rpartition(".")[2])
    try:
        with Parsed():
            function(*positional, **keywords)
    except TypeError as error:
        return str(error)
    return True


def test_the_census():
    forms = [overloads(function) for function, _ in NATIVES.values()]
    assert (len(forms), sum(map(len, forms)), sum(len(f) > 1 for f in forms)) == (1214, 1610, 282)
    assert sum(bool(form.deprecated) for each in forms for form in each) == 48


def test_every_form_equals_torchgens():
    for name, (function, oracle) in NATIVES.items():
        forms = overloads(function)
        assert sorted(actual_form(form, function, oracle) for form in forms) == sorted(
            map(expected_form, oracle)
        ), name
        assert overloads(name) == forms, name
        assert [bool(f.deprecated) for f in forms] == sorted(bool(f.deprecated) for f in forms), (
            name
        )


def test_every_default_satisfies_its_annotation():
    for name, (function, _) in NATIVES.items():
        for form in overloads(function):
            assert not isinstance(form.signature.return_annotation, str), name
            for p in form.signature.parameters.values():
                assert p.default is p.empty or satisfies(p.default, p.annotation), (name, p)


def calls_of(form):
    """Yield the arguments of calls that try each type of each parameter, and leave each out."""
    real = form.signature.parameters
    choices = {
        p.name: samples(real[p.name].annotation) if p.annotation else [None]
        for p in form.parameters
    }
    usual = {key: values[0] for key, values in choices.items()}
    required = {p.name: usual[p.name] for p in form.parameters if p.required}
    keywords = [p.name for p in form.parameters if not p.by_position]
    yield from (required, usual)
    yield from ({**required, key: usual[key]} for key in keywords)
    yield from ({**usual, key: value} for key in choices for value in choices[key][1:])


def assert_torch_accepts(name, form):
    for values in calls_of(form):
        keywords = dict(values)
        positional = [keywords.pop(p.name) for p in form.positional if p.name in values]
        assert accepts(name, positional, keywords) is True, (name, str(form), values)
        assert accepts(name, [], values) is True, (name, str(form), values)
    if form.spread:
        _, *keywords = next(calls_of(form)).items()
        assert accepts(name, [4, 1, 1], dict(keywords)) is True, name


@pytest.mark.filterwarnings("ignore:This overload")
def test_torch_accepts_every_form_by_position_and_by_keyword():
    for name, (function, _) in NATIVES.items():
        for form in overloads(function):
            assert_torch_accepts(name, form)


def takes(form, values):
    real = form.signature.parameters
    if not {p.name for p in form.parameters if p.required} <= set(values) <= set(real):
        return False
    annotations = {
        key: real[key].annotation for key in values if real[key].annotation is not real[key].empty
    }
    return all(type(values[key]) in map(type, samples(each)) for key, each in annotations.items())


def test_a_joined_box_takes_exactly_the_calls_of_its_forms():
    count = 0
    for name in {*NATIVES, *by_hand()}:
        for joined, forms in join_forms(resolve_callable(DEFAULT, name).entry).items():
            if len(forms) == 1:
                continue
            count += 1
            assert_torch_accepts(name, joined)
            for values in calls_of(joined):
                assert any(takes(form, values) for form in forms), (name, values)
            for values in (each for form in forms for each in calls_of(form)):
                # ``async`` can be passed only by position, where it is ``non_blocking``.
                values = {key.replace("async", "non_blocking"): v for key, v in values.items()}
                assert takes(joined, values), (name, values)
    assert count == 34


@pytest.mark.parametrize(
    ("name", "starts"),
    [
        ("Tensor.divide", ["(other: Tensor | Number, *, rounding_mode: str | None = None)"]),
        ("randn", ["(size: Sequence[int], *, generator: Generator | None = None,"]),
        ("arange", ["(end:", "(start: Number, end: Number, step"]),
        ("eye", ["(n: int, *", "(n: int, m: int"]),
        ("Tensor.scatter_", ["(dim"] * 4),
        ("Tensor.copy_", ["(other: Tensor, non_blocking"]),
        ("linspace", ["(start: Number, end: Number", *["(start"] * 3]),
        ("nan_to_num", ["(input: Tensor, nan: float | None = 0.0"]),
        (
            "zeros_like",
            ["(input: Tensor, *, memory_format: torch.memory_format | None = torch.pre"],
        ),
        ("to_dlpack", ["(data: Tensor, *, dl_device: Sequence[int] | None = None, copy"]),
        ("Tensor.__add__", ["(other: Tensor | Number | complex, /)"]),
        ("distributed.Store.append", ["(key: str, value: str, /)"]),
    ],
)
def test_the_ways_to_call_that_are_shown(name, starts):
    shown = join_forms(resolve_callable(DEFAULT, f"torch.{name}").entry)
    assert [str(form)[: len(start)] for form, start in zip(shown, starts, strict=True)] == starts


def test_a_documented_default_is_not_shown_where_the_text_says_that_none_differs():
    assert "layout: torch.layout | None = None" in str(*overloads(torch.full_like))
    assert "layout: torch.layout | None = torch.strided" in str(*overloads(torch.full))


def test_the_proof_by_call_can_fail():
    assert accepts("torch.Tensor.mul", [], {"other": 2}) is True
    assert accepts("torch.Tensor.mul", [], {"value": 2}) is not True
    assert accepts("torch.mm", [TENSOR, 2], {}) is not True
    assert accepts("torch.Tensor.index_put", [[None], TENSOR], {}) is not True


def test_python_wrappers_keep_their_own_signature():
    wrappers = [function for name, (function, _) in generated().items() if name not in NATIVES]
    assert len(wrappers) == 49
    for function in wrappers:
        assert all(form.origin.source == "typing.overload" for form in overloads(function))
    assert signatures(torch.norm) == (inspect.signature(torch.norm),)


def test_aliases_and_inherited_methods():
    assert overloads(torch.nn.functional.conv2d) == overloads(torch.conv2d) != ()
    assert (
        overloads("torch.nn.Parameter.add")
        == overloads(TENSOR.add)
        == overloads(torch.Tensor.add)
        != ()
    )
    assert overloads(torch.nn.functional.logsigmoid)[0].parameters[0].name == "input"


def test_origins_point_at_the_schema():
    for form in overloads(torch.add) + overloads(torch.linalg.pinv):
        with open(form.origin.file) as file:
            assert re.match(
                r"- (func|name): (add|linalg_pinv)\b", file.readlines()[form.origin.line - 1]
            )


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (
            torch.max,
            [
                "Returns the maximum value of all",
                "Returns a namedtuple",
                "See :func:`torch.maximum`",
            ],
        ),
        (
            torch.normal,
            [
                "Returns a tensor",
                "Similar to the function above, but the means are",
                "Similar to the function above, but the standard",
                "Similar to the function above, but the means and",
            ],
        ),
        (
            torch.Tensor.to,
            [
                "Returns a Tensor with the specified :attr:`dtype`",
                "Returns a Tensor with the specified :attr:`device`",
                "Returns a Tensor with same",
            ],
        ),
    ],
)
def test_prose_goes_with_its_form(function, expected):
    assert [
        form.doc[: len(start)] for form, start in zip(overloads(function), expected, strict=True)
    ] == expected


def test_prose_stays_off_forms_that_it_does_not_describe():
    assert [bool(form.doc) for form in overloads(torch.bernoulli)] == [True, False]
    assert [bool(form.doc) for form in overloads(torch.add)] == [True, False]


def test_what_torch_binds_with_pybind11_has_its_stubs_names():
    first, second = overloads(torch.distributed.Store.wait)
    assert str(first) == "(keys: Sequence[str], /) -> None"
    assert str(second) == "(keys: Sequence[str], timeout: datetime.timedelta, /) -> None"
    assert first.doc.startswith("Waits for each key")
    assert first.doc != second.doc


def test_registered_operators():
    library = torch.library.Library("kiln", "DEF")
    library.define("fire(Tensor load, int[2] size=[1,2], *, ScalarType? dtype=None) -> Tensor[]")
    library.define(
        "fire.named(Tensor(a!) load, str glaze='a, b', Dict(str, int)? extra=None) -> (Tensor, int)"
    )
    expected = [
        "(load: Tensor, size: int | Sequence[int] = (1, 2), *, dtype: torch.dtype | None = None) -> list[Tensor]",
        "(load: Tensor, glaze: str = 'a, b', extra: dict[str, int] | None = None) -> tuple[Tensor, int]",
    ]
    assert list(map(str, overloads("torch.ops.kiln.fire"))) == expected
    assert list(map(str, overloads(torch.ops.kiln.fire.named))) == expected[1:]

    @torch.library.custom_op("kiln::cool", mutates_args=())
    def cool(load: torch.Tensor, hours: float = 2.0) -> torch.Tensor:
        return load.clone()

    assert list(map(str, overloads(cool))) == ["(load: Tensor, hours: float = 2.0) -> Tensor"]


def test_every_operator_in_torch_reads_with_its_own_names():
    from sphinxext_overloads._model import Origin
    from sphinxext_overloads.sources._torch.operators import operator_form

    for schema in torch._C._jit_get_all_schemas():
        form = operator_form(str(schema), Origin())
        assert [p.name for p in form.parameters if not p.stars] == [
            a.name for a in schema.arguments
        ], schema


def test_merged_signatures():
    assert (
        str(signature(torch.eq))
        == "(input: Tensor, other: Tensor | Number, *, out: Tensor | None = None) -> Tensor"
    )
    assert signature(torch.eq).parameters["input"].annotation is torch.Tensor
    assert signature(torch.add) == signatures(torch.add)[0]
    signature(TENSOR.view).bind(4, 1)
    signature(TENSOR.view).bind(size=(4, 1))


def test_inspect_help_and_mock(installed):
    import pydoc

    for name, (function, _) in NATIVES.items():
        assert inspect.signature(function) == signature(function), name
        text = re.sub(r"\s", "", pydoc.render_doc(function, renderer=pydoc.plaintext)).replace(
            ",)", ")"
        )
        for form in join_forms(resolve_callable(DEFAULT, name).entry):
            assert text.count(re.sub(r"\s", "", f"{function.__name__}{form}")) == 1, name
    fake = create_autospec(torch.mm)
    fake(TENSOR, mat2=TENSOR)
    with pytest.raises(TypeError):
        fake(TENSOR, other=TENSOR)


def test_check_finds_drift_and_raises_no_false_alarm(command):
    status, output, _ = command("check", "torch", "--json")
    findings = json.loads(output)["findings"]
    wrong = {
        (f["name"], f["about"].split()[0]): f["suggestion"]
        for f in findings
        if f["code"] == "unknown-parameter"
    }
    assert status == 1
    assert wrong["torch.Tensor.mul", "value"] == "other"
    assert wrong["torch.Tensor.take", "indices"] == "index"
    assert wrong["torch.linalg.pinv", "A"] == wrong["torch.add", "self"] == "input"
    # The stub has only one of the two forms of floor_divide, but that one takes the calls of both.
    assert "torch.floor_divide" not in {f["name"] for f in findings if f["code"].startswith("stub")}
    assert not {parameter for _, parameter in wrong} & {"axis", "keepdims"}
    for (name, parameter), right in wrong.items():
        forms = overloads(name)
        assert forms[0].origin.source in ("aten", "pybind11", "PyTorch"), name
        if forms[0].origin.source == "aten":
            for form in forms:
                values = {
                    p.name: samples(p.annotation)[0] for p in form.signature.parameters.values()
                }
                assert accepts(name, [], values) is True
                for meant in [right] if right in values else [*values, None]:
                    attempt = {key: value for key, value in values.items() if key != meant}
                    assert (
                        accepts(name, [], {**attempt, parameter: values.get(meant, TENSOR)})
                        is not True
                    ), (name, parameter)
        elif forms[0].origin.source == "pybind11":
            # These run when their arguments fit. pybind11 lists the names it takes when they do not.
            with pytest.raises(TypeError, match="incompatible") as refusal:
                eval(name)(**{parameter: None})
            assert not re.search(
                rf"[( ]{parameter}: ", str(refusal.value).partition("Invoked with")[0]
            ), name


def test_the_manuals_example():
    assert doctest.testfile(str(ROOT / "docs" / "pytorch.rst"), module_relative=False) == (0, 3)


def test_a_mock_takes_numpy_names_and_deprecated_forms(installed):
    with mock.patch("torch.sum", autospec=True) as total, mock.patch("torch.add", autospec=True):
        torch.sum(TENSOR, axis=0)
        torch.sum(x=TENSOR, dim=0, keepdims=True)
        torch.add(TENSOR, 2, TENSOR)
        with pytest.raises(TypeError):
            torch.sum(TENSOR, axes=0)
    total.assert_any_call(TENSOR, axis=0)


def test_a_call_with_its_defaults_applied_is_still_taken():
    for name, (function, _) in NATIVES.items():
        merged = signature(
            getattr(TENSOR, function.__name__) if name.startswith("torch.Tensor.") else function
        )
        for form in overloads(function):
            values = {
                p.name: samples(p.annotation)[0]
                for p in form.signature.parameters.values()
                if p.default is p.empty
            }
            positional = [values.pop(p.name) for p in form.positional if p.required]
            bound = merged.bind(*positional, **values)
            bound.apply_defaults()
            assert accepts(name, bound.args, bound.kwargs) is True, (name, str(form))


def test_the_prose_reaches_every_form_that_it_describes():
    bare = [
        name
        for name, (f, _) in NATIVES.items()
        if f.__doc__ and not all(form.doc or form.deprecated for form in overloads(f))
    ]
    assert bare == ["torch.bernoulli"], "its form with p is another distribution than the prose's"
    assert [form.doc[:12] for form in overloads(torch.any)] == [
        "Tests if any",
        "For each row",
        "For each row",
    ]


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("linalg.tensorsolve", "In this text, `A` is `input` and `B` is `other`."),
        ("where", "In this text, `input` also stands for `self`."),
        ("Tensor.where", "In this text, `y` is `other`."),
        ("hsplit", "In this text, `indices_or_sections` is `sections` or `indices`."),
    ],
)
def test_the_text_stays_and_a_line_explains_its_names(command, name, line):
    assert line in command("show", f"torch.{name}")[1]
    assert "\n    A (Tensor): tensor of shape" in overloads(torch.linalg.pinv)[0].doc


@pytest.mark.parametrize("name", ["add", "max", "randn", "linspace", "randint", "Tensor.to"])
def test_help_has_every_form_and_the_first_sentence_on_its_first_screen(installed, name):
    import pydoc

    function = pydoc.locate(f"torch.{name}")
    screen = pydoc.render_doc(function, renderer=pydoc.plaintext).splitlines()[:24]
    entry = resolve_callable(DEFAULT, function).entry
    index = next(i for i, line in enumerate(screen) if entry.prose[0][:30] in line)
    calls = [line for line in screen[:index] if line.startswith(f"{function.__name__}(")]
    assert len(calls) >= len(join_forms(entry))


@pytest.mark.filterwarnings("ignore:This overload")
def test_every_deprecated_form_says_what_gives_the_same_result():
    for name, (function, _) in NATIVES.items():
        for form in (form for form in overloads(function) if form.deprecated):
            vectors = ("vec", "input") if "addmv" in name else ("vec1", "vec2")
            receiver = {"input": None} if name.startswith("torch.Tensor.") else {}
            shape = (2, 2, 2) if "baddbmm" in name else (2, 2)
            values = {}
            for key in [*receiver, *(p.name for p in form.positional)]:
                size = (2,) if key in vectors else (2, 2, 2) if "batch" in key else shape
                values[key] = (
                    len(key) if key in ("alpha", "beta", "value") else torch.rand(size) + 1
                )
            if "sspaddmm" in name:
                values |= {key: values[key].to_sparse() for key in ("input", "mat1")}
            advice = re.fullmatch(r"Call (.*) instead\.", form.deprecated)[1]
            copy = {**values, "input": values["input"].clone()}
            new = eval(f"{'input' if receiver else 'torch'}.{advice}", {"torch": torch}, copy)
            assert torch.allclose(function(*values.values()).to_dense(), new.to_dense()), name


def test_an_operators_defaults_read_as_they_were_written():
    assert "eps: float = 1e-05" in str(overloads(torch.ops.aten.layer_norm)[0])
    cpu = torch.device("cpu")
    for number, dtype in enumerate([torch.bfloat16, torch.uint16, torch.float8_e4m3fn, torch.bool]):

        def make(
            x: torch.Tensor, dtype: torch.dtype = dtype, device: torch.device = cpu
        ) -> torch.Tensor: ...

        (form,) = overloads(torch.library.custom_op(f"kiln::make{number}", make, mutates_args=()))
        assert [p.default for p in form.parameters] == [None, str(dtype), "'cpu'"]


def test_a_schema_without_its_generator_gives_the_same_names(tmp_path):
    path = PACKAGED / "ATen" / "native" / "native_functions.yaml"
    whole, alone = Catalogue(str(path)), Catalogue(shutil.copy(path, tmp_path))
    for _, name, declaration in whole.names():
        places = filter(None, ("method", "function", declaration.module))
        for place in places if name[0] != "_" else ():
            assert bool(alone.forms(place, name)) == bool(whole.forms(place, name)), name


def test_the_readmes_help(installed):
    import pydoc

    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1]
    assert shown in pydoc.render_doc(torch.max, renderer=pydoc.plaintext)
