"""``diff`` on two releases of a nanobind and a pybind11 library, against real calls in both."""

import json
import os
import subprocess
import sys

import pytest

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


@pytest.mark.parametrize("package", SETUP)
def test_what_is_called_breaking_breaks_a_real_call(package, tmp_path, command):
    files = [tmp_path / "old.yaml", tmp_path / "new.yaml"]
    for path, file in zip((EARLIER, tmp_path), files, strict=True):
        python(tmp_path, path, "-m", "sphinxext_overloads", "export", package, "-o", file)
    status, output, _ = command("diff", *files, "--json")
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
