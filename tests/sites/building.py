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


def build_both(project, folder):
    """The two builds of the installed release of *project*. They stay in *folder*, to be read."""
    source = unpacked(project, folder)
    conf = min(source.glob("doc*/**/conf.py"), key=lambda path: len(path.parts))
    running = []
    for side, extensions in SIDES.items():
        shutil.rmtree(folder / side, ignore_errors=True)
        docs = shutil.copytree(source, folder / side / "source") / conf.parent.relative_to(source)
        # A conf.py may put the package's sources on the path, where they would hide its wheel.
        shutil.rmtree(folder / side / "source" / project, ignore_errors=True)
        # Docs often ask git about their checkout, which must not be ours.
        subprocess.run(["git", "init", "-q", folder / side / "source"], check=True)
        with (docs / "conf.py").open("a") as file:
            file.write(f"\nextensions = [*extensions, *{extensions}]\n")
        (folder / side / "html").mkdir()
        (folder / side / "html" / "compiled.txt").touch()
        with (folder / side / "log.txt").open("w") as log:
            command = [
                sys.executable,
                "-m",
                "sphinx",
                "-q",
                "-T",
                ".",
                folder / side / "html",
            ]
            environment = {
                **os.environ,
                "PYTHONPATH": os.path.dirname(__file__),
                "PYTHONHASHSEED": "0",
            }
            running.append(
                subprocess.Popen(command, cwd=docs, env=environment, stdout=log, stderr=log)
            )
    for side, status in zip(SIDES, [process.wait() for process in running], strict=True):
        assert status == 0, (folder / side / "log.txt").read_text()[-3000:]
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
