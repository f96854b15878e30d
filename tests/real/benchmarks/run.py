"""``make bench``: our cost beside a peer's, in one run. ``run.py NAME...`` runs only those."""

import importlib.util
import subprocess
import sys
import tempfile
from pathlib import Path

from interfaces import commands, growth, mkdocs, objects, pydoc, stubs
from measure import OURS, TESTS, Cost, best, process, report, script, site

sys.path.insert(0, str(TESTS))
from real import torch_site

AUTODOC = "sphinx.ext.autodoc"


def one_page(folder, page, extensions, conf=""):
    folder.mkdir()
    (folder / "conf.py").write_text(f"extensions = {extensions!r}\n{conf}")
    (folder / "index.rst").write_text(f"Title\n=====\n\n{page}")
    return site(folder)


def beside_autodoc(folder, names, files, conf="", both=""):
    """The same pages, with the extension and its *conf*, and without."""
    for side, extensions in (("ours", [OURS]), ("stock", [])):
        torch_site.write(folder / side, names, extensions, both + (conf if extensions else ""))
        for name, text in files.items():
            (folder / side / name).write_text(text)
    return site(folder / "ours"), site(folder / "stock")


def torch_names():
    # In a process of its own: a child's peak memory starts at its parent's.
    code = "from real.torch_oracle import natives; print(*natives())"
    return subprocess.check_output([sys.executable, "-c", code], cwd=TESTS, text=True).split()


def torch(folder):
    costs = best(3, *beside_autodoc(folder, torch_names(), {}))
    report("HTML of torch's 1,214 callables", "stock autodoc", *costs, "time x1.15, memory x1.10")


def lookups(folder):
    setup = (
        f"import torch, yaml\nfrom {OURS} import overloads\nobjects = [{', '.join(torch_names())}]"
    )
    ours = script(setup, "assert sum(len(overloads(each)) for each in objects) == 1610")
    theirs = script("from real import torch_oracle", "torch_oracle.parse()")
    report("1,214 cold look-ups", "parse_native_yaml", *best(5, ours, theirs), "time x0.2")


def qt(folder):
    setup = f"from real.oracles import callables\nfrom {OURS} import overloads\nfound = list(callables('PySide6.QtCore'))"
    ours = script(setup, "[overloads(name) for name, _, _ in found]")
    theirs = script(
        f"{setup}\nfrom PySide6.support.signature import get_signature",
        "[get_signature(each) for _, each, _ in found]",
    )
    costs = best(3, ours, theirs)
    count = int(
        subprocess.check_output([sys.executable, "-c", f"{setup}\nprint(len(found))"], cwd=TESTS)
    )
    work = f"Look-ups of the {count:,} callables of PySide6.QtCore, {1000 * costs[0].seconds / count:.2f} ms each"
    report(work, "Shiboken's get_signature", *costs, "under 1 ms a callable")


def hook(folder):
    setup = f"import inspect, {OURS}\ndef f(a, b: int = 1, *, c=None): pass"
    work = "for _ in range(100_000): inspect.signature(f)"
    costs = best(7, script(f"{setup}\n{OURS}.install()", work), script(setup, work))
    report("inspect.signature of a Python function", "without install()", *costs, "time x1.10")


def opentimelineio(folder):
    classes = ("RationalTime", "TimeRange", "TimeTransform")
    page = "".join(
        f".. autoclass:: opentimelineio.opentime.{name}\n   :members:\n   :undoc-members:\n   :special-members:\n"
        for name in classes
    )
    conf = "html_theme = 'sphinx_immaterial'\nhtml_theme_options = {'font': False}\n"
    conf += "python_apigen_modules = {'opentimelineio._opentime': 'api/'}\npython_apigen_default_groups = [('class:.*', 'classes')]"
    theirs = one_page(
        folder / "theirs",
        ".. python-apigen-group:: classes",
        ["sphinx_immaterial", "sphinx_immaterial.apidoc.python.apigen"],
        conf,
    )
    report(
        "The opentimelineio classes",
        "sphinx-immaterial",
        *best(3, one_page(folder / "ours", page, [OURS]), theirs),
        "time under x1",
    )


def gemmi(folder):
    page = "".join(
        f".. automodule:: {name}\n   :members:\n   :undoc-members:\n"
        for name in ("gemmi", "gemmi.cif")
    )
    toctree = ".. toctree::\n   :glob:\n\n   */*/index"
    autostub = one_page(
        folder / "autostub", toctree, ["sphinx_autostub"], "autostub_packages = ['gemmi']"
    )
    stubs = importlib.util.find_spec("gemmi").submodule_search_locations[0]
    autoapi = one_page(
        folder / "autoapi",
        "",
        ["autoapi.extension"],
        f"autoapi_dirs = [{stubs!r}]\nautoapi_file_patterns = ['*.pyi']",
    )
    ours, *theirs = best(3, one_page(folder / "ours", page, [OURS]), autostub, autoapi)
    for peer, cost in zip(("sphinx-autostub", "sphinx-autoapi"), theirs, strict=True):
        report("All of gemmi", peer, ours, cost, "time under x1")


def scale(folder):
    added = []
    for count in (10_000, 1000):
        forms = '["(a: int, b: Thing) -> float", "(x: float, *, out: list | None = None) -> None"]'
        files = {
            "big.py": f"from support.natives import function\nglobals().update({{f'f{{n}}': function(f'f{{n}}', 'Prose.', 'big') for n in range({count})}})",
            "big.yaml": "overloads:\n" + "".join(f"  big.f{n}: {forms}\n" for n in range(count)),
        }
        sites = beside_autodoc(
            folder / str(count),
            [f"big.f{n}" for n in range(count)],
            files,
            "overloads_schemas = ['big.yaml']",
            "html_sidebars = {'**': []}\n",  # alabaster's copies the whole toctree on every page.
        )
        ours, stock = best(2 if count > 1000 else 5, *sites)
        added.append(Cost(ours.seconds - stock.seconds, ours.megabytes - stock.megabytes))
    report("Our added cost at 10,000 callables", "at 1,000", *added, "time and memory x11")


def check(folder):
    def run(*arguments):
        return lambda: process("-m", *arguments, cwd=folder, statuses=(0, 1))

    costs = best(3, run(OURS, "check", "gemmi"), run("mypy.stubtest", "gemmi"))
    report("check of gemmi", "stubtest", *costs, "time under x1")


def diff(folder):
    """One callable in ten has changed."""

    def comparison(count):
        for release, added in (("old", ""), ("new", "c: int, ")):
            entries = (
                f"  big.C{n // 20}.f{n}:\n    kind: method\n    forms:\n"
                f'      - signature: "(a{n}: int, {added * (n % 10 == 0)}b: str = 1) -> float"\n'
                f'      - signature: "(x: float, *, out: list | None = None) -> None"\n'
                for n in range(count)
            )
            text = f"format: 2\nsnapshot: true\noverloads:\n{''.join(entries)}"
            (folder / f"{release}{count}.yaml").write_text(text)
        files = f"old{count}.yaml", f"new{count}.yaml"
        return lambda: process("-m", OURS, "diff", *files, cwd=folder, statuses=(1,))

    costs = best(3, comparison(10_000), comparison(1000))
    report("diff of 10,000 callables", "of 1,000", *costs, "time x11")


BENCHMARKS = {
    each.__name__: each
    for each in (
        torch,
        mkdocs,
        pydoc,
        objects,
        commands,
        lookups,
        qt,
        hook,
        opentimelineio,
        gemmi,
        check,
        stubs,
        diff,
        growth,
        scale,
    )
}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        with tempfile.TemporaryDirectory() as temporary:
            BENCHMARKS[name](Path(temporary))
