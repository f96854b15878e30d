"""PyTorch's format, on a small stand-in for the wheel."""

import re
import subprocess
import sys

import pytest

from sphinxext_overloads import overloads
from sphinxext_overloads._registry.registry import Registry
from sphinxext_overloads._registry.unimported import make_unimported_subject

NATIVE = """\
# A comment.
- func: peak(Tensor self) -> Tensor
  variants: function, method

- func: peak.dim(Tensor self, Dimname dim, bool keep=False) -> (Tensor values, Tensor at)
  variants: function, method
  dispatch:
    CPU, CUDA: peak_dim

- func: peak.dim_out(Tensor self, Dimname dim, bool keep=False, *, Tensor(a!) v, Tensor(b!) i) -> (Tensor(a!) values, Tensor(b!) at)

- func: fold(Tensor(a) self, SymInt[] size) -> Tensor(a)
  variants: method

- func: blank(int[2] size=[1,1], *, ScalarType? dtype=long, Layout? layout=None, Device? device=None, bool? pin_memory=None, MemoryFormat order=contiguous_format) -> Tensor

- func: linalg_flat(Tensor A, str mode="a, b", int[2] step=[]) -> Tensor[]
  python_module: linalg

- func: mul(Tensor self, Tensor other) -> Tensor

- func: by_hand(Tensor self) -> Tensor
  variants: method
"""
DEPRECATED = "- name: peak(Scalar low, Tensor self) -> Tensor\n  aten: peak(self)\n"
GENERATOR = '_SKIP_PYTHON_BINDINGS = [\n    "by_.*",  # Bound by hand.\n]\nSKIP_PYTHON_BINDINGS_SIGNATURES = [\n]\nraise SystemExit\n'
EXPECTED = {
    "torch.peak": [
        "(input: Tensor) -> Tensor",
        "(input: Tensor, dim: str, keep: bool = False, *, out: tuple[Tensor, Tensor] | None = None) -> torch.return_types.peak",
        "(low: Number, input: Tensor) -> Tensor",
    ],
    "torch.Tensor.peak": [
        "() -> Tensor",
        "(dim: str, keep: bool = False) -> torch.return_types.peak",
        "(low: Number) -> Tensor",
    ],
    "torch.Tensor.fold": ["(size: Sequence[int]) -> Tensor"],
    "torch.fold": [],
    "torch.blank": [
        "(size: int | Sequence[int] = (1, 1), *, order: torch.memory_format = torch.contiguous_format,"
        " dtype: torch.dtype | None = None, layout: torch.layout | None = None,"
        " device: torch.device | str | int | None = None, pin_memory: bool | None = False,"
        " requires_grad: bool | None = False) -> Tensor"
    ],
    "torch.linalg.flat": [
        "(A: Tensor, mode: str = 'a, b', step: int | Sequence[int] | None = None) -> tuple[Tensor, ...]"
    ],
    "torch.mul": ["(input: Tensor | Number, other: Tensor | Number) -> Tensor"],
    "torch.Tensor.by_hand": [],
}


def packaged(project, native=NATIVE):
    project.write("torchgen/packaged/autograd/deprecated.yaml", DEPRECATED)
    project.write("torchgen/packaged/autograd/gen_python_functions.py", GENERATOR)
    return str(project.write("torchgen/packaged/ATen/native/native_functions.yaml", native))


def shown(registry):
    return {
        n: [str(f) for f in registry.callable(make_unimported_subject(registry, n)).entry.forms]
        for n in EXPECTED
    }


LAYOUTS = {
    "PyTorch's own": NATIVE,
    "quoted": NATIVE.replace(
        "- func: mul(Tensor self, Tensor other) -> Tensor",
        '- func: "mul(Tensor self, Tensor other) -> Tensor"',
    ),
    "wrapped": NATIVE.replace("mul(Tensor self, ", "mul(Tensor self,\n    "),
    "listed": NATIVE.replace("variants: function, method", "variants:\n  - function\n  - method"),
    "reordered": NATIVE.replace(
        "- func: by_hand(Tensor self) -> Tensor\n  variants: method",
        "- variants: method\n  func: by_hand(Tensor self) -> Tensor",
    ),
    "copied from a web page": NATIVE.replace(" ", "\xa0"),
    "Windows": NATIVE.replace("\n", "\r\n").encode("utf-8-sig"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_schemas_become_what_python_accepts(project, layout):
    registry = Registry([packaged(project, LAYOUTS[layout])])
    assert shown(registry) == EXPECTED
    assert registry.user_schema.problems == ()


@pytest.mark.parametrize(
    "entry",
    [
        "- func: odd(Tensor self -> Tensor",
        "- func: odd(Tensor) -> Tensor",
        "- func: [odd",
        "- func: ???",
    ],
)
def test_a_bad_entry_costs_only_itself(project, entry):
    path = packaged(project, NATIVE.replace("# A comment.", entry))
    registry = Registry([path])
    assert shown(registry) == EXPECTED
    assert [(problem.file, problem.line) for problem in registry.user_schema.problems] == [
        (path, 1)
    ]


def test_a_name_with_a_bad_entry_shows_none_of_its_forms(project):
    registry = Registry([packaged(project, NATIVE.replace("    CPU, CUDA", "\tCPU, CUDA"))])
    assert shown(registry) == EXPECTED | {"torch.peak": [], "torch.Tensor.peak": []}
    assert [
        (problem.line, "tab" in problem.message) for problem in registry.user_schema.problems
    ] == [(8, True)]


def test_the_wheel_is_found_and_objects_are_known_by_identity(project):
    path = packaged(project)
    project.write(
        "torch/__init__.py",
        "from ._C import TensorBase\nclass Tensor(TensorBase):\n    def peak(self, wrapped): pass",
    )
    project.module(
        "torch/_C",
        "TensorBase = compiled_class('TensorBase', fold='fold(*shape) -> Tensor\\n\\nFold it.', peak=None)",
    )
    (form,) = overloads("torch.Tensor.fold")
    assert [str(each) for each in form.spellings] == [
        "(size: Sequence[int]) -> Tensor",
        "(*size: int) -> Tensor",
    ]
    assert (form.doc, form.origin.file, form.origin.line) == ("Fold it.", path, 12)
    assert overloads("torch.Tensor.peak") == ()
    assert overloads("torch._C.TensorBase.peak")[-1].deprecated
    assert "torchgen" not in sys.modules


def test_a_project_without_torch_never_reads_or_imports_it(project, kiln):
    packaged(project)
    project.write("torch/__init__.py")
    script = (
        "import sys, sphinxext_overloads as s; s.overloads; seen = []\n"
        "sys.addaudithook(lambda event, args: seen.append(str(args[0])) if event in ('open', 'import') else None)\n"
        "print(len(s.overloads('kiln.fire')), [each for each in seen if 'torch' in each.replace(sys.argv[1], '') and 'dist-info' not in each])"
    )
    code = f"import sys; sys.path[:0] = {sys.path!r}\n{script}"
    done = subprocess.run(
        [sys.executable, "-c", code, project.root], capture_output=True, text=True, check=True
    )
    assert done.stdout == "3 []\n"


@pytest.mark.parametrize(("name", "status"), [("axis", 0), ("axes", 1)])
def test_check_knows_the_numpy_names_that_pytorch_takes(project, command, name, status):
    packaged(project)
    project.write("torch/__init__.py", "from ._C import TensorBase")
    project.module("torch/_C", f"TensorBase = compiled_class('TensorBase', peak='peak({name})')")
    assert command("check", "torch.TensorBase.peak")[0] == status


def test_pytorchs_docstrings_are_not_taken_for_a_binders(project):
    project.write("torch/__init__.py")
    doc = "fresh(data) -> Tensor\n\nnew_fresh(data) -> Tensor"
    module = project.module("torch/_C", f"TensorBase = compiled_class('TensorBase', fresh={doc!r})")
    assert overloads(module.TensorBase.fresh)[0].origin.source == "docstring"


def by_hand(project, *strings, doc=None):
    """A stand-in for a release whose binary has these strings."""
    packaged(project)
    project.write("torch/lib/libtorch_python.so", "\0".join(["\x7fELF", *strings, ""]).encode())
    project.write("torch/__init__.py", "from ._C import TensorBase\nclass Tensor(TensorBase): pass")
    project.write(
        "torch/_C.pyi", "class TensorBase:\n    def by_hand(self, wrong: int) -> str: ..."
    )
    project.module(
        "torch/_C",
        f"TensorBase = compiled_class('TensorBase', by_hand={doc!r}, rival=None)\nStorageBase = compiled_class('StorageBase', rival=None)",
    )
    return overloads("torch.Tensor.by_hand")


def test_what_is_bound_by_hand_has_the_parsers_forms(project):
    forms = by_hand(
        project,
        "by_hand(PyObject* data, *, Layout layout=torch.strided, IntArrayRef[2] size=1)",
        "by_hand(PyObject* info, *, Layout layout=torch.strided, IntArrayRef[2] size=1)|deprecated",
        "by_hand(int64_t cdata)|hidden",
        "by_hand(): expected a size (got none)",
        "by_hand(float)",
        "not_by_hand(bool b)",
        "new(SymIntArrayRef size)",
    )
    rest = ", *, layout: torch.layout = torch.strided, size: int | Sequence[int] = 1) -> str"
    assert [(str(form), form.deprecated) for form in forms] == [
        (f"(data{rest}", None),
        (f"(info{rest}", "Pass data in place of info."),
    ]
    assert [str(each) for each in overloads("torch.Tensor")[0].spellings] == [
        "(size: Sequence[int])",
        "(*size: int)",
    ]


@pytest.mark.parametrize(
    "strings",
    [
        [],
        ["by_hand(bool a)", "by_hand(unheard of syntax here)"],
        ["by_hand(bool a)", "by_hand(Tensor data, *, bool? co"],
    ],
)
def test_on_a_release_that_cannot_be_read_there_are_no_forms(project, strings):
    assert (
        by_hand(project, *strings, "rival(int64_t size)") == overloads("torch.Tensor.rival") == ()
    )


@pytest.mark.parametrize(
    ("line", "entries", "meanings"),
    [
        ("", "A (Tensor): It.\n    n (int): So many.", "`A` is `input`"),
        ("", "A (LongTensor): It.\n    k (int): So many.", "`A` is `input` and `k` is `n`"),
        ("by_hand(A, n=1)\n\n", "A: Of no type.", "`A` is `input`"),
        ("by_hand(A, n=1)\n\n", "n: The text has no other name.", None),
        ("by_hand(A)\n\n", "A: The line has too few parameters.", None),
        ("", "A (str): Of another type.", None),
        ("", "A: Of no type.", None),
        ("", "A (Tensor): Out of step.\n    input (Tensor): It.", None),
        ("", "input (Tensor): It.\n    n (int): So many.\n    gone (bool): No more.", None),
    ],
)
def test_a_line_explains_a_wrong_name_where_that_is_certain(
    project, command, line, entries, meanings
):
    text = f"Text.\n\nArgs:\n    {entries}"
    (form,) = by_hand(project, "by_hand(Tensor input, int64_t n=1)", doc=line + text)
    assert form.doc == text
    explanation = re.search("In this text, (.*)\\.", command("show", "torch.Tensor.by_hand")[1])
    assert (explanation and explanation[1]) == meanings


def test_one_description_serves_the_forms_that_it_fits(project):
    doc = "by_hand(other: Tensor, *, out=None) -> A tensor (new) of ours # noqa: B950\n\nText.\n\nArgs:\n    other (Tensor): It.\n    out (Tensor): There."
    forms = by_hand(
        project,
        "by_hand(Tensor other, *, Tensor out=None)",
        "by_hand(Scalar value, *, Tensor out=None)",
        "by_hand(double p, int64_t n)",
        doc=doc,
    )
    assert [form.doc[:5] for form in forms] == ["Text.", "Text.", ""]
    assert forms[0].doc.endswith("There.\n\nReturns: A tensor (new) of ours")


def test_a_deprecated_form_says_what_to_call(project):
    path = packaged(
        project,
        "- func: mix(Tensor self, Tensor other, *, Scalar a=1, Scalar b=1) -> Tensor\n  variants: function, method\n- func: at(Tensor self, Dimname[1] dim) -> Tensor\n",
    )
    project.write(
        "torchgen/packaged/autograd/deprecated.yaml",
        "- name: mix(Scalar a, Tensor self, Tensor other) -> Tensor\n  aten: mix(self, other, a, 1)\n",
    )
    registry = Registry([path])
    forms = [
        registry.callable(make_unimported_subject(registry, name)).entry.forms[-1]
        for name in ("torch.mix", "torch.Tensor.mix", "torch.at")
    ]
    assert [form.deprecated for form in forms[:2]] == [
        "Call mix(input, other, a=a) instead.",
        "Call mix(other, a=a) instead.",
    ]
    assert forms[2].parameters[1].annotation == "str | Sequence[str]"


SPLIT = [
    "by_hand(Tensor x)",
    "by_hand(Tensor x, *, Generator? generator)",
    "by_hand(Tensor x, bool n)",
]


def test_a_page_has_one_box_for_a_split_call_and_every_anchor_also_from_a_snapshot(
    project, command
):
    by_hand(project, *SPLIT, doc="by_hand(A)\n\nOf `A`.")
    live = project.build(".. automethod:: torch.Tensor.by_hand")
    assert live.boxes == [
        "Tensor.by_hand(x: Tensor, *, generator: Generator | None = None) -> str",
        "Tensor.by_hand(x: Tensor, n: bool) -> str",
    ]
    assert "In this text, A is x. Of A." in live.text
    assert {"torch.Tensor.by_hand(x)", "torch.Tensor.by_hand(x, generator)"} <= set(live.inventory)
    assert command("export", "torch.Tensor.by_hand", "-o", "s.yaml")[0] == 0
    assert (project.root / "s.yaml").read_text().startswith("format: 4")
    page = ".. overloads:: torch.Tensor.by_hand"
    stored = project.build(page, overloads_schemas=["s.yaml"], out="stored")
    assert (stored.text, stored.inventory) == (live.text, live.inventory)


@pytest.mark.parametrize(
    "strings",
    [
        ["by_hand(Tensor x)", "by_hand(Tensor x, *, std::string_view reduce)"],
        ["by_hand(Tensor x)", "by_hand(Tensor x, int64_t? m)"],
        ["by_hand(Tensor x)", "by_hand(Tensor x, *, Generator? a, Generator? b)"],
        ["by_hand(Tensor x, bool n=True)", "by_hand(Tensor x, int64_t n=1)"],
        ["by_hand(Tensor x, int64_t n=0)", "by_hand(Tensor x, int64_t n=1, bool b=False)"],
    ],
)
def test_forms_stay_apart_if_one_box_would_take_other_calls(project, command, strings):
    by_hand(project, *strings)
    assert command("show", "torch.Tensor.by_hand")[1].count("by_hand(") == 2
