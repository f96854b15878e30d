"""mypy reads the layouts that ``tests/sources/test_stubs.py`` holds us to in the same way."""

import re
import subprocess
import sys

import pytest

from sphinxext_overloads import overloads
from support.stub_layouts import LAYOUTS


@pytest.mark.parametrize("layout", LAYOUTS)
def test_mypy_agrees(project, layout):
    files, name, parameters = LAYOUTS[layout]
    for file, text in files.items():
        project.write(f"pkg/{file}.pyi", text)
    project.write("pkg/__init__.py", "raise ImportError")
    project.write("use.py", f"import pkg\nreveal_type(pkg.{name})")
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "use.py"], cwd=project.root, capture_output=True, text=True
    )
    revealed = re.search(r'Revealed type is "def \((.*)\)', done.stdout)[1]
    ours = [p.name for p in overloads(f"pkg.{name}")[0].parameters]
    assert re.findall(r"(\w+): (?:builtins\.)?int", revealed) == parameters == ours
