"""No form of the standard library or of a pinned wheel is untrue, or worse than the stock one."""

import importlib.util
import json
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

HERE = Path(__file__).parent
SWEPT = {
    "numpy": "numpy numpy.random numpy.strings numpy.linalg numpy.dtypes",
    "scipy": "scipy.special scipy.special.cython_special scipy.spatial scipy.spatial.transform scipy.sparse.csgraph scipy.linalg scipy.linalg.blas scipy.linalg.lapack scipy.stats.sampling",
    "mujoco": "mujoco",
    "opentimelineio": "opentimelineio._opentime opentimelineio._otio",
    "gemmi": "gemmi gemmi.cif",
    "rdkit": "rdkit.Chem",
    "QuantLib": "QuantLib",
    "PyQt6": "PyQt6.QtCore",
    "PySide6": "PySide6.QtCore",
    "cv2": "cv2",
    "vtk": "vtkmodules.vtkCommonCore",
    "pyarrow": "pyarrow.lib",
    "pydantic_core": "pydantic_core._pydantic_core",
    "bitarray": "bitarray bitarray.util",
    "msgspec": "msgspec msgspec.json msgspec.msgpack msgspec.structs",
    "pillow": "PIL._imaging PIL._imagingmath PIL._imagingcms",
    "regex": "regex regex._regex",
    "zstandard": "zstandard",
    "lxml": "lxml.etree lxml.objectify",
    "pyzmq": "zmq.backend.cython._zmq",
    "shapely": "shapely.lib shapely._geometry_helpers",
    "orjson": "orjson",
    "rpds": "rpds",
    "rustworkx": "rustworkx rustworkx.generators",
    "drjit": "drjit drjit.scalar",
}
if sys.version_info < (3, 12):
    SWEPT["torch"] = "torch torch.linalg torch.fft torch.special torch.nn.functional torch._C"


def compiled_standard_library():
    specs = filter(None, map(importlib.util.find_spec, sorted(sys.stdlib_module_names)))
    names = [
        s.name
        for s in specs
        if s.origin == "built-in" or (s.origin or "").endswith(tuple(EXTENSION_SUFFIXES))
    ]
    # A module may be built, and lack a shared library that it needs.
    return [
        n
        for n in names
        if not subprocess.run([sys.executable, "-c", f"import {n}"], capture_output=True).returncode
    ]


@pytest.fixture(scope="module")
def flags(tmp_path_factory):
    folder = tmp_path_factory.mktemp("flags")
    include = sysconfig.get_paths()["include"]
    subprocess.run(
        ["cc", "-shared", "-fPIC", f"-I{include}", HERE / "flags.c", "-o", folder / "flags.so"],
        check=True,
    )
    return folder


@pytest.mark.parametrize("library", ["stdlib", *SWEPT])
def test_sweep(library, flags):
    """``pytest -s`` shows the counts."""
    modules = SWEPT[library].split() if library in SWEPT else compiled_standard_library()
    result = json.loads(
        subprocess.check_output([sys.executable, HERE / "sweep.py", flags, *modules])
    )
    print(library, result["counts"])
    assert result["faults"] == []
    assert result["counts"]["with forms"] > 0
