"""Write what the commands print for the example and the pinned wheels: ``record.py FOLDER``.

``make compare`` runs it on two revisions. Code that was only moved changes no byte.
"""

import contextlib
import pydoc
import re
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

#: What ``export`` and ``check`` go through, then what ``show`` lists.
LIBRARIES = {
    "torch": "torch torch.Tensor torch.linalg torch.fft torch.special torch.nn.functional",
    "QuantLib": "QuantLib.QuantLib",
    "PySide6.QtCore": "PySide6.QtCore",
    "PyQt6.QtCore": "PyQt6.QtCore",
    "cv2": "cv2",
    "vtkmodules.vtkCommonCore": "vtkmodules.vtkCommonCore",
    "mujoco": "mujoco",
    "rdkit.Chem": "rdkit.Chem.rdchem rdkit.Chem.rdmolops",
    "gemmi": "gemmi gemmi.cif",
    "opentimelineio": "opentimelineio.opentime opentimelineio.schema",
    "pyarrow": "pyarrow.lib",
    "pydantic_core": "pydantic_core",
    "numpy": "numpy numpy.random",
    "planegeom": "planegeom planegeom.shapes",
}
WITH_STUBS_AND_HELP = ("QuantLib", "rdkit.Chem", "gemmi", "opentimelineio", "mujoco", "planegeom")


def record(folder, library):
    from sphinxext_overloads import install
    from sphinxext_overloads._cli import main

    def run(file, *arguments):
        with (
            open(file, "w") as out,
            contextlib.redirect_stdout(out),
            contextlib.redirect_stderr(out),
        ):
            print("status", main(arguments))

    with contextlib.chdir(folder):
        run(f"{library}.export", "export", library, "-o", f"{library}.yaml")
        run(f"{library}.check", "check", library, "--json")
        for name in LIBRARIES[library].split():
            run(f"{name}.show", "show", name, "--json")
        if library in WITH_STUBS_AND_HELP:
            run(f"{library}.stubs", "stubs", library, "-o", "stubs")
            install()
            for name in LIBRARIES[library].split():
                text = pydoc.render_doc(name, renderer=pydoc.plaintext)
                Path(f"{name}.help").write_text(re.sub("0x[0-9a-f]{6,}", "", text))


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(parents=True, exist_ok=True)
    # A process for each library, so that none sees what another has imported.
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        for done in [pool.submit(record, target, name) for name in sys.argv[2:] or LIBRARIES]:
            done.result()
