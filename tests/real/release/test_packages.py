"""Each way to install runs the main job, outside the checkout."""

import subprocess
import sys
import sysconfig
import venv

import pytest

from support import ROOT, sites


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    subprocess.run(
        [sys.executable, "-m", "build", "--outdir", folder, ROOT], check=True, capture_output=True
    )
    return {
        "wheel": next(folder.glob("*.whl")),
        "sdist": next(folder.glob("*.tar.gz")),
        "git": f"git+{ROOT.as_uri()}",
    }


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """A new environment. The first route installs the dependencies, and the others find them."""
    folder = tmp_path_factory.mktemp("env")
    venv.create(folder, with_pip=True)
    return folder


@pytest.fixture(params=["wheel", "sdist", "git"])
def programs(request, built, environment):
    """The environment's programs, while the package is installed there by one route."""
    pip = environment / "bin" / "pip"
    install = [pip, "install", "-q", "--no-compile", built[request.param]]
    subprocess.run(install, check=True, cwd=environment)
    yield environment / "bin"
    subprocess.run([pip, "uninstall", "-q", "-y", "sphinxext-overloads"], check=True)


def test_an_installed_package_builds_a_site(programs, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    (site / "planegeom").symlink_to(f"{sysconfig.get_paths()['platlib']}/planegeom")
    (site / "conf.py").write_text(
        "import os, sys\nsys.path.append(os.getcwd())\nextensions = ['sphinxext_overloads']"
    )
    (site / "index.rst").write_text("Title\n=====\n\n.. autofunction:: planegeom.shapes.area")
    subprocess.run([programs / "sphinx-build", "-q", "-n", "-W", ".", "html"], check=True, cwd=site)
    boxes = sites.boxes_in((site / "html" / "index.html").read_text())
    assert boxes == [
        f"planegeom.shapes.area(shape: {name}) -> float" for name in ("Circle", "Rect")
    ]
    assert (site / "html" / "_static" / "overloads.css").stat().st_size > 500
    shown = subprocess.check_output(
        [programs / "sphinx-overloads", "show", "planegeom.distance"], cwd=site, text=True
    )
    assert "\nplanegeom.distance(a: Point" in shown
    (package,) = programs.parent.glob("lib/*/site-packages/sphinxext_overloads")
    assert (package / "py.typed").exists()
    assert (package / "_mkdocs/templates/material/overloads/forms.html.jinja").exists()
