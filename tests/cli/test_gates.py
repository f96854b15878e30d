"""The commands as a release job runs them: real processes, pipes, and libraries that misbehave."""

import json
import os
import signal
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest
import yaml

from support import ROOT

LIBRARY = "from support.natives import *\nfire = function('fire', 'fire(hours)')\n"
BINARY = "from support.natives import *\nglaze = function('glaze', 'glaze(colour)')\n"
PROGRAM = f"{sys.executable} -m sphinxext_overloads"
ENVIRONMENT = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}


@pytest.fixture
def shell(project):
    if os.name != "posix":
        pytest.skip("it needs a POSIX shell")
    project.write("lib/__init__.py", LIBRARY)

    def run(line):
        command = ["bash", "-o", "pipefail", "-c", line.replace("overloads", PROGRAM, 1)]
        done = subprocess.run(
            command, cwd=project.root, env=ENVIRONMENT, capture_output=True, text=True
        )
        assert "Traceback" not in done.stderr
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize(
    ("line", "source", "cause"),
    [
        ("export lib -o s.yaml", "import os; os._exit(0)", "exited with status 0"),
        ("check lib", "import os; os.kill(os.getpid(), 11)", "crashed"),
        (
            "export lib -o s.yaml",
            "class Panic(BaseException): pass\nraise Panic('no')",
            "Panic: no",
        ),
    ],
)
def test_a_submodule_that_ends_the_process_is_named(shell, project, line, source, cause):
    project.write("lib/bad.py", source)
    old = project.write("s.yaml", "precious")
    status, output, errors = shell(f"overloads {line}")
    assert (status, output, old.read_text()) == (2, "", "precious")
    assert "lib.bad" in errors
    assert cause in errors


def test_a_submodule_that_the_package_imports_is_named_too(shell, project):
    project.write("lib/__init__.py", f"{LIBRARY}from . import _bad")
    project.write("lib/_bad.py", "import os; os._exit(0)")
    status, _, errors = shell("overloads show lib")
    assert (status, "lib._bad" in errors) == (2, True)


def test_a_banner_from_c_and_a_new_folder_have_no_effect(shell, project):
    project.write("lib/loud.py", "import os; os.write(1, b'Banner'); os.chdir('lib')")
    status, output, errors = shell(
        "overloads check lib --json --baseline accepted.txt --update-baseline"
    )
    assert (status, json.loads(output)["count"], "Banner" in errors) == (0, 0, True)
    assert (project.root / "accepted.txt").exists()


def test_pipes(shell, project):
    names = {f"lib.f{n}": "(a)" for n in range(3000)}
    project.write("old.yaml", yaml.safe_dump({"snapshot": True, "overloads": names}))
    status, snapshot, _ = shell("overloads export lib -o -")
    assert (status, "lib.fire" in yaml.safe_load(snapshot)["overloads"]) == (0, True)
    assert not (project.root / "-").exists()
    project.write("new.yaml", snapshot)
    assert shell("overloads diff <(cat old.yaml) new.yaml | head -1") == (
        1,
        "Breaking changes\n",
        "",
    )


@pytest.mark.parametrize(("target", "cause"), [(">/dev/full", "No space"), (">&-", "closed")])
def test_an_output_that_cannot_be_written(shell, target, cause):
    status, _, errors = shell(f"overloads show lib {target}")
    assert (status, "standard output" in errors, cause in errors) == (2, True, True)


@pytest.mark.posix
def test_sigterm_leaves_no_draft(project):
    stall = "import os, sys, time\nos.fsync = lambda file: (os.write(2, b'!'), time.sleep(60))\n"
    project.write("lib/__init__.py", LIBRARY + stall)
    command = [*PROGRAM.split(), "export", "lib", "-o", "out/s.yaml"]
    with subprocess.Popen(
        command, cwd=project.root, env=ENVIRONMENT, stderr=subprocess.PIPE
    ) as process:
        assert process.stderr.read(1) == b"!"
        process.send_signal(signal.SIGTERM)
    assert (process.returncode, os.listdir(project.root / "out")) == (130, [])


@pytest.fixture
def exported(command, project):
    project.write("lib/__init__.py", LIBRARY)
    project.write("lib/pots.py", BINARY)
    command("export", "lib", "-o", "s.yaml")
    project.forget()
    return (project.root / "s.yaml").read_text()


@pytest.mark.parametrize("broken", ["lib/pots.py", "lib/__init__.py"])
def test_a_failed_import_does_not_shorten_the_snapshot(command, project, exported, broken):
    project.write("lib/__init__.pyi", "def fire(hours): ...")
    project.write(broken, "raise ImportError('libglaze.so')")
    status, _, errors = command("export", "lib", "-o", "s.yaml")
    assert (status, (project.root / "s.yaml").read_text()) == (2, exported)
    assert "libglaze.so" in errors
    assert "lib.pots.glaze" in errors


def test_another_failed_import_is_only_reported(command, project, exported):
    project.write("lib/plots.py", "import no_such_module")
    project.write("lib/pots.py")
    status, _, errors = command("export", "lib", "-o", "s.yaml")
    assert (status, "lib.plots cannot be imported" in errors) == (0, True)
    assert "glaze" not in (project.root / "s.yaml").read_text()


def test_a_binary_whose_failure_the_package_hides(command, project, exported):
    project.write(f"lib/_core{EXTENSION_SUFFIXES[-1]}", b"not a shared library")
    hiding = "try:\n    from ._core import *\nexcept ImportError:\n    pass\n"
    project.write("lib/__init__.py", LIBRARY + hiding)
    assert command("export", "lib", "-o", "s.yaml")[0] == 0, "nothing is lost"
    project.forget()
    project.write("lib/__init__.py", hiding)
    status, _, errors = command("export", "lib", "-o", "s.yaml")
    assert (status, "lib._core cannot be imported" in errors) == (2, True)


def test_updating_a_baseline_keeps_comments_and_other_codes(command, project):
    project.write("old.yaml", "overloads: {lib.f: \"(a=' # ')\", lib.g: (a), lib.h: (a)}")
    project.write("new.yaml", "overloads: {lib.f: \"(a='#')\", lib.h: '(a, b)'}")
    lines = [
        "# Agreed for 2.0.",
        "name-removed lib.g (a) => # Nobody used it.",
        "name-removed lib.old (a) =>",
        "default-changed lib.f (a=' # ') => (a='#')  # A reason.",
        "form-added lib.unselected => ()",
    ]
    baseline = project.write("accepted.txt", "\n".join(lines))
    arguments = ["diff", "old.yaml", "new.yaml", "--baseline", "accepted.txt"]
    assert command(*arguments)[1].endswith("1 breaking change, 0 others, and 2 in the baseline\n")
    command(*arguments, "--update-baseline", "--select", "name-removed,parameter-required")
    assert baseline.read_text().splitlines()[1:] == [
        *(line for line in lines if "lib.old" not in line),
        "parameter-required lib.h (a) => (a, b)",
    ]
