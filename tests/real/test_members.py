"""Properties, enums and constants of real binders, and drift in the stubs of their generators."""

import ast
import importlib
import json
import re
import subprocess
import sys
import sysconfig
from pathlib import Path

import nanobind
import pybind11
import pytest

from sphinxext_overloads._objects.walk import Walk

NANOBIND = Path(nanobind.__file__).parent
FLAGS = {
    "pybind11": [f"-I{pybind11.get_include()}"],
    "nanobind": [
        "-DNANOBIND",
        f"-I{NANOBIND}/include",
        f"-I{NANOBIND}/ext/robin_map/include",
        NANOBIND / "src" / "nb_combined.cpp",
    ],
}
GENERATORS = {
    "pybind11": "pybind11_stubgen kilns_pybind11 -o stubs --ignore-all-errors",
    "nanobind": "nanobind.stubgen -q -m kilns_nanobind -O stubs",
}


@pytest.fixture(scope="module", params=FLAGS)
def compiled(request, tmp_path_factory):
    """The module, and the text of a stub that is fresh from its binder's generator."""
    folder, name = tmp_path_factory.mktemp("kilns"), f"kilns_{request.param}"
    command = [
        "c++",
        "-std=c++17",
        "-shared",
        "-fPIC",
        "-fvisibility=hidden",
        f"-I{sysconfig.get_paths()['include']}",
    ]
    source = Path(__file__).with_name("kilns.cpp")
    subprocess.run(
        [*command, *FLAGS[request.param], source, "-o", folder / f"{name}.so"], check=True
    )
    subprocess.run(
        [sys.executable, "-m", *GENERATORS[request.param].split()], cwd=folder, check=True
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        yield importlib.import_module(name), (folder / "stubs" / f"{name}.pyi").read_text()


def page(module):
    return f".. automodule:: {module.__name__}\n   :members:\n   :undoc-members:"


def test_no_getter_is_called_but_a_static_one_by_autodoc(compiled, project, command):
    module, _ = compiled
    built = project.build(page(module), nitpicky=True)
    assert built.warnings == []
    for text in (
        "What it burns. gas = 1¶",
        "wood = 0¶ Split logs. Dry ones.",
        "LIMIT: int = 9¶ The most pots. static, read-only",
        "property door¶ read-only",
        "property label: str¶ What is on it. the setter takes str | int",
        "property load: float¶ read-only",
        "MAX_HEAT: int = 1300",
    ):
        assert text in built.text
    assert module.calls() == 0
    static_calls = module.static_calls()
    shown = command("show", module.__name__)[1]
    assert re.search(r"(?s)\nstatic \w+.Kiln.make\(.*Kiln.vent\(.*Kiln.__len__\(", shown)
    command("check", module.__name__)
    command("export", module.__name__, "-o", "s.yaml")
    assert (module.calls(), module.static_calls()) == (0, static_calls)


def test_a_snapshot_shows_what_the_live_page_shows(compiled, project, command):
    module, name = compiled[0], compiled[0].__name__
    live = project.build(page(module), out="live")
    command("export", name, "-o", "s.yaml")
    project.write("s.yaml", (project.root / "s.yaml").read_text().replace(name, "absent"))
    built = project.build(".. overloads:: absent\n   :members:", overloads_schemas=["s.yaml"])

    def as_snapshot(text):
        """A snapshot has no value for a static property."""
        return text.replace(name, "absent").replace("LIMIT: int = 9", "property LIMIT: int")

    assert sorted(built.boxes) == sorted(map(as_snapshot, live.boxes))
    assert sorted(built.text.split()) == sorted(as_snapshot(live.text).split())


def test_a_cxx_name_reads_as_the_class_that_a_stub_gives(compiled, project):
    module, stub = compiled
    project.write(
        f"stubs/{module.__name__}.pyi",
        re.sub(r'"geo::Door"|(?<=door: )\.\.\.|(?<=-> )\.\.\.', "Door", stub),
    )
    boxes = project.build(page(module), overloads_stubs=["stubs"]).boxes
    assert {"open(door: Door) -> None", "property door: Door"} <= set(boxes)
    project.write(f"stubs/{module.__name__}.pyi", stub)
    assert (
        "open(door: geo::Door) -> None"
        in project.build(page(module), overloads_stubs=["stubs"], out="fresh").boxes
    )


def findings(command, project, module, stub, *options):
    project.write(f"stubs/{module.__name__}.pyi", stub)
    output = command("check", module.__name__, "--stubs", "stubs", "--json", *options)[1]
    return json.loads(output)["findings"]


def test_cxx_names_and_unnamed_parameters_are_listed_when_selected(compiled, project, command):
    found = findings(command, project, *compiled, "--select", "cxx-name,unnamed-parameter")
    assert [(f["name"].partition(".")[2], f["code"]) for f in found] == [
        ("Kiln.cool", "unnamed-parameter"),
        ("Kiln.door", "cxx-name"),
        ("Kiln.open", "cxx-name"),
    ]
    assert "bound later" in found[1]["message"]


def plain(stub):
    """One spelling of both generators' stubs, with each definition on one line."""
    tree = ast.parse(
        re.sub(r"typing.Supports(Int|Float) \| typing.SupportsIndex", lambda m: m[1].lower(), stub)
    )
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body = [ast.Expr(ast.Constant(...))]
        elif isinstance(node, ast.ClassDef):
            node.body = [each for each in node.body if not isinstance(each, ast.Expr)] or [
                ast.Pass()
            ]
    text = re.sub(r":\n +\.\.\.", ": ...", ast.unparse(tree))
    return re.sub(r"\n+", "\n", text) + "\n"


#: A pattern in the stub, what replaces it, and the name and code of the one finding.
DRIFTS = [
    (r"def calls.*\n", "", "calls", "stub-lacks-name"),
    (r"    def fire.*\n", "", "Kiln.fire", "stub-lacks-name"),
    (r"    def __len__.*\n", "", "Kiln.__len__", "stub-lacks-name"),
    (r"    def __init__\(self, heat.*\n", "", "Kiln.__init__", "stub-lacks-name"),
    (r"class Door:\n    pass\n", "", "Door", "stub-lacks-name"),
    (r"    @property\n    def load.*\n", "", "Kiln.load", "stub-lacks-name"),
    (r"    gas\b.*\n", "", "Fuel.gas", "stub-lacks-name"),
    (r"\Z", "def more(): ...", "more", "stub-extra-name"),
    (r"\Z", "class More: ...", "More", "stub-extra-name"),
    (r"(?=    def fire)", "    def more(self): ...\n", "Kiln.more", "stub-extra-name"),
    (
        r"(?=    def fire)",
        "    @property\n    def more(self): ...\n",
        "Kiln.more",
        "stub-extra-name",
    ),
    (r"    gas(\b.*\n)", r"\g<0>    coal\1", "Fuel.coal", "stub-extra-name"),
    (r"    gas\b.*\n", "    gas = 7\n", "Fuel.gas", "different-value"),
    (r"hours: int", "hours: Fuel", "Kiln.fire", "different-type"),
    (r"hours: int", "hours: str", "Kiln.fire", "stub-lacks-form"),
    (r"(def fire.*)bool", r"\1int", "Kiln.fire", "different-type"),
    (r"(def load.*)float", r"\1int", "Kiln.load", "different-type"),
    (r"what: Fuel", "what: Door", "weigh", "different-type"),
    (r"@.*overload\ndef weigh\(what: Fuel.*\n", "", "weigh", "stub-lacks-form"),
    (r"@staticmethod\n    def make\(", "def make(self, ", "Kiln.make", "different-kind"),
    (r"def fire\(self, ", "@staticmethod\n    def fire(", "Kiln.fire", "different-kind"),
    (r"@property\n    (?=def load)", "", "Kiln.load", "different-kind"),
    (r"    @heat.setter\n.*\n", "", "Kiln.heat", "different-access"),
    (r"rate: float=1.0", "rate: float", "Kiln.fire", "different-parameter"),
    (r"hours: int", "hours: int=1", "Kiln.fire", "different-parameter"),
    (r"rate: float", "*, rate: float", "Kiln.fire", "different-parameter"),
]


@pytest.mark.parametrize(("pattern", "replacement", "name", "code"), DRIFTS)
def test_a_planted_drift(compiled, project, command, pattern, replacement, name, code):
    module, stub = compiled
    drifted, count = re.subn(pattern, replacement, plain(stub), count=1)
    assert count == 1
    (finding,) = findings(command, project, module, drifted)
    assert (finding["name"], finding["code"]) == (f"{module.__name__}.{name}", code)
    assert finding["file"].endswith(".pyi")
    assert 0 < finding["line"] <= drifted.count("\n") + 1


def test_a_variable_for_a_read_only_property_is_reported_if_selected(compiled, project, command):
    module, stub = compiled
    drifted = re.sub(r"@property\n    def load.*", "load: float", plain(stub), count=1)
    assert findings(command, project, module, drifted) == []
    (finding,) = findings(command, project, module, drifted, "--select", "different-access")
    assert finding["name"] == f"{module.__name__}.Kiln.load"


def test_a_keyword_only_parameter_that_the_stub_offers_by_position(compiled, project, command):
    found = findings(command, project, compiled[0], plain(compiled[1]).replace("*, wide", "wide"))
    assert {finding["name"].partition(".")[2] for finding in found} == {"Kiln.vent"}


def test_a_fresh_stub_its_other_spellings_and_its_refinements_are_silent(
    compiled, project, command
):
    module, stub = compiled
    refined = re.sub(
        r"thing: [\w.]+, more: list", "thing: Kiln | None, more: typing.List[int]", plain(stub)
    )
    refined = "import typing\n" + refined.replace("str | int", "typing.Union[int, 'str']")
    assert "Kiln | None" in refined
    assert [findings(command, project, module, text) for text in (stub, refined)] == [[], []]


@pytest.mark.parametrize("name", ["opentimelineio", "gemmi"])
def test_every_property_whose_getter_records_a_type_shows_it(name, project):
    walk = Walk(submodules=True)
    list(walk.subjects(name, importlib.import_module(name)))
    typed = [
        f"{cls}.{member}"
        for cls, namespace in walk.namespaces.items()
        for member, raw in vars(namespace.obj).items()
        if isinstance(raw, property)
        and re.match(r"\w*\(.*\) -> ", raw.fget.__doc__ or "")
        and member[0] != "_"
    ]
    built = project.build("".join(f".. autoproperty:: {each}\n" for each in typed))
    assert len(built.boxes) == len(typed) > 60
    assert [box for box in built.boxes if not re.fullmatch(r"property [\w.]+: .+", box)] == []


def test_gemmis_own_generated_stub_is_silent(command):
    assert command("check", "gemmi")[:2] == (0, "0 findings\n")
