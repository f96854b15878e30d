"""``export`` and ``diff`` on two releases of real libraries, against ``getattr`` and real calls."""

import functools
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

EARLIER = os.path.join(sys.prefix, "earlier")
PDB = "ATOM      1  CA  GLY A   1       0.0     0.0     0.0    1.00  0.00           C  \\nTER\\n"
SETUP = {
    "gemmi": f"""
import gemmi
text = '{PDB}' * 2
open('two.pdb', 'w').write(text)
block = gemmi.cif.read_string('data_a _chem_comp_atom.atom_id C _chem_comp_atom.type_symbol C')[0]
component = gemmi.make_chemcomp_from_block(block)
""",
    "opentimelineio": """
import opentimelineio
for plugin in opentimelineio.plugins.ActiveManifest().schemadefs: plugin.module()
""",
}
#: For each name that ``diff`` reports, a use of it that is true in the earlier release.
BREAKING = {
    "gemmi": {
        "make_triplet_part": "([1, 0, 0], 0)",
        "interpolate_grid_of_aligned_model2": "",
        "add_chemcomp_to_block": "(component, gemmi.cif.Block('a')) is None",
        "read_pdb": "('two.pdb', 0, True)[0].__len__() == 2",
        "read_pdb_string": "(text, 0, True)[0].__len__() == 2",
    },
    "opentimelineio": {
        "adapters.cmx_3600": "",
        "adapters.fcp_xml": "",
        "adapters.svg": "",
        "schemadef.xges": "",
        "core.Item": "('', None, None, None, True, {'a': 1}).to_json_string().count('\"a\"')",
        "schema.Clip": "('', None, None, None, 'key').active_media_reference_key == 'key'",
    },
}
HARMLESS = {
    "gemmi": {"cif.read_string": "('data_a')"},
    "opentimelineio": {
        "core.Track": "('a', None, None, 'Video', {'b': 1}).to_json_string().count('\"b\"')"
    },
}


def python(folder, path, *arguments):
    environment = {**os.environ, "PYTHONPATH": f"{path}{os.pathsep}{os.getenv('PYTHONPATH', '')}"}
    return subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True
    )


ORACLE = Path(__file__).with_name("reachable.py")
PACKAGES = ["av", "highspy", "pikepdf", *SETUP]
#: These are compiled packages, or pass on the names of private binaries.
WHEELS = ["bitarray", "lxml", "msgspec", "pydantic_core", "rustworkx", "zstandard"]


@pytest.fixture(scope="module")
def export(tmp_path_factory):
    folder = tmp_path_factory.mktemp("releases")

    @functools.cache
    def run(package, path=""):
        file = folder / f"{package}-{bool(path)}.yaml"
        done = python(folder, path, "-m", "sphinxext_overloads", "export", package, "-o", file)
        assert done.returncode == 0, done.stderr
        return file

    return run


def oracle(folder, path, package, names=None):
    """The names that ``getattr`` reaches in the compiled modules, or those of *names* that exist."""
    (folder / "names.json").write_text(json.dumps(sorted(names or ())))
    arguments = [] if names is None else ["names.json"]
    return set(json.loads(python(folder, path, ORACLE, package, *arguments).stdout))


class Snapshot:
    def __init__(self, file):
        self.entries = yaml.load(file.read_text(), yaml.CSafeLoader)["overloads"]
        self.main_names = {name: name for name in self.entries}
        for name, entry in self.entries.items():
            self.main_names.update(dict.fromkeys(entry.get("aliases", ()), name))

    def find(self, name):
        """The name of the entry that a name reaches, also through aliases and bases."""
        parent, _, last = name.rpartition(".")
        if name in self.main_names or not (parent := parent and self.find(parent)):
            return self.main_names.get(name)
        owners = [parent, *map(self.find, self.entries[parent].get("bases", ()))]
        return next(filter(None, (self.main_names.get(f"{each}.{last}") for each in owners)), None)


@pytest.mark.parametrize("package", PACKAGES + WHEELS)
def test_every_name_that_getattr_reaches_is_in_the_snapshot(package, export, tmp_path):
    snapshot = Snapshot(export(package))
    names = oracle(tmp_path, "", package)
    assert len(names) > 20
    assert sorted(name for name in names if not snapshot.find(name)) == []


@pytest.mark.parametrize("package", PACKAGES)
def test_the_names_that_are_reported_are_those_that_are_gone(package, export, tmp_path, command):
    old, new = export(package, EARLIER), export(package)
    changes = json.loads(command("diff", old, new, "--json")[1])["changes"]
    removed = {
        each["name"] for each in changes if each["code"] in ("name-removed", "import-removed")
    }
    assert oracle(tmp_path, EARLIER, package, removed) == removed
    assert oracle(tmp_path, "", package, removed) == set()

    causes = removed | {each["name"] for each in changes if each["code"] == "base-removed"}
    snapshot = Snapshot(old)
    before = oracle(tmp_path, EARLIER, package)
    gone = before - oracle(tmp_path, "", package, before)
    print(package, len(before), len(gone), len(removed))
    for name in gone:
        parents = [name.rsplit(".", count)[0] for count in range(name.count(".") + 1)]
        assert causes & {*parents, *map(snapshot.find, parents)}, name


def test_a_lost_base_is_one_break(export, command):
    output = command("diff", export("pikepdf", EARLIER), export("pikepdf"), "--json")[1]
    codes = [each["code"] for each in json.loads(output)["changes"] if each["breaking"]]
    assert (codes.count("base-removed"), len(codes) < 15) == (9, True)


@pytest.mark.parametrize("package", SETUP)
def test_what_is_called_breaking_breaks_a_real_call(package, export, tmp_path, command):
    status, output, _ = command("diff", export(package, EARLIER), export(package), "--json")
    reported = {True: set(), False: set()}
    for change in json.loads(output)["changes"]:
        reported[change["breaking"]].add(change["name"].removeprefix(f"{package}."))
    assert (status, reported[True]) == (1, set(BREAKING[package]))
    assert reported[False] >= set(HARMLESS[package])
    for name, use in (BREAKING[package] | HARMLESS[package]).items():
        parent, _, last = f"{package}.{name}".rpartition(".")
        code = f"{SETUP[package]}\nfrom {parent} import {last}\nassert {last}{use}"
        before, now = (python(tmp_path, path, "-c", code) for path in (EARLIER, tmp_path))
        assert before.returncode == 0, before.stderr
        assert now.returncode == (name in BREAKING[package]), name
