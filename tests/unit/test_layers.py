import ast
import subprocess
import sys
from pathlib import Path

import sphinxext_overloads

PACKAGE = Path(sphinxext_overloads.__file__).parent
#: A layer may import itself and those with a lower number.
LEVELS = {
    "_model": 0,
    "_signatures": 1,
    "_docstrings": 2,
    "_objects": 3,
    "sources": 4,
    "_registry": 5,
    "_display": 6,
    "_checks": 6,
    "_runtime": 7,
    "_sphinx": 7,
    "_cli": 7,
}


def imports(path):
    package = path.relative_to(PACKAGE.parent).parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else ()
            yield [*base, *filter(None, (node.module or "").split("."))]


def test_imports_point_one_way():
    files = [path for path in PACKAGE.rglob("*.py") if path.parent != PACKAGE]
    assert len(files) > 50
    for path in files:
        own = path.relative_to(PACKAGE).parts[0]
        for top, *rest in imports(path):
            assert top not in ("sphinx", "docutils") or own == "_sphinx", path
            assert top not in ("torch", "torchgen", "logging"), path
            if top == "sphinxext_overloads" and rest and rest[0] != own:
                assert LEVELS[rest[0]] < LEVELS[own], (path, rest)


def test_importing_the_package_loads_little_and_changes_nothing():
    script = (
        "import inspect, sys; before = dict(vars(inspect)), list(sys.meta_path)\n"
        "import sphinxext_overloads\n"
        "print(before == (vars(inspect), sys.meta_path), {'sphinx', 'docutils', 'yaml', 'pydoc'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True set()\n"
