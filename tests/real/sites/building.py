"""Build a project's own docs, from its sdist, without and with the extension."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from unearth import PackageFinder

from support.sites import Build

SIDES = {"stock": ["probe"], "ours": ["probe", "sphinxext_overloads"]}
#: For a site that is too large to build whole, what is added to its conf.py.
SUBSETS = {
    "numpy": """
root_doc = "reference/arrays.ndarray"
autosummary_generate = [f"{root_doc}.rst", "reference/routines.array-creation.rst", "reference/ufuncs.rst"]
include_patterns = [*autosummary_generate, "reference/generated/*"]
extensions = [each for each in extensions if not each.startswith(("IPython", "jupyterlite", "sphinx_design"))]
html_theme, html_theme_options, html_additional_pages = "alabaster", {}, {}
"""
}


def build_both(project, folder):
    """The two builds of the installed release of *project*. They stay in *folder*, to be read."""
    source = unpacked(project, folder)
    conf = min(source.glob("doc*/**/conf.py"), key=lambda path: len(path.parts))

    def unwanted(parent, names):
        # A conf.py may put the package's sources on the path, where they would hide its wheel.
        return [project] if Path(parent) == source else []

    for side in SIDES:
        shutil.rmtree(folder / side, ignore_errors=True)
        copy = shutil.copytree(source, folder / side / "source", ignore=unwanted)
        with (copy / conf.relative_to(source)).open("a") as file:
            file.write(SUBSETS.get(project, ""))
        # Docs often ask git about their checkout, which must not be ours.
        subprocess.run(["git", "init", "-q", copy], check=True)
    return build_sides(folder, "source" / conf.parent.relative_to(source), sys.executable)


def build_sides(folder, docs, python):
    """Build the copy of *docs* that each side has in *folder*, both at once."""
    environment = {**os.environ, "PYTHONPATH": os.path.dirname(__file__), "PYTHONHASHSEED": "0"}
    running = []
    for side, extensions in SIDES.items():
        source, html = folder / side / docs, folder / side / "html"
        with (source / "conf.py").open("a") as file:
            file.write(f"\nextensions = [*extensions, *{extensions}]\n")
        html.mkdir()
        (html / "compiled.txt").touch()
        command = [python, "-m", "sphinx", "-q", "-T", ".", html]
        with (folder / side / "log.txt").open("w") as log:
            process = subprocess.Popen(command, cwd=source, env=environment, stdout=log, stderr=log)
        running.append(process)
    for side, status in zip(SIDES, [process.wait() for process in running], strict=True):
        if status:
            log_text = (folder / side / "log.txt").read_text()
            raise RuntimeError(f"the {side} build failed:\n{log_text[-800:]}")
    return read_both(folder)


def read_both(folder):
    return [
        Build(folder / side / "html", (folder / side / "log.txt").read_text(), []) for side in SIDES
    ]


def unpacked(project, folder):
    source = Path(folder, version(project))
    if not source.exists():
        finder = PackageFinder(
            index_urls=os.environ.get("PIP_INDEX_URL", "").split(), no_binary=[":all:"]
        )
        sdist = finder.find_best_match(f"{project}=={version(project)}").best
        finder.download_and_unpack(sdist.link, folder / "unpacking").rename(source)
    return source
