"""Imports point down the layers, and only their own files know a binder or PyTorch by name."""

import ast
import graphlib
import re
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
    "_check": 6,
    "_diff": 6,
    "_stub_writer": 6,
    "_runtime": 7,
    "_sphinx": 7,
    "_cli": 7,
    "_mkdocs": 7,
}


TREES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): ast.parse(
        path.read_text(encoding="utf-8")
    )
    for path in PACKAGE.rglob("*.py")
}


def imports(module):
    """Every module that *module* imports, also late or only for type checking."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = module.split(".")[: -node.level] if node.level else []
            source = ".".join([*base, *filter(None, [node.module])])
            for alias in node.names:
                meanings = (
                    f"{source}.{alias.name}",
                    f"{source}.{alias.name}.__init__",
                    f"{source}.__init__",
                )
                yield next((name for name in meanings if name in TREES), source)


def test_imports_point_down():
    layered = [module for module in TREES if module.count(".") > 1]
    assert {module.split(".")[1] for module in layered} == set(LEVELS)
    for module in layered:
        own = module.split(".")[1]
        for top, *rest in (name.split(".") for name in imports(module)):
            assert top not in ("sphinx", "docutils") or own == "_sphinx", module
            assert top != "griffe" or own == "_mkdocs", module
            assert top not in ("torch", "torchgen", "logging"), module
            if top == "sphinxext_overloads" and rest[0] not in (own, "__init__"):
                assert LEVELS[rest[0]] < LEVELS[own], (module, rest)


def test_there_is_no_import_circle():
    graph = {module: set(imports(module)) & set(TREES) for module in TREES}
    order = list(graphlib.TopologicalSorter(graph).static_order())  # It raises on a circle.
    assert order.index("sphinxext_overloads._model.forms") < order.index(
        "sphinxext_overloads._registry.merge"
    )


def test_a_forms_source_is_a_label_that_decides_nothing():
    reads = [
        (module.rpartition(".")[2], ast.unparse(parent))
        for module, tree in sorted(TREES.items())
        for parent in ast.walk(tree)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Attribute) and ast.unparse(node).endswith("origin.source")
    ]
    # One puts it in an address, and the other labels a plug-in's forms.
    assert reads == [
        ("source_links", "source=origin.source"),
        ("_plugins", "form.origin.source or self.name"),
    ]


def test_nothing_above_the_registry_looks_at_a_rank():
    looking = {
        module.split(".")[1]
        for module, tree in TREES.items()
        if re.search(r"\b(Rank|rank|BY_RANK)\b", code_words(tree))
    }
    assert looking == {"_model", "sources", "_registry"}


def test_importing_the_package_loads_little_and_changes_nothing():
    script = (
        "import inspect, sys; before = dict(vars(inspect)), list(sys.meta_path)\n"
        "import sphinxext_overloads\n"
        "print(before == (vars(inspect), sys.meta_path), {'sphinx', 'docutils', 'yaml', 'pydoc'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True set()\n"


def code_words(tree):
    """Return the names and the strings in a module, without its docstrings."""
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    fields = (
        value
        for node in ast.walk(tree)
        if id(node) not in docstrings
        for _, value in ast.iter_fields(node)
    )
    return " ".join(value for value in fields if isinstance(value, str))


def test_only_a_binders_own_file_and_one_table_know_it_by_name():
    spellings = {
        "pybind11": "pybind",
        "nanobind": r"nanobind|\bnb_|__nb_",
        "boost": "boost",
        "swig": "swig",
        "cython": "cython",
        "sip": r"\bsip\b",
        "shiboken": "shiboken|pyside",
        "vtk": "vtk",
        "opencv": "opencv|cv2",
    }
    for binder, pattern in spellings.items():
        knowing = {
            # A binder has one file in `_binders`, or one folder.
            module.partition("_binders.")[2].partition(".")[0] or module.rpartition(".")[2]
            for module, tree in TREES.items()
            if re.search(pattern, code_words(tree), re.IGNORECASE)
        }
        assert knowing == {binder, "native_types"}


def test_only_pytorchs_own_files_and_two_tables_know_it_by_name():
    knowing = {
        module.removeprefix("sphinxext_overloads.").partition("._torch.")[0]
        for module, tree in TREES.items()
        if re.search(r"(?i:torch|\baten|_aten)|Tensor\b", code_words(tree))
    }
    assert knowing == {
        "sources",  # This stands for the files in `sources/_torch`.
        "sources._binders.pytorch",
        "_objects.native_types",
        "_registry.sources",
    }
