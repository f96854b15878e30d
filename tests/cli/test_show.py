"""``show``, and what every command does in a terminal."""

import json
import os
import subprocess
import sys

import pytest

from sphinxext_overloads import overloads
from support.docstring_shapes import SHAPES
from support.natives import compiled_class, function


def test_a_function_class_and_module(command, kiln):
    status, output, errors = command("show", "kiln.weigh")
    assert (status, errors) == (0, "")
    assert (
        output
        == "kiln.weigh(what: Load) -> float\nkiln.weigh(what: str) -> float\n    The weight in grams.\n"
    )
    assert "kiln.Load.add(name: str) -> None" in command("show", "kiln.Load")[1]
    assert command("show", "kiln")[1].count(" -> ") == 7


def test_json_has_each_forms_origin(command):
    (entry,) = json.loads(command("show", "planegeom.distance", "--json")[1])
    form = entry["forms"][0]
    assert form["signature"] == "(a: Point, b: Point, /) -> float"
    assert form["parameters"][0] == {
        "name": "a",
        "kind": "POSITIONAL_ONLY",
        "annotation": "Point",
        "default": None,
    }
    assert (form["origin"]["source"], os.path.basename(form["origin"]["file"])) == (
        "schema",
        "overloads.yaml",
    )


def essence(forms):
    return [(str(f), f.doc, f.deprecated, f.spread) for f in forms]


@pytest.mark.parametrize("shape", [shape for shape in SHAPES if SHAPES[shape][2]])
def test_a_docstring_reads_back_as_the_same_forms(command, project, shape):
    name, docstring, _ = SHAPES[shape]
    original = getattr(project.module("lib", f"{name} = function({name!r}, {docstring!r})"), name)
    embedded = command("show", f"lib.{name}", "--docstring")[1]
    assert essence(overloads(function(name, embedded))) == essence(overloads(original))


def test_an_array_of_numpys_bool_reads_back(command, project):
    project.write("lib/overloads.yaml", "overloads:\n  lib.f: '(a: NDArray[numpy.bool]) -> None'")
    original = overloads(project.module("lib/__init__", "f = function('f')").f)
    assert essence(overloads(function("f", command("show", "lib.f", "--docstring")[1]))) == essence(
        original
    )


def test_a_docstring_keeps_spread_static_and_deprecated_forms(command, project):
    forms = """
    overloads:
      lib.Grid.fold:
        - {signature: "(size: Sequence[int]) -> Grid", spread: true, doc: "Args:\\n    size: The size."}
        - {signature: "(text: str)", kind: static}
        - {signature: "()", deprecated: Say how.}
    """
    project.write("lib/overloads.yaml", forms)
    original = overloads(
        project.module("lib/__init__", "Grid = compiled_class('Grid', fold=None)").Grid.fold
    )
    again = overloads(
        compiled_class("Grid", fold=command("show", "lib.Grid.fold", "--docstring")[1]).fold
    )
    assert essence(again) == essence(original)
    assert [form.kind for form in again] == ["method", "static", "method"]


def test_schema_and_stubs_options(command, project):
    project.write("s.yaml", "overloads: {absent.f: '(a)'}")
    project.write("typings/absent.pyi", "def g(b: int) -> None: ...")
    assert command("show", "absent.f", "--schema", "s.yaml")[1] == "absent.f(a)\n"
    assert command("show", "absent.g", "--stubs", "typings")[1] == "absent.g(b: int) -> None\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["kiln.fier"], 2, "did you mean kiln.fire?"),
        (["kiln.Laod.add"], 2, "did you mean kiln.Load.add?"),
        (["kilm.fire"], 2, "did you mean kiln.fire"),
        (["broken.f"], 2, "cannot be imported: RuntimeError: no GPU"),
        (["kiln.__name__"], 2, "is not a function, class or module"),
        (["kiln.fire", "--schema", "none.yaml"], 2, "matches no file"),
        (["kiln", "--docstring"], 2, "needs one callable"),
        (["kiln.bare"], 1, "no forms are known for kiln.bare"),
    ],
)
def test_bad_input(command, project, kiln, arguments, status, message):
    project.write("broken.py", "raise RuntimeError('no GPU')")
    result = command("show", *arguments)
    assert result[:2] == (status, "")
    assert message in result[2]


def test_control_characters_do_not_reach_the_terminal(command, project):
    project.module("lib", r"""f = function("f", "f(a='\x1b[2J')\n\nBell\x07 \x9b \u202e")""")
    assert command("show", "lib.f")[1] == "lib.f(a='\\x1b[2J')\n    Bell\\x07 \\x9b \\u202e\n"


def on_a_terminal(*arguments, **environment):
    reader, writer = pytest.importorskip("pty", exc_type=ImportError).openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "COLUMNS": "44", **environment}
    process = subprocess.Popen(
        [sys.executable, "-m", "sphinxext_overloads", *arguments],
        stdout=writer,
        stderr=writer,
        env=environment,
    )
    os.close(writer)
    data = b""
    with open(reader, "rb", buffering=0) as terminal, pytest.raises(OSError, match="Input/output"):
        while True:
            data += terminal.read(4096)
    assert process.wait() == 0
    return data.decode()


def test_a_terminal_gets_colour_and_wrapping():
    assert "\x1b[1;36mplanegeom.distance\x1b[0m(" in on_a_terminal("show", "planegeom.distance")
    plain = on_a_terminal("show", "planegeom.distance", NO_COLOR="1")
    assert "\x1b" not in plain
    assert max(map(len, plain.splitlines())) <= 44


def test_a_long_run_shows_progress_on_a_terminal(project):
    project.write("slow/__init__.py", "import time; time.sleep(0.3)")
    assert "\r\x1b[K1 slow" in on_a_terminal("check", "slow", PYTHONPATH=str(project.root))
