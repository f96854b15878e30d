"""The stubs of real wheels, held to mypy, to pyright and to calls that are really made."""

import ast
import importlib
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from sphinxext_overloads._objects.walk import Walk

RDKIT = ["rdkit.Chem.rdchem", "rdkit.Geometry.rdGeometry", "rdkit.DataStructs.cDataStructs"]
#: The modules whose coverage is measured, by library.
MODULES = {
    "rdkit": RDKIT,
    "QuantLib": ["QuantLib.QuantLib"],
    "opentimelineio": ["opentimelineio._otio", "opentimelineio._opentime"],
    "gemmi": ["gemmi"],
    "scipy": ["scipy.spatial._qhull"],
    "planegeom": ["planegeom.shapes", "planegeom._points"],
}
NAMES = [*RDKIT, "QuantLib", "opentimelineio", "gemmi", "scipy.spatial._qhull", "planegeom"]
#: Only the validity of these stubs is tested. They add SIP, PyO3, the C API and more of Cython.
OTHER_NAMES = ["PyQt6.QtCore", "rustworkx", "bitarray", "lxml"]

#: What C++ allows, and mypy reports under the code "misc".
ALLOWED_IN_CXX = re.compile(
    r"Signatures of .__|Definition of .* in base class|Read-only property cannot|Cannot override"
    r"|Overloaded operator methods can't have wider"
)

#: For each library, the lines that work, and the lines that raise.
PROGRAMS = {
    "rdkit": (
        """
        import rdkit.Chem.rdchem as chem, rdkit.Geometry.rdGeometry as geo
        import rdkit.DataStructs.cDataStructs as data
        mol = chem.RWMol(); mol.AddAtom(chem.Atom(6)); mol.AddAtom(chem.Atom("O"))
        mol.AddBond(0, 1, chem.BondType.SINGLE)
        mol.SetProp(b"key", "value", 1)
        mol.GetAtomWithIdx(0).GetSymbol().lower()
        int(chem.BondType.DOUBLE) + chem.BondType.SINGLE
        point = geo.Point3D(1, 2.0, 3); (point + point).Length()
        [x + 1 for x in point]
        point *= 2
        conformer = chem.Conformer(2); conformer.SetAtomPosition(0, point); conformer.SetAtomPosition(1, (1, 2, 3))
        bits = data.ExplicitBitVect(8); data.TanimotoSimilarity(bits, bits) + 1
        """,
        """
        mol.AddBond("a", 1)
        mol.GetAtomWithIdx()
        mol.GetAtomWithIdx(0).GetSymbol() + 1
        geo.Point3D(1, 2)
        point.DotProduct(3)
        bits.SetBit("x")
        mol.NoSuchMethod()
        data.TanimotoSimilarity(bits, mol)
        """,
    ),
    "QuantLib": (
        """
        import QuantLib.QuantLib as ql
        date = ql.Date(15, ql.May, 2020); ql.Date("2020-05-15", "%Y-%m-%d")
        (date + ql.Period(1, ql.Months)).ISO().lower()
        (date - date) / 365
        ql.TARGET().advance(date, 2, ql.Days).weekday()
        ql.Schedule([date, date + 30]).dates()[0].year()
        ql.Schedule(ql.DateVector(2, date))
        [x * 2 for x in ql.Array(2, 1.0)]
        ql.QuoteHandle(ql.SimpleQuote(1.0)).value() + 1
        ql.Settings.instance().evaluationDate = date
        ql.FlatForward(date, 0.01, ql.Actual360()).discount(1.0)
        """,
        """
        ql.Date(1, 2, 3, 4)
        ql.TARGET().isBusinessDay("today")
        ql.Actual360().yearFraction(date)
        date.ISO() + 1
        ql.QuoteHandle(date)
        ql.Period(n=1)
        date.no_such_method()
        ql.FlatForward(date, 0.01, date)
        """,
    ),
    "opentimelineio": (
        """
        import numpy, opentimelineio._opentime as time, opentimelineio._otio as otio
        start = time.RationalTime(numpy.float32(1), numpy.int64(24))
        (start + start).rescaled_to(48).value + 1
        start == start
        time.RationalTime.from_timecode(b"00:00:01:00", 24)
        clip = otio.Clip("a", source_range=time.TimeRange(start, start))
        track = otio.Track(children=(clip,)); track.append(otio.Gap(duration=start))
        [child.name.lower() for child in track]
        clip.source_range = None
        clip.metadata.update({"a": 1})
        """,
        """
        time.RationalTime("one")
        start.rescaled_to()
        start.value = 3
        otio.Clip(source_range=3)
        time.TimeRange(start, start).contains("x")
        clip.name + 1
        track.no_such_method()
        time.RationalTime(speed=3)
        """,
    ),
    "gemmi": (
        """
        import gemmi, numpy
        cell = gemmi.UnitCell(10, 10, numpy.float32(10), 90, 90, 90); cell.volume + 1
        cell.calculate_d((1, 0, 0)) + cell.calculate_d([1, 0, 0]) + cell.calculate_d(numpy.array([1, 0, 0]))
        position = gemmi.Position(1, 2, 3); position += position
        (position * 2).length()
        gemmi.cif.read_string("data_a _x 1").sole_block().find_value("_x")
        gemmi.Element("C").weight + gemmi.Element(6).weight
        [chain.name for chain in gemmi.Model(1)]
        gemmi.CoorFormat.Pdb.name.lower()
        """,
        """
        gemmi.UnitCell(1, 2)
        cell.orthogonalize("x")
        gemmi.Element(b"C")
        cell.volume = 3
        gemmi.cif.read_string()
        position.length() + "x"
        gemmi.CoorFormat.Nothing
        gemmi.Position(1, 2, w=3)
        """,
    ),
    "scipy": (
        """
        import scipy.spatial._qhull as qhull
        square = [[0, 0], [0, 1], [1, 0], [1, 1.5]]
        mesh = qhull.Delaunay(square, incremental=True)
        mesh.find_simplex([0.2, 0.2], bruteforce=1, tol=None)
        mesh.add_points([[2, 2]], restart=False)
        mesh.simplices.shape
        qhull.ConvexHull(points=square).volume + 1
        qhull.tsearch(mesh, [0.2, 0.2])
        """,
        """
        qhull.Delaunay()
        mesh.find_simplex([0, 0], fast=True)
        mesh.close(1)
        qhull.tsearch(mesh)
        """,
    ),
    "planegeom": (
        """
        import numpy, planegeom.shapes as shapes, planegeom._points as points
        centre = points.Point(1, 2); centre.moved(1, 2).x
        circle = shapes.Circle(centre, numpy.float32(2))
        """,
        """
        shapes.Circle("x")
        shapes.Circle(centre, "x")
        circle.no_such_method()
        shapes.Circle(centre, 1, 2, 3, 4)
        """,
    ),
}


def run(*arguments, cwd):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)


def lines_of(text):
    return [line.strip() for line in text.strip().splitlines()]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("stubs")
    done = run("-m", "sphinxext_overloads", "stubs", *NAMES, *OTHER_NAMES, "-o", made, cwd=None)
    assert (done.returncode, done.stderr) == (0, "")
    return made


@pytest.fixture(scope="module")
def mypy_errors(folder):
    """The lines that mypy reports in each file, with their messages."""
    for library, (right, wrong) in PROGRAMS.items():
        (folder / f"uses_{library}.py").write_text("\n".join(lines_of(right) + lines_of(wrong)))
    # The code "misc" is so wide that it would hide a faulty stub, so here it is switched on again.
    for path in folder.rglob("*.pyi"):
        path.write_text(path.read_text().replace(" misc,", "", 1))
    done = run("-m", "mypy", "--explicit-package-bases", "--cache-dir=/dev/null", ".", cwd=folder)
    assert "checked" in done.stdout, done.stdout + done.stderr
    errors = {}
    for file, line, message in re.findall(r"^(.+?):(\d+): error: (.*)", done.stdout, re.MULTILINE):
        if not (message.endswith("[misc]") and ALLOWED_IN_CXX.match(message)):
            errors.setdefault(file, {})[int(line)] = message
    return errors


def test_mypy_finds_no_error_in_the_stubs(mypy_errors):
    assert {file: each for file, each in mypy_errors.items() if file.endswith(".pyi")} == {}


def test_pyright_finds_no_error_in_the_stubs(folder):
    stubs = sorted(folder.rglob("*.pyi"))
    done = run("-m", "pyright", "--outputjson", "--pythonpath", sys.executable, *stubs, cwd=folder)
    report = json.loads(done.stdout)
    assert report["summary"]["filesAnalyzed"] == len(stubs)
    assert [each for each in report["generalDiagnostics"] if each["severity"] == "error"] == []


@pytest.mark.parametrize("library", PROGRAMS)
def test_mypy_accepts_the_calls_that_work_and_catches_most_others(mypy_errors, library):
    right, wrong = map(lines_of, PROGRAMS[library])
    namespace = {}
    exec("\n".join(right), namespace)
    for line in wrong:
        with pytest.raises((TypeError, AttributeError)):
            exec(line, namespace)
    errors = mypy_errors.get(f"uses_{library}.py", {})
    assert {right[line - 1]: text for line, text in errors.items() if line <= len(right)} == {}
    assert len(errors) >= 0.75 * len(wrong)


def definitions(body, prefix=""):
    """Yield the dotted name of each function in a stub, and whether it has real parameters."""
    for node in body:
        if isinstance(node, ast.ClassDef):
            yield from definitions(node.body, f"{prefix}{node.name}.")
        elif isinstance(node, ast.FunctionDef):
            name = node.name
            named = [each for each in node.args.posonlyargs + node.args.args if each.arg != "self"]
            yield prefix + name, bool(named) or not node.args.vararg


@pytest.mark.parametrize("library", MODULES)
def test_nearly_every_public_callable_is_declared_with_its_parameters(folder, library):
    outcomes = []
    for name in MODULES[library]:
        path = Path(folder, *name.split("."))
        stub = path / "__init__.pyi" if path.is_dir() else path.with_suffix(".pyi")
        declared = {
            each for each, is_known in definitions(ast.parse(stub.read_text()).body) if is_known
        }
        for subject in Walk(submodules=False).subjects(name, importlib.import_module(name)):
            is_own = subject.owner is None or subject.qualname.startswith(
                subject.owner.__qualname__
            )
            if subject.kind != "class" and is_own and not subject.attribute.startswith("_"):
                outcomes.append(subject.qualname in declared)
    print(library, len(outcomes), sum(outcomes) / len(outcomes))
    assert sum(outcomes) >= 0.98 * len(outcomes) > 0


def test_check_finds_nothing_in_the_stubs(folder):
    names = [name for modules in MODULES.values() for name in modules]
    done = run("-m", "sphinxext_overloads", "check", *names, "--stubs", folder, cwd=None)
    assert done.returncode in (0, 1)
    assert [line for line in done.stdout.splitlines() if str(folder) in line] == []
