"""What ``stubs`` accepts and ``diff`` reports for each type of parameter, beside real calls."""

import importlib
import itertools
import json
import re
import subprocess
import sys
import warnings

import pytest
import yaml

from real import conversions

#: Matches the calls that work although a stub rejects them. The manual lists these.
REJECTED = re.compile(
    r".*Weights\(\)|takes_(pointer|c_string)\(None|takes_bool\((None|1j|Floats|range)"
    r"|takes_(\w*int|variant|enum|cxx_set)\([(\[]?(1\.5|numpy\.(True_|float32))"
    r"|takes_enum\(numpy|takes_path\(b'|takes_pair\((numpy|range)|takes_vector_string\(numpy"
    r"|takes_ndarray_\w+\((Floats|Mode|None)|takes_string\((numpy|bytearray)"
)
#: Under these binders, the stub accepts the calls that start so, although ``REJECTED`` has them.
ALWAYS_ACCEPTED = {"swig": "takes_", "pybind11": ("takes_string", "takes_vector_string(n")}


@pytest.mark.parametrize("binder", conversions.TYPES)
def test_diff_and_stubs_agree_with_real_calls(binder, project, command):
    name = conversions.build(project.root, binder)
    module = importlib.import_module(name)
    arguments = conversions.values(module)
    with warnings.catch_warnings(action="ignore"):
        accepted = {
            key: conversions.accepted(getattr(module, f"takes_{key}"), arguments)
            for key in conversions.TYPES[binder]
        }
    check_stub(name, accepted, project, command)
    check_diff(name, accepted, project, command)


def check_stub(name, accepted, project, command):
    assert command("stubs", name, "-o", "out")[0] == 0
    assert (
        command("check", name, "--stubs", "out", "--select", "different-type")[1] == "0 findings\n"
    )
    calls = [f"takes_{key}({text})" for key in accepted for text in sorted(accepted[key])]
    project.write(
        "out/uses.py", "\n".join([f"import numpy, pathlib, types; from {name} import *", *calls])
    )
    arguments = [sys.executable, "-m", "mypy", "--cache-dir=/dev/null", "uses.py"]
    report = subprocess.run(
        arguments, cwd=project.root / "out", capture_output=True, text=True, check=False
    ).stdout
    assert re.search("Success|checked 1 source file", report)
    always = ALWAYS_ACCEPTED.get(name.removeprefix("conversions_"), ())
    rejected = {calls[int(line) - 2] for line in re.findall(r"^uses.py:(\d+): error", report, re.M)}
    assert [call for call in rejected if call.startswith(always) or not REJECTED.match(call)] == []


def check_diff(name, accepted, project, command):
    assert command("export", name, "-o", "all.yaml")[0] == 0
    snapshot = yaml.safe_load((project.root / "all.yaml").read_text())
    entries = {key: snapshot["overloads"][f"{name}.takes_{key}"] for key in accepted}

    # Each pair of types is a function that has the first in one release and the second in the next.
    pairs = {f"{name}.{a}_to_{b}": (a, b) for a, b in itertools.permutations(entries, 2)}
    for side, file in enumerate(("old.yaml", "new.yaml")):
        functions = {function: entries[pair[side]] for function, pair in pairs.items()}
        release = {**snapshot, "overloads": snapshot["overloads"] | functions}
        project.write(file, json.dumps(release))
    changes = json.loads(command("diff", "old.yaml", "new.yaml", "--json")[1])["changes"]
    reported = {change["name"] for change in changes}
    breaking = {change["name"] for change in changes if change["breaking"]}

    broken = {function for function, (a, b) in pairs.items() if accepted[a] - accepted[b]}
    # Nothing can tell two functions apart whose pages show the same signature.
    visible = {f for f, (a, b) in pairs.items() if entries[a]["forms"] != entries[b]["forms"]}
    print(name, len(pairs), len(broken), len(breaking), len(broken - visible))
    assert sorted(breaking - broken) == [], "a false alarm"
    assert sorted(broken & visible - reported) == [], "a break that is not reported"
    assert len(breaking) > len(broken) / 3
