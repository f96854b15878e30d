"""Write what the commands print for the example and the pinned wheels: ``record.py FOLDER``.

``make compare`` runs it on two revisions. Code that was only moved changes no byte.
"""

import contextlib
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

#: What ``export`` and ``check`` go through, then what ``show`` lists.
LIBRARIES = {
    "torch": "torch torch.Tensor torch.linalg torch.fft torch.special torch.nn.functional",
    "QuantLib": "QuantLib",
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


def record(folder, library):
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


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    target.mkdir(parents=True, exist_ok=True)
    # A process for each library, so that none sees what another has imported.
    with ProcessPoolExecutor(max_tasks_per_child=1) as pool:
        for done in [pool.submit(record, target, name) for name in sys.argv[2:] or LIBRARIES]:
            done.result()
