"""``check``: a planted fault for each code, silence on clean libraries, and baselines."""

import json
import os

import pytest

from sphinxext_overloads._check import CODES
from support import ROOT

FORMS = "overloads:\n  lib.f:\n  - '(size: int, exact: bool = False)'\n  - '(name: str)'\n"
STUB = "from typing import overload\n@overload\ndef f(size: int, exact: bool = False): ...\n@overload\ndef f(name: str): ...\n"
DOC = "f(size, exact=False)\\nf(name)\\n\\nArgs:\\n    size (int): How many.\\n        Default: none.\\n"

#: What to change in a clean library, and the finding's name, file and words.
FAULTS = [
    (
        "unknown-parameter",
        {"doc": DOC.replace("f(size", "f(count")},
        "lib.f",
        None,
        "'count' that no form has; did you mean 'size'?",
    ),
    (
        "unknown-parameter",
        {"doc": DOC.replace("size (", "sise (")},
        "lib.f",
        None,
        "'sise' that no form has; did you mean 'size'?",
    ),
    (
        "unknown-parameter",
        {"doc": "f(name)\\n\\n:param str nam: It."},
        "lib.f",
        None,
        "did you mean 'name'?",
    ),
    (
        "unknown-parameter",
        {
            "doc": "f(name)\\n\\nParameters\\n----------\\nnam : str\\n    It.\\n\\nReturns\\n-------\\nint"
        },
        "lib.f",
        None,
        "'nam'",
    ),
    (
        "unknown-parameter",
        {"stub": STUB.replace("name", "label")},
        "lib.f",
        "__init__.pyi:5",
        "the stub names a parameter 'label'",
    ),
    (
        "disputed-parameter",
        {"forms": "", "doc": "f(count)"},
        "lib.f",
        "__init__.pyi:3",
        "'count' that the stub lacks",
    ),
    (
        "different-default",
        {"doc": DOC.replace("False", "True")},
        "lib.f",
        None,
        "exact=True, but the default is False",
    ),
    (
        "different-default",
        {"stub": STUB.replace("False", "True")},
        "lib.f",
        "__init__.pyi:3",
        "the stub gives exact=True",
    ),
    (
        "stub-lacks-form",
        {"stub": STUB.rpartition("@")[0]},
        "lib.f",
        "__init__.pyi:3",
        "lacks (name: str)",
    ),
    (
        "stub-lacks-form",
        {"forms": FORMS + "  - '(name: bytes)'"},
        "lib.f",
        "__init__.pyi:3",
        "lacks (name: bytes)",
    ),
    (
        "stub-extra-form",
        {"stub": STUB + "@overload\ndef f(): ..."},
        "lib.f",
        "__init__.pyi:7",
        "the stub has ()",
    ),
    (
        "stub-extra-name",
        {"stub": STUB + "def gone(): ..."},
        "lib.gone",
        "__init__.pyi:6",
        "the binary does not",
    ),
    (
        "schema-extra-name",
        {"forms": FORMS + "  lib.ff: '()'"},
        "lib.ff",
        "overloads.yaml:5",
        "did you mean 'f'?",
    ),
    (
        "disputed-parameter",
        {"forms": "", "doc": "f(size, *, exact=False)"},
        "lib.f",
        "__init__.pyi:3",
        "'exact' as keyword-only, and the stub does not",
    ),
    (
        "keyword-not-taken",
        {"code": "g = function('g', 'g(a)', flags=VARARGS)"},
        "lib.g",
        None,
        "the docstring offers 'a' as a keyword, but the function takes none; end its",
    ),
    (
        "keyword-not-taken",
        {"code": "g = function('g', flags=ONE)", "stub": STUB + "def g(a): ..."},
        "lib.g",
        "__init__.pyi:6",
        "the stub offers 'a'",
    ),
    (
        "keyword-not-taken",
        {"code": "g = function('g', flags=VARARGS)", "forms": FORMS + "  lib.g: '(*, a=1)'"},
        "lib.g",
        "overloads.yaml:5",
        "the schema offers 'a'",
    ),
    (
        "wrong-count",
        {"code": "g = function('g', 'g(a, b=1, /)', flags=ONE)"},
        "lib.g",
        None,
        "has (a, b=1, /), but the function takes exactly one argument",
    ),
    ("no-known-form", {"code": "g = function('g')"}, "lib.g", None, "no source knows"),
    ("unreadable", {"forms": FORMS + "  x: '()'"}, "", "overloads.yaml:5", "not a dotted name"),
]


def library(project, forms=FORMS, stub=STUB, doc=DOC, code=""):
    project.write("lib/overloads.yaml", forms)
    project.write("lib/__init__.pyi", stub)
    project.module("lib/__init__", f"f = function('f', '{doc}')\n{code}")


def test_a_clean_library_and_the_example_are_silent(command, project):
    library(project)
    assert command("check", "lib", "planegeom") == (0, "0 findings\n", "")


@pytest.mark.parametrize(("code", "change", "name", "place", "words"), FAULTS)
def test_a_planted_fault(command, project, code, change, name, place, words):
    library(project, **change)
    if name == "lib.g" and "stub" not in change:  # Or the stub would lack it, too.
        project.write("lib/__init__.pyi", f"{STUB}g: object")
    status, output, _ = command("check", "lib", "--json")
    (finding,) = json.loads(output)["findings"]
    assert (status, finding["code"], finding["name"]) == (1, code, name)
    assert words in finding["message"]
    assert (finding["file"] and f"{os.path.basename(finding['file'])}:{finding['line']}") == place
    assert command("check", "lib")[1].endswith(f"[{code}]\n1 finding\n")
    assert command("check", "lib", "--ignore", code)[0] == 0


def test_every_code_is_planted():
    elsewhere = (ROOT / "tests" / "real" / "test_members.py").read_text()
    elsewhere += (ROOT / "tests" / "cli" / "test_slips.py").read_text()
    unplanted = set(CODES) - {fault[0] for fault in FAULTS} - {"docstring-lacks-form"}
    assert [code for code in unplanted if code not in elsewhere] == []


def test_a_form_missing_from_a_docstring_counts_only_when_selected(command, project):
    library(project, doc="f(name)", code="g = function('g')")
    assert "docstring" not in command("check", "lib")[1]
    output = command("check", "lib", "--select", "docstring-lacks-form")[1]
    assert (
        output
        == "lib.f: the docstring has no signature for (size: int, exact: bool = False) [docstring-lacks-form]\n1 finding\n"
    )
    assert (
        "did you mean 'no-known-form'" in command("check", "lib", "--select", "no-known-forms")[2]
    )


def test_a_baseline_stops_only_new_drift(command, project):
    library(project, stub=STUB + "def gone(): ...")
    assert command("check", "lib", "--baseline", "base.txt", "--update-baseline")[:2] == (
        0,
        "0 findings, and 1 in the baseline\n",
    )
    saved = (project.root / "base.txt").read_text()
    project.write("base.txt", saved.replace("\n", " \r\n").encode("utf-16"))
    project.write("lib/__init__.pyi", "\n\n" + STUB + "def gone(): ...\ndef new(): ...")
    status, output, _ = command("check", "lib", "--baseline", "base.txt")
    assert (status, "lib.new" in output, "lib.gone" in output) == (1, True, False)
    assert command("check", "lib", "--baseline", "base.txt", "--update-baseline")[0] == 0
    assert command("check", "lib", "--baseline", "base.txt")[0] == 0
    project.write("base.txt", "# x\n{}")
    assert "base.txt:2: unknown code" in command("check", "lib", "--baseline", "base.txt")[2]


def test_a_submodule_that_fails_to_import_is_reported_and_the_rest_goes_on(command, project):
    library(project)
    project.write("lib/a.py", "import sys; print('noise'); sys.exit(3)")
    project.write("lib/b.py", "from support.natives import function\ng = function('g')")
    project.write("lib/__main__.py", "raise AssertionError('a program was run')")
    findings = json.loads(command("check", "lib", "--json")[1])["findings"]
    assert [(f["code"], f["name"]) for f in findings] == [
        ("unreadable", ""),
        ("no-known-form", "lib.b.g"),
    ]
    assert findings[0]["message"] == "lib.a cannot be imported: SystemExit: 3"


def test_a_stubs_float_covers_an_int(command, project):
    library(project, stub=STUB.replace("size: int", "size: float"))
    assert command("check", "lib")[:2] == (0, "0 findings\n")


def test_a_marker_that_only_the_text_signature_has_is_disputed(project, command):
    project.module("lib", "f = function('f', 'f(a, /, b=1)\\n--\\n\\nf(a, b=1)')")
    output = command("check", "lib.f")[1]
    assert "the text signature has 'a' as positional-only, and the docstring does not" in output
